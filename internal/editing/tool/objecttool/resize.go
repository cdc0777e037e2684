package objecttool

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// standOff is the distance from a box to the dots that resize it, in points.
const standOff = 10

// Generator made the selected objects from a few settings. Resizing them builds
// them anew, so that stairs keep their step.
type Generator interface {
	// Fresh reports whether what it made is the selection, and nothing has changed since.
	Fresh() bool
	// Rebuild replaces what it made by the same in another box.
	Rebuild(tx *undo.Tx, box document.Box)
	// Rebuilt is called when that transaction has ended.
	Rebuilt()
}

// LastGenerator holds what drew the last shape, or nil.
var LastGenerator = &tool.State[Generator]{}

// ResizeHandles stretch the selected brushes and leave their materials at their size.
func ResizeHandles(ctl *tool.Controller, view pick.View, corners bool) []tool.Handle {
	e := ctl.Selection.Extent()
	// The shape of a lone entity has handles of its own.
	if !e.HasGeometry || len(e.IDs) == 1 && e.IDs[0] == e.Anchor && ctl.Level().Entity(e.Anchor) != nil {
		return nil
	}
	return boundsHandles(view.Camera, e.Box, corners, "Drag: resize", func(p tool.Pointer, side document.Vec3) tool.Gesture {
		generator := *LastGenerator.In(ctl)
		fresh := generator != nil && generator.Fresh()
		g := beginResize(ctl, p, "Resize", e.Box, side, false)
		if !fresh {
			return g
		}
		g.fill = generator.Rebuild
		return rebuild{g, generator}
	})
}

// BoxHandles resize a box that is not an object, in a step with a name. Fill stores the new box.
func BoxHandles(ctl *tool.Controller, view pick.View, box document.Box, step string, fill func(*undo.Tx, document.Box)) []tool.Handle {
	return boundsHandles(view.Camera, box, view.Camera.Kind.Flat(), "Drag: resize", func(p tool.Pointer, side document.Vec3) tool.Gesture {
		g := newResize(ctl, p, step, box, side)
		g.fill = fill
		return g
	})
}

// rebuild is the resizing of what a [Generator] made.
type rebuild struct {
	*resize
	generator Generator
}

func (g rebuild) End() error {
	defer g.generator.Rebuilt()
	return g.resize.End()
}

// boundsHandles returns dots just outside the middles of the sides of a box, and
// outside its corners if asked. Each drags the sides that it lies on.
func boundsHandles(
	cam camera.Camera, box document.Box, corners bool, hint string, begin func(tool.Pointer, document.Vec3) tool.Gesture,
) (handles []tool.Handle) {
	_, _, forward := cam.Basis()
	for i := range 27 {
		side := document.Vec3{float64(i%3 - 1), float64(i/3%3 - 1), float64(i/9 - 1)}
		count, all := side.LenSqr(), 3.0
		if cam.Kind.Flat() {
			all = 2
			if math.Abs(side.Dot(forward)) > 0.5 {
				continue
			}
		}
		if count != 1 && (count != all || !corners) || count == 1 && box.Size().Dot(side) == 0 {
			continue
		}
		at := OnBox(box, side)
		role := overlay.Selection
		look := tool.Dot
		if count == 1 && !cam.Kind.Flat() {
			role = mark.AxisRole(snap.MainAxis(side))
			if side.Dot(mark.LineOfSight(cam, at)) > 0.2 {
				look = tool.FarDot
			}
		}
		handles = append(handles, tool.Handle{
			Look: look, Role: role, Path: []document.Vec3{at.Add(side.Mul(standOff * mark.PointSize(cam, at)))}, Hint: hint,
			Begin: func(p tool.Pointer) tool.Gesture { return begin(p, side) },
		})
	}
	return handles
}

// OnBox returns the point of a box that is at its least, middle or most on each
// axis, for -1, 0 and 1.
func OnBox(box document.Box, side document.Vec3) document.Vec3 {
	at := box.Center()
	for axis, size := range box.Size() {
		at[axis] += side[axis] * size / 2
	}
	return at
}

// resize drags sides of the box around the selection.
type resize struct {
	tool.LiveEdit
	cam      camera.Camera
	side     document.Vec3
	from, to document.Box
	drag     tool.Drag
	// even keeps the proportions and centered the middle, whatever keys are held.
	even, centered bool
	fine           bool // off the grid
	fill           func(tx *undo.Tx, to document.Box)
	note           func() string
}

func beginResize(ctl *tool.Controller, p tool.Pointer, verb string, box document.Box, side document.Vec3, lock bool) *resize {
	ids := ctl.Selection.Extent().IDs
	g := newResize(ctl, p, verb+" "+ctl.Describe(ids), box, side)
	g.fill = func(tx *undo.Tx, to document.Box) { edit.Transform(tx, ids, solid.BoxToBox(box, to), lock) }
	return g
}

// newResize opens a step with a name. The caller sets fill.
func newResize(ctl *tool.Controller, p tool.Pointer, step string, box document.Box, side document.Vec3) *resize {
	cam := p.View.Camera
	g := &resize{LiveEdit: tool.BeginLiveEdit(ctl.Session, step), cam: cam, side: side, from: box, to: box}
	at := OnBox(box, side)
	switch {
	case side.LenSqr() == 1:
		g.drag = tool.NewDrag(p, at, side, tool.OnNormal)
	case cam.Kind.Flat():
		g.drag = tool.NewDrag(p, at, tool.WorkNormal(ctl.Level(), cam), tool.OnPlane)
	default:
		g.drag = tool.NewDrag(p, at, at.Sub(box.Center()).Normalize(), tool.OnNormal)
		g.even = true
	}
	return g
}

func (g *resize) Update(p tool.Pointer) {
	step := g.Session.Options().Step()
	if g.fine {
		step = tool.FineStep(g.cam, g.drag.Start)
	}
	d := g.drag.Update(p)
	size := g.from.Size()
	centered := g.centered || p.Has(tool.Ctrl)
	sizes, lead := size, -1
	for axis, side := range g.side {
		if side == 0 || size[axis] == 0 {
			continue
		}
		if lead < 0 || size[axis] > size[lead] {
			lead = axis
		}
		if math.Abs(d[axis]) < step/4 {
			continue
		}
		out := (math.Round((g.drag.Start[axis]+d[axis])/step)*step - g.drag.Start[axis]) * side
		if centered {
			out *= 2
		}
		sizes[axis] = max(size[axis]+out, min(step, size[axis]))
	}
	if lead >= 0 && (g.even || p.Has(tool.Shift)) {
		sizes = size.Mul(sizes[lead] / size[lead])
	}
	to := g.from
	for axis, side := range g.side {
		if centered {
			side = 0
		}
		grown := sizes[axis] - size[axis]
		to.Min[axis] -= grown * (1 - side) / 2
		to.Max[axis] += grown * (1 + side) / 2
	}
	if to != g.to {
		g.to = to
		g.Apply(func(tx *undo.Tx) { g.fill(tx, to) })
	}
}

func (g *resize) Hint() string {
	return "Shift: keep the proportions   Ctrl: about the middle   Esc: cancel"
}

func (g *resize) Mark(marks *overlay.List, own bool) {
	marks.Box(g.Role(), g.to)
	if own && g.note != nil {
		mark.Note(marks, g.cam, OnBox(g.to, g.side), g.note())
	}
}
