package workspace

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/io/fgd"
	"fio-editor/io/fio"
	"fio-editor/undo"
)

// ClassSet is the classes of a project: a document of its own, with its own
// history, that is loaded once for all tabs.
type ClassSet struct {
	// History is that of a level that holds only the classes. Its libraries are
	// the project's FGD files.
	History *undo.History

	project *fio.Project // as it was last read or written
	fgds    map[document.Path]*FGD
	// reloading is set while the classes change because their file has, which edits no level.
	reloading bool
}

// FGD is what has been read from one FGD file.
type FGD struct {
	File     document.Path
	Classes  []*document.Class
	Warnings []string
}

// File returns the project's file, which may not exist yet.
func (s *ClassSet) File() document.Path { return s.project.File }

// FGDs lists the project's FGD files, reading those that are new.
func (s *ClassSet) FGDs() (list []*FGD) {
	for _, file := range s.History.Level().Settings().Libraries {
		if s.fgds[file] == nil {
			found, warnings, err := fgd.Read(file.File())
			if err != nil {
				warnings = []string{err.Error() + "; its classes are missing"}
			}
			s.fgds[file] = &FGD{file, found, warnings}
		}
		list = append(list, s.fgds[file])
	}
	return list
}

func (s *ClassSet) warnings() (all []string) {
	for _, f := range s.FGDs() {
		all = append(all, f.Warnings...)
	}
	return all
}

// AddFGD reads an FGD file, anew if the project has it, and makes it one of the project's.
func (s *ClassSet) AddFGD(file string) error {
	found, warnings, err := fgd.Read(file)
	if err != nil {
		return err
	}
	path, files := document.PathOf(file), s.History.Level().Settings().Libraries
	s.fgds[path] = (&FGD{path, found, warnings})
	if slices.Contains(files, path) {
		s.History.Announce(document.ChangeSet{SharedClasses: true})
		return nil
	}
	return s.setFGDs("Load "+path.Base(), append(slices.Clip(files), path))
}

// RemoveFGD takes an FGD file out of the project.
func (s *ClassSet) RemoveFGD(file document.Path) error {
	files := slices.Clone(s.History.Level().Settings().Libraries)
	return s.setFGDs("Remove "+file.Base(), slices.DeleteFunc(files, func(p document.Path) bool { return p == file }))
}

func (s *ClassSet) setFGDs(step string, files []document.Path) error {
	return s.History.Do(step, func(tx *undo.Tx) error {
		edit.Change(tx, tx.Level().Settings().ID, func(o *document.Settings) { o.Libraries = files })
		return nil
	})
}

// Project returns the project as it would be saved now.
func (s *ClassSet) Project() *fio.Project {
	p := *s.project
	p.Classes, p.FGDs = ownClasses(s.History.Level()), s.History.Level().Settings().Libraries
	return &p
}

func ownClasses(level *document.Level) (list []*document.Class) {
	for _, id := range level.Children(document.ID{}) {
		if c := document.Find[*document.Class](level, id); c != nil {
			list = append(list, c)
		}
	}
	return list
}

func classLevel(p *fio.Project) *document.Level {
	settings := document.NewSettings(document.NewID())
	settings.Libraries = p.FGDs
	level := document.NewLevel(settings)
	for i, c := range p.Classes {
		c = document.Copy(c)
		c.Order = float64(i + 1)
		if level.Object(c.ID) != nil {
			c.ID = document.NewID()
		}
		level.Apply(document.ChangeSet{Objects: []document.ObjectChange{{ID: c.ID, New: c}}})
	}
	return level
}
