// Package hardkeys asks GLFW about the keyboard where Fyne's answer is wrong or
// missing: which modifiers are held, and where on the keyboard a key lies.
//
// Like GLFW's, its state is that of the process, and belongs to the main thread.
// Until [Attach] has found a window, it repeats what Fyne says.
package hardkeys

import (
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/go-gl/glfw/v3.3/glfw"
)

var (
	host *glfw.Window
	// current is the key of the event that Fyne is delivering.
	current = glfw.KeyUnknown
)

// Attach follows the keys of a window that is on the screen, and returns it as GLFW
// knows it, or nil on another driver. Calling it again changes nothing.
func Attach(window fyne.Window) *glfw.Window {
	native, ok := window.(interface{ RunWithContext(func()) })
	if !ok || host != nil {
		return host
	}
	native.RunWithContext(func() { host = glfw.GetCurrentContext() })
	if host == nil {
		return nil
	}
	var deliver glfw.KeyCallback
	deliver = host.SetKeyCallback(func(w *glfw.Window, key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
		current = key
		defer func() { current = glfw.KeyUnknown }()
		deliver(w, key, scancode, action, mods)
	})
	return host
}

var modifierKeys = map[fyne.KeyModifier][2]glfw.Key{
	fyne.KeyModifierShift:   {glfw.KeyLeftShift, glfw.KeyRightShift},
	fyne.KeyModifierControl: {glfw.KeyLeftControl, glfw.KeyRightControl},
	fyne.KeyModifierAlt:     {glfw.KeyLeftAlt, glfw.KeyRightAlt},
	fyne.KeyModifierSuper:   {glfw.KeyLeftSuper, glfw.KeyRightSuper},
}

// Modifiers returns the modifiers that are held. Fyne takes a key's auto-repeat
// for its release, so the keys' own state is added to what Fyne knows.
func Modifiers() fyne.KeyModifier {
	var held fyne.KeyModifier
	if d, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		held = d.CurrentKeyModifiers()
	}
	for modifier, keys := range modifierKeys {
		if host != nil && (host.GetKey(keys[0]) == glfw.Press || host.GetKey(keys[1]) == glfw.Press) {
			held |= modifier
		}
	}
	return held
}

// Position returns the name that the key of the current event has on a US
// keyboard. Fyne's name for that key is reported.
func Position(reported fyne.KeyName) fyne.KeyName {
	if current > glfw.KeySpace && current <= glfw.KeyGraveAccent { // GLFW numbers these as ASCII does
		return fyne.KeyName(rune(current))
	}
	return reported
}

// Name returns the name by which shortcuts know the key of the current event: what
// is printed on it, or its [Position] if that or the layout is not Latin.
func Name(reported fyne.KeyName) fyne.KeyName {
	if host != nil && (reported == fyne.KeyUnknown || !latinLayout()) {
		return Position(reported)
	}
	return reported
}

func latinLayout() bool {
	for _, letter := range glfw.GetKeyName(glfw.KeyF, 0) {
		return unicode.Is(unicode.Latin, letter)
	}
	return true
}
