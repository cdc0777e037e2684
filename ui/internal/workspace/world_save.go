package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/format"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rooms"
	"fio-editor/io/levelfile"
	"fio-editor/ui/internal/jobs"
	"fio-editor/undo"
)

// loadedRooms lists the levels of the rooms that are loaded, in the order of the world.
func (wd *World) loadedRooms() (docs []*Doc) {
	for _, room := range wd.World().Rooms {
		if d := wd.rooms.docs[room.ID]; d != nil {
			docs = append(docs, d)
		}
	}
	return docs
}

func (wd *World) changedRooms() []*Doc {
	return slices.DeleteFunc(wd.loadedRooms(), func(d *Doc) bool { return !d.unsaved() && !wd.work.fileLost(d) })
}

// fileModified reports whether the world's own file has changes to come.
func (wd *World) fileModified() bool {
	return wd.Modified() || !wd.Traits().OwnFiles && len(wd.changedRooms()) > 0
}

// unsaved names what has changes that closing the world would lose.
func (wd *World) unsaved() (names []string) {
	if wd.Modified() {
		names = append(names, wd.Name())
	}
	switch changed := wd.changedRooms(); len(changed) {
	case 0:
	case 1:
		room, _ := wd.World().Room(changed[0].Room)
		names = append(names, "the room "+room.Name)
	default:
		names = append(names, fmt.Sprint(len(changed), " rooms"))
	}
	for _, d := range wd.loadedRooms() {
		for _, name := range wd.work.unsavedShared(d) {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

func (wd *World) changes() world.Changes {
	c := world.Changes{World: wd.World(), Levels: map[document.ID]*document.Level{}}
	for _, d := range wd.changedRooms() {
		c.Levels[d.Room] = d.Level().Snapshot()
	}
	if level := wd.Definitions(); level != nil {
		c.Definitions = level.Snapshot()
	}
	return c
}

// Losses finds out on a worker what saving would leave out, and gives that to done. Each line starts with its file.
func (wd *World) Losses(done func([]string)) {
	store, changes := wd.opened.Store, wd.changes()
	wd.work.Jobs.Run("Preparing "+wd.Name(), func() func() {
		losses := store.Losses(changes)
		return func() { done(losses) }
	})
}

// Overwrites lists the files that saving would replace although another program has written them since they were read.
func (wd *World) Overwrites() (files []string) {
	w := wd.work
	var shared []document.Path
	if wd.fileModified() {
		shared = append(shared, wd.File)
	}
	for _, d := range wd.loadedRooms() {
		shared = append(shared, w.SavedWith(d)...)
	}
	for _, d := range wd.changedRooms() {
		file := document.PathOf(d.Source)
		if file != wd.File && (w.ChangedOnDisk(d) || d.stored != file && stat(file) != nil && !w.Jobs.Writes.Saving(wd.File)) {
			files = append(files, d.Source)
		}
	}
	files = append(files, w.Overwrites(shared...)...)
	slices.Sort(files)
	return slices.Compact(files)
}

// Save writes the rooms that have changed, the changed files that they share, and
// the world's own file if that has, from snapshots on a worker. Then it calls done.
func (wd *World) Save(done func(error)) {
	w := wd.work
	wd.front.Cancel()
	wd.Settle()
	changed := wd.changedRooms()
	var ruleWrites []func() error
	states := map[*Doc]undo.State{}
	for _, d := range changed {
		if err := w.prepareSave(d, d.Source, wd.File.Dir()); err != nil {
			done(err)
			return
		}
		states[d] = d.History.State()
		ruleWrites = append(ruleWrites, w.ruleWrites(d))
	}
	var parts []savePart
	for _, d := range wd.loadedRooms() {
		for _, p := range w.sharedParts(d) {
			if !slices.ContainsFunc(parts, func(other savePart) bool { return other.file == p.file }) {
				parts = append(parts, p)
			}
		}
	}
	store, changes, file := wd.opened.Store, wd.changes(), wd.File
	replaced := []document.Path{file}
	for _, d := range changed {
		replaced = append(replaced, document.PathOf(d.Source))
	}
	changes.Replacing = func(other document.Path) {
		if !slices.Contains(replaced, other) {
			w.Recovery.backUp(other.File())
		}
	}
	var written []document.Path
	contents := map[document.Path]digest{}
	parts = append(parts, savePart{file: file, history: wd.journal, state: wd.journal.State(), write: func() (err error) {
		for _, other := range slices.Compact(replaced)[1:] {
			w.Recovery.backUp(other.File())
		}
		written, err = store.Save(changes)
		for _, f := range written {
			contents[f] = digestOf(f.File())
		}
		for _, saveRules := range ruleWrites {
			err = cmp.Or(err, saveRules())
		}
		return err
	}})
	w.writeParts(jobs.NewWrite("Saving", file.File()), parts, func(complete bool, errs []error) {
		for d, state := range states {
			if room, _ := changes.World.Room(d.Room); complete || d.ownsFile() && slices.Contains(written, room.File) {
				d.stored = room.File
				d.History.MarkSaved(state)
			}
		}
		wd.noteWritten(contents)
		if complete {
			wd.MarkSaved(changes.World)
			wd.reportSaved(written)
		}
		wd.changed()
		done(w.outcome(file.File(), errs))
	})
}

// noteWritten keeps hot reload from taking the editor's own writes for another program's.
func (wd *World) noteWritten(contents map[document.Path]digest) {
	for file, content := range contents {
		wd.work.Reloader.noteSaved(file)
		if file == wd.File {
			wd.content = content
		}
		for _, d := range wd.rooms.docs {
			if d.Source == file.File() {
				d.content = content
				d.noteDisk()
			}
		}
	}
	wd.work.Touch(Tabs)
}

func (wd *World) reportSaved(written []document.Path) {
	switch len(written) {
	case 0:
		wd.work.Log.Infof("%s and its rooms have no changes to save", wd.Name())
	case 1:
		wd.work.Log.Infof("Saved %s", written[0].File())
	default:
		wd.work.Log.Infof("Saved %d files of %s", len(written), wd.File.File())
	}
}

// NewWorld makes a level the first room of a new world in a .fioworld file, which is not
// written yet. A level that has no file gets one beside it.
func (w *Workspace) NewWorld(d *Doc, file string) (*World, error) {
	path := document.PathOf(file)
	if slices.ContainsFunc(w.Worlds(), func(wd *World) bool { return wd.File == path }) {
		return nil, fmt.Errorf("%s: it is open in another tab; close that first", file)
	}
	d.Cancel()
	layout := &world.World{ID: document.NewID()}
	opened := levelfile.NewWorld(layout, file, w.roomOptions())
	room := rooms.RoomOf(document.PathOf(d.Source), d.Level())
	if !d.Writable {
		room.Name = "Room 1"
		room.File = opened.Store.FileFor(layout, room.Name, world.Room{})
	}
	layout.Rooms = []world.Room{room}
	if err := errors.Join(layout.Check(), os.MkdirAll(path.Dir().File(), 0o777), w.shareEmbedded(d, path.Dir())); err != nil {
		return nil, err
	}
	if d.Writable {
		d.stored = room.File
	} else {
		d.Source, d.Writable = room.File.File(), true
		d.onDisk, d.parts = nil, nil
		project, err := levelfile.FindProject(d.Source)
		w.Log.Report(err)
		w.Projects.assign(d, d.Source, project)
	}
	wd := w.newWorld(path, opened)
	wd.rooms.attach(room, d)
	w.Activate(d)
	wd.MarkSaved(&world.World{})
	return wd, nil
}

// shareEmbedded moves the tilesets and rules of a native level into files of their own, so that a change to one reaches every room.
func (w *Workspace) shareEmbedded(d *Doc, dir document.Path) error {
	layout := &world.World{}
	if f := w.Formats.ForSaving(d.Source); d.Writable && !f.Native {
		return nil
	}
	return d.Do("Move tilesets and rules to files", func(tx *undo.Tx) {
		for _, sheet := range d.Level().Sheets() {
			if sheet.File == "" {
				tx.Fail(w.Tilesets.Extract(d, sheet.Key, format.FreeRoomFile(layout, dir, strings.ToLower(sheet.Name), ".fiotiles").File()))
			}
		}
		// Saving the level writes the files of its rule sets.
		for _, set := range d.Level().RuleSets() {
			if set.File == "" {
				file := format.FreeRoomFile(layout, dir, strings.ToLower(set.Name), ".fiorules")
				layout.Rooms = append(layout.Rooms, world.Room{File: file}) // so that two sets of one name get two files
				edit.Change(tx, set.ID, func(s *document.RuleSet) { s.File = file })
			}
		}
	})
}
