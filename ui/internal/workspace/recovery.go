package workspace

import (
	"errors"
	"io/fs"
	"math"
	"slices"
	"strings"
	"time"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/project/recovery"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

// neverSaved is a state that no history reaches, so it counts as modified until it is saved.
const neverSaved undo.State = math.MaxUint64

// safekeeping is what the workspace has in order to outlive a crash.
type safekeeping struct {
	store    *recovery.Store // nil while nothing is kept
	journals map[*Doc]*recovery.Journal
}

// KeepSafe keeps unsaved edits and backups in a folder from now on. Call it before
// anything is opened. What is still unsaved at stop stays for the next start.
func (w *Workspace) KeepSafe(folder string) (stop func()) {
	store := recovery.New(folder, recovery.Options{Failed: func(err error) {
		go w.post(func() { w.Say(Warning, "Unsaved edits would not survive a crash: %v", err) }) // stop waits for the caller
	}})
	w.safe = safekeeping{store, map[*Doc]*recovery.Journal{}}
	return store.Close
}

// KeepsSafe reports whether [Workspace.KeepSafe] has been called.
func (w *Workspace) KeepsSafe() bool { return w.safe.store != nil }

// keepUnsaved gives new levels their journals, and tells each what goes with its level now.
func (w *Workspace) keepUnsaved() {
	if !w.KeepsSafe() || w.pending&(Tabs|session.Steps|session.Resources) == 0 {
		return
	}
	for _, d := range w.docs {
		if j := w.safe.journals[d]; j == nil {
			w.safe.journals[d] = w.safe.store.Track(d.History, w.describe(d))
		} else {
			j.Describe(w.describe(d))
		}
	}
}

func (w *Workspace) stopKeeping(d *Doc) {
	if j := w.safe.journals[d]; j != nil {
		j.Close()
		delete(w.safe.journals, d)
	}
}

func (w *Workspace) describe(d *Doc) recovery.Info {
	info := recovery.Info{Name: d.Name(), Source: d.Source, Seen: stampOf(d.onDisk), SharedSeen: w.seenWith(d)}
	for _, s := range w.sharedBy(d) {
		if s.History.Modified() {
			sheet := document.Copy(s.Sheet())
			sheet.File = s.File
			info.Tilesets = append(info.Tilesets, sheet)
		}
	}
	if s := d.Classes; s != nil && s.History.Modified() {
		p := s.Project()
		info.Classes = &recovery.Classes{Project: p.File, Classes: p.Classes, FGDs: p.FGDs}
	}
	return info
}

func stampOf(file fs.FileInfo) recovery.FileStamp {
	if file == nil {
		return recovery.FileStamp{}
	}
	return recovery.FileStamp{Size: file.Size(), Modified: file.ModTime().UnixNano()}
}

// earlierFile is a file as an editor that has since died last saw it.
type earlierFile struct {
	fs.FileInfo
	stamp recovery.FileStamp
}

func (f earlierFile) Size() int64        { return f.stamp.Size }
func (f earlierFile) ModTime() time.Time { return time.Unix(0, f.stamp.Modified) }

// FindCrashed looks, on a worker, for the work of editors that have died. The
// caller recovers, discards or releases each entry.
func (w *Workspace) FindCrashed(done func(entries []*recovery.Entry, unreadable error)) {
	w.Work("Looking for unsaved work", func() func() {
		entries, faults := w.safe.store.Crashed()
		return func() {
			for _, fault := range faults {
				w.Say(Warning, "Unsaved work cannot be recovered, and is left where it is: %v", fault)
			}
			done(entries, errors.Join(faults...))
		}
	})
}

// Recover opens an entry as a modified level, and then calls done. It takes the
// place of its file's tab, unless that has changes too: then it has no file.
func (w *Workspace) Recover(e *recovery.Entry, done func(*Doc)) {
	w.Work("Recovering "+e.Name, func() func() {
		opened := levelfile.Complete(e.Level, e.Source, nil)
		return func() {
			d := w.adoptRecovered(e, opened)
			d.History.MarkSaved(neverSaved)
			w.restoreShared(d, e.Info)
			for _, shared := range e.SharedSeen {
				w.sharedSeen[shared.File] = shared.Seen
			}
			w.safe.journals[d] = w.safe.store.Resume(e, d.History, w.describe(d))
			w.Say(Info, "Recovered %s", strings.TrimPrefix(e.Name, "Recovered "))
			done(d)
		}
	})
}

func (w *Workspace) adoptRecovered(e *recovery.Entry, opened *levelfile.Opened) *Doc {
	i := slices.IndexFunc(w.docs, func(d *Doc) bool { return d.Source == e.Source })
	if e.Source == "" || i >= 0 && w.docs[i].History.Modified() {
		return w.adoptLoose("Recovered", e.Name, e.Source, opened)
	}
	tabs := w.docs
	d := w.adoptOpened(e.Source, opened)
	if i >= 0 {
		w.Close(tabs[i]) // only now, so that what the two share stays open
	}
	if d.onDisk != nil && stampOf(d.onDisk) != e.Seen {
		d.onDisk = earlierFile{d.onDisk, e.Seen}
	}
	return d
}

// restoreShared brings back the changes to a level's tilesets and classes. Each is
// a step, so that what it replaces can be had back.
func (w *Workspace) restoreShared(d *Doc, info recovery.Info) {
	for _, kept := range info.Tilesets {
		s := w.Share(kept.File, kept.Name, kept.Tileset)
		w.Refuse(s.History.Do("Recover", func(tx *undo.Tx) error {
			edit.Change(tx, s.Sheet().ID, func(o *document.Sheet) { o.Name, o.Tileset = kept.Name, kept.Tileset })
			return nil
		}))
		s.History.MarkSaved(neverSaved)
	}
	w.syncShared()
	kept := info.Classes
	if kept == nil {
		return
	}
	project := &fio.Project{File: kept.Project, Name: kept.Project.Dir().Base(), Classes: kept.Classes, FGDs: kept.FGDs}
	if d.Classes == nil {
		w.join(d, project) // its file had not been written yet
	}
	s := d.Classes
	if s.File() != kept.Project {
		w.Say(Warning, "The changes to the classes of %s are not recovered: %s is in another project now", kept.Project.File(), d.Name())
		return
	}
	s.reloading = true
	w.Refuse(s.History.Replace("Recover", classLevel(project)))
	s.reloading = false
	s.History.MarkSaved(neverSaved)
}

// ChangedSince reports whether an entry's file has been written since the editor that died saw it.
func ChangedSince(e *recovery.Entry) bool {
	now := stat(document.PathOf(e.Source))
	return e.Source != "" && now != nil && stampOf(now) != e.Seen
}
