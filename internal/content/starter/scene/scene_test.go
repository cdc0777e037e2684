package scene_test

import (
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/content/starter/scene"
)

func TestARaggedPlanIsAnErrorThatNamesTheRow(t *testing.T) {
	_, err := scene.TopDown(scene.Source{ID: document.NewID(), Name: "Meadow"}, scene.ParsePlan("... ... ..")).Level()
	if err == nil || !strings.Contains(err.Error(), "Meadow: row 2") {
		t.Errorf("got %v", err)
	}
}
