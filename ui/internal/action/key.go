package action

import (
	"runtime"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"fio-editor/ui/internal/hardkeys"
)

// Key is a key with its modifiers, written as in "Ctrl+Shift+P". On macOS,
// Ctrl stands for Command.
type Key string

// named gives the keys whose names in Fyne are not the ones on the keyboard.
var named = map[fyne.KeyName]string{
	fyne.KeyPageUp: "PageUp", fyne.KeyPageDown: "PageDown", fyne.KeyEscape: "Esc",
	fyne.KeyBackspace: "Backspace", fyne.KeyReturn: "Enter", fyne.KeyEnter: "Enter",
}

var modifiers = [...]struct {
	word string
	bit  fyne.KeyModifier
}{{"Ctrl+", fyne.KeyModifierShortcutDefault}, {"Alt+", fyne.KeyModifierAlt}, {"Shift+", fyne.KeyModifierShift}}

// KeyOf returns the Key for a key of the keyboard pressed with modifiers.
func KeyOf(name fyne.KeyName, held fyne.KeyModifier) Key {
	var text string
	for _, m := range modifiers {
		if held&m.bit != 0 {
			text += m.word
		}
	}
	if word, ok := named[name]; ok {
		return Key(text + word)
	}
	return Key(text + string(name))
}

// keyNames lists the keys that shortcuts can end in, as a Key spells them.
func keyNames() []string {
	names := strings.Fields("Esc Enter Tab Space Backspace Insert Delete Home End PageUp PageDown Left Right Up Down")
	for i := range 12 {
		names = append(names, "F"+strconv.Itoa(i+1))
	}
	return append(names, strings.Split("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789`-=[]\\;',./+*", "")...)
}

// AllKeys lists every key with every set of modifiers.
func AllKeys() (all []Key) {
	prefixes := []string{""}
	for _, m := range modifiers {
		for _, prefix := range prefixes {
			prefixes = append(prefixes, prefix+m.word)
		}
	}
	for _, name := range keyNames() {
		for _, prefix := range prefixes {
			all = append(all, Key(prefix+name))
		}
	}
	return all
}

// ParseKey reads a key in any letter case, with its modifiers in any order.
func ParseKey(text string) (Key, bool) {
	var prefix string
	text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
	for _, m := range modifiers {
		if before, after, held := strings.Cut(text, strings.ToLower(m.word)); held {
			prefix, text = prefix+m.word, before+after
		}
	}
	for _, name := range keyNames() {
		if strings.EqualFold(name, text) {
			return Key(prefix + name), true
		}
	}
	return "", false
}

// KeyOfEvent returns the Key behind a plain key press, which may have Shift.
func KeyOfEvent(e *fyne.KeyEvent) Key {
	return KeyOf(hardkeys.Name(e.Name), hardkeys.Modifiers()&fyne.KeyModifierShift)
}

// Shortcuts lists every shortcut that Fyne can report, those of keys for which it has no name included.
func Shortcuts() (all []fyne.Shortcut) {
	for _, key := range append(AllKeys(), "Ctrl+", "Alt+", "Ctrl+Alt+", "Ctrl+Shift+", "Alt+Shift+", "Ctrl+Alt+Shift+") {
		if shortcut := key.Shortcut(); shortcut != nil {
			all = append(all, shortcut)
		}
	}
	return all
}

// KeyOfShortcut returns the Key behind one of Fyne's shortcuts.
func KeyOfShortcut(s fyne.Shortcut) Key {
	if k, ok := s.(fyne.KeyboardShortcut); ok {
		return KeyOf(hardkeys.Name(k.Key()), k.Mod())
	}
	return ""
}

// Shortcut returns the shortcut that Fyne reports for k, or nil if it reports
// a plain key.
func (k Key) Shortcut() fyne.Shortcut {
	standard := map[Key]fyne.Shortcut{
		"Ctrl+Z": &fyne.ShortcutUndo{}, "Ctrl+Y": &fyne.ShortcutRedo{}, "Ctrl+A": &fyne.ShortcutSelectAll{},
		"Ctrl+X": &fyne.ShortcutCut{}, "Ctrl+C": &fyne.ShortcutCopy{}, "Ctrl+V": &fyne.ShortcutPaste{},
	}
	if s, ok := standard[k]; ok {
		return s
	}
	s, rest := &desktop.CustomShortcut{}, string(k)
	for _, m := range modifiers {
		if after, ok := strings.CutPrefix(rest, m.word); ok {
			s.Modifier, rest = s.Modifier|m.bit, after
		}
	}
	if s.Modifier&^fyne.KeyModifierShift == 0 {
		return nil
	}
	s.KeyName = fyne.KeyName(rest)
	for name, word := range named {
		if word == rest && name != fyne.KeyEnter {
			s.KeyName = name
		}
	}
	return s
}

// Label returns k as this system's keyboards name it.
func (k Key) Label() string {
	if runtime.GOOS == "darwin" {
		return strings.NewReplacer("Ctrl+", "Cmd+", "Alt+", "Option+").Replace(string(k))
	}
	return string(k)
}
