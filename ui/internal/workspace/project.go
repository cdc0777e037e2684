package workspace

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/io/fgd"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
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

func (w *Workspace) classSet(p *fio.Project) *ClassSet {
	if s := w.projects[p.File]; s != nil {
		return s
	}
	s := &ClassSet{History: undo.New(classLevel(p)), project: p, fgds: map[document.Path]*FGD{}}
	s.History.Observe(undo.Observer{
		Changed: func(c document.ChangeSet) { w.classesChanged(s, c) },
		Stepped: func() { w.Touch(Tabs | session.Resources) },
	})
	w.projects[p.File] = s
	w.noteShared(p.File)
	return s
}

// join makes a level part of a project, or with nil of none.
func (w *Workspace) join(d *Doc, p *fio.Project) {
	d.Classes, d.Project = nil, nil
	if p != nil {
		d.Classes = w.classSet(p)
		d.Project = d.Classes.project
	}
	w.shareClasses(d)
}

func (w *Workspace) shareClasses(d *Doc) {
	var shared []*document.Class
	if d.Classes != nil {
		shared = ownClasses(d.Classes.History.Level())
		for _, f := range d.Classes.FGDs() {
			shared = append(shared, f.Classes...)
		}
	}
	d.History.Announce(d.Level().ShareClasses(append(shared, w.builtin...)))
}

// classesChanged shows a change in all the project's open levels. Their entities
// follow a class or a field that is renamed.
func (w *Workspace) classesChanged(s *ClassSet, changes document.ChangeSet) {
	for _, d := range w.docs {
		if d.Classes != s {
			continue
		}
		w.shareClasses(d)
		for _, c := range changes.Objects {
			old, _ := c.Old.(*document.Class)
			if now, _ := c.New.(*document.Class); old != nil && now != nil && !s.reloading && edit.Renames(old, now) {
				w.Refuse(d.Do("Follow the class "+now.Name, func(tx *undo.Tx) { edit.FollowClass(tx, old, now) }))
			}
		}
	}
}

// ClassesOf returns the classes of a level's project. Without a project, one is
// begun in the level's folder; its file is written when its classes are saved.
func (w *Workspace) ClassesOf(d *Doc) (*ClassSet, error) {
	if d.Classes != nil {
		return d.Classes, nil
	}
	if d.Source == "" {
		return nil, errors.New("save the level first: its project is found in its folder or above it")
	}
	p, err := levelfile.FindProject(d.Source)
	if err != nil {
		return nil, err
	}
	if folder := document.PathOf(d.Source).Dir(); p == nil {
		p = &fio.Project{File: folder.Resolve(fio.ProjectFileName), Name: folder.Base()}
	}
	for _, other := range w.docs {
		if other.Classes == nil && under(other.Source, p) {
			w.join(other, p)
		}
	}
	return d.Classes, nil
}

func under(file string, p *fio.Project) bool {
	return file != "" && strings.HasPrefix(string(document.PathOf(file)), strings.TrimSuffix(string(p.File.Dir()), "/")+"/")
}

// enter makes a level that is in a file part of the project that was found for
// that file, or else of one that has been begun there.
func (w *Workspace) enter(d *Doc, file string, found *fio.Project) {
	for _, s := range w.projects {
		if found == nil && under(file, s.project) {
			found = s.project
		}
	}
	if found != nil || d.Classes == nil { // a level saved elsewhere keeps its classes while it is open
		w.join(d, found)
	}
}

// SaveProject writes a project with its present classes and FGD files.
func (w *Workspace) SaveProject(p *fio.Project) error {
	s := w.classSet(p)
	whole, now := *p, s.Project()
	whole.Classes, whole.FGDs = now.Classes, now.FGDs
	err := w.writes.saveNow(p.File, func() error {
		w.backUp(p.File.File())
		return levelfile.SaveProject(&whole)
	})
	if err != nil {
		return err
	}
	s.project = &whole
	w.wrote(p.File)
	s.History.MarkSaved(s.History.State())
	for _, d := range w.docs {
		if d.Classes == s {
			d.Project = s.project
		}
	}
	w.Say(Info, "Saved %s", p.File.File())
	return nil
}

func (w *Workspace) dropUnusedProjects() {
	maps.DeleteFunc(w.projects, func(_ document.Path, s *ClassSet) bool {
		return !slices.ContainsFunc(w.docs, func(d *Doc) bool { return d.Classes == s })
	})
}

// ClassSource is one of the places that a level's classes come from.
type ClassSource struct {
	Title   string
	Classes []*document.Class
	// History is where they are edited, and nil if they cannot be.
	History *undo.History
	FGD     document.Path // empty unless it is such a file
}

// ClassSources lists where a level looks for a class, in that order.
func (w *Workspace) ClassSources(d *Doc) []ClassSource {
	list := []ClassSource{{Title: "This level", Classes: ownClasses(d.Level()), History: d.History}}
	if s := d.Classes; s != nil {
		list = append(list, ClassSource{Title: "Project", Classes: ownClasses(s.History.Level()), History: s.History})
		for _, f := range s.FGDs() {
			list = append(list, ClassSource{Title: f.File.Base(), Classes: f.Classes, FGD: f.File})
		}
	}
	return append(list, ClassSource{Title: "Built in", Classes: w.builtin})
}
