package ui

import (
	"image"
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/review/merge"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

// openMerged opens the merge of our branch, which set a cell to 2, with theirs.
func openMerged(t *testing.T, cell image.Point, theirs uint32) (*harness, document.ID) {
	settings := document.NewSettings(document.NewID())
	layer := document.NewLayer(document.NewID(), document.ValueLayer, "Walls", settings)
	layer.Bounds, layer.Locked = image.Rectangle{}, true
	above := document.NewLayer(document.NewID(), document.TileLayer, "Roofs", settings)
	branch := func(value uint32) *document.Level {
		tx := undo.New(document.NewLevel(settings)).Begin("Paint")
		tx.Add(layer.Clone())
		tx.Add(above.Clone())
		tx.SetCell(layer.ID, cell, document.ValueCell(value))
		if tx.Commit() != nil {
			t.Fatal(tx.Err())
		}
		return tx.Level()
	}
	level, _, err := merge.Levels(branch(1), branch(2), branch(theirs))
	if err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(t.TempDir(), "merged.fio")
	if err := levelfile.Save(level, file); err != nil {
		t.Fatal(err)
	}
	h := &harness{newTestShell(t), t}
	h.Window.Resize(fyne.NewSize(1600, 1000))
	h.drop([]string{file})
	h.settle()
	h.Doc().SetLayer(above.ID)
	return h, layer.ID
}

func TestProblemsOpensItselfOnceForMergeConflicts(t *testing.T) {
	h, _ := openMerged(t, image.Point{}, 2)
	leveltest.Same(t, "shown after a clean merge", h.Panels.BottomOpen(), false)

	h, _ = openMerged(t, image.Point{}, 3)
	h.find("Take theirs")
	h.run("view.log")
	h.Work.Activate(h.Doc())
	h.settle()
	leveltest.Same(t, "shown after being folded away", h.Panels.BottomOpen(), false)
}

func TestClickingACellConflictSelectsAndFramesItsCells(t *testing.T) {
	cell := image.Pt(300, 200)
	h, layer := openMerged(t, cell, 3)
	h.click(`layer "Walls": merge conflict: the cell (300, 200) has value 2 in ours and value 3 in theirs`)
	d := h.Doc()
	leveltest.Same(t, "active layer", d.Layer().ID, layer)
	leveltest.Same(t, "selected", slices.Collect(d.Selection.Region().All()), []image.Point{cell})
	leveltest.Same(t, "middle of the view", d.Layer().Grid.CellAt(d.Level().Placement(d.Layer()).ToPicture(h.Views.Camera().Target)), cell)
}

func TestTheStepThatSettlesAConflictNamesIt(t *testing.T) {
	for _, button := range []string{"Take theirs", "Keep ours"} {
		h, _ := openMerged(t, image.Point{}, 3)
		h.click(button)
		leveltest.Same(t, "step", h.Doc().History.Name(0), button+`: cell (0, 0) of layer "Walls"`)
	}
}
