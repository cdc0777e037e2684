package objecttool

import (
	"fmt"
	"math"

	"fio-editor/document"
	"fio-editor/internal/editing/mirror"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// MirrorPlane shows the level's mirror in every view, while a tool for objects is active.
type MirrorPlane struct{}

// Mark implements [tool.Marker].
func (MirrorPlane) Mark(ctl *tool.Controller, marks *overlay.List, view pick.View) {
	plane, ok := mirror.Of(ctl.Level())
	if !ok || ctl.OnCells() {
		return
	}
	outline, role := mirrorOutline(ctl, plane, view.Camera), mirrorRole(ctl, plane)
	mark.Outline(marks, role, outline, 2)
	if ctl.Active() == Mirror { // at other times a tint would spoil the look of half the level
		marks.Fill(role, outline...)
	}
	note := fmt.Sprintf("Mirror at %c %s", "XYZ"[mark.AxisAsRead(ctl.Frame(document.ID{}), plane.Axis)], mark.Number(mirrorPlace.Get(ctl)))
	if plane.Paused {
		note += ", paused"
	}
	marks.Notes = append(marks.Notes, note)
}

func mirrorRole(ctl *tool.Controller, plane mirror.Plane) overlay.Role {
	if plane.Paused && ctl.Active() != Mirror {
		return overlay.Guide
	}
	return overlay.Hover
}

// mirrorOutline returns a line across a flat view, or a frame around the level's objects in another.
// It is nil in a flat view that faces the plane.
func mirrorOutline(ctl *tool.Controller, plane mirror.Plane, cam camera.Camera) []document.Vec3 {
	if cam.Kind.Flat() {
		_, _, forward := cam.Basis()
		if math.Abs(forward[plane.Axis]) > 0.5 {
			return nil
		}
		middle, reach := cam.Target, forward.Cross(plane.Normal()).Mul(float64(cam.Size.X+cam.Size.Y)/cam.PixelsPerUnit(cam.Target))
		middle[plane.Axis] = plane.At
		return []document.Vec3{middle.Sub(reach), middle.Add(reach)}
	}
	const margin, leastReach = 32, 128
	box := objectBounds.In(ctl).of(ctl)
	if box.Empty() {
		box = document.Box{}
	}
	middle := box.Center()
	middle[plane.Axis] = plane.At
	arm := func(axis int) document.Vec3 {
		return snap.Axis(axis % 3).Mul(max(box.Size()[axis%3]/2+margin, leastReach))
	}
	u, v := arm(plane.Axis+1), arm(plane.Axis+2)
	return []document.Vec3{middle.Sub(u).Sub(v), middle.Add(u).Sub(v), middle.Add(u).Add(v), middle.Sub(u).Add(v)}
}

// boundsCache keeps the box around a level's objects from one undo step to the next.
type boundsCache struct {
	known bool
	state undo.State
	box   document.Box
}

var objectBounds = &tool.State[boundsCache]{}

func (c *boundsCache) of(ctl *tool.Controller) document.Box {
	if c.known && c.state == ctl.History.State() {
		return c.box
	}
	*c = boundsCache{known: true, state: ctl.History.State(), box: document.EmptyBox()}
	for o := range ctl.Level().Walk(document.ID{}) {
		c.box = c.box.Union(session.Body(ctl.Level(), o))
	}
	return c.box
}
