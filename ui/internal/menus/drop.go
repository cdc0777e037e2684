package menus

import (
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/workspace"
)

// OpenDropped takes files dropped on the window: levels open, and images and tilesets
// join the level in front.
func OpenDropped(e *app.Env, files []string) {
	tiles := tilesMenu{e}
	var levels []string
	for _, file := range files {
		extension := strings.ToLower(filepath.Ext(file))
		switch {
		case e.Work.HasDoc() && slices.Contains(workspace.ImageExtensions(), extension):
			tiles.addTileset(file)
		case e.Work.HasDoc() && slices.Contains(tiles.tilesetExtensions(), extension):
			e.Work.Log.Report(tiles.importTileset(file))
		default:
			levels = append(levels, file)
		}
	}
	e.Files.Open(levels...)
}
