package quake

import (
	"fio-editor/document"
	"fio-editor/io/internal/input"
	"fio-editor/io/quake/internal/syntax"
)

// DecodeFragment reads part of a map, as editors put it on the clipboard: entities, or
// brushes that stand in none. The name stands for a file in errors and warnings. It looks
// for no WAD, and takes the sizes of images from libraries. Brushes that are not valid are left out.
func DecodeFragment(text, name string, libraries []document.Path) (*document.Level, []string, error) {
	r := &reader{file: name, fragment: true, library: library{paths: libraries}}
	if syntax.StartsWithBody(text) {
		text = `{ "` + classKey + `" "` + worldClass + `" ` + text + "\n}" // on the first line, so that lines keep their numbers
	}
	return r.decode(text, input.Meter{})
}
