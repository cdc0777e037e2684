package workspace

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/gamefs"
	"fio-editor/internal/base/paths"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

// updateHome has a level find the files that it names by text from where it is now,
// and watches the places where they have been looked for.
func (r *Reloader) updateHome(d *Doc) {
	var projectFolders []document.Path
	var game gamefs.Game
	if d.Project != nil {
		game = gamefs.Game(d.Project.Game)
		projectFolders = paths.ProjectFolders(d.Project.File, d.Project.AssetFolders)
	}
	home := paths.NewHome(d.Level(), d.Source, projectFolders).WithGame(game)
	if d.homeOutdated || !home.SameFolders(paths.HomeOf(d.Level())) {
		d.homeOutdated = false
		r.changeGame(d, paths.HomeOf(d.Level()).Game(), home.Game())
		d.History.Announce(d.Level().ShareLocator(home))
		d.checker.LocateAgain()
		r.work.Touch(Faults)
	}
	paths.HomeOf(d.Level()).Game() // so that its places are among those tried
	for _, place := range paths.HomeOf(d.Level()).Tried() {
		r.Watch(place)
	}
}

// changeGame swaps the warnings and, in a map, the libraries that came from a level's game. It is not a step.
func (r *Reloader) changeGame(d *Doc, old, now paths.GameFiles) {
	if !slices.Equal(old.Faults, now.Faults) {
		d.Warnings = swapped(d.Warnings, old.Faults, now.Faults)
		r.work.Touch(Tabs)
	}
	if f := r.work.Formats.ByExtension(d.Source); f == nil || !f.MaterialsByName || slices.Equal(old.Libraries, now.Libraries) {
		return
	}
	r.work.Log.Report(d.History.Absorb(func(tx *undo.Tx) {
		edit.Change(tx, d.Level().Settings().ID, func(s *document.Settings) {
			s.Libraries = swapped(s.Libraries, old.Libraries, now.Libraries)
		})
	}))
	r.due = true // its folders of materials are among those of its home
}

// swapped returns a list without the old items, and with the new ones at its end.
func swapped[T comparable](list, old, now []T) []T {
	kept := slices.DeleteFunc(slices.Clone(list), func(x T) bool { return slices.Contains(old, x) || slices.Contains(now, x) })
	return append(kept, now...)
}

// homesChanged notes the levels in which a text means another file now.
func (r *Reloader) homesChanged(files []document.Path) {
	for _, d := range r.work.docs {
		if paths.HomeOf(d.Level()).Outdated(files) {
			d.homeOutdated = true
			r.due = true
		}
	}
}
