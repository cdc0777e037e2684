package surface

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"fio-editor/internal/game/device"
	"fio-editor/projection"
	"fio-editor/viewport"
)

// swapping is a surface with the method [Swap].
type swapping struct {
	window *viewport.Window
	child  child
}

func newSwapping(o Options) (Surface, error) {
	window, err := o.Renderer.NewWindow()
	if err != nil {
		return nil, err
	}
	s := &swapping{window: window}
	s.child, err = adopt(o.Parent, window.Native())
	if err != nil {
		window.Close()
		return nil, err
	}
	window.Native().SetRefreshCallback(func(*glfw.Window) { o.OnLost() })
	return s, nil
}

func (s *swapping) Place(bounds image.Rectangle, holes []image.Rectangle) error {
	return s.child.place(bounds, holes)
}

func (s *swapping) Hide() { s.child.hide() }

func (s *swapping) Draw(v *viewport.View, t *projection.Tables, f viewport.Frame) error {
	if err := v.DrawIn(s.window, image.Point{}, t, f); err != nil {
		return err
	}
	return s.window.Swap()
}

func (s *swapping) Play(d *device.Display, r device.Request) error { return d.Show(s.window, r) }

func (s *swapping) Close() {
	s.child.close()
	s.window.Close()
}
