package toolset_test

import (
	"image"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/tiletool"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/undo"
)

// timeUndone times an edit, and takes it back between the runs.
func timeUndone(b *testing.B, ed *tooltest.Editor, name string, prepare, do func()) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			b.StopTimer()
			prepare()
			before := ed.History.Position()
			b.StartTimer()
			do()
			b.StopTimer()
			for ed.History.Position() > before {
				ed.History.Undo()
			}
			b.StartTimer()
		}
	})
}

// BenchmarkWholeLayer edits all 16 million cells of a 4096² layer.
func BenchmarkWholeLayer(b *testing.B) {
	const side = 4096
	ed := tooltest.New(b, tooltest.Sized(side, side))
	click := func() { ed.Drag(ed.Cell(1, 1)) }
	using := func(kind *tool.Descriptor, stamp edit.Pattern) func() {
		return func() {
			ed.Selection.Clear()
			ed.Use(kind)
			ed.Stamp.Set(stamp)
		}
	}
	all := func() { ed.Must(command.SelectAll(ed.Session)) }
	one, two := edit.Single(tooltest.Tile('a')), edit.Pattern{
		Cells: []document.PlacedCell{
			{Cell: tooltest.Tile('b')}, {At: image.Pt(1, 1), Cell: tooltest.Tile('c')}, {At: image.Pt(1, 0), Cell: tooltest.Tile('d')},
			{At: image.Pt(0, 1), Cell: tooltest.Tile('e')},
		},
	}

	timeUndone(b, ed, "fill", using(tiletool.Bucket, one), click)
	timeUndone(b, ed, "fill with a pattern", using(tiletool.Bucket, two), click)
	timeUndone(b, ed, "rectangle", using(tiletool.Rectangle, one), func() { ed.Drag(ed.Cell(0, 0), ed.Cell(side-1, side-1)) })
	using(tiletool.Bucket, one)()
	click()
	timeUndone(b, ed, "delete", all, func() { ed.Must(command.DeleteSelection(ed.Session, "Delete")) })
	timeUndone(b, ed, "copy", all, func() {
		_, err := command.CopySelection(ed.Session)
		ed.Must(err)
	})
	timeUndone(b, ed, "move", func() { ed.Selection.SetRegion(edit.RegionIn(image.Rect(0, 0, side-1, side))) }, func() {
		ed.Must(tool.Nudge(ed.Controller, ed.Camera, document.Vec3{1, 0, 0}))
	})
	timeUndone(b, ed, "resize", ed.Selection.Clear, func() {
		ed.Must(ed.Do("Resize", func(tx *undo.Tx) { edit.Reframe(tx, image.Rect(-3, -3, side, side)) }))
	})
	all()
	clip, err := command.CopySelection(ed.Session)
	ed.Must(err)
	ed.Must(command.DeleteSelection(ed.Session, "Cut"))
	timeUndone(b, ed, "paste in place", all, func() { ed.Must(tool.Paste(ed.Controller, clip, true)) })
	timeUndone(b, ed, "paste as the stamp", all, func() { ed.Must(tool.Paste(ed.Controller, clip, false)) })
}

// BenchmarkMoveAllBrushes nudges and drags 100,000 selected cubes.
func BenchmarkMoveAllBrushes(b *testing.B) {
	ed := tooltest.New(b)
	for i := range 100_000 {
		corner := vec{float64(i % 400 * 64), float64(i / 400 * 64), 0}
		ed.AddBox(corner, corner.Add(vec{32, 32, 32}))
	}
	ed.SetLayer(ed.Objects)
	timeUndone(b, ed, "nudge", func() { ed.Must(command.SelectAll(ed.Session)) }, func() {
		ed.Must(tool.Nudge(ed.Controller, ed.Camera, document.Vec3{1, 0, 0}))
	})
	b.Run("a step of a drag", func(b *testing.B) {
		ed.Hold(tool.Left, vec{10, 10, 32}, vec{100, 100, 32})
		defer ed.Cancel()
		for x := 0.0; b.Loop(); x = 64 - x {
			ed.MarksAt(vec{x, 100, 32})
		}
	})
}
