// Package device joins a run to the machine, for the editor's play mode and
// fio-player alike: it reads gamepads through GLFW and draws with OpenGL. It
// knows no toolkit, and belongs to the main thread.
package device

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"fio-editor/document"
	"fio-editor/internal/game"
)

// pads returns the state of each gamepad that is plugged in.
func pads() (states []*glfw.GamepadState) {
	for stick := glfw.Joystick1; stick <= glfw.JoystickLast; stick++ {
		if stick.Present() && stick.IsGamepad() {
			if state := stick.GetGamepadState(); state != nil {
				states = append(states, state)
			}
		}
	}
	return states
}

// ReadPads gives the gamepads to the players.
func ReadPads(run *game.Run) { assignPads(pads(), run.Inputs[:run.Game.Players()]) }

// assignPads starts with the last player, so that with one pad the first keeps the
// keyboard and the mouse.
func assignPads(states []*glfw.GamepadState, players []game.InputState) {
	for i := range players {
		inputs := &players[len(players)-1-i]
		inputs.Pad = (game.Pad{})
		if i < len(states) {
			inputs.Pad = padOf(states[i])
		}
	}
}

// MenuButtons reports whether Start, and whether Back, is down on any gamepad.
func MenuButtons() (start, back bool) {
	for _, state := range pads() {
		start, back = start || state.Buttons[glfw.ButtonStart] == glfw.Press, back || state.Buttons[glfw.ButtonBack] == glfw.Press
	}
	return start, back
}

func padOf(state *glfw.GamepadState) game.Pad {
	axis := func(a glfw.GamepadAxis) float64 { return float64(state.Axes[a]) }
	pad := game.Pad{
		Move: document.Vec2{axis(glfw.AxisLeftX), -axis(glfw.AxisLeftY)},
		Look: document.Vec2{axis(glfw.AxisRightX), -axis(glfw.AxisRightY)},
	}
	for button, control := range map[glfw.GamepadButton]game.Control{
		glfw.ButtonA: game.Jump, glfw.ButtonB: game.Crouch, glfw.ButtonX: game.Attack, glfw.ButtonY: game.Use,
		glfw.ButtonLeftBumper: game.Sprint,
		glfw.ButtonDpadLeft:   game.Left, glfw.ButtonDpadRight: game.Right, glfw.ButtonDpadUp: game.Forward, glfw.ButtonDpadDown: game.Back,
	} {
		pad.Held[control] = state.Buttons[button] == glfw.Press
	}
	pad.Held[game.Attack] = pad.Held[game.Attack] || axis(glfw.AxisRightTrigger) > 0
	return pad
}
