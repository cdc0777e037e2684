package views

import "fyne.io/fyne/v2"

// Flies reports whether a key moves the camera while the pointer is over a 3D view.
func Flies(key fyne.KeyName) bool {
	_, flies := flight[key]
	return flies
}
