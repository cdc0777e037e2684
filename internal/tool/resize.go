package tool

import (
	"fmt"
	"math"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// boundsHandles returns dots just outside the middles of the sides of a box, and
// outside its corners if asked. Each drags the sides that it lies on.
func boundsHandles(cam camera.Camera, box document.Box, corners bool, hint string, begin func(Pointer, document.Vec3) gesture) (handles []handle) {
	_, _, forward := cam.Basis()
	for i := range 27 {
		side := document.Vec3{float64(i%3 - 1), float64(i/3%3 - 1), float64(i/9 - 1)}
		count, all := side.LenSqr(), 3.0
		if cam.Kind.Flat() {
			if all = 2; math.Abs(side.Dot(forward)) > 0.5 {
				continue
			}
		}
		if count != 1 && (count != all || !corners) || count == 1 && box.Size().Dot(side) == 0 {
			continue
		}
		at, role, look := onBox(box, side), overlay.Selection, dot
		if count == 1 && !cam.Kind.Flat() {
			if role = axisRoles[mainAxis(side)]; side.Dot(gaze(cam, at)) > 0.2 {
				look = farDot
			}
		}
		handles = append(handles, handle{
			look, role, []document.Vec3{at.Add(side.Mul(standOff * point(cam, at)))}, hint, func(p Pointer) gesture { return begin(p, side) },
		})
	}
	return handles
}

// onBox returns the point of a box that is at its least, middle or most on each
// axis, for -1, 0 and 1.
func onBox(box document.Box, side document.Vec3) document.Vec3 {
	at := box.Center()
	for axis, size := range box.Size() {
		at[axis] += side[axis] * size / 2
	}
	return at
}

// stretch drags sides of the box around the selection.
type stretch struct {
	trial
	cam      camera.Camera
	side     document.Vec3
	from, to document.Box
	drag     planeDrag
	// even keeps the proportions and centered the middle, whatever keys are held.
	even, centered bool
	fine           bool // off the grid
	fill           func(tx *undo.Tx, to document.Box)
	note           func() string
}

func (s *Session) beginStretch(p Pointer, verb string, box document.Box, side document.Vec3, lock bool) *stretch {
	cam, ids := p.View.Camera, s.extent().ids
	g := &stretch{trial: s.beginTrial(verb + " " + s.Describe(ids)), cam: cam, side: side, from: box, to: box}
	g.fill = func(tx *undo.Tx, to document.Box) { edit.Transform(tx, ids, solid.BoxToBox(box, to), lock) }
	at := onBox(box, side)
	switch {
	case side.LenSqr() == 1:
		g.drag = newDrag(p, at, side, onLine)
	case cam.Kind.Flat():
		g.drag = newDrag(p, at, s.workNormal(cam), onPlane)
	default:
		g.drag, g.even = newDrag(p, at, at.Sub(box.Center()).Normalize(), onLine), true
	}
	return g
}

func (g *stretch) update(p Pointer) {
	step := g.s.step()
	if g.fine {
		step = fineStep(g.cam, g.drag.start)
	}
	d, size, centered := g.drag.update(p), g.from.Size(), g.centered || p.Has(Ctrl)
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
		out := (math.Round((g.drag.start[axis]+d[axis])/step)*step - g.drag.start[axis]) * side
		if centered {
			out *= 2
		}
		sizes[axis] = max(size[axis]+out, min(step, size[axis]))
	}
	if lead >= 0 && (g.even || p.Has(Shift)) {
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
		g.try(func(tx *undo.Tx) { g.fill(tx, to) })
	}
}

func (g *stretch) hint() string {
	return "Shift: keep the proportions   Ctrl: about the middle   Esc: cancel"
}

func (g *stretch) mark(marks *overlay.List, own bool) {
	if marks.Box(g.role(), g.to); own && g.note != nil {
		markNote(marks, g.cam, onBox(g.to, g.side), g.note())
	}
}

// resizeHandles stretch the selected brushes and leave their materials at their size.
func (s *Session) resizeHandles(view pick.View, corners bool) []handle {
	e := s.extent()
	// The shape of a lone entity has handles of its own.
	if !e.geometry || len(e.ids) == 1 && e.ids[0] == e.anchor && s.Level().Entity(e.anchor) != nil {
		return nil
	}
	return boundsHandles(view.Camera, e.box, corners, "Drag: resize", func(p Pointer, side document.Vec3) gesture {
		fresh := s.freshDrawing()
		g := s.beginStretch(p, "Resize", e.box, side, false)
		if fresh == nil {
			return g
		}
		// A shape that was just drawn is built anew, so that stairs keep their step.
		g.fill = fresh.rebuild
		return redrawing{g, fresh}
	})
}

// scaleTool stretches anything by the box around it.
type scaleTool struct{ selectTool }

func (scaleTool) handles(s *Session, view pick.View) []handle {
	e := s.extent()
	box := e.box
	if !e.geometry {
		box = s.Tables.BoundsOf(s.Level(), e.ids)
	}
	if box.Empty() {
		return nil
	}
	return boundsHandles(view.Camera, box, true, "Drag: scale", func(p Pointer, side document.Vec3) gesture {
		g := s.beginStretch(p, "Scale", box, side, s.options.TextureLock)
		g.fine = !e.geometry
		g.centered = g.fine && len(e.ids) == 1 && e.box.Min.ApproxEqualThreshold(box.Center(), 1e-3)
		g.note = func() string {
			factors := solid.BoxToBox(g.from, g.to).Diag()
			return fmt.Sprintf("× %.3g, %.3g, %.3g", factors[0], factors[1], factors[2])
		}
		return g
	})
}

func (scaleTool) hint(s *Session) string {
	if len(s.selection) == 0 {
		return "Click what you want to scale"
	}
	return "Drag a handle: scale   Shift: keep the proportions   Ctrl: about the middle   Esc: back to Select"
}
