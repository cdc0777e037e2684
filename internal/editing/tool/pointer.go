package tool

import (
	"math"

	"fio-editor/document"
	"fio-editor/viewport/pick"
)

// Button is a mouse button.
type Button uint8

// The buttons.
const (
	Left Button = iota
	Right
	Middle
)

// Modifiers is a set of held keys.
type Modifiers uint8

// The modifiers.
const (
	Shift Modifiers = 1 << iota
	Ctrl
	Alt
)

// Pointer is the mouse over one view.
type Pointer struct {
	View      pick.View
	Pos       document.Vec2 // in the view's pixels
	Modifiers Modifiers
	// Clicks is 2 for the second press of a double click.
	Clicks int
}

// Has reports whether a modifier is held.
func (p Pointer) Has(m Modifiers) bool { return p.Modifiers&m != 0 }

// DraggedFrom reports whether p is far enough from where the button went down for a
// click to have become a drag.
func (p Pointer) DraggedFrom(from Pointer) bool {
	return p.Pos.Sub(from.Pos).Len() > 4*p.View.Camera.Scale
}

// DistanceTo returns how many points of the interface lie between p and a segment.
func (p Pointer) DistanceTo(from, to document.Vec3) float64 {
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
