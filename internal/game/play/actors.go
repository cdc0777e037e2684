package play

import (
	"cmp"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/game/play/move"
	"fio-editor/internal/game/play/wire"
)

// actor is a [behavior.Actor] with what the game notes about it.
type actor struct {
	behavior.Actor
	entry   *behavior.Entry // nil if it has no behaviour
	traits  behavior.Traits
	ticker  behavior.Ticker // nil if it needs no ticks
	volume  *collide.Body   // the room that it takes
	walker  *move.Walker    // nil unless it is a character
	wires   []document.Wire
	outputs wire.Outputs
	drawn   document.Vec3 // its position when the last tick began
	wokeAt  int64

	blocking, moving, parks, parked, gone, reached, stale, spawned bool
}

// class returns the class of its behaviour, or nil.
func (t *actor) class() *document.Class {
	if t.entry == nil {
		return nil
	}
	return t.entry.SharedClass
}

// walks reports whether it is a living character.
func (t *actor) walks() bool { return t.walker != nil && !t.Dead }

func byIndex(a, b *actor) int { return cmp.Compare(a.Index, b.Index) }

// actorIndex holds the actors, and the ways to find them.
type actorIndex struct {
	actors []*actor // by index, with those that are gone
	byID   map[document.ID]*actor
	// byName, awake and neverParked may still list actors that are gone, so that taking
	// out many costs no more than their number. The first of a name is never gone.
	byName map[string][]*actor
	// touchable and parkable find actors by place, in fine and in coarse buckets.
	touchable, parkable *collide.Index[*actor]
	awake               []*actor // those that can be parked and are not
	tickers             []*actor // those that tick now, unless tickersStale
	neverParked         []*actor // those that tick and are never parked
	tickersStale        bool
	senders             senderIndex
	alive               int // of those spawned
	near                []*actor
}

func newActorIndex() actorIndex {
	return actorIndex{byID: map[document.ID]*actor{}, byName: map[string][]*actor{}, senders: newSenderIndex()}
}

func linkOf(w document.Wire) behavior.Link {
	if w.Target.IsZero() {
		return behavior.Link{Name: w.TargetName}
	}
	return behavior.Link{ID: w.Target}
}

func (g *Game) newActor(e *document.Entity, r classes.Reader) *actor {
	t := &actor{entry: r.Entry(), traits: r.Traits()}
	t.Actor = behavior.Actor{Host: host{g}, Entity: e, Behavior: behavior.Base{}, Index: len(g.actors), Yaw: e.Yaw}
	t.Look.Hidden = e.Hidden
	if t.entry != nil && t.entry.New != nil {
		t.Behavior = t.entry.New()
	}
	t.ticker, _ = t.Behavior.(behavior.Ticker)
	if t.traits.Has(behavior.Character) {
		t.walker = &move.Walker{World: g.space, Tuning: &g.tuning}
		t.Body = t.walker.Body()
	}
	return t
}

// add brings an entity into the game. It is not started.
func (g *Game) add(e *document.Entity) *actor {
	e = g.effective(e)
	r := classes.ReadOwn(g.level, e)
	t := g.newActor(e, r)
	g.actors = append(g.actors, t)
	g.byID[e.ID] = t
	g.indexName(t)
	g.setWires(t, r.Wires())
	g.buildVolume(t, r)
	t.Pos, t.drawn = t.Home, t.Home
	if t.HasShape && r.DeathmatchOnly() {
		t.Look.Hidden, t.Disabled = true, true
	}
	t.parks = t.traits.Has(behavior.Parks) && !t.HasShape
	t.parked = t.parks
	if t.ticker != nil && !t.parks {
		g.neverParked, g.tickersStale = append(g.neverParked, t), true
	}
	t.Behavior.Bind(&t.Actor, &behavior.Binder{Load: func(name string, _ document.ValueKind) (document.Value, bool) {
		return r.Value(name), true
	}})
	g.refresh(t)
	return t
}

