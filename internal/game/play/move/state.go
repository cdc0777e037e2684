package move

import "fio-editor/internal/base/behavior"

// State is all that a walker knows of itself but what it stands on, and its abilities.
type State struct {
	Pos      vec     `json:"pos"`
	Vel      vec     `json:"vel,omitzero"`
	Thrust   vec     `json:"thrust,omitzero"`
	Yaw      float64 `json:"yaw,omitempty"`
	Pitch    float64 `json:"pitch,omitempty"`
	Lag      float64 `json:"lag,omitempty"`
	OnGround bool    `json:"onGround,omitempty"`
	Noclip   bool    `json:"noclip,omitempty"`
	Crouched bool    `json:"crouched,omitempty"`
	Swimming bool    `json:"swimming,omitempty"`
	Climbing bool    `json:"climbing,omitempty"`
	JumpHeld bool    `json:"jumpHeld,omitempty"`
	Rising   bool    `json:"rising,omitempty"`
	Coyote   int     `json:"coyote,omitempty"`
	Buffer   int     `json:"buffer,omitempty"`
	Dropping int     `json:"dropping,omitempty"`
	AirJumps int     `json:"airJumps,omitempty"`
}

// State returns its state.
func (w *Walker) State() State {
	return State{
		Pos: w.Pos, Vel: w.Vel, Thrust: w.Thrust, Yaw: w.Yaw, Pitch: w.Pitch, Lag: w.Lag,
		OnGround: w.OnGround, Noclip: w.Noclip, Crouched: w.Crouched, Swimming: w.Swimming, Climbing: w.Climbing,
		JumpHeld: w.jumpHeld, Rising: w.rising, Coyote: w.coyote, Buffer: w.buffer, Dropping: w.dropping, AirJumps: w.airJumps,
	}
}

// SetState gives it a state.
func (w *Walker) SetState(s State) {
	*w = Walker{
		World: w.World, Tuning: w.Tuning, Lag: s.Lag, Crouched: s.Crouched, Swimming: s.Swimming, Climbing: s.Climbing,
		Motion:   behavior.Motion{Pos: s.Pos, Vel: s.Vel, Thrust: s.Thrust, Yaw: s.Yaw, Pitch: s.Pitch, OnGround: s.OnGround, Noclip: s.Noclip},
		jumpHeld: s.JumpHeld, rising: s.Rising, coyote: s.Coyote, buffer: s.Buffer, dropping: s.Dropping, airJumps: s.AirJumps,
	}
}
