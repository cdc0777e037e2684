package tool

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// trial is the part of a drag that edits anew at each step, and stays at the
// last step that the level took.
type trial struct {
	s       *Session
	tx      *undo.Tx
	before  []document.ID // the selection to return to
	faces   []FaceRef
	last    func(*undo.Tx)
	refusal error
}

func (s *Session) beginTrial(name string) trial {
	return trial{s: s, tx: s.History.Begin(name), before: s.selection, faces: s.faces}
}

// try makes the level what change makes of it as it was before the drag.
func (t *trial) try(change func(*undo.Tx)) bool {
	t.tx.Reset()
	change(t.tx)
	if t.refusal = t.tx.Err(); t.refusal == nil {
		t.last = change
	} else if t.tx.Reset(); t.last != nil {
		t.last(t.tx)
	}
	t.tx.Update()
	return t.refusal == nil
}

func (t *trial) refused() error { return t.refusal }

// role returns the colour of the drag's marks.
func (t *trial) role() overlay.Role {
	if t.refusal != nil {
		return overlay.Danger
	}
	return overlay.Hover
}

func (t *trial) end() error {
	if err := t.tx.Commit(); err != nil || t.refusal == nil {
		return err
	}
	if t.last == nil {
		return t.refusal
	}
	return fmt.Errorf("the drag stopped short: %w", t.refusal)
}

func (t *trial) cancel() {
	if t.tx.Rollback(); len(t.faces) > 0 {
		t.s.SelectFaces(t.faces...)
	} else {
		t.s.Select(t.before...)
	}
}

func translation(d document.Vec3) mgl64.Mat4 { return mgl64.Translate3D(d[0], d[1], d[2]) }

// move drags the selection.
type move struct {
	trial
	pressed Pointer
	ids     []document.ID
	anchor  document.ID   // the object that is snapped
	origin  document.Vec3 // where its snapped point was
	drag    planeDrag
	d       document.Vec3
	restore func(*undo.Tx) // adds the copies again, when copies are dragged
}

func (s *Session) beginMove(p Pointer, anchor document.ID, drag planeDrag) gesture {
	g := &move{pressed: p, ids: s.extent().ids, anchor: anchor, origin: s.snapPoint(anchor), drag: drag}
	g.trial, s.pivot = s.beginTrial("Move "+s.Describe(g.ids)), nil
	if p.Has(Ctrl) {
		g.tx.Rename("Duplicate " + s.Describe(g.ids))
		g.ids = edit.Duplicate(g.tx, g.ids, document.Vec3{})
		copies := edit.Subtrees(s.Level(), g.ids)
		g.last = func(tx *undo.Tx) {
			for _, o := range copies {
				tx.Put(o)
			}
		}
		g.tx.Update()
		s.Select(g.ids...)
		g.restore = g.last
	}
	return g
}

func (g *move) update(p Pointer) {
	d := g.drag.update(p)
	if p.Has(Shift) {
		d = alongMainAxis(d)
	}
	if free := p.Has(Ctrl) && !g.pressed.Has(Ctrl); g.s.options.Snap != free {
		d = g.s.snapMove(g.origin, g.anchor, d)
	} else {
		d = snap(d, fineStep(p.View.Camera, g.drag.start))
	}
	if d == g.d {
		return
	}
	g.d = d
	g.try(func(tx *undo.Tx) {
		if g.restore != nil {
			g.restore(tx)
		}
		edit.Transform(tx, g.ids, translation(d), g.s.options.TextureLock)
	})
}

func (g *move) hint() string {
	return "Shift: one axis   Alt: up and down in 3D   Ctrl: off the grid   Esc: cancel"
}

func (g *move) mark(marks *overlay.List, _ bool) { markTravel(marks, g.drag.start, g.d) }

// markTravel draws a displacement from a place, axis by axis.
func markTravel(marks *overlay.List, from, d document.Vec3) {
	at := from
	var parts []string
	for axis, role := range axisRoles {
		if d[axis] != 0 {
			next := at
			next[axis] += d[axis]
			marks.Line(role, at, next)
			at, parts = next, append(parts, fmt.Sprintf("%c %+.6g", "XYZ"[axis], d[axis]))
		}
	}
	if len(parts) > 0 {
		marks.Labels = append(marks.Labels, overlay.Label{At: from, Text: strings.Join(parts, "  ")})
	}
}

func alongMainAxis(d document.Vec3) (out document.Vec3) {
	axis := mainAxis(d)
	out[axis] = d[axis]
	return out
}
