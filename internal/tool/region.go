package tool

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/viewport/overlay"
)

const combineHint = "Shift: add   Ctrl: subtract   Ctrl+Shift: intersect"

func combination(p Pointer) edit.Combination {
	switch p.Held & (Shift | Ctrl) {
	case Shift:
		return edit.Unite
	case Ctrl:
		return edit.Subtract
	case Shift | Ctrl:
		return edit.Intersect
	}
	return edit.Replace
}

func hoverCell(s *Session, p Pointer, marks *overlay.List) {
	if at, err := s.spotOn(p); err == nil {
		marks.Outline(overlay.Hover, at.corners(at.cell)...)
	}
}

// pressToSelect starts a selection tool's gesture. Inside the selection a drag
// moves it, and only a click selects.
func pressToSelect(s *Session, p Pointer, click func(at spot) *edit.Region) (gesture, error) {
	at, err := s.spotOn(p)
	if err != nil {
		return nil, err
	}
	if combination(p) == edit.Replace && s.region.Has(at.cell) {
		return &regionMove{at: at, first: at.cell, pressed: p, region: s.region, click: click}, nil
	}
	if click == nil {
		return &rectSelection{span: span{at, at.cell}, pressed: p}, nil
	}
	s.SetRegion(s.region.Combined(combination(p), click(at)))
	return nil, nil
}

type rectSelectTool struct{}

func (rectSelectTool) press(s *Session, p Pointer) (gesture, error)     { return pressToSelect(s, p, nil) }
func (rectSelectTool) hover(s *Session, p Pointer, marks *overlay.List) { hoverCell(s, p, marks) }
func (rectSelectTool) hint(*Session) string {
	return "Drag: select   " + combineHint + "   Drag the selection: move it, with Alt a copy"
}

type rectSelection struct {
	span
	pressed Pointer
	dragged bool
}

func (g *rectSelection) update(p Pointer) {
	g.span.update(p)
	g.dragged = g.dragged || p.strayed(g.pressed)
}

func (g *rectSelection) mark(marks *overlay.List, _ bool) {
	g.at.markRange(marks, overlay.Hover, g.rect(), true)
}

func (g *rectSelection) end() error {
	s, r, how := g.at.s, g.rect(), combination(g.pressed)
	if !g.at.layer.Bounds.Empty() {
		r = r.Intersect(g.at.layer.Bounds)
	}
	if !g.dragged && how == edit.Replace {
		r = image.Rectangle{}
	}
	if err := checkArea(r); err != nil {
		return err
	}
	s.SetRegion(s.region.Combined(how, edit.RegionIn(r)))
	return nil
}

// likeSelectTool selects cells like the one clicked: those joined to it, or all.
type likeSelectTool struct{ joined bool }

func (t likeSelectTool) press(s *Session, p Pointer) (gesture, error) {
	return pressToSelect(s, p, func(at spot) *edit.Region {
		if t.joined {
			return edit.Flood(s.Level(), at.layer, at.cell, at.limit(p), nil, maxFigure)
		}
		if limit := at.limit(p); !at.content().Empty() || checkArea(limit) == nil {
			return edit.Same(s.Level(), at.layer, at.cell, limit)
		}
		return nil
	})
}

func (likeSelectTool) hover(s *Session, p Pointer, marks *overlay.List) { hoverCell(s, p, marks) }

func (t likeSelectTool) hint(*Session) string {
	if t.joined {
		return "Click: select the joined area   " + combineHint + "   Drag the selection: move it"
	}
	return "Click: select every cell with that tile   " + combineHint + "   Drag the selection: move it"
}

// regionMove drags the selected cells.
type regionMove struct {
	editing
	at      spot
	first   image.Point
	pressed Pointer
	region  *edit.Region
	click   func(at spot) *edit.Region
	err     error
	height  int
}

func (g *regionMove) update(p Pointer) {
	s, grid := g.at.s, g.at.layer.Grid
	if g.tx == nil {
		if !p.strayed(g.pressed) {
			return
		}
		if g.err = s.editable(g.at.layer); g.err != nil {
			return
		}
		g.tx, g.height = s.History.Begin("Move tiles"), g.at.content().Height()
	}
	last := g.at.cell
	if g.at = g.at.followLevel(p, g.height); g.at.cell == last {
		return
	}
	d := grid.ToLattice(g.at.cell).Sub(grid.ToLattice(g.first))
	if g.tx.Reset(); p.Has(Alt) {
		g.tx.Rename("Copy tiles")
	} else {
		g.tx.Rename("Move tiles")
	}
	edit.MoveCells(g.tx, g.at.layer, g.region, d, p.Has(Alt))
	g.tx.Update()
	s.SetRegion(g.region.Shifted(grid, d))
}

func (g *regionMove) end() error {
	switch {
	case g.tx != nil:
		return g.tx.Commit()
	case g.err != nil:
		return g.err
	case g.click != nil:
		g.at.s.SetRegion(g.click(g.at))
	default:
		g.at.s.SetRegion(nil)
	}
	return nil
}

func (g *regionMove) cancel() {
	g.tx.Rollback()
	g.at.s.SetRegion(g.region)
}

func (g *regionMove) mark(*overlay.List, bool) {}

// regionMarks keeps the drawing of the selected cells between frames.
type regionMarks struct {
	region   *edit.Region
	layer    *document.Layer
	origin   document.Vec3
	revision int // zero for a selection too large to follow heights
	list     overlay.List
}

func (s *Session) markRegion(marks *overlay.List) {
	l, err := s.cellLayer()
	if err != nil || s.region.Empty() {
		return
	}
	at := spot{s: s, layer: l, origin: s.Level().Placement(l).Origin}
	if s.pointer != nil {
		at.origin = at.origin.Add(s.pointer.View.Shift(l.ID))
	}
	m := &s.regionMarks
	if m.region != s.region || m.layer != l || m.origin != at.origin || m.revision != 0 && m.revision != s.revision {
		m.list.Reset()
		m.region, m.layer, m.origin, m.revision = s.region, l, at.origin, 0
		if s.region.Len() <= previewLimit {
			m.revision = s.revision
			at.markCells(&m.list, overlay.Selection, s.region, true)
		} else {
			at.markBorder(&m.list, s.region)
		}
		for i := range m.list.Lines {
			m.list.Lines[i].Width = 2.5
		}
	}
	marks.Lines = append(marks.Lines, m.list.Lines...)
	marks.Triangles = append(marks.Triangles, m.list.Triangles...)
}

// markBorder tints only the cells at the rim of a large region, or outlines its
// bounds if even those are too many.
func (at spot) markBorder(marks *overlay.List, region *edit.Region) {
	if region.Len() <= 64*previewLimit {
		if rim := edit.Border(at.layer.Grid, region); rim.Len() <= 4*previewLimit {
			at.markCells(marks, overlay.Selection, rim, true)
			return
		}
	}
	corners := at.rangeCorners(region.Bounds())
	marks.Outline(overlay.Selection, corners[:]...)
	marks.Fill(overlay.Selection, corners[:]...)
}
