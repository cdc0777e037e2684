// Package starter holds the templates of new levels, which use the built-in art.
package starter

import (
	"io/fs"

	"fio-editor/document"
	"fio-editor/internal/base/builtin"
)

// Materials lists the built-in brush materials by name. All tile without a seam.
func Materials() []document.Path {
	files, _ := fs.Glob(builtin.FS, "art/materials/*.png") // only a malformed pattern fails
	paths := make([]document.Path, len(files))
	for i, file := range files {
		paths[i] = document.Path(document.BuiltinPrefix + file)
	}
	return paths
}
