package tool

import (
	"errors"

	"fio-editor/internal/editing/session"
	"fio-editor/viewport/overlay"
)

// PanelDrag is a [LiveEdit] that a panel drives, and not a view. It counts as the
// controller's gesture, so Esc, saving and a change of tabs cancel it as they do a tool's.
type PanelDrag struct {
	LiveEdit
	ctl *Controller
}

// BeginPanelDrag opens the transaction of a step with a name.
func BeginPanelDrag(ctl *Controller, name string) (*PanelDrag, error) {
	ctl.Background.CatchUp()
	if ctl.Background.Editing() {
		return nil, errStillEditing
	}
	if ctl.Busy() {
		return nil, errors.New("another drag is under way")
	}
	d := &PanelDrag{LiveEdit: BeginLiveEdit(ctl.Session, name), ctl: ctl}
	ctl.gesture = d
	return d, nil
}

// Active reports whether the drag has been neither finished nor cancelled.
func (d *PanelDrag) Active() bool { return d.ctl.gesture == Gesture(d) }

// Finish commits the drag, unless it has been cancelled.
func (d *PanelDrag) Finish() error {
	if !d.Active() {
		return nil
	}
	d.ctl.gesture = nil
	defer d.ctl.Notify(session.Picture | session.Objects)
	return d.End()
}

// Update implements [Gesture]. The pointer of a view means nothing to it.
func (*PanelDrag) Update(Pointer) {}

// Mark implements [Gesture]. The panel draws its own marks.
func (*PanelDrag) Mark(*overlay.List, bool) {}
