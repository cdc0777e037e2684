package tool

import (
	"fmt"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// Sizes on the screen, in points of the interface.
const (
	dotSize   = 8
	reach     = 6 // how near a handle the pointer must come
	gizmoSize = 64
	standOff  = 10 // from a box to the dots that resize it
)

var axisRoles = [3]overlay.Role{overlay.AxisX, overlay.AxisY, overlay.AxisZ}

func unitAxis(axis int) (v document.Vec3) {
	v[axis] = 1
	return v
}

// point returns how many units one point of the interface covers at a place.
func point(cam camera.Camera, at document.Vec3) float64 { return cam.Scale / cam.PixelsPerUnit(at) }

// gaze returns the direction of the line of sight through a place.
func gaze(cam camera.Camera, at document.Vec3) document.Vec3 {
	if d := at.Sub(cam.Eye()); cam.Kind == camera.Perspective && d.Len() > 0 {
		return d.Normalize()
	}
	_, _, forward := cam.Basis()
	return forward
}

// handleLook is how a handle's path is drawn and hit.
type handleLook uint8

const (
	dot    handleLook = iota
	farDot            // on a side that is turned away
	arrow
	curve
	plate
)

// handle is something that a tool draws in a view to be dragged.
type handle struct {
	look  handleLook
	role  overlay.Role
	path  []document.Vec3
	hint  string
	begin func(Pointer) gesture
}

// handled is a tool that has handles. Where two overlap, the earlier is taken.
type handled interface {
	handles(s *Session, view pick.View) []handle
}

func (s *Session) handles(view pick.View) []handle {
	if t, ok := s.tool().(handled); ok {
		return t.handles(s, view)
	}
	return nil
}

// distanceTo returns how many points of the interface lie between p and a segment.
func (p Pointer) distanceTo(from, to document.Vec3) float64 {
	cam := p.View.Camera
	a, seesA := cam.Project(from)
	b, seesB := cam.Project(to)
	if !seesA || !seesB {
		return math.Inf(1)
	}
	along, t := b.Sub(a), 0.0
	if along.LenSqr() > 0 {
		t = min(max(p.Pos.Sub(a).Dot(along)/along.LenSqr(), 0), 1)
	}
	return a.Add(along.Mul(t)).Sub(p.Pos).Len() / cam.Scale
}

func (h handle) distance(p Pointer) float64 {
	least := p.distanceTo(h.path[0], h.path[len(h.path)/2])
	if h.look == curve {
		least = math.Inf(1)
	}
	for i, at := range h.path[1:] {
		least = min(least, p.distanceTo(h.path[i], at))
	}
	return least
}

// nearest returns the index of the handle under p, or -1. A dot beats all else.
func nearest(handles []handle, p Pointer) int {
	best, least := -1, float64(reach)
	for i, h := range handles {
		if d := h.distance(p); d < least-1e-6 && (best < 0 || h.look <= farDot || handles[best].look > farDot) {
			best, least = i, d
		}
	}
	return best
}

// handlesYield reports whether the pointer is after a face, which handles would cover.
func (s *Session) handlesYield(p Pointer) bool {
	return p.Has(Shift) && (s.kind == Select || s.kind == DrawBox || s.kind == EditVertices)
}

func (s *Session) handleUnder(p Pointer) (handle, bool) {
	if s.handlesYield(p) {
		return handle{}, false
	}
	handles := s.handles(p.View)
	if i := nearest(handles, p); i >= 0 {
		return handles[i], true
	}
	return handle{}, false
}

func (s *Session) markHandles(marks *overlay.List, view pick.View, own bool) {
	handles, hot := s.handles(view), -1
	if own && s.pointer != nil {
		hot = nearest(handles, *s.pointer)
	}
	for i, h := range slices.Backward(handles) {
		h.mark(marks, view.Camera, i == hot)
	}
}

func (h handle) mark(marks *overlay.List, cam camera.Camera, hot bool) {
	role, grow := h.role, float32(0)
	if hot {
		role, grow = overlay.Guide, 1.5
	}
	line := func(a, b document.Vec3, width float32) {
		marks.Lines = append(marks.Lines, overlay.Line{From: a, To: b, Role: role, Width: width + grow})
	}
	switch h.look {
	case dot:
		markDot(marks, cam, role, h.path[0], dotSize+2*grow)
	case farDot:
		markDot(marks, cam, role, h.path[0], dotSize-3+4*grow)
	case plate:
		marks.Fill(role, h.path...)
		markOutline(marks, role, h.path, 2+grow)
	case curve:
		for i, at := range h.path[1:] {
			line(h.path[i], at, 3)
		}
	case arrow:
		tail, tip := h.path[0], h.path[1]
		along, size := tip.Sub(tail).Normalize(), point(cam, tip)
		neck, side := tip.Sub(along.Mul(12*size)), along.Cross(gaze(cam, tip)).Normalize().Mul(size)
		line(tail, neck, 3)
		for _, out := range [...]float64{-3.5, -1.75, 0, 1.75, 3.5} { // filled areas are drawn translucent
			line(neck.Add(side.Mul(out)), tip, 2)
		}
	}
}

func markDot(marks *overlay.List, cam camera.Camera, role overlay.Role, at document.Vec3, size float32) {
	if _, seen := cam.Project(at); seen {
		right, _, _ := cam.Basis()
		arm := right.Mul(0.51 / cam.PixelsPerUnit(at)) // the square ends of a line one pixel long make the dot
		marks.Lines = append(marks.Lines, overlay.Line{From: at.Sub(arm), To: at.Add(arm), Role: role, Width: size})
	}
}

// moveGizmo returns arrows and plates about a place; begin starts the drag of each.
// Each arrow keeps clear of a dot that lies so many units along its axis, unless that is zero.
func moveGizmo(cam camera.Camera, at, dots document.Vec3, begin func(Pointer, planeDrag) gesture) (handles []handle) {
	if _, seen := cam.Project(at); !seen {
		return nil
	}
	size, sight := gizmoSize*point(cam, at), gaze(cam, at)
	for axis, role := range axisRoles {
		along, u, v := unitAxis(axis), unitAxis((axis+1)%3).Mul(size), unitAxis((axis+2)%3).Mul(size)
		dragging := func(mode dragMode) func(Pointer) gesture {
			return func(p Pointer) gesture { return begin(p, newDrag(p, at, along, mode)) }
		}
		facing := math.Abs(sight[axis])
		tail, tip := size/4, size
		if dot := dots[axis]; dot > size*0.85 {
			tip = min(tip, dot-size/5)
		} else if dot > 0 {
			tail, tip = dot+size/6, max(tip, dot+size*0.6)
		}
		if facing < 0.97 {
			handles = append(handles, handle{
				arrow, role, []document.Vec3{at.Add(along.Mul(tail)), at.Add(along.Mul(tip))},
				fmt.Sprintf("Drag: move along %c", "XYZ"[axis]), dragging(onLine),
			})
		}
		if facing > 0.25 {
			corner := func(x, y float64) document.Vec3 { return at.Add(u.Mul(x)).Add(v.Mul(y)) }
			handles = append(handles, handle{
				plate, role, []document.Vec3{corner(0.25, 0.25), corner(0.45, 0.25), corner(0.45, 0.45), corner(0.25, 0.45)},
				fmt.Sprintf("Drag: move along %s", [3]string{"Y and Z", "X and Z", "X and Y"}[axis]), dragging(onPlane),
			})
		}
	}
	return handles
}

// extent is what the object tools need to know of the selection, kept between edits.
type extent struct {
	revision int
	ids      []document.ID // those that are not locked
	brushes  []*document.Brush
	// box holds the body of each.
	box      document.Box
	geometry bool        // some are brushes, patches or shapes
	anchor   document.ID // the one that a gizmo keeps to the grid
	parts    []part
}

func (s *Session) extent() *extent {
	if s.measured != nil && s.measured.revision == s.revision {
		return s.measured
	}
	level := s.Level()
	e := &extent{revision: s.revision, ids: slices.DeleteFunc(slices.Clone(s.selection), level.Locked), box: document.EmptyBox()}
	for _, o := range edit.Subtrees(level, e.ids) {
		body := s.body(o)
		e.box, e.geometry = e.box.Union(body), e.geometry || !body.Empty() && body.Min != body.Max
		if b, ok := o.(*document.Brush); ok && !level.Locked(b.ID) {
			e.brushes = append(e.brushes, b)
		}
		if e.anchor.IsZero() && !body.Empty() {
			e.anchor = o.Head().ID
		}
	}
	s.measured = e
	return e
}

// body returns the box around a brush, a patch or an entity's shape, or the
// position of any other entity that owns nothing. It is empty for all else.
func (s *Session) body(o document.Object) document.Box {
	switch o := o.(type) {
	case *document.Brush:
		return o.Solid.Bounds()
	case *document.Patch:
		return o.Bounds()
	case *document.Entity:
		if s.Level().HasChildren(o.ID) {
			break
		}
		if l := s.Level().LayerOf(o.ID); o.Shape.Kind > document.PointShape && l.Grid.Kind == document.Orthogonal {
			box := document.EmptyBox()
			for _, p := range o.Outline(l.Grid) {
				box = box.Add(named(o.Pos.Add(l.Plane.ToWorld(p))))
			}
			return box
		}
		return document.Box{Min: o.Pos, Max: o.Pos}
	}
	return document.EmptyBox()
}

// shift returns how far parallax moves the selection in a view.
func (s *Session) shift(view pick.View) document.Vec3 {
	if s.Layer() == nil {
		return document.Vec3{}
	}
	return view.Shift(s.layer)
}

// markSize labels the sides of the selection with their lengths.
func (s *Session) markSize(marks *overlay.List, cam camera.Camera) {
	e := s.extent()
	if !e.geometry || s.kind == Rotate {
		return
	}
	right, up, _ := cam.Basis()
	center, size := e.box.Center(), e.box.Size()
	if len(e.brushes) > 1 { // the lengths and the dots are those of a box that nothing else shows
		markCorners(marks, e.box)
	}
	middle, seen := cam.Project(center)
	first := len(marks.Labels)
	for axis := range 3 {
		if !seen || size[axis] == 0 || math.Abs(gaze(cam, center)[axis]) > 0.97 {
			continue
		}
		// Of the four edges along the axis, the lowest on the screen, or for upright ones the leftmost.
		outward := document.Vec2{0, 1}
		if math.Abs(up[axis]) > math.Abs(right[axis]) && (axis == 2 || cam.Kind.Flat()) {
			outward = document.Vec2{-1, 0}
		}
		var at document.Vec3
		var away document.Vec2
		for i := range 8 {
			edge := e.box.Corner(i)
			edge[axis] = center[axis]
			if pixel, ok := cam.Project(edge); ok && pixel.Sub(middle).Dot(outward) > away.Dot(outward) {
				at, away = edge, pixel.Sub(middle)
			}
		}
		if away.Len() > 0 {
			text := number(size[axis])
			away = away.Normalize()
			aside := right.Mul(away[0] * (20 + 4*float64(len(text)))).Sub(up.Mul(away[1] * 26))
			label := overlay.Label{At: at.Add(aside.Mul(point(cam, at))), Text: text}
			marks.Labels = append(marks.Labels, clearOf(marks.Labels[first:], label, cam))
		}
	}
}

// clearOf moves a label down the screen until it covers none of some others.
func clearOf(others []overlay.Label, l overlay.Label, cam camera.Camera) overlay.Label {
	const height, letter, padding = 20, 7, 12
	_, up, _ := cam.Basis()
	for range others { // getting clear of one may cover an earlier one
		for _, other := range others {
			own, _ := cam.Project(l.At)
			theirs, _ := cam.Project(other.At)
			d := own.Sub(theirs).Mul(1 / cam.Scale)
			if math.Abs(d[0]) < letter*float64(len(l.Text)+len(other.Text))/2+padding && math.Abs(d[1]) < height-1 {
				l.At = l.At.Sub(up.Mul((height - d[1]) * point(cam, l.At)))
			}
		}
	}
	return l
}

// markCorners draws the ends of the edges of a box.
func markCorners(marks *overlay.List, box document.Box) {
	for i := range 8 {
		for axis := range 3 {
			from := box.Corner(i)
			marks.Line(overlay.Guide, from, from.Add(box.Corner(i^1<<axis).Sub(from).Mul(0.1)))
		}
	}
}

func number(v float64) string { return fmt.Sprintf("%.8g", math.Round(v*1000)/1000+0) }

// markNote puts a text a little above a place.
func markNote(marks *overlay.List, cam camera.Camera, at document.Vec3, text string) {
	_, up, _ := cam.Basis()
	marks.Labels = append(marks.Labels, overlay.Label{At: at.Add(up.Mul(20 * point(cam, at))), Text: text})
}
