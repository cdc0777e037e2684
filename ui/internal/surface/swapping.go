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
	onLost func()
	size   image.Point
	// resized is set until a picture has been drawn at the present size.
	resized bool
}

func newSwapping(o Options) (Surface, error) {
	window, err := o.Renderer.NewWindow()
	if err != nil {
		return nil, err
	}
	s := &swapping{window: window, onLost: o.OnLost}
	s.child, err = adopt(o.Parent, window.Native())
	if err != nil {
		window.Close()
		return nil, err
	}
	window.Native().SetRefreshCallback(func(*glfw.Window) { o.OnLost() })
	return s, nil
}

func (s *swapping) Place(bounds image.Rectangle, holes []image.Rectangle) error {
	s.resized = s.resized || bounds.Size() != s.size
	s.size = bounds.Size()
	return s.child.place(bounds, holes)
}

func (s *swapping) Hide() { s.child.hide() }

func (s *swapping) Draw(v *viewport.View, t *projection.Tables, f viewport.Frame) error {
	defer s.repeatIfResized()
	if err := v.DrawIn(s.window, image.Point{}, t, f); err != nil {
		return err
	}
	return s.window.Swap()
}

func (s *swapping) Play(d *device.Display, r device.Request) error {
	defer s.repeatIfResized()
	return d.Show(s.window, r)
}

// repeatIfResized asks for one more picture, because a driver may learn a window's new size only when it swaps.
func (s *swapping) repeatIfResized() {
	if s.resized {
		s.resized = false
		s.onLost()
	}
}

func (s *swapping) Close() {
	s.child.close()
	s.window.Close()
}
