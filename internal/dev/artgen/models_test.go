package main

import (
	"bytes"
	"path/filepath"
	"testing"

	"fio-editor/internal/dev/artgen/keep/art"
	"fio-editor/internal/dev/artgen/keep/models"
)

func TestTheCommittedModelsAreCurrent(t *testing.T) {
	t.Chdir("../../..")
	files, err := models.Nature(art.Pictures())
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if file := filepath.Join(modelsDir, name); !bytes.Equal(read(t, file), want) {
			t.Errorf(stale, file)
		}
	}
}
