package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/editing/session"
	"fio-editor/io/assets"
	"fio-editor/io/levelfile"
	"fio-editor/ui/internal/jobs"
	"fio-editor/undo"
)

// Save writes a level, and the changed tilesets and rules that it shares, from a snapshot
// on a worker, so that editing goes on. Then it calls done.
func (w *Workspace) Save(d *Doc, file string, done func(error)) {
	if d.World != nil {
		done(fmt.Errorf("%s is a room, and is saved with %s", d.Name(), d.World.Name()))
		return
	}
	d.Cancel()
	file = document.PathOf(file).File()
	if slices.ContainsFunc(w.docs, func(x *Doc) bool { return x != d && x.Source == file }) {
		done(fmt.Errorf("%s: it is open in another tab; close that first", file))
		return
	}
	if prefab.IsFile(file) {
		if err := w.Prefabs.CanSave(d.Level(), document.PathOf(file)); err != nil {
			done(err)
			return
		}
	}
	if err := w.prepareSave(d, file, document.PathOf(file).Dir()); err != nil {
		done(err)
		return
	}
	job := jobs.NewWrite("Saving", file)
	snapshot, saveRules := d.Level().Snapshot(), w.ruleWrites(d)
	var content digest
	own := savePart{document.PathOf(file), d.History, d.History.State(), func() error {
		warnings, err := w.Formats.Save(snapshot, file, job.SetWritten)
		w.Jobs.PostWarnings(warnings)
		if err != nil {
			return err
		}
		content = digestOf(file)
		return saveRules()
	}}
	w.writeParts(job, append(w.sharedParts(d), own), func(complete bool, errs []error) {
		if complete {
			if file != d.Source {
				d.parts = nil // the new file has their content
			}
			w.savedAs(d, file)
			d.content = content
		}
		done(w.outcome(file, errs))
	})
}

// prepareSave makes the changes to a level that being written to a file calls for. Built-in art is copied to artFolder.
func (w *Workspace) prepareSave(d *Doc, file string, artFolder document.Path) error {
	if err := w.copyStarterArt(d, artFolder); err != nil {
		return err
	}
	if remember := w.Formats.Numbering(d.Level(), file); remember != nil {
		d.History.Rewrite(remember)
	}
	return nil
}

// savePart is one file of a save, with the state of the history that it holds.
type savePart struct {
	file    document.Path
	history *undo.History
	state   undo.State
	write   func() error
}

// sharedParts lists the changed tilesets and classes that are saved with a level.
func (w *Workspace) sharedParts(d *Doc) (parts []savePart) {
	for _, s := range w.Tilesets.usedBy(d) {
		if sheet := s.Sheet(); s.History.Modified() {
			parts = append(parts, savePart{s.File, s.History, s.History.State(), func() error {
				return levelfile.SaveTileset(sheet.Name, sheet.Tileset, s.File.File())
			}})
		}
	}
	if s := d.Classes; s != nil && s.History.Modified() {
		project := s.Project()
		parts = append(parts, savePart{s.File(), s.History, s.History.State(), func() error { return levelfile.SaveProject(project) }})
	}
	return parts
}

// writeParts writes some files on a worker. The last is the document's own, and done is
// told whether that now holds what was written, with the error of each.
func (w *Workspace) writeParts(job *jobs.Job, parts []savePart, done func(complete bool, errs []error)) {
	last := len(parts) - 1
	queued := make([]*jobs.Write, len(parts))
	for i, p := range parts[:last] {
		queued[i] = w.Jobs.Writes.AddSave(p.file, nil)
	}
	queued[last] = w.Jobs.Writes.AddSave(parts[last].file, parts[last].history)
	w.Jobs.Start(job, func() func() {
		errs := make([]error, len(parts))
		for i, p := range parts {
			errs[i] = queued[i].Run(func() error {
				w.Recovery.backUp(p.file.File())
				return p.write()
			})
			errs[i] = namingFile(p.file, errs[i])
		}
		return func() {
			current := make([]bool, len(parts))
			for i := range parts { // all of them first, since a write that stayed queued would stop hot reload for good
				current[i] = w.Jobs.Writes.End(queued[i], errs[i])
			}
			for i, p := range parts {
				if current[i] {
					p.history.MarkSaved(p.state)
					w.Reloader.noteSaved(p.file)
				}
			}
			done(current[last], errs)
		}
	})
}

