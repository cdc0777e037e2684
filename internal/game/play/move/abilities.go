package move

import "cmp"

// These are the level's numbers, unless the walker has its own.

func (w *Walker) topSpeed() float64   { return cmp.Or(w.Abilities.Speed, w.Tuning.Speed) }
func (w *Walker) jumpHeight() float64 { return cmp.Or(w.Abilities.JumpHeight, w.Tuning.JumpHeight) }
func (w *Walker) gravity() float64    { return cmp.Or(w.Abilities.Gravity, w.Tuning.Gravity) }

// takeAirJump uses up a jump in the air, if the key has just gone down and one is left. It reports whether it has.
func (w *Walker) takeAirJump() bool {
	jumps := w.buffer == bufferTicks && w.airJumps < w.Abilities.AirJumps
	if jumps {
		w.airJumps++
	}
	return jumps
}
