package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// Drag receives the pointer from a press until its release, in the window's
// coordinates. Any function may be nil.
type Drag struct {
	Moved    func(at fyne.Position)
	Released func(at fyne.Position)
	// Pressed is told of other buttons that go down meanwhile.
	Pressed  func(desktop.MouseButton)
	Scrolled func(fyne.Delta)
	Cursor   desktop.Cursor
}

// Capture sends the pointer to d, wherever it goes in the window, until button
// is released. Fyne by itself reports a right-button drag only to whatever is
// under it. The function returned ends the capture as a release would.
func (k *Kit) Capture(button desktop.MouseButton, from fyne.Position, d Drag) (release func()) {
	k.Commit()
	k.hideTip()
	k.captures++
	k.dragging = k.captures
	c := &captureOverlay{kit: k, drag: d, button: button, on: k.topLayer(), at: from}
	c.Init(c, Fixed(0, 0), func(*Pen, Rect) {})
	c.Resize(k.Canvas.Size())
	c.on.top.Add(c)
	k.capture = c
	return c.finish
}

// MoveCapture gives the pointer's place to a capture, and reports whether there is one.
// It spares a drag Fyne's search for the widget under the pointer.
func (k *Kit) MoveCapture(to fyne.Position) bool {
	if k.capture == nil {
		return false
	}
	k.capture.move(to)
	return true
}

// Dragging returns a number that no other capture has had, or 0 between
// captures. Edits that merge by it make each drag one undo step.
func (k *Kit) Dragging() int { return k.dragging }

// captureOverlay covers the window, unseen, during a capture.
type captureOverlay struct {
	Widget
	kit    *Kit
	drag   Drag
	button desktop.MouseButton
	on     *layer
	at     fyne.Position
}

func (c *captureOverlay) move(to fyne.Position) {
	if c.on != nil && to != c.at {
		c.at = to
		if c.drag.Moved != nil {
			c.drag.Moved(to)
		}
	}
}

func (c *captureOverlay) finish() {
	if c.on == nil {
		return
	}
	c.on.top.Remove(c)
	c.kit.dragging = 0
	c.kit.capture = nil
	c.on = nil
	if c.drag.Released != nil {
		c.kit.Try(func() { c.drag.Released(c.at) }) // or Fyne would take the button to be held still
	}
}

func (c *captureOverlay) MouseIn(e *desktop.MouseEvent) { c.MouseMoved(e) }
func (c *captureOverlay) MouseOut()                     {}
func (c *captureOverlay) Dragged(e *fyne.DragEvent)     { c.move(e.AbsolutePosition) }

func (c *captureOverlay) DragEnd() {
	if c.button != desktop.MouseButtonSecondary {
		c.finish()
	}
}

func (c *captureOverlay) MouseMoved(e *desktop.MouseEvent) {
	if e.Button&c.button == 0 { // it was released outside the window
		c.finish()
	}
	c.move(e.AbsolutePosition)
}

func (c *captureOverlay) MouseDown(e *desktop.MouseEvent) {
	if c.drag.Pressed != nil {
		c.drag.Pressed(e.Button)
	}
}

func (c *captureOverlay) MouseUp(e *desktop.MouseEvent) {
	if e.Button == c.button {
		c.move(e.AbsolutePosition)
		c.finish()
	}
}

func (c *captureOverlay) Scrolled(e *fyne.ScrollEvent) {
	if c.drag.Scrolled != nil {
		c.drag.Scrolled(e.Scrolled)
	}
}

func (c *captureOverlay) Cursor() desktop.Cursor {
	if c.drag.Cursor == nil {
		return desktop.DefaultCursor
	}
	return c.drag.Cursor
}

// BlockPointer covers the window, so that the pointer reaches nothing in it. It returns
// the function that removes the cover.
func (k *Kit) BlockPointer() (remove func()) {
	k.hideTip()
	s := &pointerBlocker{}
	s.Init(s, Fixed(0, 0), func(*Pen, Rect) {})
	s.Resize(k.Canvas.Size())
	k.base.top.Add(s)
	return func() { k.base.top.Remove(s) }
}

type pointerBlocker struct{ Hover }

func (s *pointerBlocker) MouseDown(*desktop.MouseEvent) {}
func (s *pointerBlocker) MouseUp(*desktop.MouseEvent)   {}
func (s *pointerBlocker) MouseOut()                     {}
func (s *pointerBlocker) Scrolled(*fyne.ScrollEvent)    {}
func (s *pointerBlocker) Cursor() desktop.Cursor        { return desktop.DefaultCursor }
