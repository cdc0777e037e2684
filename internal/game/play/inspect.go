package play

import (
	"iter"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/game/play/move"
)

// This file lets a search look into a game between two ticks. Unlike the rest of the
// package, it gives positions in the space of the simulation, in which Z is up.

// Stance is a player's body and health.
type Stance struct {
	move.State
	Box       collide.Box
	Abilities behavior.Abilities
	Health    int64
	Deaths    int
	// Travelled is set after a tick in which a level changer took it somewhere.
	Travelled bool
}

// Stance returns that of a player.
func (g *Game) Stance(index int) Stance {
	p := g.players[index]
	return Stance{p.State(), p.Box(), p.Abilities, p.Health, p.deaths, p.ArrivalTick == g.now+1}
}

// ActorView is an actor of a room. Nobody may write to it, and it lasts until the game next changes.
type ActorView struct {
	*behavior.Actor
	Traits behavior.Traits
	Wires  []document.Wire
	// Reached is as for [Game.Reached], and Gone is set once it has been taken out of the game.
	Reached, Gone bool
}

// ActorCount returns how many actors the room has had. An actor has the same index in every copy of a game.
func (r *Room) ActorCount() int { return len(r.actors) }

// Actor returns the actor with an index.
func (r *Room) Actor(index int) ActorView {
	t := r.actors[index]
	return ActorView{&t.Actor, t.traits, t.wires, t.reached, t.gone}
}

// FiredWires yields the source and the ID of each wire of the room that has ever fired, in no order.
func (r *Room) FiredWires() iter.Seq2[document.ID, document.ID] { return r.signals.Fired() }

// WaitingSignals returns how many of the room's delayed signals are on their way.
func (r *Room) WaitingSignals() int { return r.signals.WaitingCount() }
