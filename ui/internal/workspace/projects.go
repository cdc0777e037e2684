package workspace

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/tiledproject"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

// Projects holds the projects of the open levels, each with its classes.
type Projects struct {
	work *Workspace
	open map[document.Path]*ClassSet
	// chosenTiled is the Tiled project that the user opened last, or nil.
	chosenTiled *tiledproject.Project
}

func (ps *Projects) classSet(p *fio.Project) *ClassSet {
	if s := ps.open[p.File]; s != nil {
		return s
	}
	s := &ClassSet{History: undo.New(classLevel(p)), project: p, fgds: map[document.Path]*FGD{}}
	s.History.Observe(undo.Observer{
		Changed: func(c document.ChangeSet) { ps.classesChanged(s, c) },
		Stepped: func() { ps.work.Touch(Tabs | session.Resources) },
	})
	ps.open[p.File] = s
	ps.work.noteShared(p.File)
	return s
}

// join makes a level part of a project, or with nil of none.
func (ps *Projects) join(d *Doc, p *fio.Project) {
	d.Classes, d.Project = nil, nil
	if p != nil {
		d.Classes = ps.classSet(p)
		d.Project = d.Classes.project
	}
	ps.shareClasses(d)
}

func (ps *Projects) shareClasses(d *Doc) {
	var shared []*document.Class
	if d.Classes != nil {
		shared = ownClasses(d.Classes.History.Level())
		for _, f := range d.Classes.FGDs() {
			shared = append(shared, f.Classes...)
		}
	}
	if d.TiledProject != nil {
		shared = append(shared, d.TiledProject.Classes...)
	}
	d.History.Announce(d.Level().ShareClasses(append(shared, ps.work.builtin...)))
}

// classesChanged shows a change in all the project's open levels. Their entities
// follow a class or a field that is renamed.
func (ps *Projects) classesChanged(s *ClassSet, changes document.ChangeSet) {
	for _, d := range ps.work.docs {
		if d.Classes != s {
			continue
		}
		ps.shareClasses(d)
		for _, c := range changes.Objects {
			old, _ := c.Old.(*document.Class)
			if now, _ := c.New.(*document.Class); old != nil && now != nil && !s.reloading && edit.Renames(old, now) {
				ps.work.Log.Report(d.Do("Follow the class "+now.Name, func(tx *undo.Tx) { edit.FollowClass(tx, old, now) }))
			}
		}
	}
}

// ClassesOf returns the classes of a level's project. Without a project, one is
// begun in the level's folder; its file is written when its classes are saved.
func (ps *Projects) ClassesOf(d *Doc) (*ClassSet, error) {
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
	for _, other := range ps.work.docs {
		if other.Classes == nil && under(other.Source, p) {
			ps.join(other, p)
		}
	}
	return d.Classes, nil
}

func under(file string, p *fio.Project) bool {
	return file != "" && strings.HasPrefix(string(document.PathOf(file)), strings.TrimSuffix(string(p.File.Dir()), "/")+"/")
}

// assign makes a level that is in a file part of the project that was found for
// that file, or else of one that has been begun there.
func (ps *Projects) assign(d *Doc, file string, found *fio.Project) {
	for _, s := range ps.open {
		if found == nil && under(file, s.project) {
			found = s.project
		}
	}
	ps.joinTiled(d, file)
	if found != nil || d.Classes == nil { // a level saved elsewhere keeps its classes while it is open
		ps.join(d, found)
	} else {
		ps.shareClasses(d)
	}
}

// Save writes a project with its present classes and FGD files.
func (ps *Projects) Save(p *fio.Project) error {
	s := ps.classSet(p)
	whole, now := *p, s.Project()
	whole.Classes, whole.FGDs = now.Classes, now.FGDs
	err := ps.work.Jobs.Writes.SaveNow(p.File, func() error {
		ps.work.Recovery.backUp(p.File.File())
		return levelfile.SaveProject(&whole)
	})
	if err != nil {
		return err
	}
	s.project = &whole
	ps.work.Reloader.noteSaved(p.File)
	s.History.MarkSaved(s.History.State())
	for _, d := range ps.work.docs {
		if d.Classes == s {
			d.Project = s.project
		}
	}
	ps.work.Log.Infof("Saved %s", p.File.File())
	return nil
}

func (ps *Projects) dropUnused() {
	maps.DeleteFunc(ps.open, func(_ document.Path, s *ClassSet) bool {
		return !slices.ContainsFunc(ps.work.docs, func(d *Doc) bool { return d.Classes == s })
	})
}

// ClassSource is one of the places that a level's classes come from.
type ClassSource struct {
	Title   string
	Classes []*document.Class
	// History is where they are edited, and nil if they cannot be.
	History *undo.History
	FGD     document.Path // empty unless it is such a file
	Builtin bool
}

// SharesDefinitions reports whether a level is a room whose own classes are those of its whole world, as in an LDtk project.
func (d *Doc) SharesDefinitions() bool {
	if d.World == nil {
		return false
	}
	_, shares := d.World.opened.Store.(world.Sharer)
	return shares
}

// ClassSources lists where a level looks for a class, in that order.
func (ps *Projects) ClassSources(d *Doc) []ClassSource {
	list := []ClassSource{{Title: "This level", Classes: ownClasses(d.Level()), History: d.History}}
	if d.SharesDefinitions() {
		list[0].Title = "This project"
	}
	if s := d.Classes; s != nil {
		list = append(list, ClassSource{Title: "Project", Classes: ownClasses(s.History.Level()), History: s.History})
		for _, f := range s.FGDs() {
			list = append(list, ClassSource{Title: f.File.Base(), Classes: f.Classes, FGD: f.File})
		}
	}
	if p := d.TiledProject; p != nil {
		list = append(list, ClassSource{Title: p.File.Base(), Classes: p.Classes})
	}
	return append(list, ClassSource{Title: "Built in", Classes: ps.work.builtin, Builtin: true})
}
