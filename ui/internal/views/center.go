package views

import "fio-editor/document"

// CenterOn puts a point in the middle of every view, at the zoom that it has.
func (a *Area) CenterOn(point document.Vec3) {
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
