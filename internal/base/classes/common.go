package classes

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
)

// The upper limits of fields.
const (
	maxDistance = 65536
	maxSpeed    = 10000
	maxSeconds  = 3600
)

const logicColor = 0xaab4c8

func modelField() document.FieldDef {
	return behavior.FileField("model", "Its look in 3D", ".obj", ".gltf", ".glb")
}

// Parameter returns a binder that loads whatever it binds from a call's parameter,
// unless that is empty or makes no sense.
func Parameter(c behavior.Call) *behavior.Binder {
	return &behavior.Binder{Load: func(_ string, kind document.ValueKind) (document.Value, bool) {
		v, ok := Convert(document.Value{Text: c.Parameter}, kind)
		return v, ok && c.Parameter != ""
	}}
}

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}