// indexName enters an actor under its name.
func (g *Game) indexName(t *actor) {
	if name := t.Entity.Name; name != "" {
		i, _ := slices.BinarySearchFunc(g.byName[name], t, byIndex)
		g.byName[name] = slices.Insert(g.byName[name], i, t)
	}
}

// rename moves an actor from the list of the name that it had to that of its present one.
func (g *Game) rename(t *actor, old string) {
	if old == t.Entity.Name {
		return
	}
	g.byName[old] = without(slices.Clone(g.byName[old]), t) // a signal may be on its way through the old list
	g.trimName(old)
	g.indexName(t)
}

// trimName drops the actors that are gone from the start of a name's list.
func (g *Game) trimName(name string) {
	named := g.byName[name]
	for len(named) > 0 && named[0].gone {
		named = named[1:]
	}
	g.byName[name] = named
}

func (g *Game) setWires(t *actor, wires []document.Wire) {
	g.senders.remove(t)
	t.wires = wires
	t.outputs = wire.NewOutputs(t.Entity.ID, wires)
	g.senders.add(t)
}

func without(list []*actor, t *actor) []*actor {
	return slices.DeleteFunc(list, func(o *actor) bool { return o == t })
}

// refresh follows a change to an actor's fields, look or place.
func (g *Game) refresh(t *actor) {
	t.Behavior.Refresh(&t.Actor)
	g.relocate(t, t.Pos)
}

func (g *Game) relocate(t *actor, to document.Vec3) {
	if t.gone {
		return
	}
	if to != t.Pos && !t.moving {
		t.moving = true
		g.pending.moved = append(g.pending.moved, t)
	}
	t.Pos, t.volume.Offset = to, to.Sub(t.Home)
	g.touchable.Put(t, t.volume.Bounds())
	if t.parks {
		g.parkable.Put(t, collide.Box{Min: to, Max: to})
	}
	if blocks := t.Solid && !t.Look.Hidden; blocks {
		t.blocking = true
		g.space.Put(t.volume)
	} else if t.blocking {
		t.blocking = false
		g.space.Remove(t.volume)
	}
	g.pending.markStale(t)
}

// remove takes an actor out of the game.
func (g *Game) remove(t *actor) {
	if t.gone {
		return
	}
	t.Disabled, t.gone = true, true
	t.Behavior.Refresh(&t.Actor) // silences a speaker
	delete(g.byID, t.Entity.ID)
	g.trimName(t.Entity.Name)
	g.senders.remove(t)
	g.touchable.Remove(t)
	g.parkable.Remove(t)
	g.space.Remove(t.volume)
	g.tickersStale = true
	if t.spawned {
		g.alive--
	}
}

// targets returns all actors that a link leads to, of which some may be gone. The caller must not write to the list.
func (g *Game) targets(l behavior.Link) []*actor {
	if t := g.byID[l.ID]; t != nil {
		return []*actor{t}
	}
	return g.byName[l.Name]
}

// within lists, by index, the actors whose volume a box reaches into. The list lasts until the next call.
func (g *Game) within(box collide.Box) []*actor {
	g.near = slices.DeleteFunc(g.touchable.Near(g.near[:0], box), func(t *actor) bool { return !t.volume.Overlaps(box) })
	slices.SortFunc(g.near, byIndex)
	return g.near
}

func (g *Game) ticking() []*actor {
	if g.tickersStale {
		g.neverParked = slices.DeleteFunc(g.neverParked, func(t *actor) bool { return t.gone })
		g.tickers, g.tickersStale = append(g.tickers[:0], g.neverParked...), false
		for _, t := range g.awake {
			if t.ticker != nil && !t.gone {
				g.tickers = append(g.tickers, t)
			}
		}
		slices.SortFunc(g.tickers, byIndex)
	}
	return g.tickers
}
