package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/hardkeys"
	"fio-editor/ui/internal/kit"
)

// keyboard is an unseen widget that has the focus whenever no field has. Fyne
// gives Tab only to a focused widget, and key releases too.
type keyboard struct {
	kit.Widget
	env *app.Env
}

func newKeyboard(e *app.Env) *keyboard {
	k := &keyboard{env: e}
	k.Init(k, kit.Fixed(0, 0), func(*kit.Pen, kit.Rect) {})
	c := e.Window.Canvas()
	c.SetOnTypedKey(k.TypedKey)
	if d, ok := c.(desktop.Canvas); ok {
		d.SetOnKeyDown(k.KeyDown)
		d.SetOnKeyUp(k.KeyUp)
	}
	for _, shortcut := range action.Shortcuts() { // Fyne reports only those asked for, and the user may bind any
		c.AddShortcut(shortcut, e.Kit.TypedShortcut)
	}
	return k
}

// claim takes the focus if nothing has it.
func (k *keyboard) claim() {
	hardkeys.Attach(k.env.Window)
	if c := k.env.Window.Canvas(); c.Focused() == nil && c.Overlays().Top() == nil {
		c.Focus(k)
	}
}

func (k *keyboard) AcceptsTab() bool { return true }
func (k *keyboard) FocusGained()     {}
func (k *keyboard) TypedRune(rune)   {}

func (k *keyboard) FocusLost() {
	if !k.env.Views.Dragging() { // Fyne drops the focus at every press, for a frame
		k.env.Views.ReleaseKeys()
	}
}

func (k *keyboard) KeyDown(e *fyne.KeyEvent) { k.env.Views.SetKey(hardkeys.Position(e.Name), true) }
func (k *keyboard) KeyUp(e *fyne.KeyEvent)   { k.env.Views.SetKey(hardkeys.Position(e.Name), false) }

func (k *keyboard) TypedKey(e *fyne.KeyEvent) {
	if !k.env.Kit.TypedKey(e) && !k.env.Views.Takes(hardkeys.Position(e.Name)) {
		k.press(action.KeyOfEvent(e))
	}
}

func (k *keyboard) shortcut(s fyne.Shortcut) { k.press(action.KeyOfShortcut(s)) }

func (k *keyboard) press(key action.Key) {
	actions := k.env.Actions
	// In the middle of a drag the modifiers belong to the tool, and only these keys mean anything.
	if d := k.env.Work.Doc(); d != nil && d.Busy() {
		if strings.HasSuffix(string(key), "Esc") || slices.Contains(actions.Get("edit.undo").Keys, key) {
			d.Cancel()
		} else {
			actions.Press(key, "view.grid-finer", "view.grid-coarser", "tool.smaller", "tool.larger")
		}
		return
	}
	if strings.HasSuffix(string(key), "Esc") && k.env.Player.Escape() {
		return
	}
	if k.env.Views.Driving() {
		// The keys are the game's, but for those of play itself, with or without the Shift that sprints.
		ids := []string{
			"play.toggle", "play.drive", "play.pause", "play.step", "play.back", "play.rewind", "play.console",
			"file.save", "file.quit", "view.log",
		}
		if !actions.Press(key, ids...) {
			actions.Press(action.Key(strings.TrimPrefix(string(key), "Shift+")), ids...)
		}
		return
	}
	if d := k.env.Work.Doc(); d != nil && strings.HasSuffix(string(key), "Esc") && d.Background.Cancel() {
		return
	}
	k.env.Work.InTurn(func() { actions.Press(key) }) // what a key means depends on the edit before it
}
