package play

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/game/play/collide"
)

// These are the methods of [behavior.Space].

func (h host) FromWorld(v document.Vec3) document.Vec3 { return h.space.Frame.FromWorld(v) }

func (h host) Bounds(a *behavior.Actor) document.Box { return h.actors[a.Index].volume.Bounds() }

func (h host) StandsOn(p *behavior.Player, a *behavior.Actor) bool {
	return h.game.players[p.Index].Ground == h.actors[a.Index].volume
}

func (h host) InSolid(box document.Box) bool  { return h.space.Contents(box, collide.Solid) != 0 }
func (h host) InHazard(box document.Box) bool { return h.space.Contents(box, collide.Hazard) != 0 }
func (h host) InFloor(box document.Box) bool {
	return h.space.Contents(box, collide.Solid|collide.OneWay) != 0
}

func (h host) LineOfSight(from, to document.Vec3) bool {
	return !h.space.Sweep(document.Box{Min: from, Max: from}, to.Sub(from), collide.Solid).Blocked()
}

func (h host) OutOfWorld(p document.Vec3) bool {
	return h.space.Lost(p, math.Inf(1), 4*h.tuning.Height)
}
