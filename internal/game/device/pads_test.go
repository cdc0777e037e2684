package device

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"fio-editor/document"
	"fio-editor/internal/game"
	"fio-editor/internal/testkit/leveltest"
)

func TestOnePadGoesToTheLastPlayerUntilItIsUnplugged(t *testing.T) {
	var state glfw.GamepadState
	state.Axes[glfw.AxisLeftY] = -1
	state.Axes[glfw.AxisRightX] = 0.5
	state.Axes[glfw.AxisRightTrigger] = 1
	state.Buttons[glfw.ButtonA] = glfw.Press
	want := game.Pad{Move: document.Vec2{0, 1}, Look: document.Vec2{0.5, 0}}
	want.Held[game.Jump], want.Held[game.Attack] = true, true
	players := make([]game.InputState, 2)
	assignPads([]*glfw.GamepadState{&state}, players)
	leveltest.Same(t, "pads", [2]game.Pad{players[0].Pad, players[1].Pad}, [2]game.Pad{{}, want})
	assignPads(nil, players)
	leveltest.Same(t, "an unplugged pad", players[1].Pad, game.Pad{})
}
