package workspace

import (
	"maps"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/session"
	"fio-editor/io/levelfile"
)

// worldLinks ties a room's world to its file, and to the room's too unless that is an ordinary level file.
func (r *Reloader) worldLinks(d *Doc, add func(document.Path, link)) {
	wd := d.World
	l := link{history: wd.journal, read: wd.reread()}
	if file := document.PathOf(d.Source); d.stored != "" && !d.ownsFile() && file != wd.File {
		add(file, l)
	}
	known, file := wd.content, wd.File
	l.unchanged = func() bool { return known.matches(file.File()) }
	l.touched = func() { r.work.noteShared(file) }
	add(file, l)
}

// reread returns the function that reads a world anew on a worker. The rooms that have
// no files of their own are read with it, if they are loaded.
func (wd *World) reread() func() (apply func() error, err error) {
	file, options := wd.File, wd.work.roomOptions()
	loaded := maps.Clone(wd.rooms.docs)
	return func() (func() error, error) {
		content := digestOf(file.File())
		opened, err := levelfile.OpenWorld(file.File(), options)
		if err != nil {
			return nil, err
		}
		levels := map[*Doc]*levelfile.Opened{}
		for _, room := range opened.World.Rooms {
			if d := loaded[room.ID]; d != nil && !opened.Store.Traits().OwnFiles {
				levels[d], err = opened.OpenRoom(room)
				if err != nil {
					return nil, err
				}
			}
		}
		return func() error {
			wd.content = content
			return wd.replace(opened, levels)
		}, nil
	}
}

func (wd *World) replace(opened *levelfile.OpenedWorld, levels map[*Doc]*levelfile.Opened) error {
	wd.front.Cancel()
	wd.opened = opened
	wd.work.noteShared(wd.File)
	for d, level := range levels {
		if err := wd.work.Reloader.replaceLevel(d, level); err != nil {
			return err
		}
	}
	if !wd.Traits().OwnFiles {
		for _, room := range wd.World().Rooms {
			wd.versions[room.ID]++
		}
		clear(wd.survey.reports)
	}
	read := wd.withKnownIDs(opened.World)
	superseded := wd.unloadMoved(read)
	wd.Replace("Reload the world from disk", read, opened.Store)
	for _, d := range superseded {
		wd.work.remove(d)
	}
	wd.survey.all()
	wd.touch(session.Picture)
	return nil
}

// unloadMoved lets go of the rooms that another world takes from other files, unless they have unsaved changes.
func (wd *World) unloadMoved(read *world.World) (superseded []*Doc) {
	for _, room := range read.Rooms {
		if d := wd.rooms.docs[room.ID]; d != nil && d.ownsFile() && !d.unsaved() && d.stored != room.File {
			wd.Detach(room.ID)
			delete(wd.rooms.docs, room.ID)
			wd.versions[room.ID]++
			superseded = append(superseded, d)
		}
	}
	return superseded
}

// withKnownIDs returns a world whose rooms have the IDs that they have here. A format that stores none tells them by their files.
func (wd *World) withKnownIDs(read *world.World) *world.World {
	if !wd.Traits().NamedByFile {
		return read
	}
	known := map[document.Path][]document.ID{}
	for _, room := range wd.World().Rooms {
		known[room.File] = append(known[room.File], room.ID)
	}
	same := read.Clone()
	for i, room := range same.Rooms {
		if ids := known[room.File]; len(ids) > 0 {
			same.Rooms[i].ID, known[room.File] = ids[0], ids[1:]
		}
	}
	if same.Check() != nil {
		return read
	}
	return same
}
