// Package parts holds what the tile dialogs share: undo inside a dialog, a
// surface to draw on by pixels, and pickers of tiles.
package parts

import (
	"fmt"
	"path"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// LiveDialog is a dialog whose edits apply at once, each as a step of a history.
type LiveDialog struct {
	*kit.Dialog
	Kit     *kit.Kit
	Work    *workspace.Workspace
	Doc     *workspace.Doc
	History *undo.History

	floor   int
	refresh func()
	aside   *fyne.Container
	failed  bool
}

// NewLiveDialog prepares a dialog that edits history, and calls refresh after each
// change. In the level's own history, undo stops where the dialog opened, so
// that nothing is taken back unseen.
func NewLiveDialog(k *kit.Kit, w *workspace.Workspace, history *undo.History, refresh func()) *LiveDialog {
	l := &LiveDialog{Kit: k, Work: w, Doc: w.Doc(), History: history, refresh: refresh}
	l.Doc.Cancel()
	if history == l.Doc.History {
		l.floor = history.Position()
	}
	return l
}

// Open shows the dialog, with undo and redo buttons before its Aside.
func (l *LiveDialog) Open(spec kit.DialogSpec) {
	l.aside = kit.Row(2,
		l.Kit.Button(kit.ButtonSpec{Icon: themes.IconUndo, Tip: "Undo (Ctrl+Z)", Enabled: l.canUndo, Run: l.undo}),
		l.Kit.Button(kit.ButtonSpec{Icon: themes.IconRedo, Tip: "Redo (Ctrl+Shift+Z)", Enabled: l.canRedo, Run: l.redo}))
	if spec.Aside != nil {
		l.aside.Objects = append(l.aside.Objects, kit.Divider(), kit.Grow(spec.Aside))
	}
	stop := l.Work.Listen(session.Resources|workspace.Tabs, func(session.Aspect) { l.Update() })
	other := spec.OnShortcut
	typed := spec.OnKey
	closed := spec.OnClosed
	// Enter ends the editing of a field, and must not end the dialog with it.
	spec.OnKey = func(e *fyne.KeyEvent) bool {
		return typed != nil && typed(e) || e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter
	}
	spec.Aside, spec.Answers = l.aside, []kit.Answer{{Title: "Done"}}
	spec.OnShortcut = func(s fyne.Shortcut) {
		switch {
		case Is(s, "Ctrl+Z"):
			l.undo()
		case Is(s, "Ctrl+Shift+Z"), Is(s, "Ctrl+Y"):
			l.redo()
		case other != nil:
			other(s)
		}
	}
	spec.OnClosed = func() {
		stop()
		if closed != nil {
			closed()
		}
	}
	l.Dialog = l.Kit.Dialog(spec)
	l.Update()
}

// Is reports whether a shortcut is that of a key.
func Is(s fyne.Shortcut, key action.Key) bool {
	return s.ShortcutName() == key.Shortcut().ShortcutName()
}

// Update shows the present state.
func (l *LiveDialog) Update() {
	l.refresh()
	l.aside.Refresh()
}

func (l *LiveDialog) canUndo() bool { return l.History.Position() > l.floor }
func (l *LiveDialog) canRedo() bool { return l.History.Position() < l.History.Len() }

func (l *LiveDialog) undo() {
	if l.canUndo() {
		l.History.Undo()
		l.Update()
	}
}

func (l *LiveDialog) redo() {
	l.History.Redo()
	l.Update()
}

// Do runs an edit as one step, or as a part of the step of the drag under way.
// It shows a failure in the dialog.
func (l *LiveDialog) Do(name string, change func(*undo.Tx)) {
	l.ShowError(l.History.Do(name, func(tx *undo.Tx) error {
		if drag := l.Kit.Dragging(); drag != 0 {
			tx.MergeAs(fmt.Sprint("drag ", drag))
		}
		change(tx)
		return nil
	}))
	l.Update()
}

// ShowError shows an error in the dialog; nil takes the last one away.
func (l *LiveDialog) ShowError(err error) {
	if err != nil || l.failed {
		l.Report(err)
	}
	l.failed = err != nil
}

// Page is a form whose rows stay while its shape does, so that a field keeps the keyboard.
type Page struct {
	*kit.Form
	// Shape sums up all that decides which rows there are, and Build adds them.
	Shape func() string
	Build func(*kit.Form)

	shown *string
}

// Show brings the page up to date.
func (p *Page) Show() {
	if shape := p.Shape(); p.shown == nil || shape != *p.shown {
		p.shown = &shape
		p.Clear()
		p.Build(p.Form)
	}
	p.Update()
}

// Count writes a number of things, such as "1 tile" or "3 tiles".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if stem, ok := strings.CutSuffix(noun, "y"); ok {
		noun = stem + "ie"
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Stem returns a file's name without its extension.
func Stem(name string) string { return name[:len(name)-len(path.Ext(name))] }

// Muted returns a paragraph in the muted colour.
func Muted(text func() string) *kit.Widget { return kit.Note(text, kit.Style{Color: kit.Muted}) }

// Framed puts an object in a well with a border.
func Framed(o fyne.CanvasObject) fyne.CanvasObject {
	return kit.On(kit.Border, kit.Pad(1, 1, kit.On(kit.InputBackground, o)))
}
