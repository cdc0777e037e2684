package inspector

import (
	"cmp"
	"fmt"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/coords"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
)

// frame returns the axes in which an object's positions are read.
func (e ValueEditor) frame(id document.ID) coords.Frame {
	if e.frameOf == nil {
		return coords.Frame{}
	}
	return e.frameOf(id)
}

// whereabouts says what and where an entity is, for a list to choose from.
func whereabouts(frame coords.Frame, class string, at document.Vec3) string {
	return cmp.Or(class, "Entity") + " at " + frame.Describe(at)
}

// vectorControl returns the numbers that a user sees of a slot's vector, which read converts, and write converts back.
func (e ValueEditor) vectorControl(slot Slot, limits kit.Range, read, write func(document.Vec3) document.Vec3) fyne.CanvasObject {
	frame := e.frame(e.owner)
	var numbers []kit.Binding[float64]
	for axis := range frame.Axes() {
		numbers = append(numbers, kit.Binding[float64]{
			Get: func() (float64, bool) {
				first, uniform := read(slot.first().Vector)[axis], true
				slot.Each(func(v document.Value) { uniform = uniform && read(v.Vector)[axis] == first })
				return first, uniform
			},
			Set: func(to float64) {
				slot.alter(func(v *document.Value) {
					shown := read(v.Vector)
					shown[axis] = to
					v.Vector = write(shown)
				})
			},
		})
	}
	return e.Form.Kit.Numbers(axisNames(frame), limits, numbers...)
}

// hasThirdNumber reports whether any vector of a slot uses its Z, which a 2D level must then not hide.
func hasThirdNumber(slot Slot) (has bool) {
	slot.Each(func(v document.Value) { has = has || v.Vector[2] != 0 })
	return has
}

// offsetControl returns the numbers of a way through the level. In a 2D level, one that is typed lies in the plane.
func (e ValueEditor) offsetControl(slot Slot, limits kit.Range) fyne.CanvasObject {
	return e.vectorControl(slot, limits, func(d document.Vec3) document.Vec3 { return e.frame(e.owner).Offset(d) },
		func(d document.Vec3) document.Vec3 {
			if e.frame(e.owner).IsFlat() {
				d[2] = 0
			}
			return e.frame(e.owner).WorldOffset(d)
		})
}

// placedOwner returns the entity whose points are shown as places in a 2D level. It is nil where they are shown as offsets.
func (e ValueEditor) placedOwner() entity {
	if !e.frame(e.owner).IsFlat() {
		return nil
	}
	return e.Level().Entity(e.owner)
}

// pointControl returns the numbers of a point, beside a button that picks it in a view, and in a 2D level its cell.
func (e ValueEditor) pointControl(slot Slot) fyne.CanvasObject {
	if e.placedOwner() == nil {
		return e.withPointPicker(slot, e.offsetControl(slot, world))
	}
	from := func() (pos document.Vec3) {
		if owner := e.placedOwner(); owner != nil {
			pos = owner.Pos
		}
		return pos
	}
	numbers := e.vectorControl(slot, world,
		func(d document.Vec3) document.Vec3 { return e.frame(e.owner).Position(from().Add(d)) },
		func(p document.Vec3) document.Vec3 { return e.frame(e.owner).WorldPosition(p).Sub(from()) })
	cell := kit.NewLabel(func() string {
		c := e.frame(e.owner).Cell(from().Add(slot.first().Vector))
		return fmt.Sprintf("cell %d, %d", c.X, c.Y)
	}, kit.Style{Color: kit.Muted, Size: 11})
	return kit.Column(0, e.withPointPicker(slot, numbers), kit.Sized(0, 14, kit.Pad(4, 0, cell)))
}

func (e ValueEditor) withPointPicker(slot Slot, numbers fyne.CanvasObject) fyne.CanvasObject {
	k := e.Form.Kit
	if e.pickPoints == nil {
		return numbers
	}
	return kit.Row(0, kit.Grow(numbers), k.Button(kit.ButtonSpec{Icon: themes.IconPicker, Tip: "Click the point in a view", Run: func() {
		e.pickPoints(document.Vec3{}, func(at document.Vec3) bool {
			slot.alter(func(v *document.Value) { v.Vector = at })
			return false
		})
	}}))
}
