// Package behavior says what a behaviour is: a class, its traits, and what its
// entities do in play. A [Definition] holds all three, and a [Registry] holds the
// definitions. The built-in ones are in package classes.
//
// A behaviour knows the game only through [Host], so this package needs no
// simulation, and readers, views and tools can ask it for traits. Positions are in
// the simulation's space, in which Z is up for every controller.
package behavior

import "fio-editor/document"

// Behavior is the running state of one actor, with the methods that the game calls.
// Only Bind, Refresh and Input are called while the actor is disabled.
//
// The state must be plain data, so that a running game can be copied: no functions,
// and no pointers into the game. Each call is handed the actor. Remember another
// actor by its [Link], and a player by its index. State with a map or a slice makes it a [Copier].
type Behavior interface {
	// Bind names its fields and its running state.
	Bind(a *Actor, b *Binder)
	// Refresh follows any change to its fields or its place.
	Refresh(a *Actor)
	// Start is called once, when all actors of the level are there.
	Start(a *Actor)
	// Input acts on a call, and reports whether it knows the input.
	Input(a *Actor, c Call) bool
	Touch(a *Actor, p *Player, stage Contact)
	// Use and Damage report whether the actor answers to the use key, or to an attack.
	Use(a *Actor, p *Player) bool
	Damage(a *Actor, p *Player, amount int64) bool
	// Prompt names what Use would do now. It is empty if Use would not answer.
	Prompt(a *Actor) string
}

// Ticker is a behaviour that has work in every tick. The others cost nothing while idle.
type Ticker interface{ Tick(a *Actor) }

// Wrapper is a behaviour that adds to another, to which it passes its calls on.
type Wrapper interface{ Unwrap() Behavior }

// As returns an actor's behaviour if that is a T, or else the T that it wraps.
func As[T Behavior](a *Actor) (T, bool) {
	for b := a.Behavior; ; {
		found, ok := b.(T)
		wrapper, wraps := b.(Wrapper)
		if ok || !wraps {
			return found, ok
		}
		b = wrapper.Unwrap()
	}
}

// Base does nothing. A behaviour embeds it, and adds the methods that it needs.
type Base struct{}

// The methods of [Behavior].

func (Base) Bind(*Actor, *Binder)               {}
func (Base) Refresh(*Actor)                     {}
func (Base) Start(*Actor)                       {}
func (Base) Input(*Actor, Call) bool            { return false }
func (Base) Touch(*Actor, *Player, Contact)     {}
func (Base) Use(*Actor, *Player) bool           { return false }
func (Base) Damage(*Actor, *Player, int64) bool { return false }
func (Base) Prompt(*Actor) string               { return "" }

// Call is an input that has come in.
type Call struct {
	Input     string // spelled as the class does
	Parameter string
	Source    document.ID
	By        *Player // nil where no player is the cause
}

// Contact is the stage of a player's touch.
type Contact uint8

// The stages. Every tick of a touch, the first included, is a Stay.
const (
	Enter Contact = iota
	Stay
	Leave
)
