package game

import "fio-editor/document"

// Controls says what the keys do with the run's controller, in a line for each player.
func (r *Run) Controls() []string {
	var jump, secondJump, crouch string
	if r.Game.Tuning().Controller != document.TopDown {
		jump, secondJump = "   Space: jump", "   Enter: jump"
	}
	if r.FirstPerson() {
		crouch = "   C: crouch"
	}
	if r.Game.Players() > 1 {
		return []string{
			"Player 1 has WASD" + jump + "   E: use   F: attack",
			"Player 2 has a gamepad, or the arrows" + secondJump + "   Full stop: use   Slash: attack",
		}
	}
	return []string{"WASD or arrows: move" + jump + "   E: use   F or click: attack   Shift: sprint" + crouch}
}
