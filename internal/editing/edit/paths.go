package edit

import (
	"maps"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/paths"
	"fio-editor/undo"
)

// Paths lists, in order and once each, the paths that [Relink] can change.
func Paths(level *document.Level) []document.Path {
	used := map[document.Path]bool{}
	for o := range paths.Objects(level) {
		for ref := range paths.Of(o) {
			used[ref.Path] = true
		}
	}
	return slices.Sorted(maps.Keys(used))
}

// Relink points the level at other asset files.
func Relink(tx *undo.Tx, to map[document.Path]document.Path) {
	for _, o := range slices.Collect(paths.Objects(tx.Level())) {
		if relinked := Relinked(o, to); relinked != o {
			tx.Put(relinked)
		}
	}
}

// Relinked returns o pointing at other asset files, or o itself if it names none of them.
func Relinked(o document.Object, to map[document.Path]document.Path) document.Object {
	return paths.Map(o, func(ref paths.Ref) document.Path {
		if moved, ok := to[ref.Path]; ok {
			return moved
		}
		return ref.Path
	})
}
