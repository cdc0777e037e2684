// Package exported decides what of a level an export holds. It takes out the layers
// that are omitted from export and what lies outside a cordon, and shows what was
// hidden only while mapping. It never changes the level that it is given.
package exported

import (
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/bookmark"
	"fio-editor/internal/editing/cordon"
	"fio-editor/internal/editing/mirror"
)

// Level returns a level as a game or another engine gets it: [WithoutOmitted], and with
// all the layers, groups and brushes of a Quake map showing, as its compiler takes them.
// It is the level itself if there is no difference.
func Level(level *document.Level) (_ *document.Level, warnings []string) {
	level, warnings = WithoutOmitted(level)
	level = withoutEditorFields(level)
	if !isQuakeMap(level.Settings()) {
		return level, warnings
	}
	var changes document.ChangeSet
	for o := range level.Walk(document.ID{}) {
		if o.Head().Hidden && hidesOnlyInEditor(o) {
			shown := o.Clone()
			shown.Head().Hidden = false
			changes.Objects = append(changes.Objects, document.ObjectChange{ID: o.Head().ID, Old: o, New: shown})
		}
	}
	return changed(level, changes), warnings
}

// withoutEditorFields takes out the cordon, the mirror and the camera bookmarks, which mean nothing to a game.
func withoutEditorFields(level *document.Level) *document.Level {
	old := level.Settings()
	isEditors := func(f document.Field) bool {
		return f.Name == cordon.Key || f.Name == mirror.Field || strings.HasPrefix(f.Name, bookmark.KeyPrefix)
	}
	if !slices.ContainsFunc(old.Fields, isEditors) {
		return level
	}
	settings := document.Copy(old)
	settings.Fields = slices.DeleteFunc(slices.Clone(old.Fields), isEditors)
	return changed(level, document.ChangeSet{Objects: []document.ObjectChange{{ID: old.ID, Old: old, New: settings}}})
}

func isQuakeMap(s *document.Settings) bool {
	_, hasFlavour := s.Extra.Get("quake:flavour")
	return s.Class == "worldspawn" || hasFlavour
}

// hidesOnlyInEditor reports whether hiding an object of a Quake map means nothing to
// its game. A hidden entity waits for a wire to show it.
func hidesOnlyInEditor(o document.Object) bool {
	switch o := o.(type) {
	case *document.Layer:
		return o.Kind == document.ObjectLayer || o.Kind == document.FolderLayer
	case *document.Group, *document.Brush, *document.Patch:
		return true
	case *document.Catalog, *document.Class, *document.Entity, *document.Palette, *document.RuleSet,
		*document.Settings, *document.Sheet, *document.Stamp:
		// Of these, only entities are drawn.
	}
	return false
}

func changed(level *document.Level, changes document.ChangeSet) *document.Level {
	if changes.Empty() {
		return level
	}
	level = level.Snapshot()
	level.Apply(changes)
	return level
}
