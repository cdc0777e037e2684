package shortcuts

import (
	"errors"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/internal/editing/session"
	"fio-editor/internal/game/keymap"
	"fio-editor/themes"
	"fio-editor/ui/internal/hardkeys"
	"fio-editor/ui/internal/kit"
)

// heldGroups are the keys that are held down, to fly and to play, and run no command.
var heldGroups = []keymap.Group{keymap.Flying, keymap.Player1, keymap.Player2}

func heldName(b keymap.Binding) string { return string(b.Group) + ": " + b.Title }

func (e *editor) matchingHeld() (found []keymap.Binding) {
	for _, b := range keymap.Bindings(heldGroups...) {
		words := heldName(b) + " " + e.Prefs.Keys.Key(b.ID).Label() + " " + e.heldRemark(b)
		if b.Group != keymap.Flying {
			words += " game"
		}
		if kit.Matches(words, e.query) {
			found = append(found, b)
		}
	}
	return found
}

func (e *editor) heldRemark(b keymap.Binding) string {
	if e.Prefs.Keys.Key(b.ID) != b.Default {
		return "changed"
	}
	return ""
}

func (e *editor) heldLine(b keymap.Binding) kit.Line {
	line := kit.Line{Text: heldName(b), Detail: e.heldRemark(b)}
	line.Active = line.Detail != ""
	if line.Active {
		line.Toggles = append(line.Toggles, kit.Toggle{Icon: themes.IconReset, Tip: "Reset", Run: func() { e.setHeld(b, b.Default) }})
	}
	line.Toggles = append(line.Toggles, kit.Toggle{
		Text: e.Prefs.Keys.Key(b.ID).Label(), Tip: "Change this key", Run: func() { e.captureHeld(b) },
	})
	return line
}

func (e *editor) setHeld(b keymap.Binding, key keymap.Key) {
	keys := e.Prefs.Keys
	if other := keys.Set(b.ID, key); other != nil {
		e.Work.Log.Infof("%s had that key, and is now %s", heldName(*other), keys.Key(other.ID).Label())
	}
	e.keepHeld()
}

func (e *editor) keepHeld() {
	e.Work.Log.Report(e.Prefs.Keys.Save())
	e.Work.Touch(session.Tooling)
	e.list.Update()
}

// captureHeld asks for a key by its place, which is how flying and games read them.
func (e *editor) captureHeld(b keymap.Binding) {
	message := "Press one key for " + heldName(b) + ". If another has it, the two exchange their keys."
	if b.Group != keymap.Flying {
		message += " Exported games use it too, on this computer."
	}
	var dialog *kit.Dialog
	dialog = e.Kit.Dialog(kit.DialogSpec{
		Title: "Press a key", Size: fyne.NewSize(420, 0), Body: kit.Pad(0, 4, kit.Note(func() string { return message }, kit.Style{})),
		Answers: []kit.Answer{kit.Cancel()},
		OnKey: func(event *fyne.KeyEvent) bool {
			if event.Name == fyne.KeyEscape {
				return false
			}
			key := keymap.Key(hardkeys.Position(event.Name))
			if err := checkHeld(b, key); err != nil {
				dialog.Report(err)
				return true
			}
			dialog.Close()
			e.setHeld(b, key)
			return true
		},
	})
}

func checkHeld(b keymap.Binding, key keymap.Key) error {
	if b.Group == keymap.Flying && (key == "Space" || strings.HasSuffix(string(key), "Shift")) {
		return errors.New("in a view, Space is held to pan and Shift to fly faster")
	}
	return key.Check()
}
