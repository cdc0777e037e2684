package views

import (
	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

// colorsOver returns a theme's colours for a view. Where that shows the level's own
// background, the grid and the edges of brushes are those that stand out from it.
func colorsOver(tables *projection.Tables, level *document.Settings, kind camera.Kind, colors overlay.Colors) overlay.Colors {
	ground := level.Background
	if ground.A == 0 || kind != camera.FaceOn(level.Plane) {
		return colors
	}
	for range tables.TerrainLayers() { // terrain hides the background
		return colors
	}
	suited := overlay.Dark()
	if 299*int(ground.R)+587*int(ground.G)+114*int(ground.B) > 128_000 {
		suited = overlay.Light()
	}
	colors.Grid = suited.Grid
	colors.GridMajor = suited.GridMajor
	colors.Edge = suited.Edge
	return colors
}
