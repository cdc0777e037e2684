package play

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/game/play/wire"
)

// actorIndex holds the actors of a room, and the ways to find them.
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

// indexName enters an actor under its name.
func (x *actorIndex) indexName(t *actor) {
	if name := t.Entity.Name; name != "" {
		i, _ := slices.BinarySearchFunc(x.byName[name], t, byIndex)
		x.byName[name] = slices.Insert(x.byName[name], i, t)
	}
}

// rename moves an actor from the list of the name that it had to that of its present one.
func (x *actorIndex) rename(t *actor, old string) {
	if old == t.Entity.Name {
		return
	}
	x.byName[old] = without(slices.Clone(x.byName[old]), t) // a signal may be on its way through the old list
	x.trimName(old)
	x.indexName(t)
}

// trimName drops the actors that are gone from the start of a name's list.
func (x *actorIndex) trimName(name string) {
	named := x.byName[name]
	for len(named) > 0 && named[0].gone {
		named = named[1:]
	}
	x.byName[name] = named
}

func (x *actorIndex) setWires(t *actor, wires []document.Wire) {
	x.senders.remove(t)
	t.wires = wires
	t.outputs = wire.NewOutputs(t.Entity.ID, wires)
	x.senders.add(t)
}

func without(list []*actor, t *actor) []*actor {
	return slices.DeleteFunc(list, func(o *actor) bool { return o == t })
}

// targets returns all actors that a link leads to, of which some may be gone. The caller must not write to the list.
func (x *actorIndex) targets(l behavior.Link) []*actor {
	if t := x.byID[l.ID]; t != nil {
		return []*actor{t}
	}
	return x.byName[l.Name]
}

// within lists, by index, the actors whose volume a box reaches into. The list lasts until the next call.
func (x *actorIndex) within(box collide.Box) []*actor {
	x.near = slices.DeleteFunc(x.touchable.Near(x.near[:0], box), func(t *actor) bool { return !t.volume.Overlaps(box) })
	slices.SortFunc(x.near, byIndex)
	return x.near
}

func (x *actorIndex) ticking() []*actor {
	if x.tickersStale {
		x.neverParked = slices.DeleteFunc(x.neverParked, func(t *actor) bool { return t.gone })
		x.tickers, x.tickersStale = append(x.tickers[:0], x.neverParked...), false
		for _, t := range x.awake {
			if t.ticker != nil && !t.gone {
				x.tickers = append(x.tickers, t)
			}
		}
		slices.SortFunc(x.tickers, byIndex)
	}
	return x.tickers
}

func (x *actorIndex) find(l behavior.Link) *behavior.Actor {
	if t := x.byID[l.ID]; t != nil {
		return &t.Actor
	}
	if named := x.byName[l.Name]; len(named) > 0 {
		return &named[0].Actor
	}
	return nil
}
