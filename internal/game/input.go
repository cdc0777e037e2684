package game

import (
	"fio-editor/document"
	"fio-editor/internal/game/play"
)

// Control is something that a key or a button does in a game.
type Control uint8

// The controls. The turns are for first-person play without a mouse; in other
// games they walk.
const (
	Left Control = iota
	Right
	Forward
	Back
	TurnLeft
	TurnRight
	Jump
	Sprint
	Crouch
	Use
	Attack
	controlCount
)

// Pad is the state of a gamepad. The sticks run from -1 to 1, right and up.
type Pad struct {
	Move, Look document.Vec2
	Held       [controlCount]bool
}

// InputState gathers what one player does between two ticks. The zero InputState is idle.
type InputState struct {
	Pad Pad
	// tapped keeps a press that was released before any tick could see it.
	held, tapped [controlCount]bool
	look         document.Vec2
}

// Set notes that a control has gone down or up.
func (s *InputState) Set(c Control, down bool) {
	s.held[c], s.tapped[c] = down, s.tapped[c] || down
}

// Look turns the view by so many degrees, right and up.
func (s *InputState) Look(by document.Vec2) { s.look = s.look.Add(by) }

const (
	turnRate = 2.5 // degrees a tick
	deadZone = 0.2
)

func withDeadZone(stick document.Vec2) document.Vec2 {
	if length := stick.Len(); length > deadZone {
		return stick.Mul(min((length-deadZone)/(1-deadZone), 1) / length)
	}
	return document.Vec2{}
}

// take returns the input of the next tick.
func (s *InputState) take(firstPerson bool) play.Input {
	on := func(c Control) bool { return s.held[c] || s.tapped[c] || s.Pad.Held[c] }
	axis := func(less, more Control) (v float64) {
		if on(less) {
			v--
		}
		if on(more) {
			v++
		}
		return v
	}
	in := play.Input{
		Move: withDeadZone(s.Pad.Move).Add(document.Vec2{axis(Left, Right), axis(Back, Forward)}),
		Jump: on(Jump), Sprint: on(Sprint), Crouch: on(Crouch), Use: on(Use), Attack: on(Attack),
	}
	if turn := axis(TurnLeft, TurnRight); firstPerson {
		in.Look = s.look.Add(withDeadZone(s.Pad.Look).Add(document.Vec2{turn, 0}).Mul(turnRate))
	} else {
		in.Move[0] += turn
	}
	s.look, s.tapped = document.Vec2{}, [controlCount]bool{}
	return in.Clean()
}
