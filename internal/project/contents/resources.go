package contents

import (
	"fmt"
	"io"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/textfile"
	"fio-editor/internal/base/tiledproject"
	"fio-editor/internal/project/ruleset"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
)

// hold makes some objects the document's one level.
func (d *Document) hold(objects ...document.Object) (*document.Level, error) {
	b, err := document.NewBuilder(document.NewSettings(document.NewID()))
	for _, o := range objects {
		if err == nil {
			err = b.Add(o)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.File.Path.File(), err)
	}
	d.Parts = []*Part{{Level: b.Level()}}
	return b.Level(), nil
}

func (r *Reader) tileset(d *Document) error {
	file := d.File.Path.File()
	name, ts, warnings, err := levelfile.OpenTileset(file)
	if err != nil {
		return err
	}
	level, err := d.hold(&document.Sheet{Node: document.Node{ID: document.NewID(), Name: name}, Key: 1, Tileset: ts})
	d.Warnings = warnings
	d.losses = func() []string { return r.formats.TilesetLosses(name, level.Tileset(1), file) }
	d.save = func() error { return r.formats.SaveTileset(name, level.Tileset(1), file) }
	return err
}

func readRules(d *Document) error {
	if d.File.IsAutomapList() {
		return nil
	}
	content, warnings, err := ruleset.Open(d.File.Path.File())
	if err != nil {
		return err
	}
	level, err := d.hold(&document.RuleSet{Node: document.Node{ID: document.NewID(), Name: d.File.Path.Base()}, Rules: content})
	d.Warnings = warnings
	d.encode = func(w io.Writer) error { return fio.EncodeRules(w, level.RuleSets()[0].Rules, d.File.Path.Dir()) }
	d.save = func() error { return ruleset.Save(level.RuleSets()[0].Rules, d.File.Path.File()) }
	return err
}

func readProject(d *Document) error {
	if tiledproject.IsFile(d.File.Path.File()) {
		return readTiledProject(d)
	}
	data, err := textfile.Read(d.File.Path.File(), format.MaxFileSize)
	if err != nil {
		return err
	}
	project, warnings, err := fio.DecodeProject(data, d.File.Path)
	if err != nil {
		return err
	}
	present, err := d.holdClasses(project.Classes)
	if err != nil {
		return err
	}
	level := d.Parts[0].Level
	level.Settings().Trims = project.Trims // nobody else has seen this level yet
	for _, p := range project.Exports {
		level.Settings().Libraries = append(level.Settings().Libraries, p.Levels...) // where a rename of a file finds them
	}
	now := func() *fio.Project {
		project.Classes, project.Trims = present(), level.Settings().Trims
		files := level.Settings().Libraries
		for _, p := range project.Exports {
			files = files[copy(p.Levels, files):]
		}
		return project
	}
	d.Warnings = warnings
	d.encode = func(w io.Writer) error { return fio.EncodeProject(w, now()) }
	d.save = func() error { return levelfile.SaveProject(now()) }
	return nil
}

// readTiledProject reads one whose names can be changed, and nothing else.
func readTiledProject(d *Document) error {
	project, warnings, err := tiledproject.Read(d.File.Path.File())
	if err != nil {
		return err
	}
	present, err := d.holdClasses(project.Classes)
	d.Warnings = warnings
	d.save = func() error { return format.Output{File: d.File.Path, Data: project.Renamed(present())}.Write() }
	return err
}

// holdClasses is [Document.hold] for classes. Present lists them as they are by then.
func (d *Document) holdClasses(classes []*document.Class) (present func() []*document.Class, err error) {
	objects := make([]document.Object, len(classes))
	for i, c := range classes {
		objects[i] = c
	}
	level, err := d.hold(objects...)
	return func() (now []*document.Class) {
		for _, c := range classes {
			now = append(now, document.Find[*document.Class](level, c.ID))
		}
		return now
	}, err
}
