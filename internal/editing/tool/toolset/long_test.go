package toolset_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/editing/tool/tiletool"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/projection"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// crowded returns an editor with so many objects selected, cubes and entities in turn, 64 units apart.
// The first is a cube of side 32 on the origin. Another, at -256, is not selected.
func crowded(t *testing.T, count int) (ed *tooltest.Editor, ids []document.ID) {
	ed = tooltest.New(t)
	cube := ed.Level().Brush(ed.AddBox(vec{-256, 0, 0}, vec{-224, 32, 32})).Solid
	ed.Must(ed.Do("set up", func(tx *undo.Tx) {
		for i := range count {
			node, at := document.Node{ID: document.NewID(), Parent: ed.Objects}, vec{float64(i % 100 * 64), float64(i / 100 * 64), 0}
			if i%2 == 0 {
				tx.Add(&document.Brush{Node: node, Solid: cube.Moved(at.Add(vec{256, 0, 0}))})
			} else {
				tx.Add(&document.Entity{Node: node, Pos: at})
			}
			ids = append(ids, node.ID)
		}
	}))
	ed.Use(objecttool.Select)
	ed.Selection.Set(ids...)
	return ed, ids
}

// expectTablesMatch compares the places in the editor's tables with those of tables that are built anew.
func expectTablesMatch(t *testing.T, ed *tooltest.Editor) {
	t.Helper()
	got, want := ed.Tables, projection.New(ed.Assets)
	want.Reconcile(ed.Level(), ed.Level().Everything())
	want.Select(ed.Level(), ed.Selection.IDs())
	leveltest.Same(t, "rows", got.Brushes.Len()+got.Entities.Len(), want.Brushes.Len()+want.Entities.Len())
	for i, id := range want.Brushes.ID {
		g, w := &got.Brushes, &want.Brushes
		k, _ := g.Slot(id)
		if g.Bounds[k] != w.Bounds[i] || g.Offset[k] != w.Offset[i] || g.State[k] != w.State[i] || g.Class[k] != w.Class[i] ||
			g.Vertices[g.Faces[k][0].First] != w.Vertices[w.Faces[i][0].First] {
			t.Fatalf("brush %d is at %v + %v, want %v", i, g.Bounds[k], g.Offset[k], w.Bounds[i])
		}
	}
	for i, id := range want.Entities.ID {
		g, w := &got.Entities, &want.Entities
		if k, _ := g.Slot(id); g.Pos[k] != w.Pos[i] || g.Center[k] != w.Center[i] || g.State[k] != w.State[i] {
			t.Fatalf("entity %d is at %v, want %v", i, g.Pos[k], w.Pos[i])
		}
	}
}

func pickedAt(ed *tooltest.Editor, at vec) document.ID {
	p := ed.PointerAt(at)
	hit, _ := p.View.Object(p.Pos)
	return hit.ID
}

func expectUnchanged(t *testing.T, ed *tooltest.Editor, before *document.Level) {
	t.Helper()
	if !slices.Equal(ed.Level().Everything().Objects, before.Everything().Objects) ||
		!slices.Equal(ed.Level().Everything().Chunks, before.Everything().Chunks) {
		t.Error("the level has changed")
	}
}

// grabbed is on the first cube of a crowd, and dropped is two cells and a bit to its west and five to its south.
var grabbed, dropped = vec{10, 10, 32}, vec{-25, -70, 32}

func TestALargeSelectionIsDraggedWithoutEditsUntilItsRelease(t *testing.T) {
	ed, ids := crowded(t, 2000)
	before, other := ed.Level().Snapshot(), pickedAt(ed, vec{-240, 16, 32})
	ed.Hold(tool.Left, grabbed, vec{100, 100, 32}, dropped)
	expectUnchanged(t, ed, before)
	leveltest.Same(t, "picked", []document.ID{
		pickedAt(ed, dropped), pickedAt(ed, vec{32, -80, 0}), pickedAt(ed, grabbed), pickedAt(ed, vec{-240, 16, 32}),
	}, []document.ID{ids[0], ids[1], {}, other})
	corner := func(l overlay.Line) bool { return l.From == vec{-32, -80, 0} }
	if !slices.ContainsFunc(ed.MarksAt(dropped).Lines, corner) {
		t.Error("the corners of the selection have not followed it")
	}

	ed.Cancel()
	expectUnchanged(t, ed, before)
	expectTablesMatch(t, ed)

	ed.OneStep("Move 2000 objects", func() { ed.Drag(grabbed, dropped) })
	ed.ExpectAt(ids[1], vec{32, -80, 0})
	expectTablesMatch(t, ed)
}

