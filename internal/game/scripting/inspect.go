package scripting

import (
	"bytes"

	"fio-editor/internal/base/behavior"
)

// Self returns what a behaviour's script keeps in self, or nil. It lasts until the script next runs.
func Self(b behavior.Behavior) behavior.Table {
	if s := scriptOf(b); s != nil {
		return s.own.values
	}
	return nil
}

// AnswersAttacks reports whether a behaviour has a script with an on_damage.
func AnswersAttacks(b behavior.Behavior) bool {
	s := scriptOf(b)
	return s != nil && s.handles(onDamage)
}

// MayReadCoins reports whether the source of a script could depend on how many coins a player has.
func MayReadCoins(source []byte) bool { return bytes.Contains(source, []byte("coins")) }
