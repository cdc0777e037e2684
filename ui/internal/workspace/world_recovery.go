package workspace

import (
	"bytes"
	"slices"

	"fio-editor/internal/base/world"
	"fio-editor/internal/project/recovery"
	"fio-editor/io/fio"
	"fio-editor/io/levelfile"
)

// worldJournal keeps a world's own unsaved changes. Each of its rooms has a journal like any level.
type worldJournal struct {
	*recovery.Journal
	// layout is the world of, as the text of a .fioworld file.
	of     *world.World
	layout []byte
}

func (r *Recovery) updateWorldJournal(wd *World) {
	j := r.worldJournals[wd]
	if j == nil {
		j = &worldJournal{}
		r.worldJournals[wd] = j
	}
	if wd.journal.Modified() && j.of != wd.World() {
		var text bytes.Buffer
		r.work.Log.Report(fio.EncodeWorld(&text, wd.World(), wd.File.Dir()))
		j.of, j.layout = wd.World(), text.Bytes()
	}
	info := recovery.Info{Name: wd.Name(), Source: wd.File.File(), Seen: r.work.sharedSeen[wd.File], World: wd.File, Layout: j.layout}
	if j.Journal == nil {
		j.Journal = r.store.Track(wd.journal, info)
	} else {
		j.Describe(info)
	}
}

func (r *Recovery) closeWorldJournal(wd *World) {
	if j := r.worldJournals[wd]; j != nil {
		j.Close()
		delete(r.worldJournals, wd)
	}
}

// RecoverWorld opens the world that some entries belong to, brings back their changes,
// and calls done. A room that has no place in it opens as a level that has no file.
func (r *Recovery) RecoverWorld(entries []*recovery.Entry, done func(*Doc)) {
	r.work.Open(entries[0].World.File(), func(front *Doc, err error) {
		var wd *World
		if err == nil {
			wd = front.World
		}
		if i := slices.IndexFunc(entries, func(e *recovery.Entry) bool { return e.Layout != nil }); i >= 0 {
			r.recoverLayout(wd, entries[i])
		}
		for _, e := range entries {
			if e.Layout == nil && !r.recoverRoom(wd, e) {
				e.Source = ""
				r.Recover(e, done)
			}
		}
		if wd != nil {
			r.work.Log.Infof("Recovered %s", wd.Name())
			done(wd.front)
		}
	})
}

// recoverLayout is one step, so that what it replaces can be had back. The world may be nil.
func (r *Recovery) recoverLayout(wd *World, e *recovery.Entry) {
	kept, _, err := fio.DecodeWorld(e.Layout, e.World)
	if err != nil || wd == nil {
		r.work.Log.Warnf("The places of the rooms of %s are not recovered, and are kept for another try", e.Name)
		e.Release()
		return
	}
	kept = wd.withKnownIDs(kept)
	for i, room := range kept.Rooms {
		now, _ := wd.World().Room(room.ID)
		kept.Rooms[i].Fixed = now.Fixed
	}
	r.work.Log.Report(wd.Do("Recover", func(w *world.World) error {
		*w = *kept
		return nil
	}))
	r.work.sharedSeen[wd.File] = e.Seen
	r.closeWorldJournal(wd)
	if !wd.journal.Modified() {
		r.work.Log.Report(e.Discard())
		return
	}
	r.worldJournals[wd] = &worldJournal{Journal: r.store.Resume(e, wd.journal, e.Info), layout: e.Layout}
}

// recoverRoom reports false if the world, which may be nil, lacks the room or has changed it too.
func (r *Recovery) recoverRoom(wd *World, e *recovery.Entry) bool {
	if wd == nil {
		return false
	}
	rooms := wd.World().Rooms
	i := slices.IndexFunc(rooms, func(room world.Room) bool {
		return room.ID == e.Room || wd.Traits().NamedByFile && room.File.File() == e.Source
	})
	if i < 0 {
		return false
	}
	room, opened := rooms[i], levelfile.Complete(e.Level, e.Source, nil)
	d := wd.rooms.docs[room.ID]
	switch {
	case d == nil && wd.rooms.docOf(room) == nil:
		d = &Doc{}
		wd.rooms.add(room, d, opened)
		d.noteDisk()
		if d.onDisk != nil {
			d.stored = room.File
		}
	case d == nil || d.History.Modified() || d.History.Replace("Recover", opened.Level) != nil:
		return false
	}
	if d.onDisk != nil && stampOf(d.onDisk) != e.Seen {
		d.onDisk = earlierFile{d.onDisk, e.Seen}
	}
	r.resume(d, e)
	wd.TakeDefinitions(room.ID)
	return true
}
