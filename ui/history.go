package ui

import (
	"fyne.io/fyne/v2"

	"fio-editor/internal/editing/session"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// newHistoryPanel returns the list of undo steps. A click goes to the state after a step.
func newHistoryPanel(k *kit.Kit, w *workspace.Workspace, menu func(kit.Click)) fyne.CanvasObject {
	list := k.List(func() int {
		if !w.HasDoc() {
			return 0
		}
		return w.Doc().History.Len() + 1
	}, func(i int) kit.Line {
		h := w.Doc().History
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
	list.Height, list.OnMenu = 20, menu
	list.OnClick = func(c kit.Click) { w.Doc().History.Jump(c.Index) }
	hint := kit.Note(func() string {
		if w.HasDoc() && w.Doc().History.Len() == 0 {
			return "Each edit is listed here. Click one to go back to it."
		}
		return ""
	}, kit.Style{Color: kit.Muted, Align: fyne.TextAlignCenter})
	w.Listen(session.Steps, func(session.Aspect) {
		hint.Refresh()
		list.Update()
		if w.HasDoc() {
			list.Reveal(w.Doc().History.Position())
		}
	})
	rows := list.Object()
	return kit.Free(func(r kit.Rect) {
		r.Place(rows)
		r.CutTop(list.Height)
		r.Inset(12, 8).Place(hint)
	}, rows, hint)
}
