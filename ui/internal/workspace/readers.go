package workspace

import (
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/io/assets"
	"fio-editor/io/fgd"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
)

// levelLink changes a level in place, so that its views, tool and selection
// stay. It is a step, by which what was replaced can be had back.
func (r *Reloader) levelLink(d *Doc) link {
	file := d.Source
	known := d.content
	knownParts := d.parts
	unchanged := func() bool { return known.matches(file) && knownParts.unchanged() }
	return link{history: d.History, unchanged: unchanged, touched: d.noteDisk, read: func() (func() error, error) {
		content := digestOf(file)
		opened, err := levelfile.OpenWith(file, levelfile.OpenOptions{LinkTilesets: true, Formats: r.work.Formats})
		parts := partsOf(opened)
		if err == nil && content == known {
			err = parts.brokenSince(knownParts)
		}
		return func() error {
			if err := r.replaceLevel(d, opened); err != nil {
				return err
			}
			d.content = content
			d.parts = parts
			return nil
		}, err
	}}
}

func (r *Reloader) replaceLevel(d *Doc, opened *levelfile.Opened) error {
	d.Cancel()
	for _, sheet := range opened.Level.Sheets() {
		if set := opened.Level.Tileset(sheet.Key); sheet.File != "" && set != nil {
			shared := r.work.Tilesets.Share(sheet.File, sheet.Name, set)
			d.History.Announce(d.Level().ShareTileset(sheet.File, shared.Sheet().Tileset))
		}
	}
	if err := d.History.Replace("Reload from disk", opened.Level); err != nil {
		return err
	}
	d.Warnings = opened.Warnings
	d.noteDisk()
	r.work.Projects.assign(d, d.Source, opened.Project)
	return nil
}

func (r *Reloader) tilesetLink(file document.Path) link {
	l := link{read: func() (func() error, error) {
		name, set, warnings, err := levelfile.OpenTileset(file.File())
		return func() error {
			s := r.work.Tilesets.Share(file, name, set)
			level, sheet := s.History.Level().Snapshot(), document.Copy(s.Sheet())
			sheet.Name, sheet.Tileset = name, set
			level.Apply(document.ChangeSet{Objects: []document.ObjectChange{{ID: sheet.ID, New: sheet}}})
			if err := s.History.Replace("", level); err != nil {
				return err
			}
			s.History.Restart()
			r.work.noteShared(file)
			r.work.Tilesets.sync()
			r.replaceWarnings(file, warnings)
			return nil
		}, err
	}}
	if s := r.work.Tilesets.open[file]; s != nil {
		l.history = s.History
		l.outdated = s.unwatched && stampOf(stat(file)) != r.work.sharedSeen[file]
	}
	return l
}

func (r *Reloader) projectLink(s *ClassSet) link {
	file := s.File()
	return link{history: s.History, read: func() (func() error, error) {
		data, err := assets.ReadFile(file)
		if err != nil {
			return nil, err
		}
		project, warnings, err := fio.DecodeProject(data, file)
		return func() error {
			s.reloading = true
			defer func() { s.reloading = false }()
			if err := s.History.Replace("", classLevel(project)); err != nil {
				return err
			}
			s.History.Restart()
			r.work.noteShared(file)
			s.project = project
			for _, d := range r.work.docs {
				if d.Classes == s {
					d.Project = project
				}
			}
			r.replaceWarnings(file, warnings)
			return nil
		}, err
	}}
}

// newProjectLink awaits a project file that is not there, or could not be read.
func (r *Reloader) newProjectLink(file document.Path) link {
	return link{read: func() (func() error, error) {
		project, err := levelfile.FindProject(file.File())
		return func() error {
			r.replaceWarnings(file, nil)
			for _, d := range r.links()[file].users {
				r.work.Projects.assign(d, d.Source, project)
			}
			return nil
		}, err
	}}
}

func (r *Reloader) fgdLink(file document.Path) link {
	return link{read: func() (func() error, error) {
		found, warnings, err := fgd.Read(file.File())
		return func() error {
			for _, s := range r.work.Projects.open {
				if s.fgds[file] != nil {
					s.fgds[file] = &FGD{file, found, warnings}
					s.History.Announce(document.ChangeSet{SharedClasses: true})
				}
			}
			r.replaceWarnings(file, nil) // a project's problems hold those of its FGD files
			return nil
		}, err
	}}
}

// replaceWarnings replaces what was said of a file when the levels that use it were opened.
func (r *Reloader) replaceWarnings(file document.Path, warnings []string) {
	for _, d := range r.links()[file].users {
		kept := slices.DeleteFunc(slices.Clone(d.Warnings), func(old string) bool { return strings.HasPrefix(old, file.File()+":") })
		d.Warnings = slices.Concat(kept, warnings)
		d.CheckFiles()
	}
	r.work.Touch(Tabs | session.Resources)
}
