package tiletool

import (
	"image"
	"iter"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// fillOption makes a tool that fills areas paint the autotile, and not the stamp.
var fillOption = &tool.Option{Label: "Autotile", Control: tool.Check{Value: tool.Bind(
	func(ctl *tool.Controller) bool { return ctl.Stamp.FillsAutotile() },
	func(ctl *tool.Controller, on bool) { ctl.Stamp.SetFillsAutotile(on) },
)}}

// filler is the part of a tool that fills areas with the stamp or the autotile.
type filler struct {
	painter
	lastGaps
}

// hint returns what is in the way of a fill, or else the usual hint.
func (f *filler) hint(ctl *tool.Controller, usual string) string {
	if f.gaps.current() {
		return f.gaps.describe()
	}
	if err := fillReady(ctl); err != nil {
		return paintHint(ctl, tool.Sentence(err))
	}
	return paintHint(ctl, usual)
}

func fillsAutotile(ctl *tool.Controller) bool {
	l := ctl.Layer()
	return ctl.Stamp.FillsAutotile() && l != nil && l.Kind == document.TileLayer && autotileReady(ctl) == nil
}

func fillReady(ctl *tool.Controller) error {
	if !fillsAutotile(ctl) && ctl.Stamp.Pattern().Empty() {
		return session.ErrNoStamp
	}
	return nil
}

// filled returns what a source puts on cells, at the height of the ground.
func filled(at tool.Cursor, cells iter.Seq[image.Point], source edit.Filler) []document.PlacedCell {
	var out []document.PlacedCell
	for p := range cells {
		if c := source(p); !c.Empty() {
			out = append(out, document.PlacedCell{At: p, Cell: c})
		}
	}
	return at.Grounded(out)
}

// fillCells previews what the bucket, rectangle and ellipse put on a region. A
// pattern repeats from the cell from. A large stamp has no preview.
func fillCells(at tool.Cursor, region *edit.Region, from image.Point) []document.PlacedCell {
	mirror := mirrorOf(at.Controller)
	if fillsAutotile(at.Controller) {
		return autotiled(at, wholeCells(mirror.Region(region)), newGaps(at))
	}
	if stamp := at.Controller.Stamp; stamp.Large() && !stamp.Random() {
		return nil
	}
	return filled(at, mirror.Region(region).All(), mirror.Filler(region, cellSource(at, from)(at.Controller.Level())))
}

// cellSource returns the function that makes the stamp's filler, which a worker may call.
func cellSource(at tool.Cursor, from image.Point) func(*document.Level) edit.Filler {
	stamp := at.Controller.Stamp
	if stamp.Random() {
		sample, seed := stamp.Sample(), at.Controller.Seed()
		return func(level *document.Level) edit.Filler { return sample.Random(level, seed) }
	}
	pattern := stamp.Pattern()
	return func(*document.Level) edit.Filler { return pattern.Tiled(at.Layer.Grid, from) }
}

// previewFill shows what fillCells returns.
func previewFill(at tool.Cursor, marks *overlay.List, region *edit.Region, from image.Point) {
	if fillsAutotile(at.Controller) {
		previewAutotile(at, marks, wholeCells(mirrorOf(at.Controller).Region(region)))
	} else {
		at.Ghost(marks, fillCells(at, region, from))
	}
}

// fill paints what fillCells previews as one step, without a list of millions of cells.
func (f *filler) fill(at tool.Cursor, step string, region *edit.Region, from image.Point) error {
	mirror := mirrorOf(at.Controller)
	if fillsAutotile(at.Controller) {
		gaps := newGaps(at)
		defer f.keep(gaps)
		return at.Controller.Do(step, func(tx *undo.Tx) { at.Paint(tx, autotiled(at, wholeCells(mirror.Region(region)), gaps)) })
	}
	selection := at.Controller.Selection.Region()
	source, cost := cellSource(at, from), session.Cost(region.Len()+len(at.Controller.Stamp.Pattern().Cells))
	return at.Controller.DoLong(step, cost, func(tx *undo.Tx) {
		whole := mirror.Region(region)
		if !selection.Empty() {
			whole = whole.Combined(edit.Intersect, selection)
		}
		edit.Fill(tx, at.Layer, whole, mirror.Filler(region, source(tx.Level())))
	}, nil)
}
