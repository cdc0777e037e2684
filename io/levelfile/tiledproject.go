package levelfile

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/format"
	"fio-editor/io/tiled"
)

// BelongsToTiled reports whether a file is a map, a world or a template of Tiled's, and so may be part of a Tiled project.
func BelongsToTiled(file string) bool {
	return IsTiled(file) || tiled.IsTemplate(file) || strings.EqualFold(filepath.Ext(file), ".world")
}

// shareWithTiledTypes gives a level the result of [Classes]. If its file is in a Tiled project, the
// project's types come before the built-in classes. A project that cannot be read is a warning.
func shareWithTiledTypes(level *document.Level, file string, shared []*document.Class) (warnings []string) {
	level.ShareClasses(shared)
	if file == "" || !BelongsToTiled(file) {
		return nil
	}
	found := tiled.FindProject(file)
	if found == "" {
		return nil
	}
	project, warnings, err := tiled.ReadProject(found)
	if err != nil {
		return []string{err.Error() + "; its types are missing"}
	}
	level.ShareClasses(slices.Insert(slices.Clone(shared), len(shared)-len(classes.Builtin()), project.Classes...))
	tiled.TypeMembers(level, document.PathOf(file))
	return warnings
}

func tiledTemplateFormat() format.Format {
	return format.Format{
		FileType: format.FileType{Name: "template", Title: "Tiled template", Extensions: []string{".tx", ".tj"}},
		Kind:     format.Level,
		For:      format.TileLevels,
		Read:     reader(tiled.ReadTemplate),
		Write: func(w io.Writer, job format.Job) ([]string, error) {
			return nil, tiled.WriteTemplate(w, job.Level, document.PathOf(job.File))
		},
		Losses: func(level *document.Level, file string) []string {
			return tiled.TemplateLosses(level, document.PathOf(file))
		},
	}
}
