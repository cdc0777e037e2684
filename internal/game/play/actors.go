package play

import (
	"cmp"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/game/play/move"
	"fio-editor/internal/game/play/nav"
	"fio-editor/internal/game/play/wire"
)

// actor is a [behavior.Actor] with what the game notes about it.
type actor struct {
	behavior.Actor
	entry   *behavior.Entry // nil if it has no behaviour
	traits  behavior.Traits
	ticker  behavior.Ticker // nil if it needs no ticks
	volume  *collide.Body   // the room that it takes
	walker  *move.Walker    // nil unless it is a character or has a script
	wires   []document.Wire
	outputs wire.Outputs
	drawn   document.Vec3 // its position when the last tick began
	wokeAt  int64
	room    *Room
	// route is the way that it last asked for.
	route nav.Route
	// model is nil unless that gives it its volume.
	model *asset.Model
	// madeBy is the entity of its room that a spawned actor has its look from.
	madeBy document.ID
	// resets is set if it starts afresh when the players have left.
	resets bool
	// saved is what it was at the last snapshot. It is nil once its slots may have changed.
	saved *savedActor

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
	script := reader.Script()
	if script != "" {
		t.attachScript(script)
	}
	t.ticker, _ = t.Behavior.(behavior.Ticker)
	if t.traits.Has(behavior.Character) || script != "" {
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
	t.parks = t.traits.Has(behavior.Parks) && !t.HasShape && (t.entry != nil || reader.Script() == "")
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
	t.saved = nil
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
	t.saved = nil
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
