package surface

import (
	"errors"
	"fmt"
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"fio-editor/internal/game/device"
	"fio-editor/projection"
	"fio-editor/viewport"
)

// copying is a surface with the method [Copy].
type copying struct {
	window *glfw.Window
	child  child
	canvas *viewport.Canvas
	size   image.Point
	// exposed is set when the screen may lack any part of the picture.
	exposed bool
}

func newCopying(o Options) (Surface, error) {
	window, err := plainWindow()
	if err != nil {
		return nil, err
	}
	s := &copying{window: window}
	s.child, err = adopt(o.Parent, window)
	if err != nil {
		window.Destroy()
		return nil, err
	}
	window.SetRefreshCallback(func(*glfw.Window) {
		if s.canvas != nil && !s.exposed {
			s.exposed = true
			if s.put(nil) != nil {
				o.OnLost() // the next picture reports the error
			}
		}
	})
	return s, nil
}

// plainWindow returns a hidden window that OpenGL has no part in.
func plainWindow() (window *glfw.Window, err error) {
	defer func() {
		if cause := recover(); cause != nil { // the binding's way to report most failures
			err = fmt.Errorf("%v", cause)
		}
	}()
	defer glfw.DefaultWindowHints()
	glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.Decorated, glfw.False)
	window, err = glfw.CreateWindow(1, 1, "", nil, nil)
	if err == nil && window == nil {
		err = errors.New("the window system refused a window")
	}
	return window, err
}

func (s *copying) Place(bounds image.Rectangle, holes []image.Rectangle) error {
	s.exposed = true
	if size := bounds.Size(); size != s.size {
		s.canvas = nil
		pix, err := s.child.pixels(size)
		if err != nil {
			return err
		}
		s.canvas, s.size = viewport.NewCanvas(pix, size), size
	}
	return s.child.place(bounds, holes)
}

func (s *copying) Hide() { s.child.hide() }

func (s *copying) Draw(v *viewport.View, t *projection.Tables, f viewport.Frame) error {
	return s.put(v.DrawOn(s.canvas, t, f))
}

func (s *copying) Play(d *device.Display, r device.Request) error {
	picture, err := d.Draw(r)
	if err != nil {
		return err
	}
	s.canvas.Set(picture)
	s.exposed = true
	return s.put(nil)
}

func (s *copying) put(changed []image.Rectangle) error {
	if s.exposed {
		changed = []image.Rectangle{{Max: s.size}}
	}
	s.exposed = false
	return s.child.put(changed)
}

func (s *copying) Close() {
	s.canvas = nil
	s.child.close()
	s.window.Destroy()
}
