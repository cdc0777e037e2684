package tool

import (
	"math/rand/v2"

	"fio-editor/undo"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// Busy reports whether a gesture is under way.
func (s *Session) Busy() bool { return s.gesture != nil }

// Captures reports whether the right button takes a stamp from the map.
func (s *Session) Captures() bool {
	l := s.Layer()
	return l != nil && l.Kind.HasCells() && (s.kind.Paints() || s.kind == Terrain || s.kind == Eraser)
}

// Press starts a gesture with the left or right button. The error says why the
// tool cannot act there.
func (s *Session) Press(p Pointer, b Button) error {
	if s.Busy() {
		return nil
	}
	s.pointer = &p
	defer s.notify(Picture)
	var g gesture
	var err error
	if b == Left {
		g, err = s.tool().press(s, p)
	} else if s.Captures() {
		g, err = beginCapture(s, p)
	}
	if err == nil && g != nil {
		s.gesture = g
		g.update(p)
	}
	return err
}

// Move follows the pointer, with or without a gesture.
func (s *Session) Move(p Pointer) {
	s.pointer = &p
	if s.Busy() {
		s.gesture.update(p)
	}
}

// Leave notes that the pointer is over no view.
func (s *Session) Leave() { s.pointer = nil }

// Pointer returns where the pointer last was, and false if it is over no view.
func (s *Session) Pointer() (Pointer, bool) {
	if s.pointer == nil {
		return Pointer{}, false
	}
	return *s.pointer, true
}

// Release ends the gesture and commits it.
func (s *Session) Release(p Pointer) error {
	if s.Move(p); !s.Busy() {
		return nil
	}
	g := s.gesture
	s.gesture = nil
	err := g.end()
	s.seed = rand.Uint64()
	s.notify(Picture | Objects)
	return err
}

// Cancel ends the gesture and takes back what it did. It reports whether there was one.
func (s *Session) Cancel() bool {
	g := s.gesture
	if g == nil {
		return s.dropPending()
	}
	s.gesture = nil
	g.cancel()
	s.notify(Picture | Objects)
	return true
}

// Do runs an edit as one named step, cancelling any gesture first.
func (s *Session) Do(name string, change func(*undo.Tx)) error {
	s.Cancel()
	return s.History.Do(name, func(tx *undo.Tx) error {
		change(tx)
		return nil
	})
}

// Mark adds the tools' marks for one view; own is set for the one under the pointer.
func (s *Session) Mark(marks *overlay.List, view pick.View, own bool) {
	s.markRegion(marks)
	s.markFaces(marks)
	switch {
	case s.kind == ClipBrushes:
		s.markCuts(marks)
	case s.kind.OnParts():
		s.markParts(marks, view.Camera)
	default:
		s.markSize(marks, view.Camera)
	}
	if g := s.dragging(); g != nil {
		g.mark(marks, own)
		return
	}
	if s.gaps.current() {
		s.gaps.mark(marks)
	}
	if !own || s.pointer == nil || !s.handlesYield(*s.pointer) {
		s.markHandles(marks, view, own)
	}
	if own && s.pointer != nil {
		if _, onHandle := s.handleUnder(*s.pointer); !onHandle {
			s.tool().hover(s, *s.pointer, marks)
		}
	}
}

// dragging returns the gesture under way, unless it may yet be a click.
func (s *Session) dragging() gesture {
	if g, ok := s.gesture.(*pending); ok {
		return g.drag
	}
	return s.gesture
}

// Hint says what the buttons and modifiers do now, or why a drag goes no further.
func (s *Session) Hint() string {
	if s.kind.OnCells() {
		if _, err := s.paintable(); err != nil {
			return sentence(err)
		}
	}
	if g, ok := s.dragging().(interface{ refused() error }); ok && g.refused() != nil {
		return sentence(g.refused())
	}
	if g, ok := s.dragging().(interface{ hint() string }); ok {
		return g.hint()
	}
	if s.gaps.current() {
		return s.gaps.describe()
	}
	hint := s.tool().hint(s)
	if s.pointer != nil {
		if h, ok := s.handleUnder(*s.pointer); ok {
			hint = h.hint
		}
	}
	if s.kind.Paints() && !s.region.Empty() {
		hint = "Painting keeps within the selection (Esc drops it)   " + hint
	}
	if o := s.Opened(); o != nil {
		hint = "Inside " + Title(o) + " (Esc leaves it)   " + hint
	}
	return hint
}

// editing is the part of a gesture that holds its transaction.
type editing struct{ tx *undo.Tx }

func (e editing) end() error { return e.tx.Commit() }
func (e editing) cancel()    { e.tx.Rollback() }

// Abandon drops the gesture without running any more of it, and rolls back the
// open transaction. It is for after a panic.
func (s *Session) Abandon() {
	s.gesture, s.pointer, s.pending = nil, nil, pendingWork{}
	s.History.Jump(s.History.Position())
	s.notify(Everything)
}
