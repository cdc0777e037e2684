package coords

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
)

// Is2D reports whether a level's positions read as 2D. It may walk through all objects; a session answers the same from its tables.
func Is2D(level *document.Level) bool {
	has := func(is func(document.LayerKind) bool) bool {
		return slices.ContainsFunc(level.Layers(), func(l *document.Layer) bool { return is(l.Kind) })
	}
	cells, settings := has(document.LayerKind.HasCells), level.Settings()
	for o := range level.Walk(document.ID{}) {
		switch o.(type) {
		case *document.Brush, *document.Patch:
			return cells && classes.Controller(level) != document.FirstPerson
		}
	}
	images := has(func(k document.LayerKind) bool { return k == document.ImageLayer })
	pictured := cells || settings.Class != "worldspawn" && (len(level.Sheets()) > 0 || images)
	terrain := has(func(k document.LayerKind) bool { return k == document.TerrainLayer })
	return pictured && !terrain && settings.Play.Controller != document.FirstPerson
}
