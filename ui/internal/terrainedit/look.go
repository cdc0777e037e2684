package terrainedit

import (
	"fmt"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/sculpt"
	"fio-editor/internal/editing/session"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// lookEditor reads and edits the look of one terrain layer of the level in front.
type lookEditor struct {
	work  *workspace.Workspace
	layer document.ID
}

// now returns the layer, or an empty one if it has gone.
func (e lookEditor) now() *document.Layer {
	if e.work.HasDoc() {
		if l := e.work.Doc().Level().Layer(e.layer); l != nil {
			return l
		}
	}
	return &document.Layer{}
}

// do makes an undo step of its own.
func (e lookEditor) do(step string, edit func(*undo.Tx)) {
	e.work.Log.Report(e.work.Doc().Do(step, edit))
}

// set changes a property. A run of changes to one is one step.
func (e lookEditor) set(property string, key int, change func(*document.TerrainLook)) {
	e.do("Set "+property, func(tx *undo.Tx) {
		tx.MergeAs(fmt.Sprint(property, e.layer, key))
		sculpt.ChangeLook(tx, e.layer, change)
	})
}

// bindLook binds a control to a part of the look. Key tells the same property of two things apart, and at returns nil if the part has gone.
func bindLook[T any](e lookEditor, property string, key int, at func(*document.TerrainLook) *T) kit.Binding[T] {
	return kit.Accessors(func() (value T) {
		if part := at(&e.now().Look); part != nil {
			value = *part
		}
		return value
	}, func(value T) {
		e.set(property, key, func(look *document.TerrainLook) {
			if part := at(look); part != nil {
				*part = value
			}
		})
	})
}

// openBeside shows a form at the right of the window, where the views stay in sight. It calls update after each edit and each undo.
func (e lookEditor) openBeside(k *kit.Kit, title string, form *kit.Form, update func(), shortcuts func(fyne.Shortcut)) {
	var box *kit.Dialog
	update()
	stop := e.work.Listen(session.Objects, func(session.Aspect) {
		update()
		box.Refit()
	})
	box = k.Dialog(kit.DialogSpec{
		Title: title, Body: form.Object, Size: fyne.NewSize(340, 0), Clear: true, AtRight: true,
		Answers: []kit.Answer{{Title: "Done"}}, OnShortcut: shortcuts, OnClosed: stop,
	})
}
