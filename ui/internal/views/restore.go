package views

import "fio-editor/viewport/camera"

// Restore aims a view of the camera's kind as that is aimed, and centres the others on the same
// place. If no such view shows, the current one becomes it. The camera's zoom is in points a unit.
func (all Cameras) Restore(saved camera.Camera) {
	a := all.area
	view := a.current()
	for _, p := range a.panes {
		if p.Visible() && p.camera().Kind == saved.Kind && view.camera().Kind != saved.Kind {
			view = p
		}
	}
	if view.camera().Kind != saved.Kind {
		view.setKind(saved.Kind)
	}
	c := view.camera()
	c.Yaw, c.Pitch = saved.Yaw, saved.Pitch
	c.Distance = saved.Distance
	c.Zoom = saved.Zoom * c.Scale
	all.CenterOn(saved.Target)
}
