package nav

import (
	"math"

	"fio-editor/internal/game/play/collide"
)

const (
	// tickBudget is how many steps the searches of one tick may take before further ones wait for the next.
	tickBudget = 1024
	// restTicks is the least time between two searches for one walker. A long search adds a tick for each stepsPerTick steps.
	restTicks    = 15
	stepsPerTick = 64
	// checkTicks is the added time between two looks at the way to a goal that stands still.
	checkTicks = 30
	// leap is how many widths a goal moves before it counts as another goal. So does one on another floor.
	leap = 4
)

// Route is the way of one walker. The zero Route leads straight to any goal. Nobody writes
// to its corners, so copies of a game share them. Its JSON is part of a saved game.
type Route struct {
	// Goal is where the goal was when the route was made.
	Goal vec `json:"goal"`
	// Corners are the places to pass on the way. After the last, the walker goes straight at its goal.
	Corners []vec `json:"corners,omitempty"`
	// Short is set if the goal is out of reach. The walker then waits at the last corner.
	Short bool `json:"short,omitempty"`
	// Due is the first tick at which it may be made anew.
	Due int64 `json:"due"`
}

// InUse reports whether a walker has followed it lately.
func (r *Route) InUse(tick int64) bool { return r.Due != 0 && tick <= r.Due+checkTicks }

// Walker is one who asks for the way.
type Walker struct {
	World      *collide.World
	Feet, Goal vec
	OnGround   bool
	// Within is how far around it the world may be looked at.
	Within float64
}

// Planner makes the routes of one room. It belongs to one goroutine.
type Planner struct {
	Graph *Graph

	// budget is the steps that are left in this tick. It is zero between ticks, so it is no part of a game's state.
	budget int
	tick   int64
	search search
}

// Forget takes an empty graph on the same lattice, after an edit of the level. Copies of the game keep the old one.
func (p *Planner) Forget() {
	if g := p.Graph; g != nil {
		p.Graph = &Graph{tuning: g.tuning, origin: g.origin, spacing: g.spacing}
	}
}

// BeginTick allows searches until [Planner.EndTick].
func (p *Planner) BeginTick(tick int64) { p.budget, p.tick = tickBudget, tick }

// EndTick puts off all further searches until the next tick.
func (p *Planner) EndTick() { p.budget = 0 }

// Follow returns a walker's route for this tick, given that of the last.
func (p *Planner) Follow(r Route, w Walker) Route {
	g := p.Graph
	moved := g.groundWay(r.Goal, w.Goal).Len()
	leapt := moved > leap*g.tuning.Width || math.Abs(w.Goal[2]-r.Goal[2]) > g.tuning.Height
	// A search that found no way was the longest kind, so its rest is kept whatever the goal does.
	if leapt && (!r.Short || p.tick >= r.Due) {
		r = Route{}
	}
	still := moved < g.tuning.Width/4
	due := p.tick >= r.Due+checkTicks || p.tick >= r.Due && !still
	if p.budget > 0 && (r.Due == 0 || due && w.OnGround) {
		w.World.Uncounted(func() { r = p.plan(r, w, still) })
	}
	for len(r.Corners) > 0 && (len(r.Corners) > 1 || !r.Short) && g.groundWay(w.Feet, r.Corners[0]).Len() < g.tuning.Width/256 {
		r.Corners = r.Corners[1:]
	}
	return r
}

// plan keeps to a route while its goal stands still and its next leg is open, so that a walker does not waver between two ways.
func (p *Planner) plan(old Route, w Walker, still bool) Route {
	g := p.Graph
	hasLeg := len(old.Corners) > 0 && g.groundWay(w.Feet, old.Corners[0]).Len() <= maxShortcutSteps*g.stride()
	if hasLeg && still && !old.Short {
		steps, open := g.bodyProbe(w.World).leadsTo(w.Feet, old.Corners[0])
		p.budget -= steps
		if open {
			old.Due = p.tick + restTicks
			return old
		}
	}
	p.search.begin(g, w.World, w.Feet, w.Goal, w.Within)
	corners, short := p.search.run()
	p.budget -= p.search.cost
	return Route{Goal: w.Goal, Corners: corners, Short: short, Due: p.tick + restTicks + int64(p.search.cost/stepsPerTick)}
}
