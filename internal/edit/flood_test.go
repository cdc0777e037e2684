package edit_test

import (
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/edit"
	"fio-editor/undo"
)

func TestAFloodWithNoLimitFindsWhatOneWithALimitDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		settings := document.NewSettings(document.NewID())
		settings.Grid.Kind = rapid.SampledFrom([]document.GridKind{document.Orthogonal, document.Isometric}).Draw(t, "grid")
		layer, bounds := document.NewLayer(document.NewID(), document.ValueLayer, "Walls", settings), image.Rect(-5, -5, 7, 7)
		layer.Bounds = image.Rectangle{}
		tx := undo.New(document.NewLevel(settings)).Begin("Paint")
		tx.Add(layer)
		for p := range edit.Rectangle(bounds) {
			if rapid.IntRange(0, 2).Draw(t, "wall") == 2 {
				tx.SetCell(layer.ID, p, document.ValueCell(1))
			}
		}
		if err := tx.Commit(); err != nil {
			t.Fatal(err)
		}
		flood := func(most int) []image.Point {
			return slices.Collect(edit.Flood(tx.Level(), layer, image.Point{}, bounds, nil, most).All())
		}
		if byRows, around := flood(0), flood(1000); len(byRows) == 0 || !slices.Equal(byRows, around) {
			t.Fatalf("%v by rows, and %v around the start", byRows, around)
		}
	})
}
