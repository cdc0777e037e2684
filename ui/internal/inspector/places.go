package inspector

import (
	"cmp"
	"image"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/themes"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/tilepick"
)

// pointControl returns the numbers of a point, beside a button that picks it in a view.
func (e ValueEditor) pointControl(slot Slot) fyne.CanvasObject {
	k := e.Form.Kit
	axis := func(i int) kit.Binding[float64] {
		return part(slot, func(v *document.Value) *float64 { return &v.Vector[i] })
	}
	var numbers fyne.CanvasObject
	switch {
	case !e.flat:
		numbers = k.Numbers("X Y Z", world, axis(0), axis(1), axis(2))
	case e.Types().Settings().Plane == document.Wall:
		numbers = k.Numbers("X Z", world, axis(0), axis(2))
	default:
		numbers = k.Numbers("X Y", world, axis(0), axis(1))
	}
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

func (e ValueEditor) tileControl(def document.FieldDef, slot Slot) fyne.CanvasObject {
	file := part(slot, func(v *document.Value) *document.Path { return &v.File })
	rect := part(slot, func(v *document.Value) *image.Rectangle { return &v.Rect })
	picker := tilepick.Picker{Kit: e.Form.Kit, Assets: e.Assets, Level: e.Types}
	return picker.Button("Tile for "+cmp.Or(def.Label, def.Name), kit.Binding[tilepick.Part]{
		Get: func() (tilepick.Part, bool) {
			path, samePath := file.Get()
			r, sameRect := rect.Get()
			return tilepick.Part{Image: path, Rect: r}, samePath && sameRect
		},
		Set: func(p tilepick.Part) { slot.alter(func(v *document.Value) { v.File, v.Rect = p.Image, p.Rect }) },
	})
}
