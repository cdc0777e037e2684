package move

import (
	"math"

	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/game/play/collide"
)

func (w *Walker) topDown(in Input) {
	wish := behavior.Limit(vec{in.Move[0], in.Move[1], 0}, 1).Mul(w.speed(in))
	w.Face(wish)
	if w.Noclip {
		w.fly(wish.Mul(2))
		return
	}
	w.steer(wish, 0.06)
	from := w.Pos
	w.advance(w.gravity())
	if wish != (vec{}) && math.Hypot(w.Pos[0]-from[0], w.Pos[1]-from[1]) < 2*collide.Skin {
		w.roundCorner(wish.Mul(behavior.TickSeconds), vec{-wish[1], wish[0], 0}.Normalize())
	}
}

// roundCorner edges it sideways when a corner only just blocks the way.
func (w *Walker) roundCorner(way, side vec) {
	from := w.Pos
	for _, part := range [...]float64{0.2, -0.2, 0.4, -0.4} {
		shift := side.Mul(part * w.Tuning.Width)
		open := !w.Shove(shift).Blocked() && !w.sweep(way).Blocked()
		w.Pos = from
		if open {
			w.Shove(behavior.Limit(shift, way.Len()))
			return
		}
	}
}

func (w *Walker) platformer(in Input) {
	wish := vec{in.Move[0] * w.speed(in), 0, 0}
	w.Face(wish)
	w.Vel[1] = 0
	if w.Noclip {
		w.fly(vec{in.Move[0], 0, in.Move[1]}.Mul(2 * w.speed(in)))
		return
	}
	down := in.Move[1] < -0.5 || in.Crouch
	w.Swimming = w.submerged(0.5)
	w.grab(in.Move[1])
	stroke := w.Swimming && (w.buffer > 0 || in.Jump && w.Vel[2] <= 0) // a held key swims on
	switch {
	case w.buffer > 0 && down && w.OnGround && w.sweep(vec{0, 0, -1}).Contents&collide.Solid == 0:
		w.dropping = 4
		w.buffer = 0
		w.coyote = 0
	case stroke && w.submerged(1.5):
		w.Launch(w.jumpHeight() / 8)
	case w.buffer > 0 && w.coyote > 0 || stroke || w.takeAirJump():
		w.Launch(w.jumpHeight())
		w.rising = true
	}
	if w.rising && !in.Jump && w.Vel[2] > 0 { // letting go cuts the jump short
		w.Vel[2] *= 0.45
	}
	w.rising = w.rising && in.Jump && w.Vel[2] > 0
	gravity := w.gravity()
	switch {
	case w.Climbing:
		w.Vel, gravity = vec{wish[0] / 2, 0, in.Move[1] * w.topSpeed() * 0.7}, 0
		if down {
			w.dropping = 1
		}
	case w.Swimming:
		w.steer(wish.Mul(0.6), 0.15)
		if !w.rising {
			w.Vel[2], gravity = max(w.Vel[2], -w.topSpeed()/3), gravity/4
		}
	case w.OnGround:
		w.steer(wish, 0.07)
	default:
		w.steer(wish, 0.12)
		if up := (vec{0, 0, w.Vel[2] * behavior.TickSeconds}); up[2] > 0 && w.sweep(up).Blocked() {
			w.roundCorner(up, vec{1, 0, 0})
		} else if up[2] < 0 {
			gravity *= 1.3 // a fall that is quicker than the rise feels less floaty
		}
	}
	w.advance(gravity)
	w.Lag = 0
}

// grab takes hold of a ladder, or lets go of one that has ended.
func (w *Walker) grab(up float64) {
	spine := boxes.Grown(collide.Box{Min: w.Pos, Max: w.Pos.Add(vec{0, 0, w.Height() / 2})}, collide.Skin/4)
	if up < -0.5 {
		spine = boxes.Moved(spine, vec{0, 0, -1}) // the ladder beneath its feet
	}
	switch {
	case w.World.Contents(spine, collide.Ladder) == 0:
		if w.Climbing {
			w.Vel[2] = min(w.Vel[2], 0)
		}
		w.Climbing = false
	case math.Abs(up) > 0.5 && !w.rising:
		w.Climbing = true
	case w.OnGround:
		w.Climbing = false
	}
}
