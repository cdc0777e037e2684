package inspector

import (
	"fio-editor/document"
	"fio-editor/ui/internal/workspace"
)

// source is the one way from the rows of pages to their level. Fyne keeps rows for
// a minute or more after they were last shown, and they must not keep a closed level.
type source struct{ doc *workspace.Doc }

// sources has the source of each level that a panel has shown.
type sources map[*workspace.Doc]*source

func (all sources) of(d *workspace.Doc) *source {
	if all[d] == nil {
		all[d] = &source{d}
	}
	return all[d]
}

// release gives the rows of a level an empty one in its place, since Fyne may still paint them.
func (all sources) release(d *workspace.Doc, w *workspace.Workspace) {
	empty := document.NewLevel(document.NewSettings(document.NewID()))
	all[d].doc = &workspace.Doc{Controller: w.NewController(empty)}
	delete(all, d)
}
