package merge_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/scatter"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

func TestStrokesOfScatterMergeEvenWithinOneChunk(t *testing.T) {
	level := func(document.Vec2) (scatter.Spot, bool) { return scatter.Spot{}, true }
	plant := func(file document.Path, x float64) change {
		brush := scatter.NewBrush()
		brush.Kinds, brush.Density = []document.ScatterKind{{File: file, Scale: 1}}, 10
		return func(tx *undo.Tx) {
			scatter.Plant(tx, id("wood"), brush, scatter.Disc(document.Vec2{x, 1000}, 200), level)
		}
	}
	erase := func(tx *undo.Tx) {
		if scatter.Erase(tx, id("wood"), scatter.Eraser{}, scatter.Disc(document.Vec2{1000, 1000}, 150)) == 0 {
			t.Error("there was nothing to erase")
		}
	}
	pine, oak := leveltest.Folder.Resolve("pine.obj"), leveltest.Folder.Resolve("oak.obj")
	start := village(t)
	wood := document.NewLayer(id("wood"), document.ObjectLayer, "wood", start.Settings())
	start = after(t, start, add(wood), plant(pine, 1000))

	want := after(t, start, plant(oak, 300), erase, plant(oak, 1700))
	wantClean(t, want, start, after(t, start, plant(oak, 300), erase), after(t, start, plant(oak, 1700)))

	dropPines := func(tx *undo.Tx) { scatter.RemoveKind(tx, id("wood"), start.Layer(id("wood")).Scatter[0].Key) }
	wantClean(t, after(t, start, dropPines, plant(pine, 300)), start, after(t, start, dropPines), after(t, start, plant(pine, 300)))
}
