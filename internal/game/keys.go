package game

// Key names a key as Fyne does: "A", "Space", "LeftShift", "Return", ",".
type Key string

// LookRate is how many degrees the view turns for each point that the mouse moves.
const LookRate = 0.15

// keySets has the keys of the first player and of the second. One player alone has both.
var keySets = [...]map[Key]Control{{
	"A": Left, "D": Right, "W": Forward, "S": Back, "Space": Jump, "LeftShift": Sprint, "C": Crouch, "E": Use, "F": Attack,
}, {
	"Left": TurnLeft, "Right": TurnRight, "Up": Forward, "Down": Back, "Return": Jump, "RightShift": Sprint, ",": Crouch,
	".": Use, "/": Attack,
}}

// SetKey notes that a key has gone down or up. A control that goes down in a rewound run plays on from there,
// but not Sprint, whose Shift is also a part of shortcuts.
func (r *Run) SetKey(key Key, down bool) {
	for set, controls := range keySets {
		if control, ok := controls[key]; ok {
			r.Inputs[min(set, r.Game.Players()-1)].Set(control, down)
			if down && control != Sprint && r.InPast() && r.playback == nil {
				r.SetPaused(false)
			}
		}
	}
}

// keyOf returns the key that a player has for a control.
func keyOf(player int, control Control) Key {
	for key, c := range keySets[player] {
		if c == control {
			return key
		}
	}
	return ""
}
