package solve

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/coords"
	"fio-editor/internal/game/play"
)

// Reach is where the player can get to from the start, alive.
type Reach struct {
	// Ending is Found if every exit and item was reached, and every place that the usual moves lead to.
	Ending Ending
	Progress
	// Areas has what to shade.
	Areas    []Area
	Findings []Finding
}

// FindingKind says what is wrong.
type FindingKind uint8

// The kinds of finding, the worst first.
const (
	KeyBehindItsDoor FindingKind = iota
	ExitNotReached
	KeyNotReached
	ItemNotReached
	Pit
)

// Finding is something that the player cannot get to, or away from.
type Finding struct {
	Kind FindingKind
	Room world.Room
	// Entity is zero for a pit.
	Entity document.ID
	// Pos is in the room, and Shift leads from there to the same place in the world.
	Pos, Shift document.Vec3
	// Frame is the axes in which the user reads a position of that room.
	Frame   coords.Frame
	Message string
	// Certain is set if the search was exhausted.
	Certain bool
}

// Interim takes the results of a survey before it is over, on the caller's goroutine. Each function may be nil.
type Interim struct {
	// OnAreas is called often, with a function that returns the areas so far.
	OnAreas func(areas func() []Area)
	// OnTouched is called for each exit and item, once or a few times, when it is first reached.
	OnTouched func(document.ID)
	// OnReach is called once the usual moves have been tried everywhere, if something
	// is missing then. The survey goes on with the rarer ones, which takes much longer.
	OnReach func(*Reach)
}

// Survey explores a game. It ignores [Options.Goal].
func Survey(ctx context.Context, o Options, interim Interim) (*Reach, error) {
	levels := keepLevels(&o.Play)
	game, err := play.Open(o.Play)
	if err != nil {
		return nil, err
	}
	defer game.Close()
	r := newReacher(game.Snapshot(), levels, o)
	r.interim = interim
	ending, err := r.exploreUntil(ctx, r.search.frontier.hasOnlyLastTier)
	if err == nil && ending == Found && len(r.missing()) > 0 {
		if first := r.report(ctx, Unfinished); interim.OnReach != nil {
			interim.OnReach(first)
		}
		ending, err = r.exploreUntil(ctx, func() bool { return len(r.missing()) == 0 && r.search.frontier.hasOnlyLastTier() })
	}
	if err != nil {
		return nil, err
	}
	return r.report(ctx, ending), nil
}

// reacher is a search without a goal, and what it notes on its way.
type reacher struct {
	options   Options
	levels    *levels
	search    *search
	surveyor  *surveyor
	footholds *footholds
	// wanted has the exits and the items of the game.
	wanted []placed
	// spare is for the searches that look into a finding.
	spare *budget
	// doors has, for each key that has been looked into, its door if the key is behind that.
	doors   map[document.ID]*placed
	interim Interim
}

func newReacher(start *play.Snapshot, levels *levels, o Options) *reacher {
	r := &reacher{
		options: o, levels: levels, footholds: newFootholds(), spare: &budget{limit: o.MaxTicks / 2},
		doors:    map[document.ID]*placed{},
		surveyor: &surveyor{touched: map[document.ID]bool{}, spots: map[spot]bool{}},
	}
	roles := levels.roles("")
	roles.allItems = true
	p := newPool(start, o.workers(), roles)
	for _, w := range p {
		w.surveyor = r.surveyor
	}
	r.search = newSearch(p, &budget{limit: o.MaxTicks}, start)
	r.search.onOutcome = func(t *task, out *outcome, children []*node) {
		for _, id := range out.touched {
			if r.interim.OnTouched != nil && !r.surveyor.touched[id] {
				r.interim.OnTouched(id)
			}
		}
		r.surveyor.absorb(out.survey)
		r.footholds.absorb(t, out, children)
	}
	for e := range levels.entities() {
		if e.Has(behavior.Exit|behavior.Item) && !e.DeathmatchOnly() {
			r.wanted = append(r.wanted, e)
		}
	}
	return r
}

func (r *reacher) progress() Progress {
	return Progress{Ticks: r.search.budget.spent + r.spare.spent, Places: len(r.search.places)}
}

func (r *reacher) areas() []Area { return r.surveyor.areas(r.levels) }

