package menus

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/ui/internal/app"
)

// What several commands need.
const (
	needsObjects   = "Select one or more objects"
	needsBrushes   = "Select one or more brushes"
	needsCells     = "Select cells with the Select Cells tool"
	needsLayer     = "Choose a layer in the outliner"
	needsCellLayer = "Add a tile layer, with + in the outliner"
	needsTileset   = "Add a tileset first"
	needsStamp     = "Pick tiles in the Tiles panel"
	needsFile      = "Save the level first, since its project is found by its folder"
)

// movable returns the condition that so many unlocked objects are selected, or more.
func movable(e *app.Env, least int) func() bool {
	return func() bool { return e.HasObjects() && len(e.Doc().Selection.Extent().IDs) >= least }
}

// hasTiles reports whether a layer, which may be nil, has tiles painted on it.
func hasTiles(s *session.Session, l *document.Layer) bool {
	return l != nil && l.Kind == document.TileLayer && hasCells(s, l)
}

// hasCells is hasTiles for values too.
func hasCells(s *session.Session, l *document.Layer) bool {
	return l != nil && l.Kind.HasCells() && len(s.Level().ChunkPositions(l.ID)) > 0
}

// isPainted reports whether any layer has tiles or values.
func isPainted(s *session.Session) bool {
	return slices.ContainsFunc(s.Level().Layers(), func(l *document.Layer) bool { return hasCells(s, l) })
}

// hasSibling reports whether something lies in front of an object or a layer, or else behind it.
func hasSibling(level *document.Level, id document.ID, inFront bool) bool {
	o := level.Object(id)
	if o == nil {
		return false
	}
	siblings := edit.Outline(level, o.Head().Parent)
	if inFront {
		return len(siblings) > 0 && siblings[len(siblings)-1] != id
	}
	return len(siblings) > 0 && siblings[0] != id
}
