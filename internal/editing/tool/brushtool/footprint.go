package brushtool

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/editing/tool"
)

// Footprint follows a drag that draws a box on the grid: on the surface under the
// pointer, or in a flat view with the depth of the last brushes.
type Footprint struct {
	// Heading is the way that it has been dragged.
	Heading document.Vec3

	options func() session.Options
	pressed tool.Pointer
	drag    tool.Drag
	corner  document.Vec3
	depth   document.Box // what a flat view takes the third size from
}

// BeginFootprint starts at a press.
func BeginFootprint(ctl *tool.Controller, p tool.Pointer) (*Footprint, error) {
	at, ok := tool.InsertionPointUnder(ctl.Session, p)
	if !ok {
		return nil, tool.ErrNoGround
	}
	normal := tool.WorkNormal(ctl.Level(), p.View.Camera)
	if at.OnSurface && !p.View.Camera.Kind.Flat() {
		normal = snap.ToMainAxis(at.Normal).Normalize()
	}
	return &Footprint{
		options: ctl.Options, pressed: p, drag: tool.NewDrag(p, at.Point, normal, tool.OnPlaneOrNormal),
		corner: ctl.Options().SnapAcross(at.Point, normal), depth: groundedReference(ctl, p, at.Point),
	}, nil
}

// Normal returns the direction in which the box rises from what it is drawn on.
func (f *Footprint) Normal() document.Vec3 { return f.drag.Normal }

// Box returns the box that reaches to the pointer. Height gives the height that it starts with, from its longest side.
func (f *Footprint) Box(p tool.Pointer, height func(longest float64) float64) document.Box {
	normal := f.drag.Normal
	depth := snap.MainAxis(normal)
	step, d := f.options().Step(), f.drag.Update(p)
	far := snap.To(f.drag.Start.Add(d), step)
	for axis := range 3 {
		if far[axis] == f.corner[axis] {
			far[axis] += math.Copysign(step, d[axis])
		}
	}
	f.Heading = far.Sub(f.corner)
	f.Heading[depth] = 0
	rise := math.Round((d.Dot(normal)+height(math.Abs(f.Heading[snap.MainAxis(f.Heading)])))/step) * step
	far[depth] = f.corner[depth] + normal[depth]*max(rise, step)
	box := document.EmptyBox().Add(f.corner).Add(far)
	if p.View.Camera.Kind.Flat() {
		box.Min[depth], box.Max[depth] = f.depth.Min[depth], f.depth.Max[depth]
	}
	return box
}

// Hint says how to give the box its third size.
func (f *Footprint) Hint() string {
	if f.pressed.View.Camera.Kind.Flat() {
		return "The depth is that of the last brush; change it in another view   Esc: cancel"
	}
	return "Alt or G: set the height, or let go and drag the dot on top   Esc: cancel"
}
