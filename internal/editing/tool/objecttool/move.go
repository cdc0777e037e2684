package objecttool

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/coords"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// displacement follows the pointer while the selection is dragged.
type displacement struct {
	pressed tool.Pointer
	frame   coords.Frame
	anchor  document.ID   // the object that is snapped
	origin  document.Vec3 // where its snapped point was
	drag    tool.Drag
	d       document.Vec3
}

// follow returns where the pointer now puts the selection, from where it was.
func (g *displacement) follow(s *session.Session, p tool.Pointer) document.Vec3 {
	d := g.drag.Update(p)
	if p.Has(tool.Shift) {
		d = snap.ToMainAxis(d)
	}
	if free := p.Has(tool.Ctrl) && !g.pressed.Has(tool.Ctrl); s.Options().Snap != free {
		return snapMove(s, g.origin, g.anchor, d)
	}
	return snap.To(d, tool.FineStep(p.View.Camera, g.drag.Start))
}

// record offers the drag for repeating.
func (g *displacement) record(s *session.Session) {
	if g.pressed.Has(tool.Ctrl) {
		command.RecordCopy(s)
	}
	command.RecordDrag(s, "Move", mgl64.Translate3D(g.d.Elem()))
}

func (g *displacement) Hint() string {
	if g.pressed.View.Camera.Kind.Flat() {
		return "Shift: one axis   Ctrl: off the grid   Esc: cancel"
	}
	return "Shift: one axis   Alt or G: up and down   Ctrl: off the grid   Esc: cancel"
}

func (g *displacement) Mark(marks *overlay.List, _ bool) {
	mark.Displacement(marks, g.frame, g.drag.Start, g.d)
}

// move drags the selection, and edits the level at each step.
type move struct {
	tool.LiveEdit
	displacement
	ids     []document.ID
	restore func(*undo.Tx) // adds the copies again, when copies are dragged
}

func beginMove(ctl *tool.Controller, p tool.Pointer, anchor document.ID, drag tool.Drag) tool.Gesture {
	tool.ResetPivot(ctl)
	from := displacement{pressed: p, frame: ctl.Frame(anchor), anchor: anchor, origin: snapPoint(ctl, anchor), drag: drag}
	if ctl.Selection.Extent().Count >= manyObjects {
		return beginLargeMove(ctl.Session, from)
	}
	g := &move{displacement: from, ids: ctl.Selection.Extent().IDs}
	g.LiveEdit = tool.BeginLiveEdit(ctl.Session, "Move "+ctl.Describe(g.ids))
	if p.Has(tool.Ctrl) {
		g.Tx.Rename("Duplicate " + ctl.Describe(g.ids))
		g.ids = edit.Duplicate(g.Tx, g.ids, document.Vec3{})
		copies := edit.Subtrees(ctl.Level(), g.ids)
		g.restore = func(tx *undo.Tx) {
			for _, o := range copies {
				tx.Put(o)
			}
		}
		g.Tx.Update()
		ctl.Selection.Set(g.ids...)
		g.FallBackTo(g.restore)
	}
	return g
}

func (g *move) Update(p tool.Pointer) {
	d := g.follow(g.Session, p)
	if d == g.d {
		return
	}
	g.d = d
	g.Apply(func(tx *undo.Tx) {
		if g.restore != nil {
			g.restore(tx)
		}
		edit.Transform(tx, g.ids, mgl64.Translate3D(d.Elem()), g.Session.Options().TextureLock)
	})
}

// End holds the limits of the classes of any copies, and commits.
func (g *move) End() error {
	if g.restore != nil {
		g.Session.Selection.Set(edit.HoldLimits(g.Tx, g.ids, g.Session.Elsewhere())...)
	}
	err := g.LiveEdit.End()
	if err == nil {
		g.record(g.Session)
	}
	return err
}

// snapPoint returns the point of an object that keeps to the grid.
func snapPoint(ctl *tool.Controller, id document.ID) document.Vec3 {
	if e := ctl.Level().Entity(id); e != nil {
		return e.Pos
	}
	if b := session.Body(ctl.Level(), ctl.Level().Object(id)); !b.Empty() {
		return b.Min
	}
	return document.Vec3{}
}

// snapMove returns d changed so that an object whose snapped point is at from
// lands on the grid. Only the axes that move are changed. What stands in the
// middle of a cell stays in the middle of one.
func snapMove(s *session.Session, from document.Vec3, id document.ID, d document.Vec3) document.Vec3 {
	step := s.Options().Grid
	if l := s.Level().LayerOf(id); l != nil && (l.Grid.Kind != document.Orthogonal || l.Grid.Oblique()) && s.Level().Entity(id) != nil {
		start := l.Grid.Center(l.Grid.CellAt(s.Level().Placement(l).ToPicture(from)))
		end := l.Grid.Center(l.Grid.CellAt(start.Add(l.Plane.ToPicture(d))))
		normal := l.Plane.Normal()
		return l.Plane.ToWorld(end.Sub(start)).Add(snap.To(normal.Mul(d.Dot(normal)), step))
	}
	for axis := range d {
		if math.Abs(d[axis]) < step/4 {
			d[axis] = 0
			continue
		}
		phase := 0.0
		if math.Abs(math.Abs(math.Mod(from[axis], step))-step/2) < 1e-9 {
			phase = step / 2
		}
		d[axis] = math.Round((from[axis]+d[axis]-phase)/step)*step + phase - from[axis]
	}
	return d
}
