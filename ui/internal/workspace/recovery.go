package workspace

import (
	"errors"
	"io/fs"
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

const neverSaved = session.NeverSaved

// Recovery keeps journals of unsaved edits and backups of saved files, and opens them again.
type Recovery struct {
	work     *Workspace
	store    *recovery.Store // nil while nothing is kept
	journals map[*Doc]*recovery.Journal
	// worldJournals has those of the worlds' own files.
	worldJournals map[*World]*worldJournal
}

// Start keeps unsaved edits and backups in a folder from now on. Call it before
// anything is opened. What is still unsaved at stop stays for the next start.
func (r *Recovery) Start(folder string) (stop func()) {
	store := recovery.New(folder, recovery.Options{Failed: func(err error) {
		go r.work.Jobs.Post(func() { r.work.Log.Warnf("Unsaved edits would not survive a crash: %v", err) }) // stop waits for the caller
	}})
	r.store = store
	return store.Close
}

// Enabled reports whether [Recovery.Start] has been called.
func (r *Recovery) Enabled() bool { return r.store != nil }

// updateJournals gives new levels their journals, and tells each what goes with its level now.
func (r *Recovery) updateJournals() {
	if !r.Enabled() || r.work.pending&(Tabs|session.Steps|session.Resources) == 0 {
		return
	}
	for _, d := range r.work.docs {
		if j := r.journals[d]; j == nil {
			r.journals[d] = r.store.Track(d.History, r.describe(d))
		} else {
			j.Describe(r.describe(d))
		}
	}
	for _, wd := range r.work.Worlds() {
		r.updateWorldJournal(wd)
	}
}

func (r *Recovery) closeJournal(d *Doc) {
	if j := r.journals[d]; j != nil {
		j.Close()
		delete(r.journals, d)
	}
}

func (r *Recovery) describe(d *Doc) recovery.Info {
	info := recovery.Info{Name: d.Name(), Source: d.Source, Seen: stampOf(d.onDisk), SharedSeen: r.work.seenWith(d)}
	if d.World != nil {
		info.World, info.Room = d.World.File, d.Room
	}
	for _, s := range r.work.Tilesets.usedBy(d) {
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
func (r *Recovery) FindCrashed(done func(entries []*recovery.Entry, unreadable error)) {
	r.work.Jobs.Run("Looking for unsaved work", func() func() {
		entries, faults := r.store.Crashed()
		return func() {
			for _, fault := range faults {
				r.work.Log.Warnf("Unsaved work cannot be recovered, and is left where it is: %v", fault)
			}
			done(entries, errors.Join(faults...))
		}
	})
}

// Recover opens an entry as a modified level, and then calls done. It takes the
// place of its file's tab, unless that has changes too: then it has no file.
func (r *Recovery) Recover(e *recovery.Entry, done func(*Doc)) {
	r.work.Jobs.Run("Recovering "+e.Name, func() func() {
		opened := levelfile.Complete(e.Level, e.Source, nil)
		return func() {
			d := r.addRecovered(e, opened)
			r.resume(d, e)
			r.work.Log.Infof("Recovered %s", strings.TrimPrefix(e.Name, "Recovered "))
			done(d)
		}
	})
}

// resume makes a level that has an entry's content go on with its journal.
func (r *Recovery) resume(d *Doc, e *recovery.Entry) {
	r.closeJournal(d)
	d.History.MarkSaved(neverSaved)
	r.restoreShared(d, e.Info)
	for _, shared := range e.SharedSeen {
		r.work.sharedSeen[shared.File] = shared.Seen
	}
	r.journals[d] = r.store.Resume(e, d.History, r.describe(d))
}

func (r *Recovery) addRecovered(e *recovery.Entry, opened *levelfile.Opened) *Doc {
	i := slices.IndexFunc(r.work.docs, func(d *Doc) bool { return d.Source == e.Source })
	if e.Source == "" || i >= 0 && (r.work.docs[i].History.Modified() || r.work.docs[i].World != nil) {
		return r.work.addUntitled("Recovered", e.Name, e.Source, opened)
	}
	tabs := r.work.docs
	d := r.work.addOpened(e.Source, opened)
	if i >= 0 {
		r.work.Close(tabs[i]) // only now, so that what the two share stays open
	}
	if d.onDisk != nil && stampOf(d.onDisk) != e.Seen {
		d.onDisk = earlierFile{d.onDisk, e.Seen}
	}
	return d
}

// restoreShared brings back the changes to a level's tilesets and classes. Each is
// a step, so that what it replaces can be had back.
func (r *Recovery) restoreShared(d *Doc, info recovery.Info) {
	for _, kept := range info.Tilesets {
		s := r.work.Tilesets.Share(kept.File, kept.Name, kept.Tileset)
		r.work.Log.Report(s.History.Do("Recover", func(tx *undo.Tx) error {
			edit.Change(tx, s.Sheet().ID, func(o *document.Sheet) { o.Name, o.Tileset = kept.Name, kept.Tileset })
			return nil
		}))
		s.History.MarkSaved(neverSaved)
	}
	r.work.Tilesets.sync()
	kept := info.Classes
	if kept == nil {
		return
	}
	project := &fio.Project{File: kept.Project, Name: kept.Project.Dir().Base(), Classes: kept.Classes, FGDs: kept.FGDs}
	if d.Classes == nil {
		r.work.Projects.join(d, project) // its file had not been written yet
	}
	s := d.Classes
	if s.File() != kept.Project {
		r.work.Log.Warnf("The changes to the classes of %s are not recovered: %s is in another project now", kept.Project.File(), d.Name())
		return
	}
	s.reloading = true
	r.work.Log.Report(s.History.Replace("Recover", classLevel(project)))
	s.reloading = false
	s.History.MarkSaved(neverSaved)
}

// ChangedSince reports whether an entry's file has been written since the editor that died saw it.
func ChangedSince(e *recovery.Entry) bool {
	if e.Layout == nil && e.Source == e.World.File() && e.Seen == (recovery.FileStamp{}) {
		return false // a new room of a world that is one file: the world's own entry knows that file
	}
	now := stat(document.PathOf(e.Source))
	return e.Source != "" && now != nil && stampOf(now) != e.Seen
}
