package contents

import (
	"fmt"
	"io"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/textfile"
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
	content, warnings, err := levelfile.OpenRules(d.File.Path.File())
	if err != nil {
		return err
	}
	level, err := d.hold(&document.RuleSet{Node: document.Node{ID: document.NewID(), Name: d.File.Path.Base()}, Rules: content})
	d.Warnings = warnings
	d.encode = func(w io.Writer) error { return fio.EncodeRules(w, level.RuleSets()[0].Rules, d.File.Path.Dir()) }
	d.save = func() error { return levelfile.SaveRules(level.RuleSets()[0].Rules, d.File.Path.File()) }
	return err
}

func readProject(d *Document) error {
	data, err := textfile.Read(d.File.Path.File(), format.MaxFileSize)
	if err != nil {
		return err
	}
	project, warnings, err := fio.DecodeProject(data, d.File.Path)
	if err != nil {
		return err
	}
	classes := make([]document.Object, len(project.Classes))
	for i, c := range project.Classes {
		classes[i] = c
	}
	level, err := d.hold(classes...)
	now := func() *fio.Project {
		for i, c := range project.Classes {
			project.Classes[i] = document.Find[*document.Class](level, c.ID)
		}
		return project
	}
	d.Warnings = warnings
	d.encode = func(w io.Writer) error { return fio.EncodeProject(w, now()) }
	d.save = func() error { return levelfile.SaveProject(now()) }
	return err
}
