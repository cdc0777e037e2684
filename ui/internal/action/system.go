package action

import "slices"

// macReplacements lists the keys that macOS keeps for itself, each with the key
// that stands in for it there, if an action needs one.
var macReplacements = map[Key]Key{
	"Ctrl+H": "Alt+H", "Ctrl+M": "Alt+M", "Ctrl+Alt+H": "", "Ctrl+Alt+M": "", "Ctrl+Tab": "", "Ctrl+Shift+Tab": "", "Ctrl+Space": "",
}

// keysOn returns the keys that stand for an action's own on a system, named as in GOOS.
func keysOn(system string, keys []Key) []Key {
	if system != "darwin" {
		return keys
	}
	keys = slices.Clone(keys)
	for i, key := range keys {
		if other, reserved := macReplacements[key]; reserved {
			keys[i] = other
		}
	}
	return slices.DeleteFunc(keys, func(key Key) bool { return key == "" })
}
