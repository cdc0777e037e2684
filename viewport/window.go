package viewport

import (
	"cmp"
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"fio-editor/projection"
	"fio-editor/viewport/internal/glctx"
	"fio-editor/viewport/internal/gpu"
)

// Window is a GLFW window that shows a hosted renderer's pictures straight from
// the GPU. It starts hidden, and its owner places it and gives it the pictures' size.
type Window struct {
	context *glctx.Context
	screen  gpu.Screen
}

// NewWindow returns a window that never waits for the screen's refresh.
func (r *Renderer) NewWindow() (*Window, error) {
	context, err := r.context.Sibling()
	if err != nil {
		return nil, err
	}
	if err := context.Do(func() { glfw.SwapInterval(0) }); err != nil {
		context.Close()
		return nil, err
	}
	return &Window{context: context}, nil
}

// Native returns the window as GLFW knows it.
func (w *Window) Native() *glfw.Window { return w.context.Window }

// DrawIn draws a picture with its corner at a pixel of a window, and reads nothing
// back. It shows after [Window.Swap].
func (v *View) DrawIn(w *Window, corner image.Point, t *projection.Tables, f Frame) (err error) {
	v.canvas = nil
	v.draw(t, f, gpu.KeptByTarget, func(target *gpu.Target, part image.Rectangle) {
		finished := target.Finish()
		err = w.context.Do(func() { w.screen.Copy(finished, part.Add(corner), f.Camera.Size.Y) })
	})
	return err
}

// Blend lays a translucent picture of the window's size over what has been drawn.
// changed lists the parts in which it differs from the last one.
func (w *Window) Blend(picture *image.RGBA, changed []image.Rectangle) (err error) {
	contextErr := w.context.Do(func() { err = w.screen.Blend(picture, changed) })
	return cmp.Or(contextErr, err)
}

// Swap shows what has been drawn.
func (w *Window) Swap() error { return w.context.Do(w.Native().SwapBuffers) }

// Close destroys the window.
func (w *Window) Close() {
	_ = w.context.Do(w.screen.Delete) // a lost context has nothing left to free
	w.context.Close()
}
