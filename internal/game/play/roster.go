package play

import (
	"cmp"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/game/play/behave"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/game/play/wire"
)

// thing is an entity with what the game notes about it.
type thing struct {
	behave.Thing
	rank    int             // things tick in this order: the document's, then that of arrival
	class   *document.Class // the built-in one, or nil
	ticker  behave.Ticker   // nil if it needs no ticks
	wires   []document.Wire
	outputs wire.Outputs
	drawn   document.Vec3 // its position when the last tick began
	wokeAt  int64

	blocking, moving, parks, parked, gone, reached, stale, spawned bool
}

func (t *thing) behavior() string {
	if t.class == nil {
		return ""
	}
	return t.class.Name
}

func byRank(a, b *thing) int { return cmp.Compare(a.rank, b.rank) }

// roster holds the things, and the ways to find them.
type roster struct {
	things []*thing // by rank, with those that are gone
	byID   map[document.ID]*thing
	// byName, awake and restless may still list things that are gone, so that taking
	// out many costs no more than their number. The first of a name is never gone.
	byName map[string][]*thing
	// touchable and parkable find things by place, in fine and in coarse buckets.
	touchable, parkable *collide.Index[*thing]
	awake               []*thing // those that can be parked and are not
	tickers             []*thing // those that tick now, unless tickersStale
	restless            []*thing // those that tick and are never parked
	tickersStale        bool
	senders             senderIndex
	alive               int // of those spawned
	near                []*thing
}

func newRoster() roster {
	return roster{byID: map[document.ID]*thing{}, byName: map[string][]*thing{}, senders: newSenderIndex()}
}

func linkOf(w document.Wire) behave.Link {
	if w.Target.IsZero() {
		return behave.Link{Name: w.TargetName}
	}
	return behave.Link{ID: w.Target}
}

// deathmatchOnly is the flags that keep one of Quake's entities out of the game at every skill.
const deathmatchOnly = 256 | 512 | 1024

// add brings an entity into the game. It is not started.
func (g *Game) add(e *document.Entity) *thing {
	e = g.effective(e)
	r := classes.ReadOwn(g.level, e)
	t := &thing{Thing: behave.Thing{Host: host{g}, Entity: e, Yaw: e.Yaw}, rank: len(g.things), class: r.Builtin()}
	t.Look.Hidden, t.Mind = e.Hidden, behave.New(r.Behavior(), &t.Thing)
	t.ticker, _ = t.Mind.(behave.Ticker)
	g.things, g.byID[e.ID] = append(g.things, t), t
	g.enlist(t)
	g.setWires(t, r.Wires())
	g.form(t)
	t.Pos, t.drawn = t.Home, t.Home
	if t.Formed && g.level.Settings().Class == "worldspawn" && r.Int("spawnflags")&deathmatchOnly == deathmatchOnly {
		t.Look.Hidden, t.Disabled = true, true
	}
	switch t.behavior() {
	case "", "prop", "pickup", "monster", "light":
		t.parks = !t.Formed
	}
	t.parked = t.parks
	if t.ticker != nil && !t.parks {
		g.restless, g.tickersStale = append(g.restless, t), true
	}
	t.Mind.Bind(&behave.Binder{Load: func(name string, _ document.ValueKind) (document.Value, bool) { return r.Value(name), true }})
	g.settle(t)
	return t
}

// enlist enters a thing under its name.
func (g *Game) enlist(t *thing) {
	if name := t.Entity.Name; name != "" {
		i, _ := slices.BinarySearchFunc(g.byName[name], t, byRank)
		g.byName[name] = slices.Insert(g.byName[name], i, t)
	}
}

// rename moves a thing from the list of the name that it had to that of its present one.
func (g *Game) rename(t *thing, old string) {
	if old == t.Entity.Name {
		return
	}
	g.byName[old] = without(slices.Clone(g.byName[old]), t) // a signal may be on its way through the old list
	g.trimName(old)
	g.enlist(t)
}

// trimName drops the things that are gone from the start of a name's list.
func (g *Game) trimName(name string) {
	named := g.byName[name]
	for len(named) > 0 && named[0].gone {
		named = named[1:]
	}
	g.byName[name] = named
}

func (g *Game) setWires(t *thing, wires []document.Wire) {
	g.senders.remove(t)
	t.wires = wires
	t.outputs = wire.NewOutputs(t.Entity.ID, wires)
	g.senders.add(t)
}

func without(list []*thing, t *thing) []*thing {
	return slices.DeleteFunc(list, func(o *thing) bool { return o == t })
}

// settle follows a change to a thing's fields, look or place.
func (g *Game) settle(t *thing) {
	t.Mind.Settle()
	g.relocate(t, t.Pos)
}

func (g *Game) relocate(t *thing, to document.Vec3) {
	if t.gone {
		return
	}
	if to != t.Pos && !t.moving {
		t.moving = true
		g.news.moved = append(g.news.moved, t)
	}
	t.Pos, t.Volume.Offset = to, to.Sub(t.Home)
	g.touchable.Put(t, t.Volume.Bounds())
	if t.parks {
		g.parkable.Put(t, collide.Box{Min: to, Max: to})
	}
	if blocks := t.Solid && !t.Look.Hidden; blocks {
		t.blocking = true
		g.space.Put(t.Volume)
	} else if t.blocking {
		t.blocking = false
		g.space.Remove(t.Volume)
	}
	g.news.touch(t)
}

// remove takes a thing out of the game.
func (g *Game) remove(t *thing) {
	if t.gone {
		return
	}
	t.Disabled, t.gone = true, true
	t.Mind.Settle() // silences a speaker
	delete(g.byID, t.Entity.ID)
	g.trimName(t.Entity.Name)
	g.senders.remove(t)
	g.touchable.Remove(t)
	g.parkable.Remove(t)
	g.space.Remove(t.Volume)
	g.tickersStale = true
	if t.spawned {
		g.alive--
	}
}

// targets returns all things that a link leads to, of which some may be gone. The caller must not write to the list.
func (g *Game) targets(l behave.Link) []*thing {
	if t := g.byID[l.ID]; t != nil {
		return []*thing{t}
	}
	return g.byName[l.Name]
}

// within lists, by rank, the things whose volume a box reaches into. The list lasts until the next call.
func (g *Game) within(box collide.Box) []*thing {
	g.near = slices.DeleteFunc(g.touchable.Near(g.near[:0], box), func(t *thing) bool { return !t.Volume.Overlaps(box) })
	slices.SortFunc(g.near, byRank)
	return g.near
}

func (g *Game) ticking() []*thing {
	if g.tickersStale {
		g.restless = slices.DeleteFunc(g.restless, func(t *thing) bool { return t.gone })
		g.tickers, g.tickersStale = append(g.tickers[:0], g.restless...), false
		for _, t := range g.awake {
			if t.ticker != nil && !t.gone {
				g.tickers = append(g.tickers, t)
			}
		}
		slices.SortFunc(g.tickers, byRank)
	}
	return g.tickers
}
