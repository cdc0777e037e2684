package app

import (
	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/workspace"
)

// Doc returns the level in front, or nil. An action that calls it must be enabled only when there is one.
func (e *Env) Doc() *workspace.Doc { return e.Work.Doc() }

// HasObjects reports whether objects are selected.
func (e *Env) HasObjects() bool { return e.Work.HasDoc() && len(e.Doc().Selection.IDs()) > 0 }

// HasBrushes reports whether brushes are selected.
func (e *Env) HasBrushes() bool { return e.Work.HasDoc() && e.Doc().Selection.BrushCount() > 0 }

// OnCells reports whether the active tool works on cells.
func (e *Env) OnCells() bool { return e.Work.HasDoc() && e.Doc().OnCells() }

// OnLevel adapts a command of the level in front, for [action.Action.Run].
func (e *Env) OnLevel(run func(*session.Session) error) func() error {
	return func() error { return run(e.Doc().Session) }
}

// OnSelection adapts a command of the selected objects, for [action.Action.Run].
func (e *Env) OnSelection(run func(*session.Session, []document.ID) error) func() error {
	return func() error { return run(e.Doc().Session, e.Doc().Selection.IDs()) }
}

// ViewToggle completes an action that switches a setting of the views on and off.
func (e *Env) ViewToggle(a action.Action, on *bool) action.Action {
	a.Checked = func() bool { return *on }
	a.Run = action.NoError(func() {
		*on = !*on
		e.Work.Touch(session.Picture | session.Tooling)
	})
	return a
}

// OptionToggle completes an action that switches an option of the level in front on and off.
func (e *Env) OptionToggle(a action.Action, at func(*session.Options) *bool) action.Action {
	a.Checked = func() bool {
		o := e.Doc().Options()
		return *at(&o)
	}
	a.Run = action.NoError(func() {
		e.Doc().SetOptions(func(o *session.Options) { *at(o) = !*at(o) })
	})
	return a
}

// UndoShortcuts is the [kit.DialogSpec.OnShortcut] of a dialog that edits the level as it goes.
// It lets the keys for undo and redo through.
func (e *Env) UndoShortcuts(s fyne.Shortcut) {
	e.Actions.Press(action.KeyOfShortcut(s), "edit.undo", "edit.redo")
}
