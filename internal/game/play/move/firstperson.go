package move

import (
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/game/play/collide"
)

func (w *Walker) firstPerson(in Input) {
	const steepest = 89
	w.Yaw, w.Pitch = wrapDegrees(w.Yaw-in.Look[0]), min(max(w.Pitch+in.Look[1], -steepest), steepest)
	ahead := w.Facing()
	aside := vec{ahead[1], -ahead[0], 0}.Mul(in.Move[0])
	free := behavior.Limit(w.View().Mul(in.Move[1]).Add(aside).Add(vec{0, 0, axis(in.Jump, in.Crouch)}), 1)
	if w.Noclip {
		w.fly(free.Mul(2 * w.speed(in)))
		return
	}
	w.Swimming = w.submerged(0.5)
	w.crouch(in.Crouch && !w.Swimming)
	wish := behavior.Limit(ahead.Mul(in.Move[1]).Add(aside), 1).Mul(w.speed(in))
	hands := boxes.Moved(boxes.Grown(w.Box(), 1), vec{0, 0, 1}) // a ladder underfoot is not held
	w.Climbing = w.dropping == 0 && (in.Move[1] > 0 || w.Climbing && !w.OnGround) && w.World.Contents(hands, collide.Ladder) != 0
	switch {
	case w.Swimming:
		w.swim(free.Mul(0.7*w.speed(in)), wish)
	case w.buffer > 0 && w.coyote > 0 || w.takeAirJump():
		if w.Climbing {
			w.Vel, w.dropping = ahead.Mul(-w.topSpeed()/2), 15
		}
		w.Launch(w.jumpHeight())
		w.advance(w.gravity())
	case w.Climbing: // forward is up, unless it looks down
		w.Vel = wish.Mul(0.4)
		w.Vel[2] = in.Move[1] * axis(w.Pitch > -30, w.Pitch <= -30) * w.topSpeed() * 0.6
		w.advance(0)
	case w.OnGround:
		w.steer(wish, 0.1)
		w.advance(w.gravity())
	default: // in the air it can steer, but keeps the speed that it was thrown with
		if wish != (vec{}) {
			w.steer(wish.Normalize().Mul(max(wish.Len(), w.Vel.Dot(wish.Normalize()))), 0.35)
		}
		w.advance(w.gravity())
	}
}

// swim sinks slowly when left alone, and at the surface leaps onto a bank.
func (w *Walker) swim(wish, level vec) {
	if wish == (vec{}) {
		wish[2] = -w.topSpeed() / 6
	}
	leaping := w.Vel[2] > w.topSpeed() && !w.submerged(1)
	if !leaping {
		w.swerve(wish, 0.15)
	}
	if level != (vec{}) && !w.submerged(1) && wish[2] >= 0 && w.sweep(level.Mul(behavior.TickSeconds)).Blocked() {
		w.Launch(w.jumpHeight() + w.Tuning.Height/2)
	}
	w.advance(0)
}

// crouch ducks, or stands up where there is room.
func (w *Walker) crouch(down bool) {
	if down == w.Crouched {
		return
	}
	eye := w.Eye()
	w.Crouched = down
	if !down && w.World.Contents(w.Box(), collide.Solid) != 0 {
		w.Crouched = true
	}
	w.Lag += eye[2] - w.Eye()[2]
}

func axis(plus, minus bool) float64 {
	switch {
	case plus == minus:
		return 0
	case plus:
		return 1
	}
	return -1
}
