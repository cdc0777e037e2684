package main

import (
	"fmt"
	"strings"

	"fio-editor/internal/game/keymap"
)

// keyMenu is the page of the pause menu on which keys are changed.
type keyMenu struct {
	keys *keymap.Map
	// groups has a page for each player.
	groups    []keymap.Group
	page, row int
	// asking is set while the next key is for the chosen row.
	asking bool
	remark string
}

func newKeyMenu(keys *keymap.Map) *keyMenu {
	return &keyMenu{keys: keys, groups: []keymap.Group{keymap.Player1, keymap.Player2}}
}

func (m *keyMenu) rows() []keymap.Binding { return keymap.Bindings(m.groups[m.page]) }

// press takes any key but Esc. Its error is that of saving the keys.
func (m *keyMenu) press(key keymap.Key) error {
	rows := m.rows()
	m.remark = ""
	switch {
	case m.asking:
		return m.bind(rows[m.row], key)
	case key == "Up":
		m.row = (m.row + len(rows) - 1) % len(rows)
	case key == "Down":
		m.row = (m.row + 1) % len(rows)
	case key == "Left" || key == "Right":
		m.page = (m.page + 1) % len(m.groups)
	case key == "Return":
		m.asking = true
	case key == "BackSpace":
		m.keys.Reset(m.groups...)
		return m.keys.Save()
	}
	return nil
}

func (m *keyMenu) bind(b keymap.Binding, key keymap.Key) error {
	if key.Check() != nil {
		m.remark = "That key cannot be used"
		return nil
	}
	m.asking = false
	if other := m.keys.Set(b.ID, key); other != nil {
		m.remark = fmt.Sprintf("%s of %s is now %s", other.Title, strings.ToLower(string(other.Group)), m.keys.Key(other.ID).Label())
	}
	return m.keys.Save()
}

// back takes Esc, and reports whether the page stays open.
func (m *keyMenu) back() bool {
	wasAsking := m.asking
	m.asking = false
	m.remark = ""
	return wasAsking
}

func (m *keyMenu) text() string {
	lines := []string{[]string{"Keys of player 1", "Keys of player 2, which a lone player has too"}[m.page]}
	for i, b := range m.rows() {
		line := b.Title + ": " + m.keys.Key(b.ID).Label()
		if i == m.row && m.asking {
			line = b.Title + ": press a key"
		}
		if i == m.row {
			line = ">  " + line + "  <"
		}
		lines = append(lines, line)
	}
	if m.remark != "" {
		lines = append(lines, m.remark)
	}
	return strings.Join(append(lines, "Arrows: choose   Enter: change   Backspace: reset all   Esc: back"), "\n")
}
