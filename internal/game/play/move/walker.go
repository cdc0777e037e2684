// Package move holds the three controllers: first person, top-down and
// platformer. All work in the space of a [collide.Frame].
package move

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/game/play/collide"
)

type vec = document.Vec3

// Input is what a player holds during one tick.
type Input struct {
	// Move is right, and forward or up the screen, each from -1 to 1.
	Move document.Vec2 `json:"move,omitzero"`
	// Look turns a first-person view by so many degrees: right, and up.
	Look   document.Vec2 `json:"look,omitzero"`
	Jump   bool          `json:"jump,omitempty"`
	Sprint bool          `json:"sprint,omitempty"`
	Crouch bool          `json:"crouch,omitempty"`
	Use    bool          `json:"use,omitempty"`
	Attack bool          `json:"attack,omitempty"`
}

// Clean returns in with its numbers finite and in range.
func (in Input) Clean() Input {
	for i := range 2 {
		in.Move[i], in.Look[i] = fill(in.Move[i], 0, -1, 1), fill(in.Look[i], 0, -360, 360)
	}
	return in
}

// Walker is a box that moves through a world: a player or a monster.
type Walker struct {
	World  *collide.World
	Tuning *document.Play

	behavior.Motion
	// Lag is what to add to its height so that stairs and crouching look smooth.
	Lag float64
	// Ground is the body that it stands on; nil on cells and in the air.
	Ground *collide.Body

	Crouched, Swimming, Climbing bool

	coyote, buffer, dropping int // ticks left
	airJumps                 int // made since it last stood
	jumpHeld, rising         bool
}

const (
	crouchScale = 0.6
	sprintScale = 1.5
	coyoteTicks = 6 // a jump still counts so long after leaving the ground
	bufferTicks = 6 // and so long before landing
)

// Body returns the walker as behaviours see it.
func (w *Walker) Body() behavior.Body { return behavior.Body{Motion: &w.Motion, Controller: w} }

// Height returns how tall it is now.
func (w *Walker) Height() float64 {
	if w.Crouched {
		return w.Tuning.Height * crouchScale
	}
	return w.Tuning.Height
}

// Box returns the room that it takes.
func (w *Walker) Box() collide.Box {
	r := w.Tuning.Width / 2
	return collide.Box{Min: w.Pos.Sub(vec{r, r, 0}), Max: w.Pos.Add(vec{r, r, w.Height()})}
}

// Eye returns where it sees from.
func (w *Walker) Eye() vec { return w.Pos.Add(vec{0, 0, w.Height()*46/56 + w.Lag}) }

// Facing returns the level direction in which it looks.
func (w *Walker) Facing() vec {
	sin, cos := math.Sincos(mgl64.DegToRad(w.Yaw))
	return vec{cos, sin, 0}
}

// View returns the direction in which it looks.
func (w *Walker) View() vec {
	sin, cos := math.Sincos(mgl64.DegToRad(w.Pitch))
	return w.Facing().Mul(cos).Add(vec{0, 0, sin})
}

// Face turns it to a direction, unless that is straight up or down.
func (w *Walker) Face(d vec) {
	if math.Hypot(d[0], d[1]) > 1e-9 {
		w.Yaw = wrapDegrees(mgl64.RadToDeg(math.Atan2(d[1], d[0])))
	}
}

// Place puts it at p, or at the nearest spot that has room. It reports whether there is one.
func (w *Walker) Place(p vec) bool {
	w.Pos = p
	w.OnGround = false
	w.Ground = nil
	w.Climbing = false
	w.Lag = 0
	return w.Unstick()
}

// Unstick moves it out of any solid, and reports whether it is free.
func (w *Walker) Unstick() bool {
	if w.Noclip {
		return true
	}
	shift, ok := w.World.Free(w.Box())
	w.Pos = w.Pos.Add(shift)
	return ok
}

// Surface lifts it onto terrain that it is buried in, and reports whether it was.
func (w *Walker) Surface() bool {
	if w.Noclip || len(w.World.Terrains) == 0 {
		return false
	}
	shift, buried := w.World.Surface(w.Box())
	if buried {
		w.Pos = w.Pos.Add(shift)
		w.Vel[2] = 0
		w.Ground = nil
		w.Lag = 0
	}
	return buried
}

// Launch throws it up to a height.
func (w *Walker) Launch(height float64) {
	w.Vel[2] = math.Sqrt(2 * w.gravity() * height)
	w.OnGround = false
	w.Ground = nil
	w.Climbing = false
	w.rising = false
	w.coyote = 0
	w.buffer = 0
}

// Step moves a player by one tick.
func (w *Walker) Step(in Input) {
	w.coyote = max(w.coyote-1, 0)
	w.buffer = max(w.buffer-1, 0)
	w.dropping = max(w.dropping-1, 0)
	if in.Jump && !w.jumpHeld {
		w.buffer = bufferTicks
	}
	if w.OnGround || w.Climbing {
		w.coyote = coyoteTicks + 1
		w.airJumps = 0
	}
	w.jumpHeld = in.Jump
	switch w.Tuning.Controller {
	case document.TopDown:
		w.topDown(in)
	case document.Platformer:
		w.platformer(in)
	default:
		w.firstPerson(in)
	}
}

// Walk moves a monster by one tick, at a level velocity.
func (w *Walker) Walk(velocity vec) {
	w.Vel[0], w.Vel[1] = velocity[0], velocity[1]
	w.Face(velocity)
	w.advance(w.gravity())
}

func (w *Walker) speed(in Input) float64 {
	switch {
	case w.Crouched:
		return w.topSpeed() / 2
	case in.Sprint:
		return w.topSpeed() * sprintScale
	}
	return w.topSpeed()
}

// steer brings the level velocity nearer to wish, at a rate that would reach
// walking speed in so many seconds.
func (w *Walker) steer(wish vec, seconds float64) {
	wish[2] = w.Vel[2]
	w.swerve(wish, seconds)
}

func (w *Walker) swerve(wish vec, seconds float64) {
	w.Vel = w.Vel.Add(behavior.Limit(wish.Sub(w.Vel), w.topSpeed()*behavior.TickSeconds/seconds))
}

func (w *Walker) fly(wish vec) {
	w.swerve(wish, 0.04)
	w.Pos, w.Thrust = w.Pos.Add(w.Vel.Mul(behavior.TickSeconds)), w.Vel
	w.OnGround = false
	w.Ground = nil
	w.Swimming = false
	w.Climbing = false
}

// submerged reports whether there is water at a part of its height.
func (w *Walker) submerged(part float64) bool {
	p := w.Pos.Add(vec{0, 0, w.Height() * part})
	return w.World.Contents(boxes.Grown(collide.Box{Min: p, Max: p}, collide.Skin), collide.Water) != 0
}

func wrapDegrees(a float64) float64 { return a - 360*math.Floor(a/360) }
