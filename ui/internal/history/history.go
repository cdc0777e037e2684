// Package history is the panel that lists the undo steps of the level in front. A click goes to the state after a step.
package history

import (
	"fyne.io/fyne/v2"

	"fio-editor/internal/editing/session"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
)

// ID is that of the panel.
const ID = "history"

// Descriptor describes the history panel.
var Descriptor = app.Panel{ID: ID, Title: "History", Side: app.LowerLeft, New: newPanel}

func newPanel(e *app.Env) app.View {
	k, w := e.Kit, e.Work
	list := k.List(func() int {
		if !w.HasDoc() {
			return 0
		}
		return w.Doc().Steps().Len() + 1
	}, func(i int) kit.Line {
		h := w.Doc().Steps()
		line := kit.Line{Text: "Start", Selected: i == h.Position()}
		if i > 0 {
			line.Text = h.Name(i - 1)
		}
		if i > h.Position() {
			line.Color = kit.Faint
		}
		if h.SavedAt(i) && w.Doc().Source != "" {
			line.Detail = "saved"
		}
		return line
	})
	list.Height = 20
	list.OnMenu = func(c kit.Click) { showMenu(e, c) }
	list.OnClick = func(c kit.Click) { w.Doc().Steps().Jump(c.Index) }
	hint := kit.Note(func() string {
		if w.HasDoc() && w.Doc().Steps().Len() == 0 {
			return "Each edit is listed here. Click one to go back to it."
		}
		return ""
	}, kit.Style{Color: kit.Muted, Align: fyne.TextAlignCenter})
	w.Listen(session.Steps, func(session.Aspect) {
		hint.Refresh()
		list.Update()
		if w.HasDoc() {
			list.Reveal(w.Doc().Steps().Position())
		}
	})
	rows := list.Object()
	object := kit.Free(func(r kit.Rect) {
		r.Place(rows)
		r.CutTop(list.Height)
		r.Inset(12, 8).Place(hint)
	}, rows, hint)
	return &app.Content{Object: object}
}

func showMenu(e *app.Env, c kit.Click) {
	h := e.Doc().Steps()
	jump := func(title string, to int) kit.Item {
		return kit.Item{Title: title, Disabled: to < 0 || to == h.Position(), Run: func() { h.Jump(to) }}
	}
	saved := h.Len()
	for saved >= 0 && (!h.SavedAt(saved) || e.Doc().Source == "") {
		saved--
	}
	e.Kit.Menu(c.At, append([]kit.Item{
		jump("Go to This Step", c.Index), jump("Go to the Saved State", saved), jump("Go to the Last Step", h.Len()), {},
	}, e.Actions.Items("edit.undo", "edit.redo")...))
}
