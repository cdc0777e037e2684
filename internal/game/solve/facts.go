package solve

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"fio-editor/internal/base/behavior"
	"fio-editor/internal/game/play"
	"fio-editor/internal/game/scripting"
)

// A fact is something that has been so on the way to a state, and that may open the way on. A run
// never loses one, so whatever changes by itself adds a few at the start, and then no more.

// The kinds of fact.
const (
	firedWire digest = iota + 1
	takenItem
	heldKey
	setVariable
	heldItem
	ability
	actorState
	editedCells
)

// maxCount is the number from which on a variable that grows is no further progress.
const maxCount = 8

// listNewFacts lists those that hold now and are not known, sorted and each once.
func (o *observer) listNewFacts(s *play.Stance, known []digest) {
	o.facts = o.facts[:0]
	for _, room := range o.game.Rooms() {
		o.addRoomFacts(room)
	}
	for _, key := range o.game.Player(0).Keys {
		o.facts = append(o.facts, heldKey.text(key))
	}
	o.addTableFacts(setVariable, o.game.Progress().Variables)
	o.addTableFacts(heldItem, o.game.Progress().Items)
	for i, value := range [...]float64{s.Abilities.Speed, s.Abilities.JumpHeight, s.Abilities.Gravity, float64(s.Abilities.AirJumps)} {
		if value != 0 {
			o.facts = append(o.facts, ability.number(int64(i)).number(int64(8*math.Log2(value))))
		}
	}
	o.facts = slices.DeleteFunc(o.facts, func(fact digest) bool {
		_, found := slices.BinarySearch(known, fact)
		return found
	})
	slices.Sort(o.facts)
	o.facts = slices.Compact(o.facts)
}

func (o *observer) addRoomFacts(room *play.Room) {
	for source, wire := range room.FiredWires() {
		o.facts = append(o.facts, firedWire.id(source).id(wire))
	}
	roles := o.roles.of(room)
	for _, i := range roles.valuables {
		if a := room.Actor(i); a.Reached {
			o.facts = append(o.facts, takenItem.id(a.Entity.ID))
		}
	}
	if !roles.hasScripts {
		return
	}
	for _, i := range roles.stateful { // a script needs no wire to change them
		a := room.Actor(i)
		o.facts = append(o.facts, actorState.and(o.stateOf(a, false)))
		o.addTableFacts(actorState.id(a.Entity.ID), scripting.Self(a.Behavior))
	}
	for doubling := range bits.Len(uint(len(room.CellEdits()))) {
		o.facts = append(o.facts, editedCells.id(room.Place().ID).number(int64(doubling)))
	}
}

// addTableFacts adds a fact for each value that is set, for each text that is one of few, and for each step of a small count.
func (o *observer) addTableFacts(kind digest, table behavior.Table) {
	for _, pair := range table {
		fact, value := kind.data(pair.Key), pair.Value
		if value.IsSet() {
			o.facts = append(o.facts, fact)
		}
		if value.Kind() == behavior.TextData && !strings.ContainsAny(value.String(), "0123456789") {
			o.facts = append(o.facts, fact.data(value))
		}
		for count := 2; count <= maxCount && float64(count) <= value.Number(); count++ {
			o.facts = append(o.facts, fact.number(int64(count)))
		}
	}
}
