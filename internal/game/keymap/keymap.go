// Package keymap holds the keys that are held down to fly a view and to play, as the user has
// chosen them. The editor and fio-player share one file of them.
package keymap

import (
	"maps"
	"slices"
)

// ID names something that a key does. It never changes, since the file stores keys under it.
type ID string

// Group is a set of bindings that are listed together.
type Group string

// The groups. The two players' keys are in use at the same time, and those of flying at another.
const (
	Flying  Group = "Flying"
	Player1 Group = "Player 1"
	Player2 Group = "Player 2"
)

// Binding is something that a key does, and the key that it comes with.
type Binding struct {
	ID      ID
	Group   Group
	Title   string
	Default Key
}

var bindings = []Binding{
	{"fly.forward", Flying, "Forward", "W"}, {"fly.left", Flying, "Left", "A"},
	{"fly.back", Flying, "Back", "S"}, {"fly.right", Flying, "Right", "D"},
	{"fly.up", Flying, "Up", "Q"}, {"fly.down", Flying, "Down", "X"},

	{"player1.forward", Player1, "Forward or up", "W"}, {"player1.left", Player1, "Left", "A"},
	{"player1.back", Player1, "Back or down", "S"}, {"player1.right", Player1, "Right", "D"},
	{"player1.jump", Player1, "Jump", "Space"}, {"player1.use", Player1, "Use", "E"}, {"player1.attack", Player1, "Attack", "F"},
	{"player1.sprint", Player1, "Sprint", "LeftShift"}, {"player1.crouch", Player1, "Crouch", "C"},

	{"player2.forward", Player2, "Forward or up", "Up"}, {"player2.left", Player2, "Left", "Left"},
	{"player2.back", Player2, "Back or down", "Down"}, {"player2.right", Player2, "Right", "Right"},
	{"player2.jump", Player2, "Jump", "Return"}, {"player2.use", Player2, "Use", "."}, {"player2.attack", Player2, "Attack", "/"},
	{"player2.sprint", Player2, "Sprint", "RightShift"}, {"player2.crouch", Player2, "Crouch", ","},
}

// Bindings lists those of some groups.
func Bindings(groups ...Group) []Binding {
	return slices.DeleteFunc(slices.Clone(bindings), func(b Binding) bool { return !slices.Contains(groups, b.Group) })
}

func find(id ID) (Binding, bool) {
	i := slices.IndexFunc(bindings, func(b Binding) bool { return b.ID == id })
	if i < 0 {
		return Binding{}, false
	}
	return bindings[i], true
}

// Map gives each binding its key. The zero Map, and a nil one, have the defaults.
type Map struct {
	changed map[ID]Key
	file    string // empty when nothing is to be written
}

// Key returns the key of a binding.
func (m *Map) Key(id ID) Key {
	if m != nil && m.changed[id] != "" {
		return m.changed[id]
	}
	b, _ := find(id)
	return b.Default
}

// Set gives a binding a key. Another that would be in use at the same time with that
// key gets the old one in exchange, so that nothing is left without; Set returns it.
func (m *Map) Set(id ID, key Key) (swapped *Binding) {
	own, _ := find(id)
	old := m.Key(id)
	for _, other := range bindings {
		if other.ID != id && (other.Group == Flying) == (own.Group == Flying) && m.Key(other.ID) == key {
			m.put(other, old)
			swapped = &other
		}
	}
	m.put(own, key)
	return swapped
}

func (m *Map) put(b Binding, key Key) {
	if m.changed == nil {
		m.changed = map[ID]Key{}
	}
	m.changed[b.ID] = key
	if key == b.Default {
		delete(m.changed, b.ID)
	}
}

// Reset gives the bindings of some groups their defaults.
func (m *Map) Reset(groups ...Group) {
	maps.DeleteFunc(m.changed, func(id ID, _ Key) bool {
		b, known := find(id)
		return known && slices.Contains(groups, b.Group)
	})
}

// Arrows names the four keys of a group that move: "WASD", "arrows", or each in turn.
func (m *Map) Arrows(group Group) string {
	var joined, listed string
	letters := true
	for i, b := range Bindings(group)[:4] {
		label := m.Key(b.ID).Label()
		letters = letters && len(label) == 1
		joined += label
		if i > 0 {
			listed += ", "
		}
		listed += label
	}
	switch {
	case letters:
		return joined
	case joined == "UpLeftDownRight":
		return "arrows"
	}
	return listed
}
