package tool

import (
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

// Gesture lasts from a press to its release.
type Gesture interface {
	Update(p Pointer)
	// End commits. It follows an update with the same pointer.
	End() error
	Cancel()
	// Mark draws the gesture; own is set for the view in which it began.
	Mark(marks *overlay.List, own bool)
}

// HintedGesture is a gesture whose hint takes the place of the tool's.
type HintedGesture interface {
	Hint() string
}

// liveEditor is a gesture that embeds a [LiveEdit].
type liveEditor interface{ lastError() error }

// Transaction is the part of a gesture that holds its transaction.
type Transaction struct{ Tx *undo.Tx }

// End commits.
func (t Transaction) End() error { return t.Tx.Commit() }

// Cancel rolls back.
func (t Transaction) Cancel() { t.Tx.Rollback() }

// LiveEdit is the part of a drag that edits anew at each step, and stays at the
// last step that the level took.
type LiveEdit struct {
	Session *session.Session
	Tx      *undo.Tx
	// Err is why the level did not take the latest step, or nil.
	Err error

	ids   []document.ID // the selection to return to
	faces []session.FaceRef
	last  func(*undo.Tx)
}

// BeginLiveEdit opens the transaction of a step with a name.
func BeginLiveEdit(s *session.Session, name string) LiveEdit {
	return LiveEdit{Session: s, Tx: s.History.Begin(name), ids: s.Selection.IDs(), faces: s.Selection.Faces()}
}

// Apply makes the level what change makes of it as it was before the drag, and reports whether the level took that.
func (e *LiveEdit) Apply(change func(*undo.Tx)) bool {
	e.Tx.Reset()
	change(e.Tx)
	e.Err = e.Tx.Err()
	if e.Err == nil {
		e.last = change
	} else {
		e.Tx.Reset()
		if e.last != nil {
			e.last(e.Tx)
		}
	}
	e.Tx.Update()
	return e.Err == nil
}

// FallBackTo sets the change that stands while [LiveEdit.Apply] has had none that the level took.
func (e *LiveEdit) FallBackTo(change func(*undo.Tx)) { e.last = change }

func (e *LiveEdit) lastError() error { return e.Err }

// Role returns the colour of the drag's marks.
func (e *LiveEdit) Role() overlay.Role {
	if e.Err != nil {
		return overlay.Danger
	}
	return overlay.Hover
}

// End commits the last step that the level took, and says so if that was not the latest.
func (e *LiveEdit) End() error {
	if err := e.Tx.Commit(); err != nil || e.Err == nil {
		return err
	}
	if e.last == nil {
		return e.Err
	}
	return fmt.Errorf("the drag stopped short: %w", e.Err)
}

// Cancel rolls back, and selects what was selected before.
func (e *LiveEdit) Cancel() {
	e.Tx.Rollback()
	if len(e.faces) > 0 {
		e.Session.Selection.SetFaces(e.faces...)
	} else {
		e.Session.Selection.Set(e.ids...)
	}
}

// ClickOrDrag is the gesture of a press that may yet be either.
type ClickOrDrag struct {
	Pressed Pointer
	Click   func() error // may be nil
	// Begin starts the drag, once the pointer has gone far enough.
	Begin func(pressed Pointer) Gesture

	drag Gesture
}

// Update begins the drag once the pointer has gone far enough, and passes the pointer on.
func (g *ClickOrDrag) Update(p Pointer) {
	if g.drag == nil && p.DraggedFrom(g.Pressed) {
		g.drag = g.Begin(g.Pressed)
	}
	if g.drag != nil {
		g.drag.Update(p)
	}
}

// End ends the drag, or clicks if there was none.
func (g *ClickOrDrag) End() error {
	switch {
	case g.drag != nil:
		return g.drag.End()
	case g.Click != nil:
		return g.Click()
	}
	return nil
}

// Cancel cancels the drag, if it has begun.
func (g *ClickOrDrag) Cancel() {
	if g.drag != nil {
		g.drag.Cancel()
	}
}

// Mark draws the drag, if it has begun.
func (g *ClickOrDrag) Mark(marks *overlay.List, own bool) {
	if g.drag != nil {
		g.drag.Mark(marks, own)
	}
}

// Marquee is the gesture that drags out a rectangle on the screen, for Take to select by.
type Marquee struct {
	Pressed Pointer
	Take    func(from, to Pointer)

	now Pointer
}

// Update moves the second corner.
func (g *Marquee) Update(p Pointer) { g.now = p }

// Cancel has nothing to take back.
func (g *Marquee) Cancel() {}

// End calls Take.
func (g *Marquee) End() error {
	g.Take(g.Pressed, g.now)
	return nil
}

// Mark draws the rectangle in its own view.
func (g *Marquee) Mark(marks *overlay.List, own bool) {
	if !own {
		return
	}
	a, b := g.Pressed.Pos, g.now.Pos
	var corners []document.Vec3
	for _, pixel := range [4]document.Vec2{a, {b[0], a[1]}, b, {a[0], b[1]}} {
		corners = append(corners, g.now.View.Camera.Ray(pixel).At(64*camera.Near))
	}
	marks.Fill(overlay.Hover, corners...)
	marks.Outline(overlay.Hover, corners...)
}
