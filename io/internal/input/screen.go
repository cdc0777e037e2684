package input

import (
	"image"

	"fio-editor/document"
)

// ScreenFor returns the game's screen for a format that stores none: the default,
// grown by whole steps until it shows as many rows of large cells as of the default's.
func ScreenFor(cell image.Point) document.Vec2 {
	usual := document.NewSettings(document.ID{})
	return usual.Screen.Mul(float64(max(cell.Y/usual.Grid.Cell.Y, 1)))
}
