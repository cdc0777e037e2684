package tiled

import (
	"fio-editor/document"
	"fio-editor/io/tiled/internal/tree"
)

const (
	// absoluteKey holds a path that the file states in full, and so should again.
	absoluteKey = "absolute"
	// exportKey holds the file to which Tiled last exported a map or tileset.
	exportKey = "export" + document.OutputSuffix
)

// absolutePaths lists the full paths that have been read from the file of root.
func absolutePaths(root *tree.Element) document.Extras {
	var list document.Extras
	for _, ref := range root.AbsolutePaths() {
		list = append(list, extra(absoluteKey, ref))
	}
	return list
}

func (w *writer) keepAbsolute(extras document.Extras) {
	for _, x := range extras {
		if x.Key == prefix+absoluteKey {
			w.absolute[w.file.Dir().Resolve(x.Value)] = x.Value
		}
	}
}

// reference spells a path for the file that is being written.
func (w *writer) reference(p document.Path) string {
	if ref, stated := w.absolute[p]; stated {
		return ref
	}
	return p.RelativeTo(w.file.Dir())
}

// exportTarget reads the one path in the editor settings of a map or tileset,
// which are otherwise kept as they are. To Tiled, "." is no target.
func exportTarget(owner *tree.Element) document.Extras {
	for _, settings := range owner.PeekChildren("editorsettings") {
		for _, export := range settings.PeekChildren("export") {
			if target := export.Peek("target"); target != "" && target != "." {
				return document.Extras{extra(exportKey, string(export.Resolve(target)))}
			}
		}
	}
	return nil
}

func (w *writer) exportTarget(owner *tree.Node, extras document.Extras) {
	export, target := owner.Child("editorsettings").Child("export"), kept(extras, exportKey)
	if export != nil && target != "" {
		export.Set("target", w.reference(document.Path(target)))
	}
}
