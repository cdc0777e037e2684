package tool_test

import (
	"image"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/tool"
	"fio-editor/undo"
)

// timeUndone times an edit, and takes it back between the runs.
func timeUndone(b *testing.B, d *desk, name string, prepare, do func()) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			b.StopTimer()
			prepare()
			before := d.History.Position()
			b.StartTimer()
			do()
			b.StopTimer()
			for d.History.Position() > before {
				d.History.Undo()
			}
			b.StartTimer()
		}
	})
}

// BenchmarkWholeLayer edits all 16 million cells of a 4096² layer.
func BenchmarkWholeLayer(b *testing.B) {
	const side = 4096
	d := newDesk(b, sized(side, side))
	click := func() { d.drag(d.cell(1, 1)) }
	using := func(kind tool.Kind, stamp edit.Pattern) func() {
		return func() {
			d.SelectNone()
			d.SetTool(kind)
			d.SetStamp(stamp)
		}
	}
	all := func() { d.must(d.SelectAll()) }
	one, two := edit.Single(tile('a')), edit.Pattern{Cells: []document.PlacedCell{{Cell: tile('b')}, {At: image.Pt(1, 1), Cell: tile('c')}, {At: image.Pt(1, 0), Cell: tile('d')}, {At: image.Pt(0, 1), Cell: tile('e')}}}

	timeUndone(b, d, "fill", using(tool.Bucket, one), click)
	timeUndone(b, d, "fill with a pattern", using(tool.Bucket, two), click)
	timeUndone(b, d, "rectangle", using(tool.Rectangle, one), func() { d.drag(d.cell(0, 0), d.cell(side-1, side-1)) })
	using(tool.Bucket, one)()
	click()
	timeUndone(b, d, "delete", all, func() { d.must(d.Delete("Delete")) })
	timeUndone(b, d, "copy", all, func() {
		_, err := d.Copy()
		d.must(err)
	})
	timeUndone(b, d, "move", func() { d.SetRegion(edit.RegionIn(image.Rect(0, 0, side-1, side))) }, func() { d.must(d.Nudge(d.camera, document.Vec3{1, 0, 0})) })
	timeUndone(b, d, "resize", d.SelectNone, func() {
		d.must(d.Do("Resize", func(tx *undo.Tx) { edit.Reframe(tx, image.Rect(-3, -3, side, side)) }))
	})
	all()
	clip, err := d.Copy()
	d.must(err)
	d.must(d.Delete("Cut"))
	timeUndone(b, d, "paste in place", all, func() { d.must(d.Paste(clip, true)) })
	timeUndone(b, d, "paste as the stamp", all, func() { d.must(d.Paste(clip, false)) })
}

// BenchmarkMoveAllBrushes nudges 100,000 selected cubes.
func BenchmarkMoveAllBrushes(b *testing.B) {
	d := newDesk(b)
	for i := range 100_000 {
		corner := vec{float64(i % 400 * 64), float64(i / 400 * 64), 0}
		d.block(corner, corner.Add(vec{32, 32, 32}))
	}
	d.SetLayer(d.objects)
	timeUndone(b, d, "nudge", func() { d.must(d.SelectAll()) }, func() { d.must(d.Nudge(d.camera, document.Vec3{1, 0, 0})) })
}
