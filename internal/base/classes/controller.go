package classes

import (
	"slices"

	"fio-editor/document"
)

// Controller returns how the player of a level moves: as its settings say, or
// else as suits what it is made of.
func Controller(level *document.Level) document.Controller {
	settings := level.Settings()
	if c := settings.Play.Controller; c != document.AutoController && c <= document.Platformer {
		return c
	}
	if settings.Plane == document.Wall {
		return document.Platformer
	}
	if hasBrushes(level) || slices.ContainsFunc(level.Layers(), func(l *document.Layer) bool { return l.Kind == document.TerrainLayer }) {
		return document.FirstPerson
	}
	return document.TopDown
}

// hasBrushes reports whether a level has a brush or patch that no entity owns, or is a Quake map.
func hasBrushes(level *document.Level) bool {
	for o := range level.Walk(document.ID{}) {
		switch o.(type) {
		case *document.Brush, *document.Patch:
			if level.Entity(o.Head().Parent) == nil {
				return true
			}
		}
	}
	return level.Settings().Class == "worldspawn"
}
