package workspace

import (
	"fio-editor/document"
	"fio-editor/internal/base/paths"
)

// updateHome has a level find the files that it names by text from where it is now,
// and watches the places where they have been looked for.
func (r *Reloader) updateHome(d *Doc) {
	var projectFolders []document.Path
	if d.Project != nil {
		projectFolders = paths.ProjectFolders(d.Project.File, d.Project.AssetFolders)
	}
	home := paths.NewHome(d.Level(), d.Source, projectFolders)
	if d.homeOutdated || !home.SameFolders(paths.HomeOf(d.Level())) {
		d.homeOutdated = false
		d.History.Announce(d.Level().ShareLocator(home))
		d.checker.LocateAgain()
		r.work.Touch(Faults)
	}
	for _, place := range paths.HomeOf(d.Level()).Tried() {
		r.Watch(place)
	}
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
