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
	c := &catcher{kit: k, drag: d, button: button, on: k.topLayer(), at: from}
	c.Init(c, Fixed(0, 0), func(*Pen, Rect) {})
	c.Resize(k.Canvas.Size())
	c.on.top.Add(c)
	return c.finish
}

// Dragging returns a number that no other capture has had, or 0 between
// captures. Edits that merge by it make each drag one undo step.
func (k *Kit) Dragging() int { return k.dragging }

// catcher covers the window, unseen, during a capture.
type catcher struct {
	Face
	kit    *Kit
	drag   Drag
	button desktop.MouseButton
	on     *layer
	at     fyne.Position
}

func (c *catcher) move(to fyne.Position) {
	if c.on != nil && to != c.at {
		c.at = to
		if c.drag.Moved != nil {
			c.drag.Moved(to)
		}
	}
}

func (c *catcher) finish() {
	if c.on == nil {
		return
	}
	c.on.top.Remove(c)
	c.kit.dragging = 0
	c.on = nil
	if c.drag.Released != nil {
		c.kit.Try(func() { c.drag.Released(c.at) }) // or Fyne would take the button to be held still
	}
}

func (c *catcher) MouseIn(e *desktop.MouseEvent) { c.MouseMoved(e) }
func (c *catcher) MouseOut()                     {}
func (c *catcher) Dragged(e *fyne.DragEvent)     { c.move(e.AbsolutePosition) }

func (c *catcher) DragEnd() {
	if c.button != desktop.MouseButtonSecondary {
		c.finish()
	}
}

func (c *catcher) MouseMoved(e *desktop.MouseEvent) {
	if e.Button&c.button == 0 { // it was released outside the window
		c.finish()
	}
	c.move(e.AbsolutePosition)
}

func (c *catcher) MouseDown(e *desktop.MouseEvent) {
	if c.drag.Pressed != nil {
		c.drag.Pressed(e.Button)
	}
}

func (c *catcher) MouseUp(e *desktop.MouseEvent) {
	if e.Button == c.button {
		c.move(e.AbsolutePosition)
		c.finish()
	}
}

func (c *catcher) Scrolled(e *fyne.ScrollEvent) {
	if c.drag.Scrolled != nil {
		c.drag.Scrolled(e.Scrolled)
	}
}

func (c *catcher) Cursor() desktop.Cursor {
	if c.drag.Cursor == nil {
		return desktop.DefaultCursor
	}
	return c.drag.Cursor
}

// Shield covers the window, so that the pointer reaches nothing in it. It returns
// the function that removes the cover.
func (k *Kit) Shield() (remove func()) {
	k.hideTip()
	s := &shield{}
	s.Init(s, Fixed(0, 0), func(*Pen, Rect) {})
	s.Resize(k.Canvas.Size())
	k.base.top.Add(s)
	return func() { k.base.top.Remove(s) }
}

type shield struct{ Hover }

func (s *shield) MouseDown(*desktop.MouseEvent) {}
func (s *shield) MouseUp(*desktop.MouseEvent)   {}
func (s *shield) MouseOut()                     {}
func (s *shield) Scrolled(*fyne.ScrollEvent)    {}
func (s *shield) Cursor() desktop.Cursor        { return desktop.DefaultCursor }
