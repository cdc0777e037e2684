package workspace

import (
	"maps"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/template"
	"fio-editor/io/levelfile"
	"fio-editor/io/tiled"
	"fio-editor/undo"
)

// readTemplate reads a template as a part of a level. It may be called on any goroutine.
func readTemplate(file document.Path) partVersion {
	part := partVersion{content: digestOf(file.File())}
	read := levelfile.Formats().ByExtension("a.tx").Read
	level, _, err := read(file.File(), format.ReadOptions{}) // a map that uses it gives the warnings
	if err != nil {
		part.err = err
		return part
	}
	tiled.LinkTilesets(level)
	part.template = template.Of(level, file)
	return part
}

func (d *Doc) setPart(file document.Path, part partVersion) {
	all := parts{}
	maps.Copy(all, d.parts)
	all[file] = part
	d.parts = all
}

// Template returns a template as a level's instances last took it in. One that the level has not used
// yet is read, and watched from then on.
func (w *Workspace) Template(d *Doc, file document.Path) (*template.Template, error) {
	if part := d.parts[file]; part.template == nil && part.err == nil {
		d.setPart(file, readTemplate(file))
		w.Reloader.due = true
	}
	return d.parts[file].template, d.parts[file].err
}

// SaveAsTemplate writes an entity as a template, and makes it an instance of that.
func (w *Workspace) SaveAsTemplate(d *Doc, id document.ID, file document.Path) error {
	alone := undo.New(document.NewLevel(document.NewSettings(document.NewID())))
	alone.Level().ShareClasses(append(d.Level().Classes(), d.Level().Types()...))
	err := alone.Do("", func(tx *undo.Tx) error {
		edit.CopyFrom(tx, d.Level(), []document.ID{id}, edit.AddLayer(tx, document.ObjectLayer, document.ID{}), document.Vec3{})
		return nil
	})
	if err != nil {
		return err
	}
	if _, err := w.Formats.Save(alone.Level(), file.File(), nil); err != nil {
		return err
	}
	w.Log.Infof("Saved %s", file.File())
	for _, loss := range w.Formats.Losses(alone.Level(), file.File()) {
		w.Log.Warnf("%s", loss)
	}
	return d.Do("Save as template "+file.Base(), func(tx *undo.Tx) {
		d.takeInTemplate(tx, file, readTemplate(file))
		template.Link(tx, id, file)
	})
}

// takeInTemplate brings a level's instances up to date with what their template's file holds now.
func (d *Doc) takeInTemplate(tx *undo.Tx, file document.Path, now partVersion) {
	if old := d.parts[file].template; old != nil && now.template != nil {
		template.Follow(tx, old, now.template)
	}
	d.setPart(file, now)
}

// followTemplate updates the instances of a template that has changed, in a level that has unsaved
// changes, and reports whether it could. Reading the level again would lose those changes.
func (r *Reloader) followTemplate(d *Doc, file document.Path) bool {
	if d.parts[file].template == nil || !d.History.Modified() || d.History.Busy() {
		return false
	}
	now := readTemplate(file)
	if now.template == nil {
		return false
	}
	r.work.Log.Report(d.Do("Follow the template "+file.Base(), func(tx *undo.Tx) { d.takeInTemplate(tx, file, now) }))
	return true
}