func (r *reacher) missing() []placed {
	r.wanted = slices.DeleteFunc(r.wanted, func(p placed) bool { return r.surveyor.touched[p.entity.ID] })
	return r.wanted
}

func (r *reacher) exploreUntil(ctx context.Context, done func() bool) (Ending, error) {
	for !done() {
		more, err := r.search.advance(ctx)
		if !more {
			return endingOf(err)
		}
		if r.options.OnProgress != nil {
			r.options.OnProgress(r.progress())
		}
		if r.interim.OnAreas != nil {
			r.interim.OnAreas(r.areas)
		}
	}
	return Found, nil
}

func (r *reacher) report(ctx context.Context, ending Ending) *Reach {
	var findings []Finding
	for _, p := range r.missing() {
		findings = append(findings, r.explain(ctx, p, ending))
	}
	findings = append(findings, r.footholds.findPits(ctx, r.search.pool, r.spare)...)
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(a.Kind, b.Kind) })
	for i, f := range findings {
		level, _ := r.levels.level(f.Room) // it has been read
		findings[i].Shift = f.Room.Shift(level.Settings().Plane)
		findings[i].Frame = coords.OfLevel(level)
	}
	if ctx.Err() != nil {
		ending = OutOfTime
	}
	return &Reach{Ending: ending, Progress: r.progress(), Areas: r.areas(), Findings: findings}
}

func (r *reacher) explain(ctx context.Context, p placed, ending Ending) Finding {
	f := Finding{Kind: ItemNotReached, Room: p.room, Entity: p.entity.ID, Pos: p.entity.Pos, Certain: ending == Exhausted}
	what := p.describe("pickup")
	switch {
	case p.Has(behavior.Exit):
		f.Kind, what = ExitNotReached, p.describe("exit")
	case p.Text("item") == "key":
		f.Kind, what = KeyNotReached, p.describe("key")
		if _, known := r.doors[f.Entity]; !known {
			r.doors[f.Entity] = r.doorBefore(ctx, p)
		}
	}
	switch door := r.doors[f.Entity]; {
	case door != nil:
		f.Kind = KeyBehindItsDoor
		f.Message = fmt.Sprintf("%s is behind %s, which needs that key", what, door.describe("door"))
	case ending == Exhausted:
		f.Message = what + " cannot be reached from the start"
	case ending == Unfinished:
		f.Message = what + " has not been reached yet"
	default:
		f.Message = what + " had not been reached when the search stopped"
	}
	return f
}

func (p *placed) describe(noun string) string {
	e := p.entity
	if e.Name == "" {
		return fmt.Sprintf("the %s at %s", noun, spell(p.level, e.Pos))
	}
	return fmt.Sprintf("the %s %q", noun, e.Name)
}

// doorBefore returns a door that a key opens, if a player who starts with that key reaches it through that door. Otherwise it returns nil.
func (r *reacher) doorBefore(ctx context.Context, key placed) *placed {
	name := key.Text("key")
	var doors []placed
	for p := range r.levels.entities() {
		switch {
		case p.Has(behavior.Blocks) && p.Text("key") == name:
			doors = append(doors, p)
		case p.Has(behavior.Item) && p.Text("item") == "key" && p.Text("key") == name && r.surveyor.touched[p.entity.ID]:
			return nil
		}
	}
	if len(doors) == 0 {
		return nil
	}
	o := r.options.Play
	o.Carried = []play.Inventory{{Health: behavior.MaxHealth, Keys: []string{name}}}
	game, err := play.Open(o)
	if err != nil {
		return nil
	}
	defer game.Close()
	start := game.Snapshot()
	s := newSearch(newPool(start, r.options.workers(), r.levels.roles(key.entity.ID.String())), r.spare, start)
	for more := true; more && s.found == nil && !s.frontier.hasOnlyLastTier(); {
		more, _ = s.advance(ctx) // a search that is cut short leaves the key as one that was not reached
	}
	if s.found == nil {
		return nil
	}
	s.pool[0].goTo(s.found)
	for _, door := range doors {
		if reached, _ := s.pool[0].game.Reached(door.entity.ID.String()); reached {
			return &door
		}
	}
	return nil
}
