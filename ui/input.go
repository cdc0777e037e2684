package ui

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"fio-editor/ui/internal/kit"
)

// interceptInput comes between GLFW and Fyne, the one way by which events reach any
// widget. A panic in a handler ends only that event. The kit catches up before each
// click and key, because a busy machine delivers many of them within one frame.
func interceptInput(window *glfw.Window, k *kit.Kit, closed func() bool) {
	inOrder := func(deliver func()) {
		if !closed() {
			k.CatchUp()
		}
		k.Try(deliver)
	}
	button := window.SetMouseButtonCallback(nil)
	window.SetMouseButtonCallback(func(w *glfw.Window, b glfw.MouseButton, a glfw.Action, held glfw.ModifierKey) {
		inOrder(func() { button(w, b, a, held) })
	})
	key := window.SetKeyCallback(nil)
	window.SetKeyCallback(func(w *glfw.Window, code glfw.Key, scancode int, a glfw.Action, held glfw.ModifierKey) {
		inOrder(func() { key(w, code, scancode, a, held) })
	})
	char := window.SetCharCallback(nil)
	window.SetCharCallback(func(w *glfw.Window, r rune) { inOrder(func() { char(w, r) }) })
	drop := window.SetDropCallback(nil)
	window.SetDropCallback(func(w *glfw.Window, files []string) { inOrder(func() { drop(w, files) }) })
	quit := window.SetCloseCallback(nil)
	window.SetCloseCallback(func(w *glfw.Window) { inOrder(func() { quit(w) }) })

	move := window.SetCursorPosCallback(nil)
	window.SetCursorPosCallback(func(w *glfw.Window, x, y float64) { k.Try(func() { move(w, x, y) }) })
	scroll := window.SetScrollCallback(nil)
	window.SetScrollCallback(func(w *glfw.Window, dx, dy float64) { k.Try(func() { scroll(w, dx, dy) }) })
	focus := window.SetFocusCallback(nil)
	window.SetFocusCallback(func(w *glfw.Window, focused bool) { k.Try(func() { focus(w, focused) }) })
}
