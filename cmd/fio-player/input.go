package main

import (
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"fio-editor/document"
	"fio-editor/internal/game"
	"fio-editor/internal/game/device"
	"fio-editor/internal/game/keymap"
	"fio-editor/internal/game/play"
)

// deviceState is what the window remembers of the mouse and the gamepads.
type deviceState struct {
	captured bool
	cursor   document.Vec2
	// settling counts the frames after a capture in which the cursor's jump to the middle may yet be reported.
	settling int
	// start and back are set while a gamepad's button of that name is down.
	start, back bool
}

var keyNames = map[glfw.Key]keymap.Key{
	glfw.KeySpace: "Space", glfw.KeyEnter: "Return", glfw.KeyLeftShift: "LeftShift", glfw.KeyRightShift: "RightShift",
	glfw.KeyLeft: "Left", glfw.KeyRight: "Right", glfw.KeyUp: "Up", glfw.KeyDown: "Down",
	glfw.KeyTab: "Tab", glfw.KeyBackspace: "BackSpace", glfw.KeyKPEnter: "Return",
}

// nameOf goes by a key's place on a US keyboard, so that WASD lie together in any layout.
func nameOf(key glfw.Key) keymap.Key {
	if key > glfw.KeySpace && key <= glfw.KeyGraveAccent { // GLFW numbers these as ASCII does
		return keymap.Key(rune(key))
	}
	return keyNames[key]
}

func (w *window) listen() {
	w.host.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, scancode int, action glfw.Action, held glfw.ModifierKey) {
		if action == glfw.Release || action == glfw.Press && !w.command(key, scancode, held) && !w.inMenu() {
			w.run.SetKey(nameOf(key), action == glfw.Press)
		}
	})
	w.host.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		switch {
		case button != glfw.MouseButtonLeft:
		case action == glfw.Press && w.run.Paused():
			w.pause(false)
		default:
			w.run.Inputs[0].Set(game.Attack, action == glfw.Press)
		}
	})
	w.host.SetRefreshCallback(func(*glfw.Window) { w.stale = true })
	w.host.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { w.stale = true })
}

// command reports whether a key was for the player rather than the game.
func (w *window) command(key glfw.Key, scancode int, held glfw.ModifierKey) bool {
	letter := "" // as it is printed on the key, which is how the menu names it
	if key >= glfw.KeyA && key <= glfw.KeyZ {
		letter = glfw.GetKeyName(key, scancode)
	}
	if len(letter) != 1 {
		letter = strings.ToLower(string(nameOf(key))) // the layout is not a Latin one
	}
	switch {
	case key == glfw.KeyF11, key == glfw.KeyEnter && held&glfw.ModAlt != 0:
		w.toggleFullScreen()
	case w.keyMenu != nil && key == glfw.KeyEscape:
		if !w.keyMenu.back() {
			w.keyMenu = nil
		}
	case w.keyMenu != nil:
		w.fail(w.keyMenu.press(nameOf(key)))
	case letter == "k" && w.inMenu():
		w.keyMenu = newKeyMenu(w.keys)
	case key == glfw.KeyEscape:
		w.pause(!w.run.Paused())
	case letter == "r" && w.inMenu():
		w.restart()
	case letter == "n" && w.inMenu():
		w.fail(w.newGame(w.Game()))
	case letter == "q" && (w.inMenu() || held&(glfw.ModControl|glfw.ModSuper) != 0):
		w.host.SetShouldClose(true)
	default:
		return false
	}
	w.stale = true
	return true
}

func (w *window) pause(on bool) {
	if !w.ended {
		w.run.SetPaused(on)
		w.keyMenu = nil
		w.run.Inputs = [play.MaxPlayers]game.InputState{}
		w.stale = true
		w.notice = ""
	}
}

// pollInput gives the run the mouse and the gamepads, once a frame.
func (w *window) pollInput() {
	start, back := device.MenuButtons()
	switch {
	case start && !w.start && w.ended, back && !w.back && w.inMenu():
		w.restart()
	case start && !w.start:
		w.pause(!w.run.Paused())
	}
	w.start, w.back = start, back
	device.ReadPads(w.run)

	focused := w.host.GetAttrib(glfw.Focused) == glfw.True
	if w.captured && !focused { // the player has gone to another program
		w.pause(true)
	}
	x, y := w.host.GetCursorPos()
	if want := w.run.FirstPerson() && !w.inMenu() && focused; want != w.captured {
		mode := glfw.CursorNormal
		w.captured = want
		w.settling = 3
		if want {
			mode = glfw.CursorDisabled
		}
		w.host.SetInputMode(glfw.CursorMode, mode)
		x, y = w.host.GetCursorPos()
	} else if w.settling > 0 {
		w.settling--
	} else if want {
		w.run.Inputs[0].Look(document.Vec2{x - w.cursor[0], w.cursor[1] - y}.Mul(game.LookRate))
	}
	w.cursor = document.Vec2{x, y}
}
