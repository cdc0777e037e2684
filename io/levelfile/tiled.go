package levelfile

import (
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/foreign"
	"fio-editor/internal/base/tiledproject"
	"fio-editor/io/tiled"
)

// IsTiled reports whether [Save] writes a file as a Tiled map: by its extension, or
// because it holds one under .json or .xml, as many engines ask for.
func IsTiled(file string) bool {
	f := Formats().ForSaving(file)
	return f != nil && (f.Name == "tmx" || f.Name == "tmj")
}

// BelongsToTiled reports whether a file is a map, a world or a template of Tiled's, and so may be part of a Tiled project.
func BelongsToTiled(file string) bool {
	return IsTiled(file) || foreign.IsTemplate(file) || strings.EqualFold(filepath.Ext(file), ".world")
}

// shareWithTiledTypes gives a level the result of [Classes]. If its file is in a Tiled project, the
// project's types come before the built-in classes. A project that cannot be read is a warning.
func shareWithTiledTypes(level *document.Level, file string, shared []*document.Class) (warnings []string) {
	level.ShareClasses(shared)
	if file == "" || !BelongsToTiled(file) {
		return nil
	}
	found := tiledproject.Find(file)
	if found == "" {
		return nil
	}
	project, warnings, err := tiledproject.Read(found)
	if err != nil {
		return []string{err.Error() + "; its types are missing"}
	}
	level.ShareClasses(slices.Insert(slices.Clone(shared), len(shared)-len(classes.Builtin()), project.Classes...))
	tiled.TypeMembers(level, document.PathOf(file))
	return warnings
}
