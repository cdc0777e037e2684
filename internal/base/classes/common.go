package classes

import (
	"strconv"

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

// ResetField names the switch by which any entity opts out of being remembered by its room.
const ResetField = "reset_on_return"

func resetField() document.FieldDef {
	return behavior.BoolField(ResetField, "Whether it starts afresh each time the player comes back to its room", false)
}

// bindEach binds a switch for each player.
func bindEach(b *behavior.Binder, name string, switches *[behavior.MaxPlayers]bool) {
	for i := range switches {
		b.Bool(name+strconv.Itoa(i+1), &switches[i])
	}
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
