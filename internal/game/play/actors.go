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
	room    *Room
	// madeBy is the entity of its room that a spawned actor has its look from.
	madeBy document.ID
	// resets is set if it starts afresh when the players have left.
	resets bool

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

func (r *Room) newActor(e *document.Entity, reader classes.Reader, index int) *actor {
	t := &actor{room: r, entry: reader.Entry(), traits: reader.Traits()}
	t.Actor = behavior.Actor{Host: host{r}, Entity: e, Behavior: behavior.Base{}, Index: index, Yaw: e.Yaw}
	t.Look.Hidden = e.Hidden
	if t.entry != nil && t.entry.New != nil {
		t.Behavior = t.entry.New()
	}
	t.ticker, _ = t.Behavior.(behavior.Ticker)
	if t.traits.Has(behavior.Character) {
		t.walker = &move.Walker{World: r.space, Tuning: &r.tuning}
		t.Body = t.walker.Body()
	}
	return t
}

// add brings an entity into the room. It is not started.
func (r *Room) add(e *document.Entity) *actor {
	r.actors = append(r.actors, nil)
	return r.addAt(len(r.actors)-1, e)
}

// addAt is add, in the place of an actor that is gone.
func (r *Room) addAt(index int, e *document.Entity) *actor {
	e = r.effective(e)
	reader := classes.ReadOwn(r.level, e)
	t := r.newActor(e, reader, index)
	t.resets = reader.Bool(classes.ResetField)
	r.actors[index] = t
	r.byID[e.ID] = t
	r.indexName(t)
	r.setWires(t, reader.Wires())
	r.buildVolume(t, reader)
	t.Pos, t.drawn = t.Home, t.Home
	if t.HasShape && reader.DeathmatchOnly() {
		t.Look.Hidden, t.Disabled = true, true
	}
	t.parks = t.traits.Has(behavior.Parks) && !t.HasShape
	t.parked = t.parks
	if t.ticker != nil && !t.parks {
		r.neverParked, r.tickersStale = append(r.neverParked, t), true
	}
	t.Behavior.Bind(&t.Actor, &behavior.Binder{Load: func(name string, _ document.ValueKind) (document.Value, bool) {
		return reader.Value(name), true
	}})
	r.refresh(t)
	return t
}

// indexName enters an actor under its name.
func (r *Room) indexName(t *actor) {
	if name := t.Entity.Name; name != "" {
		i, _ := slices.BinarySearchFunc(r.byName[name], t, byIndex)
		r.byName[name] = slices.Insert(r.byName[name], i, t)
	}
}

// rename moves an actor from the list of the name that it had to that of its present one.
func (r *Room) rename(t *actor, old string) {
	if old == t.Entity.Name {
		return
	}
	r.byName[old] = without(slices.Clone(r.byName[old]), t) // a signal may be on its way through the old list
	r.trimName(old)
	r.indexName(t)
}

// trimName drops the actors that are gone from the start of a name's list.
func (r *Room) trimName(name string) {
	named := r.byName[name]
	for len(named) > 0 && named[0].gone {
		named = named[1:]
	}
	r.byName[name] = named
}

func (r *Room) setWires(t *actor, wires []document.Wire) {
	r.senders.remove(t)
	t.wires = wires
	t.outputs = wire.NewOutputs(t.Entity.ID, wires)
	r.senders.add(t)
}

func without(list []*actor, t *actor) []*actor {
	return slices.DeleteFunc(list, func(o *actor) bool { return o == t })
}

// refresh follows a change to an actor's fields, look or place.
func (r *Room) refresh(t *actor) {
	t.Behavior.Refresh(&t.Actor)
	r.relocate(t, t.Pos)
}

func (r *Room) relocate(t *actor, to document.Vec3) {
	if t.gone {
		return
	}
	if to != t.Pos && !t.moving {
		t.moving = true
		r.pending.moved = append(r.pending.moved, t)
	}
	t.Pos, t.volume.Offset = to, to.Sub(t.Home)
	r.touchable.Put(t, t.volume.Bounds())
	if t.parks {
		r.parkable.Put(t, collide.Box{Min: to, Max: to})
	}
	if blocks := t.Solid && !t.Look.Hidden; blocks {
		t.blocking = true
		r.space.Put(t.volume)
	} else if t.blocking {
		t.blocking = false
		r.space.Remove(t.volume)
	}
	r.pending.markStale(t)
}

// remove takes an actor out of the game.
func (r *Room) remove(t *actor) {
	if t.gone {
		return
	}
	t.Disabled, t.gone = true, true
	t.Behavior.Refresh(&t.Actor) // silences a speaker
	delete(r.byID, t.Entity.ID)
	r.trimName(t.Entity.Name)
	r.senders.remove(t)
	r.touchable.Remove(t)
	r.parkable.Remove(t)
	r.space.Remove(t.volume)
	r.tickersStale = true
	if t.spawned {
		r.alive--
	}
}

// resetActors starts afresh those that have opted out of being remembered.
func (r *Room) resetActors() {
	var fresh []*actor
	for i, t := range r.actors {
		if e := r.level.Entity(t.Entity.ID); t.resets && e != nil && cmp.Or(r.byID[e.ID], t) == t {
			r.remove(t)
			r.signals.Forget(e.ID)
			fresh = append(fresh, r.addAt(i, e))
			r.actors[i].reached = t.reached
		}
	}
	for _, t := range fresh {
		t.Behavior.Start(&t.Actor)
	}
}

// targets returns all actors that a link leads to, of which some may be gone. The caller must not write to the list.
func (r *Room) targets(l behavior.Link) []*actor {
	if t := r.byID[l.ID]; t != nil {
		return []*actor{t}
	}
	return r.byName[l.Name]
}

// within lists, by index, the actors whose volume a box reaches into. The list lasts until the next call.
func (r *Room) within(box collide.Box) []*actor {
	r.near = slices.DeleteFunc(r.touchable.Near(r.near[:0], box), func(t *actor) bool { return !t.volume.Overlaps(box) })
	slices.SortFunc(r.near, byIndex)
	return r.near
}

func (r *Room) ticking() []*actor {
	if r.tickersStale {
		r.neverParked = slices.DeleteFunc(r.neverParked, func(t *actor) bool { return t.gone })
		r.tickers, r.tickersStale = append(r.tickers[:0], r.neverParked...), false
		for _, t := range r.awake {
			if t.ticker != nil && !t.gone {
				r.tickers = append(r.tickers, t)
			}
		}
		slices.SortFunc(r.tickers, byIndex)
	}
	return r.tickers
}
