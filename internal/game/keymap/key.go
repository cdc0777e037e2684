package keymap

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Key names a key by its place on a US keyboard, as Fyne spells it: "A", "Space", "LeftShift", "Return", ",".
type Key string

// Ctrl and Alt are left out, because with a letter they are commands of the editor and of the system.
var namedKeys = []Key{"Space", "Return", "Tab", "BackSpace", "Left", "Right", "Up", "Down", "LeftShift", "RightShift"}

const printedKeys = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789',-./;=[\\]"

// Check says why a key cannot be bound, or returns nil.
func (k Key) Check() error {
	if slices.Contains(namedKeys, k) || len(k) == 1 && strings.Contains(printedKeys, string(k)) {
		return nil
	}
	return fmt.Errorf("%.40q cannot be used; take a letter, a digit, a sign, an arrow, Space, Enter, Tab, Backspace or Shift", k)
}

// parseKey takes a key's name in any case.
func parseKey(name string) (Key, error) {
	name = strings.TrimSpace(name)
	if i := slices.IndexFunc(namedKeys, func(k Key) bool { return strings.EqualFold(string(k), name) }); i >= 0 {
		return namedKeys[i], nil
	}
	key := Key(strings.ToUpper(name))
	return key, key.Check()
}

var labels = map[Key]string{
	"Return": "Enter", "BackSpace": "Backspace", "LeftShift": "Shift", "RightShift": "Right Shift",
	".": "Full stop", ",": "Comma", "/": "Slash", ";": "Semicolon", "'": "Apostrophe",
}

// Label returns the key as a player reads it.
func (k Key) Label() string { return cmp.Or(labels[k], string(k)) }
