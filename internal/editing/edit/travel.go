package edit

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
)

// TravelField names the field that says how far a door, a mover or a button slides.
const TravelField = "travel"

// Travel returns how far an entity slides. It reports false for one that cannot, or that follows a path.
func Travel(r classes.Reader) (document.Vec3, bool) {
	if _, slides := r.Builtin().Def(TravelField); !slides {
		return document.Vec3{}, false
	}
	if _, hasPath := r.Builtin().Def("path"); hasPath {
		if id, name := r.Target("path"); !id.IsZero() || name != "" {
			return document.Vec3{}, false
		}
	}
	return r.Vector(TravelField), true
}

// SetTravel sets how far an entity slides.
func SetTravel(e *document.Entity, travel document.Vec3) {
	e.Fields = e.Fields.With(TravelField, document.Value{Kind: document.VectorValue, Vector: travel})
}

// ownTravel returns the way by which something of a size clears its own place: a door
// goes up if it has a height, and anything else goes along its longest side.
func ownTravel(r classes.Reader, size document.Vec3) (travel document.Vec3) {
	axis := 2
	if r.Has(behavior.Platform) || size[2] == 0 {
		axis = 0
		for i := range size {
			if size[i] > size[axis] {
				axis = i
			}
		}
	}
	travel[axis] = size[axis]
	return travel
}

// TravelOwnSize makes a new door or mover travel its own size, unless its class or its game says how far.
// The way is stored in the entity, since one that states none keeps its behaviour's default.
func TravelOwnSize(level *document.Level, e *document.Entity, size document.Vec3) {
	r := classes.Read(level, e)
	usual, _ := r.Builtin().Def(TravelField)
	travel, slides := Travel(r)
	if slides && r.Has(behavior.Blocks) && travel == usual.Default.Vector && classes.QuakeBehavior(e.Class) == "" {
		SetTravel(e, ownTravel(r, size))
	}
}

// RectSize returns how far a rectangle on a plane reaches along each axis of the world.
func RectSize(size document.Vec2, plane document.Plane) document.Vec3 {
	return document.EmptyBox().Add(document.Vec3{}).Add(plane.ToWorld(size)).Size()
}

// KeepOwnTravel follows the resizing of a rectangle: an entity that travelled just its own size still does.
func KeepOwnTravel(e *document.Entity, before document.Vec2, plane document.Plane) {
	v, _ := e.Fields.Get(TravelField)
	was, now := RectSize(before, plane), RectSize(e.Shape.Size, plane)
	for axis, way := range v.Vector {
		if way != 0 && way*way == v.Vector.LenSqr() && way*way == was[axis]*was[axis] {
			SetTravel(e, v.Vector.Mul(now[axis]/was[axis]))
		}
	}
}
