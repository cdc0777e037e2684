package views

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/viewport/camera"
)

// Cameras moves the cameras of the views to a place.
type Cameras struct{ area *Area }

// Cameras returns those of the level in front.
func (a *Area) Cameras() Cameras { return Cameras{a} }

// CenterOn puts a point in the middle of every view, at the zoom that it has.
func (all Cameras) CenterOn(point document.Vec3) {
	a := all.area
	if wd := a.work.World(); wd != nil && wd.Overview() {
		wd.SetOverview(false)
	}
	for _, p := range a.panes {
		if p.Visible() {
			p.camera().Target = point
			p.changed()
		}
	}
}

// deepView returns a 3D view, into which it turns the current one if none shows.
func (all Cameras) deepView() *pane {
	a := all.area
	if i := slices.IndexFunc(a.panes[:], func(p *pane) bool { return p.Visible() && p.camera().Kind == camera.Perspective }); i >= 0 {
		return a.panes[i]
	}
	a.SetKind(camera.Perspective)
	return a.current()
}

// Eye returns where the 3D view is seen from.
func (all Cameras) Eye() document.Vec3 { return all.deepView().camera().Eye() }

// LookFrom puts the 3D view's eye at a point and has it look at another, on which the flat views are centred.
func (all Cameras) LookFrom(eye, at document.Vec3) {
	way := at.Sub(eye)
	if way.Len() == 0 {
		return
	}
	c := all.deepView().camera()
	c.Yaw = mgl64.RadToDeg(math.Atan2(way[1], way[0]))
	c.Pitch = min(max(mgl64.RadToDeg(math.Atan2(way[2], way.Vec2().Len())), -89), 89)
	c.Distance = way.Len()
	all.CenterOn(at)
}
