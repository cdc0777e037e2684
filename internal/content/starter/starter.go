// Package starter holds the art that is built into the program, and the
// templates of new levels that use it. Its PNGs are made by internal/dev/artgen.
package starter

import (
	"embed"
	"io/fs"

	"fio-editor/document"
)

// FS holds the built-in art: the path "builtin:X" is the file X.
//
//go:embed icons art previews
var FS embed.FS

// Materials lists the built-in brush materials by name. All tile without a seam.
func Materials() []document.Path {
	files, _ := fs.Glob(FS, "art/materials/*.png") // only a malformed pattern fails
	paths := make([]document.Path, len(files))
	for i, file := range files {
		paths[i] = document.Path(document.BuiltinPrefix + file)
	}
	return paths
}
