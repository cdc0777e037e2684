package tool

import "fio-editor/internal/editing/command"

// DuplicateLinked makes a linked copy of the selection, one grid step aside, and selects it.
func DuplicateLinked(ctl *Controller) error {
	return command.DuplicateLinked(ctl.Session, ctl.Selection.IDs(), sideStep(ctl.Session))
}
