package behavior

import (
	"math"

	"fio-editor/document"
)

// Body is the box in which a player or a character walks. The game owns it.
type Body struct {
	*Motion
	Controller
}

// Motion is where a body is, and how it moves.
type Motion struct {
	Pos document.Vec3 // the middle of its soles
	Vel document.Vec3
	// Thrust is the velocity of the last step before anything was hit.
	Thrust           document.Vec3
	Yaw, Pitch       float64
	OnGround, Noclip bool
	Abilities        Abilities
}

// Abilities is the numbers of a player that differ from the level's. A zero leaves the level's own.
type Abilities struct {
	Speed      float64 `json:"speed,omitempty"`
	JumpHeight float64 `json:"jumpHeight,omitempty"`
	Gravity    float64 `json:"gravity,omitempty"`
	// AirJumps is how many more times it can jump before it lands.
	AirJumps int `json:"airJumps,omitempty"`
}

// Bounded returns the abilities within the limits that a level's own numbers have.
func (a Abilities) Bounded() Abilities {
	return Abilities{
		Speed: min(max(a.Speed, 0), 1e5), JumpHeight: min(max(a.JumpHeight, 0), 1e5), Gravity: min(max(a.Gravity, 0), 1e6),
		AirJumps: min(max(a.AirJumps, 0), 1e6),
	}
}

// Controller moves a body, with collision.
type Controller interface {
	// Box returns the room that it takes.
	Box() document.Box
	// Eye returns where it sees from, and View the direction in which it looks.
	Eye() document.Vec3
	View() document.Vec3
	// Face turns it to a direction, unless that is straight up or down.
	Face(direction document.Vec3)
	// Place puts it at a point, or at the nearest spot that has room. It reports whether there is one.
	Place(feet document.Vec3) bool
	// Surface lifts it onto terrain that it is buried in, and reports whether it was.
	Surface() bool
	// Launch throws it up to a height.
	Launch(height float64)
	// Walk moves it by one tick, at a level velocity.
	Walk(velocity document.Vec3)
}

// Skin is the gap that a body keeps to what it hits.
const Skin = 1.0 / 256

// TickSeconds is the length of one tick.
const TickSeconds = 1.0 / document.TicksPerSecond

// Ticks returns the whole number of ticks nearest to a time, and at least 1 unless that is 0 or less.
func Ticks(seconds float64) int64 {
	if seconds <= 0 || math.IsNaN(seconds) {
		return 0
	}
	return max(int64(math.Round(min(seconds, 1e12)*document.TicksPerSecond)), 1)
}

// Limit returns v, shortened to a length if it is longer.
func Limit(v document.Vec3, length float64) document.Vec3 {
	if l := v.Len(); l > length {
		return v.Mul(length / l)
	}
	return v
}
