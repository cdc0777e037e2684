package workspace

import (
	"fio-editor/document"
	"fio-editor/internal/base/paths"
)

// followHome has a level find the files that it names by text from where it is now,
// and watches the places where they have been looked for.
func (w *Workspace) followHome(d *Doc) {
	var projectFolders []document.Path
	if d.Project != nil {
		projectFolders = paths.ProjectFolders(d.Project.File, d.Project.AssetFolders)
	}
	home := paths.NewHome(d.Level(), d.Source, projectFolders)
	if d.homeOutdated || !home.SameFolders(paths.HomeOf(d.Level())) {
		d.homeOutdated = false
		d.History.Announce(d.Level().ShareLocator(home))
		d.checker.LocateAgain()
		w.Touch(Faults)
	}
	for _, place := range paths.HomeOf(d.Level()).Tried() {
		w.Follow(place)
	}
}

// homesChanged notes the levels in which a text means another file now.
func (w *Workspace) homesChanged(files []document.Path) {
	for _, d := range w.docs {
		if paths.HomeOf(d.Level()).Outdated(files) {
			d.homeOutdated = true
			w.hot.due = true
		}
	}
}
