package batch

import "fio-editor/document"

// smallBox is the diagonal in points below which a class's box is only a blot.
const smallBox = 12

// classBoxes outlines the room that point entities take.
func (b *entityBuilder) classBoxes() {
	v := &b.view
	e := &b.view.Entities
	first := len(b.Points)
	for i, own := range e.Box {
		if own == nil || !v.Visible(&e.Rows, int32(i)) {
			continue
		}
		box, _ := v.Box(int32(i))
		if v.Frustum.SeesBox(&box, 0) && box.Size().Len()*v.PixelsPerUnitIn(box) >= smallBox*v.Camera.Scale {
			b.boxEdges(box.Corner, b.markColor(int32(i)))
		}
	}
	b.lines(first, Test)
}

func (b *entityBuilder) modelBox(slot int32, color document.Color) {
	v := &b.view
	box := v.Art.Models[v.Entities.Model[slot]].Mesh.Bounds
	b.boxEdges(func(i int) document.Vec3 { return v.Position(slot).Add(v.Entities.Pose[slot].Mul3x1(box.Corner(i))) }, color)
}

// boxEdges draws the edges between corners that are numbered as those of a [document.Box].
func (b *entityBuilder) boxEdges(corner func(int) document.Vec3, color document.Color) {
	for i := range 8 {
		for axis := range 3 {
			if j := i | 1<<axis; j != i {
				b.line(corner(i), corner(j), color, b.hairline)
			}
		}
	}
}
