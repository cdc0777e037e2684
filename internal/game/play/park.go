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

func (g *Game) parkDistance() float64 {
	switch screen := g.level.Settings().Screen; {
	case g.options.ParkDistance > 0:
		return g.options.ParkDistance
	case g.tuning.Controller == document.FirstPerson:
		return 80 * g.tuning.Height
	default:
		return max(4*screen[0], 4*screen[1], 80*g.tuning.Height)
	}
}

// park hides and stills what is far from every player, and wakes what has come
// near. Its cost depends on how much is near, not on how much there is.
func (g *Game) park() {
	if g.now%parkTicks != 0 && !slices.ContainsFunc(g.players, func(p *player) bool { return p.Teleported }) {
		return
	}
	reach := g.parkDistance()
	g.awake = slices.DeleteFunc(g.awake, func(t *actor) bool {
		if !t.gone && !g.nearPlayer(t, reach*hysteresis) {
			g.setParked(t, true)
		}
		return t.parked || t.gone
	})
	for _, p := range g.players {
		g.near = g.parkable.Near(g.near[:0], boxes.Grown(p.Box(), reach))
		for _, t := range g.near {
			g.wake(t)
		}
	}
}

// wake brings back a parked actor if a player is near.
func (g *Game) wake(t *actor) {
	if t.parked && g.nearPlayer(t, g.parkDistance()) {
		g.setParked(t, false)
		g.awake, t.wokeAt = append(g.awake, t), g.now
	}
}

func (g *Game) nearPlayer(t *actor, distance float64) bool {
	return slices.ContainsFunc(g.players, func(p *player) bool { return p.Pos.Sub(t.Pos).LenSqr() <= distance*distance })
}

func (g *Game) setParked(t *actor, parked bool) {
	t.parked, g.tickersStale = parked, g.tickersStale || t.ticker != nil
	g.pending.markStale(t)
}
