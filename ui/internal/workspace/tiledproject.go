package workspace

import (
	"fio-editor/document"
	"fio-editor/internal/base/tiledproject"
	"fio-editor/io/levelfile"
)

// OpenTiled reads a Tiled project. The maps in its folders then belong to it, also those that lie outside its own folder.
func (ps *Projects) OpenTiled(file string) (*tiledproject.Project, error) {
	project, _, err := tiledproject.Read(file) // each map that is opened repeats the warnings
	if err != nil {
		return nil, err
	}
	ps.chosenTiled = project
	for _, d := range ps.work.docs {
		if levelfile.BelongsToTiled(d.Source) && project.Holds(document.PathOf(d.Source)) {
			ps.joinTiled(d, d.Source)
			ps.shareClasses(d)
		}
	}
	return project, nil
}

// joinTiled gives a level the Tiled project of its file, or none. If that cannot be read, the level keeps
// the types that it has, and awaits the file's repair.
func (ps *Projects) joinTiled(d *Doc, file string) {
	if file == "" || !levelfile.BelongsToTiled(file) {
		return // a map that is saved in another format keeps its types while it is open
	}
	found := tiledproject.Find(file)
	if chosen := ps.chosenTiled; chosen != nil && chosen.Holds(document.PathOf(file)) {
		found = chosen.File.File()
	}
	if found == "" {
		d.TiledProject = nil
		return
	}
	project, _, err := tiledproject.Read(found) // opening the level has reported its faults
	if err == nil {
		d.TiledProject = project
	} else if d.TiledProject == nil {
		d.TiledProject = &tiledproject.Project{File: document.PathOf(found)}
	}
}

func (r *Reloader) tiledProjectLink(file document.Path) link {
	return link{read: func() (func() error, error) {
		project, warnings, err := tiledproject.Read(file.File())
		return func() error {
			for _, d := range r.links()[file].users {
				d.TiledProject = project
				r.work.Projects.shareClasses(d)
			}
			r.replaceWarnings(file, warnings)
			return nil
		}, err
	}}
}
