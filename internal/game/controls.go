package game

import (
	"fio-editor/document"
	"fio-editor/internal/game/keymap"
)

// Controls says what the keys do with the run's controller, in a line for each player.
func (r *Run) Controls() []string {
	does := func(player int, control Control, what string) string {
		if control == Jump && r.Game.Tuning().Controller == document.TopDown || control == Crouch && !r.FirstPerson() {
			return ""
		}
		return "   " + r.keyOf(player, control) + what
	}
	first, second := r.options.Keys.Arrows(keymap.Player1), r.options.Keys.Arrows(keymap.Player2)
	if r.Game.Players() > 1 {
		others := func(player int) string {
			return does(player, Jump, ": jump") + does(player, Use, ": use") + does(player, Attack, ": attack")
		}
		return []string{"Player 1 has " + first + others(0), "Player 2 has a gamepad, or the " + second + others(1)}
	}
	return []string{first + " or " + second + ": move" + does(0, Jump, ": jump") + does(0, Use, ": use") +
		does(0, Attack, " or click: attack") + does(0, Sprint, ": sprint") + does(0, Crouch, ": crouch")}
}
