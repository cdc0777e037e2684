package tool

import (
	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

// regionMarks keeps the drawing of the selected cells between frames.
type regionMarks struct {
	region   *edit.Region
	layer    *document.Layer
	origin   document.Vec3
	revision int // zero for a selection too large to follow heights
	list     overlay.List
}

func (m *regionMarks) mark(ctl *Controller, marks *overlay.List) {
	region := ctl.Selection.Region()
	l, err := ctl.CellLayer(ctl.LayerID())
	if err != nil || region.Empty() {
		return
	}
	at := Cursor{Controller: ctl, Layer: l, Origin: ctl.Level().Placement(l).Origin}
	if p, over := ctl.Pointer(); over {
		at.Origin = at.Origin.Add(p.View.Shift(l.ID))
	}
	if m.region != region || m.layer != l || m.origin != at.Origin || m.revision != 0 && m.revision != ctl.Revision() {
		m.redraw(at, region)
	}
	marks.Lines = append(marks.Lines, m.list.Lines...)
	marks.Triangles = append(marks.Triangles, m.list.Triangles...)
}

func (m *regionMarks) redraw(at Cursor, region *edit.Region) {
	m.list.Reset()
	m.region = region
	m.layer = at.Layer
	m.origin = at.Origin
	m.revision = 0
	if region.Len() <= session.PreviewLimit {
		m.revision = at.Controller.Revision()
		at.MarkCells(&m.list, overlay.Selection, region, true)
	} else {
		markBorder(at, &m.list, region)
	}
	for i := range m.list.Lines {
		m.list.Lines[i].Width = 2.5
	}
}

// markBorder tints only the cells at the rim of a large region, or outlines its
// bounds if even those are too many.
func markBorder(at Cursor, marks *overlay.List, region *edit.Region) {
	if region.Len() <= 64*session.PreviewLimit {
		if rim := edit.Border(at.Layer.Grid, region); rim.Len() <= 4*session.PreviewLimit {
			at.MarkCells(marks, overlay.Selection, rim, true)
			return
		}
	}
	corners := at.rangeCorners(region.Bounds())
	marks.Outline(overlay.Selection, corners[:]...)
	marks.Fill(overlay.Selection, corners[:]...)
}

// markFaces outlines the selected faces and does not tint them, so that their
// materials can be judged.
func markFaces(s *session.Session, marks *overlay.List) {
	for _, f := range s.Selection.Faces() {
		if f.Exists(s.Level()) {
			mark.Outline(marks, overlay.Selection, f.Polygon(s.Level()), 2.5)
		}
	}
}

// markSize labels the sides of the selection with their lengths, where a shift shows it.
func markSize(e *session.Extent, shift document.Vec3, marks *overlay.List, cam camera.Camera) {
	if !e.HasGeometry {
		return
	}
	box := document.Box{Min: e.Box.Min.Add(shift), Max: e.Box.Max.Add(shift)}
	if len(e.Brushes) > 1 { // the lengths and the dots are those of a box that nothing else shows
		mark.Corners(marks, box)
	}
	mark.Size(marks, cam, box)
}
