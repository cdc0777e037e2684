package tool

import (
	"fmt"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/coords"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

// Sizes on the screen, in points of the interface.
const (
	HitRadius = 6 // how near a handle the pointer must come
	GizmoSize = 64
)

// Look is how a handle's path is drawn and hit.
type Look uint8

// The looks.
const (
	Dot    Look = iota
	FarDot      // on a side that is turned away
	Arrow
	Curve
	Square
)

// Handle is something that a tool draws in a view to be dragged.
type Handle struct {
	Look  Look
	Role  overlay.Role
	Path  []document.Vec3
	Hint  string
	Begin func(Pointer) Gesture
}

func (h Handle) isDot() bool { return h.Look == Dot || h.Look == FarDot }

func (h Handle) distance(p Pointer) float64 {
	least := p.DistanceTo(h.Path[0], h.Path[len(h.Path)/2])
	if h.Look == Curve {
		least = math.Inf(1)
	}
	for i, at := range h.Path[1:] {
		least = min(least, p.DistanceTo(h.Path[i], at))
	}
	return least
}

// nearest returns the index of the handle under p, or -1. A dot beats all else.
func nearest(handles []Handle, p Pointer) int {
	best, least := -1, float64(HitRadius)
	for i, h := range handles {
		if d := h.distance(p); d < least-1e-6 && (best < 0 || h.isDot() || !handles[best].isDot()) {
			best, least = i, d
		}
	}
	return best
}

// markHandles draws handles, and lights the one with an index.
func markHandles(marks *overlay.List, cam camera.Camera, handles []Handle, hovered int) {
	for i, h := range slices.Backward(handles) {
		h.mark(marks, cam, i == hovered)
	}
}

func (h Handle) mark(marks *overlay.List, cam camera.Camera, hovered bool) {
	role, grow := h.Role, float32(0)
	if hovered {
		role, grow = overlay.Guide, 1.5
	}
	line := func(a, b document.Vec3, width float32) {
		marks.Lines = append(marks.Lines, overlay.Line{From: a, To: b, Role: role, Width: width + grow})
	}
	switch h.Look {
	case Dot:
		mark.Dot(marks, cam, role, h.Path[0], mark.DotSize+2*grow)
	case FarDot:
		mark.Dot(marks, cam, role, h.Path[0], mark.DotSize-3+4*grow)
	case Square:
		marks.Fill(role, h.Path...)
		mark.Outline(marks, role, h.Path, 2+grow)
	case Curve:
		for i, at := range h.Path[1:] {
			line(h.Path[i], at, 3)
		}
	case Arrow:
		tail, tip := h.Path[0], h.Path[1]
		along, size := tip.Sub(tail).Normalize(), mark.PointSize(cam, tip)
		base, side := tip.Sub(along.Mul(12*size)), along.Cross(mark.LineOfSight(cam, tip)).Normalize().Mul(size)
		line(tail, base, 3)
		for _, out := range [...]float64{-3.5, -1.75, 0, 1.75, 3.5} { // filled areas are drawn translucent
			line(base.Add(side.Mul(out)), tip, 2)
		}
	}
}

// MoveGizmo returns arrows and squares about a place; begin starts the drag of each.
// Each arrow keeps clear of a dot that lies so many units along its axis, unless that is zero.
// Colours and hints name the axes as a frame does.
func MoveGizmo(cam camera.Camera, frame coords.Frame, at, dots document.Vec3, begin func(Pointer, Drag) Gesture) (handles []Handle) {
	if _, seen := cam.Project(at); !seen {
		return nil
	}
	size, sight := GizmoSize*mark.PointSize(cam, at), mark.LineOfSight(cam, at)
	for axis := range 3 {
		read := mark.AxisAsRead(frame, axis)
		role := mark.AxisRole(read)
		along := snap.Axis(axis)
		u := snap.Axis((axis + 1) % 3).Mul(size)
		v := snap.Axis((axis + 2) % 3).Mul(size)
		dragging := func(mode DragMode) func(Pointer) Gesture {
			return func(p Pointer) Gesture { return begin(p, NewDrag(p, at, along, mode)) }
		}
		facing := math.Abs(sight[axis])
		tail, tip := size/4, size
		if dot := dots[axis]; dot > size*0.85 {
			tip = min(tip, dot-size/5)
		} else if dot > 0 {
			tail, tip = dot+size/6, max(tip, dot+size*0.6)
		}
		if facing < 0.97 {
			handles = append(handles, Handle{
				Look: Arrow, Role: role, Path: []document.Vec3{at.Add(along.Mul(tail)), at.Add(along.Mul(tip))},
				Hint: fmt.Sprintf("Drag: move along %c", "XYZ"[read]), Begin: dragging(OnNormal),
			})
		}
		if facing > 0.25 {
			corner := func(x, y float64) document.Vec3 { return at.Add(u.Mul(x)).Add(v.Mul(y)) }
			handles = append(handles, Handle{
				Look: Square, Role: role,
				Path: []document.Vec3{corner(0.25, 0.25), corner(0.45, 0.25), corner(0.45, 0.45), corner(0.25, 0.45)},
				Hint: fmt.Sprintf("Drag: move along %s", [3]string{"Y and Z", "X and Z", "X and Y"}[read]), Begin: dragging(OnPlane),
			})
		}
	}
	return handles
}
