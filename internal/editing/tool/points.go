package tool

import (
	"fio-editor/document"
	"fio-editor/internal/editing/snap"
	"fio-editor/viewport/overlay"
)

// FieldPoint returns the place under the pointer as a point field of an entity holds it: measured
// from the entity, and a whole number of cells or grid steps from it. In a view without depth it
// lies as deep as the entity. With a nil entity it is measured from the origin.
func FieldPoint(ctl *Controller, p Pointer, e *document.Entity) (document.Vec3, bool) {
	var from, shift document.Vec3
	if e != nil {
		from, shift = e.Pos, p.View.Shift(ctl.Level().LayerOf(e.ID).ID)
	}
	cam := p.View.Camera
	normal := WorkNormal(ctl.Level(), cam)
	hit, ok := cam.Ray(p.Pos).HitPlane(from, normal)
	if surface, on := p.View.Surface(p.Pos); on && !cam.Kind.Flat() && !ctl.Flat() {
		hit, ok = surface.Point, true
	}
	d := hit.Sub(shift).Sub(from)
	tiles := ctl.LastCellLayer()
	switch {
	case !ok || hit.Len() > document.WorldLimit:
		return document.Vec3{}, false
	case ctl.Options().Snap == p.Has(Ctrl):
		return snap.To(d, 1), true
	case tiles != nil && ctl.Flat() && (tiles.Grid.Kind != document.Orthogonal || tiles.Grid.Oblique()):
		place, grid := ctl.Level().Placement(tiles), tiles.Grid
		middle := func(at document.Vec3) document.Vec2 { return grid.Center(grid.CellAt(place.ToPicture(at))) }
		return tiles.Plane.ToWorld(middle(from.Add(d)).Sub(middle(from))), true
	}
	return snap.To(d, ctl.Options().Grid), true
}

// maxMarkedCells is how many cells of a layer are marked for having fields.
const maxMarkedCells = 4096

// markCellFields tags a corner of each cell that has fields of its own, on the layers that show.
func markCellFields(ctl *Controller, marks *overlay.List, shift func(layer document.ID) document.Vec3) {
	level := ctl.Level()
	for _, slot := range ctl.Tables.Order {
		l := level.Layer(ctl.Tables.Layers[slot].ID)
		if l == nil || len(l.CellFields) == 0 || level.Hidden(l.ID) {
			continue
		}
		at := Cursor{Controller: ctl, Layer: l, Origin: level.Placement(l).Origin.Add(shift(l.ID))}
		for _, c := range l.CellFields[:min(len(l.CellFields), maxMarkedCells)] {
			corners := at.Corners(c.At)
			toward := func(i int) document.Vec3 { return corners[1].Add(corners[i].Sub(corners[1]).Mul(0.4)) }
			tag := []document.Vec3{toward(0), corners[1], toward(2)}
			for range 5 { // each coat is translucent
				marks.Fill(overlay.Hover, tag...)
			}
			marks.Outline(overlay.Hover, tag...)
		}
	}
}
