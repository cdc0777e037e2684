package views

import (
	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/game/keymap"
)

// flight gives the push of each way to fly: to the right, ahead, and up.
var flight = map[keymap.ID]document.Vec3{
	"fly.forward": {0, 1, 0}, "fly.back": {0, -1, 0}, "fly.left": {-1, 0, 0}, "fly.right": {1, 0, 0},
	"fly.up": {0, 0, 1}, "fly.down": {0, 0, -1},
}

// pushOf returns the push of a key, which is zero unless it flies.
func pushOf(keys *keymap.Map, key fyne.KeyName) document.Vec3 {
	for id, push := range flight {
		if keys.Key(id) == keymap.Key(key) {
			return push
		}
	}
	return document.Vec3{}
}

// Flies reports whether a key moves the camera while the pointer is over a 3D view.
func Flies(keys *keymap.Map, key fyne.KeyName) bool { return pushOf(keys, key) != document.Vec3{} }

// FlyingKeys names the keys that fly, such as "WASD, Q, X".
func FlyingKeys(keys *keymap.Map) string {
	return keys.Arrows(keymap.Flying) + ", " + keys.Key("fly.up").Label() + ", " + keys.Key("fly.down").Label()
}

// Keys returns the keys of flying and of games.
func (a *Area) Keys() *keymap.Map { return a.prefs.Keys }
