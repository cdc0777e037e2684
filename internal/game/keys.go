package game

import "fio-editor/internal/game/keymap"

// LookRate is how many degrees the view turns for each point that the mouse moves.
const LookRate = 0.15

// keySets has the controls of the first player's keys and of the second's. One player alone has both.
var keySets = [...]map[Control]keymap.ID{{
	Left: "player1.left", Right: "player1.right", Forward: "player1.forward", Back: "player1.back", Jump: "player1.jump",
	Sprint: "player1.sprint", Crouch: "player1.crouch", Use: "player1.use", Attack: "player1.attack",
}, {
	TurnLeft: "player2.left", TurnRight: "player2.right", Forward: "player2.forward", Back: "player2.back", Jump: "player2.jump",
	Sprint: "player2.sprint", Crouch: "player2.crouch", Use: "player2.use", Attack: "player2.attack",
}}

// SetKey notes that a key has gone down or up. A control that goes down in a rewound run plays on from there,
// but not Sprint, whose Shift is also a part of shortcuts.
func (r *Run) SetKey(key keymap.Key, down bool) {
	for set, controls := range keySets {
		for control, id := range controls {
			if r.options.Keys.Key(id) == key {
				r.Inputs[min(set, r.Game.Players()-1)].Set(control, down)
				if down && control != Sprint && r.InPast() && r.playback == nil {
					r.SetPaused(false)
				}
			}
		}
	}
}

// keyOf names the key that a player has for a control.
func (r *Run) keyOf(player int, control Control) string {
	return r.options.Keys.Key(keySets[player][control]).Label()
}
