package edit_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

// randomMap is a tile layer over several chunks, with holes, heights and stacked tiles.
type randomMap struct {
	*undo.History
	layer *document.Layer
	dice  *rand.Rand
}

var patchworkArea = image.Rect(-40, -35, 45, 38)

func drawRandomMap(t *rapid.T, kinds ...document.GridKind) randomMap {
	settings := document.NewSettings(document.NewID())
	settings.Grid.Kind = rapid.SampledFrom(kinds).Draw(t, "grid")
	settings.Grid.StaggerX, settings.Grid.StaggerEven = rapid.Bool().Draw(t, "columns"), rapid.Bool().Draw(t, "even")
	w := randomMap{undo.New(document.NewLevel(settings)), nil, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))}
	painted := rapid.IntRange(0, 10).Draw(t, "tenths painted")
	w.do(t, func(tx *undo.Tx) {
		tx.Add(&document.Sheet{
			Node: document.Node{ID: document.NewID()}, Key: 1, Tileset: &document.Tileset{Image: "sheet.png", TileSize: image.Pt(8, 8)},
		})
		for range 2 { // the first is the ground of the second
			w.layer = document.NewLayer(document.NewID(), document.TileLayer, "Tiles", settings)
			w.layer.Bounds = rapid.SampledFrom([]image.Rectangle{{}, patchworkArea}).Draw(t, "bounds")
			tx.Add(w.layer)
			for p := range edit.Rectangle(patchworkArea) {
				if w.dice.IntN(10) < painted {
					tx.SetCell(w.layer.ID, p, document.TileCell(1, 0).WithHeight(w.dice.IntN(3)))
				}
				if w.dice.IntN(200) == 0 {
					tx.AddLoose(w.layer.ID, p, document.Vec2{1, 2}, document.TileCell(1, 1))
				}
			}
		}
	})
	return w
}

func (w randomMap) do(t *rapid.T, change func(*undo.Tx)) {
	tx := w.Begin("Edit")
	change(tx)
	if err := tx.Commit(); err != nil {
		t.Fatal(err)
	}
}

func drawRange(t *rapid.T) image.Rectangle {
	coordinate := rapid.IntRange(-70, 70)
	return image.Rect(coordinate.Draw(t, "x0"), coordinate.Draw(t, "y0"), coordinate.Draw(t, "x1"), coordinate.Draw(t, "y1"))
}

func TestAFloodWithNoLimitFindsWhatOneWithALimitDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := drawRandomMap(t, document.Orthogonal, document.Isometric)
		bounds, selection := drawRange(t).Union(image.Rect(-33, -33, 1, 1)), edit.RegionOf(edit.Ellipse(drawRange(t)))
		start := image.Pt(-w.dice.IntN(34), -w.dice.IntN(34))
		if rapid.Bool().Draw(t, "nothing selected") {
			selection = nil
		} else {
			selection.Add(start)
		}
		flood := func(most int) []image.Point {
			return slices.Collect(edit.Flood(w.Level(), w.layer, start, bounds, selection, most).All())
		}
		if byChunks, around := flood(0), flood(100_000); len(byChunks) == 0 || !slices.Equal(byChunks, around) {
			t.Fatalf("%d cells by chunks, and %d around the start", len(byChunks), len(around))
		}
	})
}
