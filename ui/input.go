package ui

import (
	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.3/glfw"

	"fio-editor/ui/internal/kit"
)

// interceptInput comes between GLFW and Fyne, the one way by which events reach any
// widget. A panic in a handler ends only that event. The kit catches up before each
// click and key, because a busy machine delivers many of them within one frame.
//
// Moves go straight to a drag. Fyne learns of the last before any other event, and
// when the function that is returned is called.
func interceptInput(window *glfw.Window, k *kit.Kit, closed func() bool) (reportMove func()) {
	move := window.SetCursorPosCallback(nil)
	var unreported *[2]float64
	reportMove = func() {
		if at := unreported; at != nil {
			unreported = nil
			k.Try(func() { move(window, at[0], at[1]) })
		}
	}
	window.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) {
		unreported = &[2]float64{x, y}
		captured, scale := false, k.Canvas.Scale()
		k.Try(func() { captured = k.MoveCapture(fyne.NewPos(float32(int(x))/scale, float32(int(y))/scale)) })
		if !captured {
			reportMove()
		}
	})

	inOrder := func(deliver func()) {
		reportMove()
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

	scroll := window.SetScrollCallback(nil)
	window.SetScrollCallback(func(w *glfw.Window, dx, dy float64) {
		reportMove()
		k.Try(func() { scroll(w, dx, dy) })
	})
	focus := window.SetFocusCallback(nil)
	window.SetFocusCallback(func(w *glfw.Window, focused bool) { k.Try(func() { focus(w, focused) }) })
	return reportMove
}
