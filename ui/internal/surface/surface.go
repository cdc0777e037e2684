// Package surface lets a view put its own pixels on the screen, without waiting for
// Fyne to repaint the window. A surface is a child window that lies over the view's
// widget. The pointer passes through it, and holes in it show what Fyne has drawn.
//
// It exists for X11 and Windows, and belongs to the main thread.
package surface

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"fio-editor/internal/game/device"
	"fio-editor/projection"
	"fio-editor/viewport"
)

// Surface shows the pictures of one view. After an error it can only be closed.
type Surface interface {
	// Place puts it on a rectangle of the window, in pixels, less some holes that
	// are measured from its own corner. Draw or Play must follow.
	Place(bounds image.Rectangle, holes []image.Rectangle) error
	// Hide takes it away until it is placed again.
	Hide()
	// Draw shows a frame whose camera has the surface's size.
	Draw(v *viewport.View, t *projection.Tables, f viewport.Frame) error
	// Play shows a picture of a game that has the surface's size.
	Play(d *device.Display, r device.Request) error
	Close()
}

// Method says how pictures reach a surface.
type Method uint8

// The methods.
const (
	// Copy reads back what has changed and hands it to the window system. It is
	// the quickest with a software renderer.
	Copy Method = iota
	// Swap leaves the picture on the GPU. Where that cannot be shown, Copy stands in.
	Swap
)

// Options describes a new surface.
type Options struct {
	Parent   *glfw.Window
	Renderer *viewport.Renderer
	Method   Method
	// OnLost is called when the window system has lost the picture, which must be drawn again.
	OnLost func()
}

// New returns a surface that is not yet placed, or why this system has none.
func New(o Options) (Surface, error) {
	if err := available(); err != nil {
		return nil, err
	}
	if o.Method == Swap && canSwap() {
		return newSwapping(o)
	}
	return newCopying(o)
}

// child is the window system's side of a surface: a GLFW window made part of another.
type child interface {
	place(bounds image.Rectangle, holes []image.Rectangle) error
	hide()
	// pixels returns memory for a picture of a size, in place of any that it gave before.
	pixels(size image.Point) ([]byte, error)
	// put shows parts of that picture, and returns when the memory may be written again.
	put(parts []image.Rectangle) error
	close()
}
