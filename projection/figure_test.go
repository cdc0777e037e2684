package projection_test

import (
	"testing"

	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
	p "fio-editor/projection"
)

func TestTheTilesOfAPrefabAreLabelledWithTheNameOfTheirInstance(t *testing.T) {
	opened, err := levelfile.Open("../testdata/v2/moved/village.fio")
	if err != nil {
		t.Fatal(err)
	}
	tables := p.New(assets.New())
	tables.Reconcile(opened.Level, opened.Level.Everything())
	labels := map[string]bool{}
	for _, figure := range tables.Entities.Figure {
		if figure != nil {
			labels[figure.Label] = true
		}
	}
	leveltest.Same(t, "the outline's class shows", labels["prefab_outline"], false)
	leveltest.Same(t, "the instance's name shows", labels[opened.Level.Instances()[0].Name], true)
}