func TestCopiesOfALargeSelectionAreMadeOnRelease(t *testing.T) {
	ed, ids := crowded(t, 2000)
	ed.With(tool.Ctrl, func() { ed.OneStep("Duplicate 2000 objects", func() { ed.Drag(grabbed, dropped) }) })
	ed.ExpectAt(ids[1], vec{64, 0, 0})
	ed.ExpectAt(ed.Selection.IDs()[1], vec{32, -80, 0})
	expectTablesMatch(t, ed)
}

func TestALongEdit(t *testing.T) {
	ed, ids := crowded(t, 11_000)
	worker, before, steps := ed.WithScheduler(), ed.Level().Snapshot(), ed.History.Len()
	last := ids[len(ids)-1]
	start := ed.Level().Entity(last).Pos

	ed.Drag(grabbed, dropped)
	leveltest.Same(t, "picked while it is under way", pickedAt(ed, dropped), ids[0])
	if err := command.Delete(ed.Session, ids[:1], "Delete"); err == nil || !strings.Contains(err.Error(), "Move 11000 objects") {
		t.Errorf("another edit ended with %v", err)
	}
	if ed.Press(ed.PointerAt(grabbed), tool.Left) == nil {
		t.Error("a gesture could begin")
	}
	tool.Escape(ed.Controller)
	worker.Finish()
	expectUnchanged(t, ed, before)
	expectTablesMatch(t, ed)

	ed.Drag(grabbed, dropped)
	ed.History.Jump(ed.History.Position()) // as a reload does
	worker.Finish()
	if worker.Err == nil || ed.Background.Busy() {
		t.Error("an edit that was interrupted went on")
	}
	expectUnchanged(t, ed, before)

	ed.Drag(grabbed, dropped)
	ed.Background.WhenIdle(func(bool) { ed.Must(command.Nudge(ed.Session, ids, vec{0, 0, 16})) })
	worker.Step()
	worker.Step()
	slot, _ := ed.Tables.Entities.Slot(last)
	leveltest.Same(t, "a row that has yet to follow", ed.Tables.Entities.Pos[slot], start.Add(vec{-32, -80, 0}))
	worker.Finish()
	ed.Must(worker.Err)
	ed.ExpectAt(last, start.Add(vec{-32, -80, 16}))
	leveltest.Same(t, "steps", ed.History.Len(), steps+2)
	leveltest.Same(t, "progress near the end", worker.Progress > 0.9, true)
	expectTablesMatch(t, ed)

	ed.History.Jump(steps)
	expectUnchanged(t, ed, before)
	ed.Must(command.Delete(ed.Session, []document.ID{last}, "Delete")) // before the tables have followed
	worker.Finish()
	expectTablesMatch(t, ed)
}

func TestLongEditsOfCellsGiveWhatShortOnesDo(t *testing.T) {
	const side = 1450 // over two million cells, and no whole number of chunks
	ed := tooltest.New(t, tooltest.Sized(side, side))
	worker := ed.WithScheduler()
	finish := func() {
		t.Helper()
		if !ed.Background.Editing() {
			t.Fatal("that was no long edit")
		}
		worker.Finish()
		ed.Must(worker.Err)
	}
	ed.Use(tiletool.Bucket)
	ed.Drag(ed.Cell(1, 1))
	finish()
	ed.Paint("bc") // on a chunk that the fill has put in many places
	leveltest.Same(t, "a cell of the next chunk", ed.Level().Cell(ed.Ground, image.Pt(32, 0)), tooltest.Tile('a'))
	filled := ed.Level().Snapshot()

	ed.Must(command.SelectAll(ed.Session))
	clip, err := command.CopySelection(ed.Session)
	ed.Must(err)
	ed.Must(tool.Delete(ed.Controller))
	leveltest.Same(t, "cells left", ed.CountCells(), 0)
	ed.Must(tool.Paste(ed.Controller, clip, true))
	finish()
	for _, at := range filled.ChunkPositions(ed.Ground) {
		if !ed.Level().Chunk(ed.Ground, at).Equal(filled.Chunk(ed.Ground, at)) {
			t.Fatalf("chunk %v is not as it was copied", at)
		}
	}

	ed.History.Undo()
	ed.Must(tool.Paste(ed.Controller, clip, false))
	finish()
	ed.Stamp.Flip(document.FlipX)
	finish()
	ed.Selection.SetRegion(edit.RegionIn(image.Rect(side-2, 0, side, 2)))
	ed.Drag(ed.Cell(side/2, side/2))
	finish()
	leveltest.Same(t, "cells in the selection", ed.CountCells(), 4)
	leveltest.Same(t, "the corner", ed.Level().Cell(ed.Ground, image.Pt(side-1, 0)), tooltest.Tile('b').WithOrient(document.FlipX))
}
