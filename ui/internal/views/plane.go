package views

import (
	"fio-editor/document"
	"fio-editor/viewport/camera"
)

// Plain reports whether there is one view, which looks straight at the level's plane.
func (a *Area) Plain() bool {
	l := a.layout()
	return l != nil && l.count == 1 && l.cameras[0].Kind == camera.FaceOn(l.plane)
}

// MakePlain leaves one view, which looks straight at the level's plane.
func (a *Area) MakePlain() {
	a.SetCount(1)
	if !a.Plain() {
		a.panes[0].setKind(camera.FaceOn(a.layout().plane))
	}
}

// turnTo follows a level that has been turned onto a plane, so that the views which faced it show the same picture.
func (l *layout) turnTo(plane document.Plane) {
	for i := range l.cameras {
		c := &l.cameras[i]
		c.Target = plane.ToWorld(l.plane.ToPicture(c.Target)).Add(plane.Normal().Mul(c.Target.Dot(l.plane.Normal())))
		if c.Kind == camera.FaceOn(l.plane) {
			c.Kind = camera.FaceOn(plane)
		} else if c.Kind == camera.FaceOn(plane) {
			c.Kind = camera.FaceOn(l.plane)
		}
	}
	l.plane = plane
}
