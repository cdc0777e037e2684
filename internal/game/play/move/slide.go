package move

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/game/play/collide"
)

func (w *Walker) sweep(way vec) collide.Hit {
	mask := collide.Solid | collide.OneWay
	if w.dropping > 0 {
		mask = collide.Solid
	}
	return w.World.Sweep(w.Box(), way, mask)
}

// Shove moves it along a way as far as that is free.
func (w *Walker) Shove(way vec) collide.Hit {
	hit := w.sweep(way)
	w.Pos = w.Pos.Add(way.Mul(hit.Fraction))
	return hit
}

// advance moves it by its velocity: along walls, up stairs and slopes, and down them.
func (w *Walker) advance(gravity float64) {
	walking := w.OnGround && w.Vel[2] <= 0 && w.dropping == 0
	w.Lag *= 0.75
	if math.Abs(w.Lag) < 0.01 {
		w.Lag = 0
	}
	if walking {
		w.Vel[2], gravity = 0, 0
	}
	// Half the gravity before the move and half after gives the exact arc.
	w.Vel[2] = max(w.Vel[2]-gravity*behavior.TickSeconds/2, -max(w.gravity(), w.topSpeed())*2)
	w.Thrust = w.Vel
	from, falling := w.Pos, w.Vel[2] < 0
	if w.slide(walking) && (walking || w.Swimming || w.Climbing) {
		w.climbStair(from)
	}
	wedged := falling && w.Pos.Sub(from).Len() < collide.Skin && w.Vel[2] > w.Thrust[2]
	w.OnGround, w.Ground = wedged, nil
	if w.Vel[2] <= 0 {
		reach := 4 * collide.Skin
		if walking {
			reach += max(w.Tuning.StepHeight, math.Hypot(w.Vel[0], w.Vel[1])*behavior.TickSeconds*1.1)
		}
		if hit := w.sweep(vec{0, 0, -reach}); hit.Normal[2] >= collide.Walkable {
			w.Pos[2] -= reach * hit.Fraction
			w.OnGround = true
			w.Ground = hit.Body
			w.Vel[2] = 0
			if hit.Normal[2] == 1 && reach*hit.Fraction > w.Tuning.StepHeight/8 {
				w.Lag += reach * hit.Fraction
			}
		}
	}
	if !w.OnGround {
		w.Vel[2] -= gravity * behavior.TickSeconds / 2
	}
}

// climbStair tries the last move again from a stair's height, and keeps that if it gets farther.
func (w *Walker) climbStair(from vec) {
	low, lowVel := w.Pos, w.Vel
	w.Pos, w.Vel = from, vec{w.Thrust[0], w.Thrust[1], 0}
	w.Shove(vec{0, 0, w.Tuning.StepHeight + 2*collide.Skin})
	w.slide(true)
	floor := w.Shove(vec{0, 0, from[2] - w.Pos[2] - 2*collide.Skin})
	distance := func(p vec) float64 { return math.Hypot(p[0]-from[0], p[1]-from[1]) }
	if floor.Normal[2] < collide.Walkable || distance(w.Pos) <= distance(low)+collide.Skin {
		w.Pos, w.Vel = low, lowVel
		return
	}
	w.Lag -= w.Pos[2] - from[2]
}

// slide moves it by its velocity along whatever it meets, and reports whether that was a wall.
func (w *Walker) slide(walking bool) (walled bool) {
	var met [5]vec
	way := w.Vel.Mul(behavior.TickSeconds)
	for n := 0; n < len(met) && way.LenSqr() > 1e-14; n++ {
		hit := w.Shove(way)
		if !hit.Blocked() {
			break
		}
		way, met[n] = way.Mul(1-hit.Fraction), hit.Normal
		normal := &met[n]
		if w.Tuning.Controller == document.Platformer {
			*normal = vec{normal[0], 0, normal[2]}.Normalize()
		}
		if normal[2] >= collide.Walkable { // a floor neither slows it nor makes it slip
			way[2], w.Vel[2] = -(way[0]*normal[0]+way[1]*normal[1])/normal[2], max(w.Vel[2], 0)
		} else {
			if walking && normal[2] > 0 { // too steep to walk up
				*normal = vec{normal[0], normal[1], 0}.Normalize()
			}
			way = along(way, *normal)
			w.Vel = along(w.Vel, *normal)
			walled = true
		}
		for _, earlier := range met[:n] {
			if crease := earlier.Cross(*normal); way.Dot(earlier) < -1e-10 && crease.LenSqr() > 1e-12 {
				crease = crease.Normalize()
				way, w.Vel = crease.Mul(crease.Dot(way)), crease.Mul(crease.Dot(w.Vel))
			}
		}
	}
	if walking {
		w.Vel[2] = 0
	}
	return walled
}

// along takes from v the part that goes into a surface.
func along(v, normal vec) vec { return v.Sub(normal.Mul(min(v.Dot(normal), 0))) }

// Carry moves it with a platform: up or down, and then sideways, each as far as is free.
func (w *Walker) Carry(way vec) {
	for _, part := range [...]vec{{0, 0, way[2]}, {way[0], 0, 0}, {0, way[1], 0}} {
		if part != (vec{}) {
			w.Shove(part)
		}
	}
}
