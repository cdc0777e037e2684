package play

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/boxes"
)

const (
	parkTicks = 15 // between two rounds of parking
	// hysteresis is how much farther than the waking distance an entity is parked,
	// so that pacing at the border does not make it flicker.
	hysteresis = 1.25
)

func (r *Room) parkDistance() float64 {
	switch screen := r.level.Settings().Screen; {
	case r.game.options.ParkDistance > 0:
		return r.game.options.ParkDistance
	case r.tuning.Controller == document.FirstPerson:
		return 80 * r.tuning.Height
	default:
		return max(4*screen[0], 4*screen[1], 80*r.tuning.Height)
	}
}

// park hides and stills what is far from every player, and wakes what has come
// near. Its cost depends on how much is near, not on how much there is.
func (r *Room) park() {
	if r.game.now%parkTicks != 0 && !slices.ContainsFunc(r.game.players, func(p *player) bool { return p.Teleported }) {
		return
	}
	r.parkNow()
}

func (r *Room) parkNow() {
	reach := r.parkDistance()
	r.awake = slices.DeleteFunc(r.awake, func(t *actor) bool {
		if !t.gone && !t.nearPlayer(reach*hysteresis) {
			r.setParked(t, true)
		}
		return t.parked || t.gone
	})
	for _, p := range r.game.players {
		r.near = r.parkable.Near(r.near[:0], boxes.Grown(boxes.Moved(p.Box(), r.fromHere()), reach))
		for _, t := range r.near {
			r.wake(t)
		}
	}
}

// wake brings back a parked actor if a player is near.
func (r *Room) wake(t *actor) {
	if t.parked && t.nearPlayer(r.parkDistance()) {
		r.setParked(t, false)
		r.awake, t.wokeAt = append(r.awake, t), r.game.now
	}
}

func (t *actor) nearPlayer(distance float64) bool {
	at := t.Pos.Sub(t.room.fromHere())
	return slices.ContainsFunc(t.room.game.players, func(p *player) bool { return p.Pos.Sub(at).LenSqr() <= distance*distance })
}

func (r *Room) setParked(t *actor, parked bool) {
	t.parked, r.tickersStale = parked, r.tickersStale || t.ticker != nil
	r.pending.markStale(t)
}

// fromHere returns what to add to a position in the space of the players' room to get the same place in this one.
func (r *Room) fromHere() document.Vec3 {
	if r == r.game.here {
		return document.Vec3{}
	}
	return r.space.Frame.FromWorld(r.Shift()).Mul(-1)
}
