package workspace

import (
	"os"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/editing/edit"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

// Locate points a level at the file that a missing one has become. Other files
// that are missing from the same folder, and are in the new one, follow it.
func (w *Workspace) Locate(d *Doc, missing, found document.Path) error {
	exists := func(p document.Path) bool {
		_, err := os.Stat(assets.Spelled(p).File())
		return err == nil
	}
	moved := map[document.Path]document.Path{missing: found}
	for _, p := range edit.Paths(d.Level()) {
		there := found.Dir().Resolve("./" + p.Base())
		if p != missing && paths.IsFile(p) && p.Dir() == missing.Dir() && !exists(p) && exists(there) {
			moved[p] = assets.Spelled(there)
		}
	}
	for from, to := range moved {
		w.Assets.Forget(to)
		if !slices.ContainsFunc(d.Level().Sheets(), func(s *document.Sheet) bool { return s.File == from }) {
			continue
		}
		name, set, _, err := levelfile.OpenTileset(to.File())
		if err != nil {
			return err
		}
		d.History.Announce(d.Level().ShareTileset(to, w.Tilesets.Share(to, name, set).Sheet().Tileset))
	}
	defer w.Prefabs.Reload()
	defer d.Tables.Reload(d.Level())
	return d.Do("Locate "+missing.Base(), func(tx *undo.Tx) { edit.Relink(tx, moved) })
}
