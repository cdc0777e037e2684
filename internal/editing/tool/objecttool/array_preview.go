package objecttool

import (
	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/internal/geom/solid"
	"fio-editor/projection"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// maxPreviewMarks bounds the marks of an array's copies. With more, each copy shows only as a box.
const maxPreviewMarks = 40_000

// arrayPreview keeps the drawing of an array's copies between frames.
type arrayPreview struct {
	revision int
	copies   overlay.List
}

// Mark shows the copies, and what they follow.
func (t *arrayTool) Mark(ctl *tool.Controller, marks *overlay.List, view pick.View) {
	if len(ctl.Selection.Extent().IDs) == 0 {
		return
	}
	if t.preview.revision != ctl.Revision() {
		t.preview.revision = ctl.Revision()
		t.preview.copies.Reset()
		if placements, err := t.placements(ctl); err == nil {
			markCopies(ctl, &t.preview.copies, placements)
		}
	}
	var guide overlay.List
	t.markGuide(ctl, &guide, view)
	shift := mgl64.Translate3D(parallaxShift(ctl, view).Elem())
	addTransformed(marks, &t.preview.copies, shift)
	addTransformed(marks, &guide, shift)
}

func (t *arrayTool) markGuide(ctl *tool.Controller, marks *overlay.List, view pick.View) {
	var course []document.Vec3
	switch settings, anchor := ArrayOptions.Get(ctl), arrayAnchor(ctl); settings.Kind {
	case RoundAPivot:
		r := t.ring(ctl)
		center := r.Pivot.Add(r.Axis.Mul(anchor.Sub(r.Pivot).Dot(r.Axis)))
		course = append([]document.Vec3{center}, arc(center, r.Axis, anchor.Sub(center), 0, min(max(r.Degrees, -360), 360))...)
		size := mark.PointSize(view.Camera, r.Pivot)
		mark.Cross(marks, r.Pivot, 14*size)
		mark.Note(marks, view.Camera, r.Pivot.Add(r.Axis.Mul(10*size)), "radius "+mark.Number(anchor.Sub(center).Len()))
	case AlongALine:
		course = []document.Vec3{anchor, anchor.Add(t.lineStep(ctl).Mul(float64(settings.Count - 1)))}
	case AlongAPath:
		course = t.course(ctl).Course()
	}
	for i := 1; i < len(course); i++ {
		marks.Line(overlay.Selection, course[i-1], course[i])
	}
}

func markCopies(ctl *tool.Controller, marks *overlay.List, placements []mgl64.Mat4) {
	ids := ctl.Selection.Extent().IDs
	var one overlay.List
	for _, o := range edit.Subtrees(ctl.Level(), ids) {
		markLikeness(ctl, &one, o)
		if e, ok := o.(*document.Entity); ok && ctl.Flat() {
			markSprites(ctl, marks, e, placements)
		}
		if (len(one.Lines)+len(one.Triangles))*len(placements) > maxPreviewMarks {
			one.Reset()
			one.Box(overlay.Hover, ctl.Tables.BoundsOf(ctl.Level(), ids))
			break
		}
	}
	for _, m := range placements {
		addTransformed(marks, &one, m)
	}
}

// markSprites shows an entity's picture at each placement. One that stands on the floor stays upright.
func markSprites(ctl *tool.Controller, marks *overlay.List, e *document.Entity, placements []mgl64.Mat4) {
	rows := &ctl.Tables.Entities
	slot, drawn := rows.Slot(e.ID)
	if !drawn || rows.Class[slot]&projection.HasSprite == 0 {
		return
	}
	var one overlay.List
	ghost{ctl: ctl, entity: e, slot: slot}.markPictures(&one, ctl.Level().LayerOf(e.ID).Plane)
	if len(marks.Pictures)+len(one.Pictures)*len(placements) > maxGhostPieces {
		return
	}
	for _, m := range placements {
		if !edit.HasFlatSprite(ctl.Level(), e) {
			m = mgl64.Translate3D(solid.Apply(m, e.Pos).Sub(e.Pos).Elem())
		}
		addTransformed(marks, &one, m)
	}
}

// markLikeness draws an object where it is, in marks that suit any view.
func markLikeness(ctl *tool.Controller, marks *overlay.List, o document.Object) {
	switch o := o.(type) {
	case *document.Brush:
		for _, edge := range solid.Edges(o.Solid) {
			marks.Line(overlay.Hover, edge.A, edge.B)
		}
		for i := range o.Solid.Faces() {
			marks.Fill(overlay.Hover, o.Solid.Polygon(i)...)
		}
	case *document.Patch:
		mesh := o.Mesh(4)
		for _, corners := range mesh.Triangles {
			marks.Fill(overlay.Hover, mesh.Positions[corners[0]], mesh.Positions[corners[1]], mesh.Positions[corners[2]])
			marks.Line(overlay.Hover, mesh.Positions[corners[0]], mesh.Positions[corners[1]])
		}
	case *document.Entity:
		rows, plane := &ctl.Tables.Entities, ctl.Level().LayerOf(o.ID).Plane
		slot, drawn := rows.Slot(o.ID)
		if !drawn || ctl.Level().HasChildren(o.ID) {
			return
		}
		if figure := rows.Figure[slot]; figure != nil && len(figure.Outline) > 1 {
			var corners []document.Vec3
			for _, p := range figure.Outline {
				corners = append(corners, o.Pos.Add(plane.ToWorld(p)))
			}
			marks.Outline(overlay.Hover, corners...)
		} else if box := ctl.Tables.BoundsOf(ctl.Level(), []document.ID{o.ID}); !box.Empty() {
			marks.Box(overlay.Hover, box)
		}
	}
}

// addTransformed adds the lines, areas, pictures and labels of another list under a map.
func addTransformed(marks, from *overlay.List, m mgl64.Mat4) {
	linear, shift := m.Mat3(), m.Col(3).Vec3()
	place := func(p document.Vec3) document.Vec3 { return linear.Mul3x1(p).Add(shift) }
	for _, l := range from.Lines {
		l.From, l.To = place(l.From), place(l.To)
		marks.Lines = append(marks.Lines, l)
	}
	for _, t := range from.Triangles {
		for i, p := range t.Corners {
			t.Corners[i] = place(p)
		}
		marks.Triangles = append(marks.Triangles, t)
	}
	for _, p := range from.Pictures {
		p.Corner = place(p.Corner)
		p.U, p.V = linear.Mul3x1(p.U), linear.Mul3x1(p.V)
		marks.Pictures = append(marks.Pictures, p)
	}
	for _, l := range from.Labels {
		l.At = place(l.At)
		marks.Labels = append(marks.Labels, l)
	}
}
