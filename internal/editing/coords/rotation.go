package coords

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
)

// Turns says which of an entity's angles, and whether its scale, have any effect.
type Turns struct{ Yaw, Pitch, Roll, Scale bool }

// FlatTurns returns the [Turns] of an entity in a 2D level.
func FlatTurns(level *document.Level, e *document.Entity) Turns {
	r, class := classes.Read(level, e), level.Class(e.Class)
	model, portal := r.File("model") != "", r.Has(behavior.Portal)
	aimed := portal || r.Spot().Cone > 0
	pictured := !e.Sprite.IsZero() || class != nil && !class.Marker && !class.Sprite.IsZero()
	return Turns{
		Yaw: model || aimed || r.Has(behavior.Start), Pitch: model || aimed,
		Roll: pictured || e.Shape.Kind > document.PointShape, Scale: model,
	}
}

// RotatesByYaw reports whether an entity's one rotation in a 2D level is its yaw. That is so for a
// model, a spot, a portal or a player's start that is seen from above and has no picture or shape to turn.
func RotatesByYaw(level *document.Level, e *document.Entity) bool {
	turns := FlatTurns(level, e)
	return turns.Yaw && (turns.Pitch || !turns.Roll) && Flat(level, e.ID).place.Plane == document.Floor
}

// Rotation returns the one rotation that an entity has in a 2D level, in degrees clockwise on the screen.
func Rotation(level *document.Level, e *document.Entity) float64 {
	if RotatesByYaw(level, e) {
		return math.Mod(360-e.Yaw, 360) + 0
	}
	return e.Roll
}

// SetRotation sets the one angle of e that [Rotation] reads. The entity must be the caller's own copy.
func SetRotation(level *document.Level, e *document.Entity, degrees float64) {
	if RotatesByYaw(level, e) {
		e.Yaw = math.Mod(360-degrees, 360) + 0
	} else {
		e.Roll = degrees
	}
}
