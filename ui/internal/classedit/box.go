package classedit

import (
	"fio-editor/document"
	"fio-editor/ui/internal/kit"
)

const boxHelp = "The room that an entity takes, measured from its position"

var boxReach = kit.Range{Min: -65536, Max: 65536}

// flatBox appends the class's box as a 2D level has it: a top left corner and a size. Its depth stays as it is.
func (e *editor) flatBox() {
	const corner, size = 0, 1
	plane := func() document.Plane { return e.doc.Level().Settings().Plane }
	read := func(c class) [2]document.Vec2 {
		a, b := plane().ToPicture(c.Box.Min), plane().ToPicture(c.Box.Max)
		return [2]document.Vec2{corner: {min(a[0], b[0]), min(a[1], b[1])}, size: {max(a[0]-b[0], b[0]-a[0]), max(a[1]-b[1], b[1]-a[1])}}
	}
	number := func(part, axis int) kit.Binding[float64] {
		return property(e, "box", func(c class) float64 { return read(c)[part][axis] }, func(c class, v float64) error {
			rect := read(c)
			rect[part][axis] = v
			depth := func(p document.Vec3) document.Vec3 { return p.Sub(plane().ToWorld(plane().ToPicture(p))) }
			c.Box = document.EmptyBox().
				Add(plane().ToWorld(rect[corner]).Add(depth(c.Box.Min))).
				Add(plane().ToWorld(rect[corner].Add(rect[size])).Add(depth(c.Box.Max)))
			return nil
		})
	}
	e.classForm.Numbers("Box from", "X Y", boxReach, number(corner, 0), number(corner, 1)).Help(boxHelp)
	e.classForm.Numbers("Box size", "W H", kit.Range{Max: boxReach.Max}, number(size, 0), number(size, 1))
}