// outcome reports how the parts of a save went; the last is the level's.
func (w *Workspace) outcome(file string, errs []error) error {
	last := len(errs) - 1
	cancelled := errors.Is(errs[last], jobs.ErrCancelled)
	if cancelled {
		w.Log.Infof("Saving %s was cancelled; the file is as it was", filepath.Base(file))
		errs = errs[:last]
	}
	err := errors.Join(errs...)
	switch {
	case err != nil:
		w.Log.Failf("%v", err)
	case cancelled:
		return jobs.ErrCancelled
	}
	return err
}

func (w *Workspace) savedAs(d *Doc, file string) {
	w.Log.Infof("Saved %s", file)
	if file != d.Source {
		project, err := levelfile.FindProject(file)
		w.Log.Report(err)
		w.Projects.assign(d, file, project)
	}
	if prefab.IsFile(file) {
		w.Prefabs.Reload()
	}
	d.Source, d.Writable = file, true
	d.noteDisk()
	w.Touch(Tabs)
}

func (d *Doc) noteDisk() { d.onDisk, _ = os.Stat(d.Source) } // a file that is gone has nothing to lose

// ChangedOnDisk reports whether another program has written a level's file since
// it was read or saved here.
func (w *Workspace) ChangedOnDisk(d *Doc) bool {
	now, err := os.Stat(d.Source)
	saving := w.Jobs.Writes.Saving(document.PathOf(d.Source))
	return err == nil && d.onDisk != nil && !saving && (!now.ModTime().Equal(d.onDisk.ModTime()) || now.Size() != d.onDisk.Size())
}

// copyStarterArt gives a level its own copy of the built-in art that it uses,
// where the user can repaint it and a game can load it.
func (w *Workspace) copyStarterArt(d *Doc, folder document.Path) error {
	moved := map[document.Path]document.Path{}
	for _, p := range edit.Paths(d.Level()) {
		to, err := copyBuiltin(p, folder)
		if err != nil {
			return err
		}
		if to != p {
			moved[p] = to
		}
	}
	if len(moved) == 0 {
		return nil
	}
	w.Log.Infof("Copied the starter art into %s", folder.File())
	d.History.Rewrite(func(o document.Object) document.Object { return edit.Relinked(o, moved) })
	if to, ok := moved[d.Options().Material]; ok {
		d.SetOptions(func(o *session.Options) { o.Material = to })
	}
	return nil
}

// copyBuiltin copies a built-in file under folder and returns the copy; any
// other file is returned as it is. It never writes over a file that differs.
func copyBuiltin(p, folder document.Path) (document.Path, error) {
	if !p.Builtin() {
		return p, nil
	}
	content, err := assets.ReadFile(p)
	if err != nil {
		return p, nil // a missing asset keeps its reference
	}
	first := folder.Resolve(strings.TrimPrefix(string(p), document.BuiltinPrefix)).File()
	if err := os.MkdirAll(filepath.Dir(first), 0o777); err != nil {
		return p, err
	}
	extension := filepath.Ext(first)
	for n, file := 2, first; ; n, file = n+1, fmt.Sprintf("%s-%d%s", strings.TrimSuffix(first, extension), n, extension) {
		existing, err := os.ReadFile(file)
		if errors.Is(err, fs.ErrNotExist) {
			return document.PathOf(file), atomicfile.Write(file, func(w io.Writer) error {
				_, err := w.Write(content)
				return err
			})
		}
		if err != nil || bytes.Equal(existing, content) {
			return document.PathOf(file), err
		}
	}
}
