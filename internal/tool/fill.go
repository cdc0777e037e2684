package tool

import (
	"fmt"
	"image"
	"iter"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// filled returns what a filler puts on cells, at the height of the ground.
func (at spot) filled(cells iter.Seq[image.Point], filler edit.Filler) []document.PlacedCell {
	var out []document.PlacedCell
	for p := range cells {
		if c := filler(p); !c.Empty() {
			out = append(out, document.PlacedCell{At: p, Cell: c})
		}
	}
	return at.grounded(out)
}

func (s *Session) fillsTerrain() bool {
	l := s.Layer()
	return s.options.FillTerrain && l != nil && l.Kind == document.TileLayer && s.terrainReady() == nil
}

func (s *Session) fillReady() error {
	if !s.fillsTerrain() && s.Stamp().Empty() {
		return errNoStamp
	}
	return nil
}

// fill returns what the bucket, rectangle and ellipse put on a region. A
// pattern repeats from the cell from.
func (at spot) fill(region *edit.Region, from image.Point) []document.PlacedCell {
	if at.s.fillsTerrain() {
		return at.terrainAt(wholeCells(region), at.newGaps())
	}
	return at.filled(region.All(), at.filler(from))
}

func (at spot) filler(from image.Point) edit.Filler {
	if s := at.s; s.options.Random {
		return s.Stamp().Random(s.Level(), s.seed)
	}
	return at.s.Stamp().Tiled(at.layer.Grid, from)
}

// previewFill shows what [spot.fill] returns.
func (at spot) previewFill(marks *overlay.List, region *edit.Region, from image.Point) {
	if at.s.fillsTerrain() {
		at.previewTerrain(marks, wholeCells(region))
	} else {
		at.ghost(marks, at.fill(region, from))
	}
}

// pour paints what [spot.fill] returns as one step, without a list of millions of cells.
func (at spot) pour(step string, region *edit.Region, from image.Point) error {
	if at.s.fillsTerrain() {
		gaps := at.newGaps()
		defer gaps.keep()
		return at.s.Do(step, func(tx *undo.Tx) { at.paint(tx, at.terrainAt(wholeCells(region), gaps)) })
	}
	if selection := at.s.region; !selection.Empty() {
		region = region.Combined(edit.Intersect, selection)
	}
	return at.s.Do(step, func(tx *undo.Tx) { edit.Pour(tx, at.layer, region, at.filler(from)) })
}

type bucketTool struct{}

// floodPreview keeps the bucket's ghost while the pointer stays in one area.
type floodPreview struct {
	revision int
	region   *edit.Region
	cells    []document.PlacedCell
}

func (bucketTool) press(s *Session, p Pointer) (gesture, error) {
	at, err := s.paintSpot(p)
	if err == nil {
		err = s.fillReady()
	}
	if err != nil {
		return nil, err
	}
	region := edit.Flood(s.Level(), at.layer, at.cell, at.limit(p), s.region, maxFigure)
	if p.Has(Shift) && !s.region.Empty() {
		region = s.region
	}
	if region.Len() >= maxFigure {
		return nil, fmt.Errorf("that area has more than %d cells; select a part of it first", maxFigure)
	}
	return nil, at.pour("Fill", region, image.Point{})
}

func (bucketTool) hover(s *Session, p Pointer, marks *overlay.List) {
	at, err := s.paintSpot(p)
	if err != nil {
		return
	}
	if f := &s.flood; s.fillReady() == nil {
		if f.revision != s.revision || !f.region.Has(at.cell) {
			most := previewLimit
			if s.fillsTerrain() {
				most /= 8
			}
			f.revision, f.region = s.revision, edit.Flood(s.Level(), at.layer, at.cell, at.limit(p), s.region, most)
			f.cells = at.fill(f.region, image.Point{})
		}
		at.ghost(marks, f.cells)
	}
	at.markPointer(marks)
}

func (bucketTool) hint(s *Session) string {
	if err := s.fillReady(); err != nil {
		return sentence(err)
	}
	return "Click: fill the area   Shift-click: fill the whole selection   Right-drag: take a stamp from the map"
}

// span is the part of a gesture that drags out a range of cells.
type span struct {
	at    spot
	first image.Point
}

func (g *span) update(p Pointer)      { g.at = g.at.follow(p) }
func (g *span) cancel()               {}
func (g *span) rect() image.Rectangle { return edit.Span(g.first, g.at.cell) }

type figureTool struct{ round bool }

type figure struct {
	span
	round bool
	held  Modifiers
}

func (t figureTool) press(s *Session, p Pointer) (gesture, error) {
	at, err := s.paintSpot(p)
	if err == nil {
		err = s.fillReady()
	}
	return &figure{span: span{at, at.cell}, round: t.round}, err
}

func (figureTool) hover(s *Session, p Pointer, marks *overlay.List) {
	if at, err := s.paintSpot(p); err == nil {
		at.ghost(marks, at.fill(edit.RegionIn(document.CellRect(at.cell)), at.cell))
		at.markPointer(marks)
	}
}

func (figureTool) hint(s *Session) string {
	if err := s.fillReady(); err != nil {
		return sentence(err)
	}
	return "Drag: draw   Shift: equal sides   Alt: from the centre   Esc: cancel"
}

func (f *figure) update(p Pointer) {
	f.span.update(p)
	f.held = p.Held
}

func (f *figure) bounds() image.Rectangle {
	d := f.at.cell.Sub(f.first)
	if f.held&Shift != 0 {
		side := max(d.X, -d.X, d.Y, -d.Y)
		toward := func(v int) int {
			if v < 0 {
				return -side
			}
			return side
		}
		d = image.Pt(toward(d.X), toward(d.Y))
	}
	if f.held&Alt != 0 {
		return edit.Span(f.first.Sub(d), f.first.Add(d))
	}
	return edit.Span(f.first, f.first.Add(d))
}

func (f *figure) region() *edit.Region {
	region := edit.RegionIn(f.bounds())
	if f.round {
		region = edit.RegionOf(edit.Ellipse(f.bounds()))
	}
	if f.at.s.options.Hollow {
		region = edit.Border(f.at.layer.Grid, region)
	}
	return region
}

func (f *figure) end() error {
	if err := checkArea(f.bounds()); err != nil {
		return err
	}
	name := "Rectangle"
	if f.round {
		name = "Ellipse"
	}
	return f.at.pour(name, f.region(), f.bounds().Min)
}

func (f *figure) mark(marks *overlay.List, _ bool) {
	r := f.bounds()
	if r.Dx()*r.Dy() <= previewLimit {
		f.at.previewFill(marks, f.region(), r.Min)
	}
	f.at.markRange(marks, overlay.Hover, r, false)
}

func checkArea(r image.Rectangle) error {
	if r.Dx()*r.Dy() > maxFigure {
		return fmt.Errorf("%d × %d is more than the %d cells that one step can cover", r.Dx(), r.Dy(), maxFigure)
	}
	return nil
}
