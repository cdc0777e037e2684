package browser

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/editing/edit"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// addLibrary adds a WAD file or a folder to a level's libraries. A Quake map is
// often a team's, so it names a WAD file only if the user says so.
func addLibrary(k *kit.Kit, d *workspace.Doc, library document.Path) error {
	settings := d.Level().Settings()
	if err := d.SetLibraries("Add "+library.Base(), append(slices.Clip(settings.Libraries), library)); err != nil {
		return err
	}
	if !quakemap.IsMap(settings) || !quakemap.IsWAD(library) {
		return nil
	}
	name := func() error {
		return d.Do("Name "+library.Base()+" in the map", func(tx *undo.Tx) {
			edit.Change(tx, settings.ID, func(s *document.Settings) {
				s.Fields = quakemap.NameWADs(s.Fields, []document.Path{library}, document.PathOf(d.Source).Dir())
			})
		})
	}
	k.Ask("Name "+library.Base()+" in the map?",
		"Compilers, other editors and the next time that you open the map find a WAD file only if worldspawn names it. "+
			"Everyone who shares the map then needs the file at the same path.",
		kit.Answer{Title: "Leave the Map as It Is"}, kit.Answer{Title: "Name It", Run: name})
	return nil
}
