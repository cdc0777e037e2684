package entitytool

import (
	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/tool"
)

func placesPortal(ctl *tool.Controller) bool {
	return classes.Read(ctl.Level(), &document.Entity{Class: Class.Get(ctl)}).Has(behavior.Portal)
}

// layPortal turns a new portal into the ceiling under the pointer, or with [InFloor] into the floor.
// One in a ceiling has the yaw at which a fall from one in a floor does not turn the player.
func layPortal(ctl *tool.Controller, p tool.Pointer, e *document.Entity) {
	const level = 0.7
	at, ok := tool.InsertionPointUnder(ctl.Session, p)
	switch {
	case !ok || !placesPortal(ctl):
	case at.OnSurface && at.Normal[2] < -level:
		e.Yaw, e.Pitch = 180, -90
	case InFloor.Get(ctl) && (!at.OnSurface || at.Normal[2] > level):
		e.Pitch = 90
	}
}
