package views

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/viewport/camera"
)

// deepView returns a 3D view, into which it turns the current one if none shows.
func (a *Area) deepView() *pane {
	if i := slices.IndexFunc(a.panes[:], func(p *pane) bool { return p.Visible() && p.camera().Kind == camera.Perspective }); i >= 0 {
		return a.panes[i]
	}
	a.SetKind(camera.Perspective)
	return a.current()
}

// Eye returns where the 3D view is seen from.
func (a *Area) Eye() document.Vec3 { return a.deepView().camera().Eye() }

// LookFrom puts the 3D view's eye at a point and has it look at another, on which the flat views are centred.
func (a *Area) LookFrom(eye, at document.Vec3) {
	way := at.Sub(eye)
	if way.Len() == 0 {
		return
	}
	c := a.deepView().camera()
	c.Yaw = mgl64.RadToDeg(math.Atan2(way[1], way[0]))
	c.Pitch = min(max(mgl64.RadToDeg(math.Atan2(way[2], way.Vec2().Len())), -89), 89)
	c.Distance = way.Len()
	a.CenterOn(at)
}
