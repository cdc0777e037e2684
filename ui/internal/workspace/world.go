package workspace

import (
	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/rooms"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool/worldtool"
	"fio-editor/internal/project/index"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

// World is one open world. Each of its loaded rooms is a [Doc], and together they have one tab.
type World struct {
	*rooms.Editor
	File document.Path
	Tool *worldtool.Tool
	// Index has the entities of the rooms that have been read, by room.
	Index index.Index[document.ID]

	work   *Workspace
	opened *levelfile.OpenedWorld
	rooms  *roomLoader
	survey *survey
	// front is the room in hand, or an empty level while there is none.
	front *Doc
	// versions counts the changes of each room's level.
	versions map[document.ID]int
	// journal is the history of a level with no content. It is modified while the
	// world's file has changes to come, which is how recovery and reloading know of them.
	journal *undo.History
	content digest
	// told is what the panels last heard of.
	told worldState
	// layoutProblems caches the problems of the world's own file.
	layoutProblems layoutProblems
	closed         bool
}

type worldState struct {
	world    *world.World
	selected document.ID
	overview bool
	modified bool
	// unsaved counts the rooms that have changes.
	unsaved int
}

func (w *Workspace) newWorld(file document.Path, opened *levelfile.OpenedWorld) *World {
	wd := &World{File: file, work: w, opened: opened, versions: map[document.ID]int{}}
	wd.journal = undo.New(document.NewLevel(document.NewSettings(opened.World.ID)))
	wd.rooms = &roomLoader{world: wd, docs: map[document.ID]*Doc{}, loading: map[document.ID]bool{}}
	wd.survey = &survey{world: wd, reports: map[document.ID]roomReport{}}
	wd.Editor = rooms.NewEditor(opened.World, opened.Store, wd.rooms)
	wd.Tool = worldtool.New(wd.Editor)
	w.noteShared(file)
	return wd
}

// takeInHand goes on editing in a room, with the tool, the layer and the stamp of the last.
func (wd *World) takeInHand(d *Doc) {
	last := wd.front
	if last == d {
		return
	}
	wd.front = d
	wd.InHand = d.Room
	wd.Tool.Plane = d.Level().Settings().Plane
	if last != nil && !last.Room.IsZero() {
		last.Selection.Clear()
		d.ContinueFrom(last.Controller)
	}
	wd.rooms.settle()
}

// Name returns the name of the world's file.
func (wd *World) Name() string { return wd.File.Base() }

// Front returns the room in hand. While no room can be read, it is an empty level whose Room is zero.
func (wd *World) Front() *Doc { return wd.front }

// Loaded returns a room's level if it is loaded, and otherwise nil.
func (wd *World) Loaded(room document.ID) *Doc { return wd.rooms.docs[room] }

// Stored reports whether a room has been written to a file.
func (wd *World) Stored(room document.ID) bool { return wd.rooms.Stored(room) }

// Unsaved reports whether a room has changes that its file lacks.
func (wd *World) Unsaved(room document.ID) bool {
	d := wd.rooms.docs[room]
	return d != nil && d.unsaved()
}

// Version changes whenever a room's level does, here or on the disk.
func (wd *World) Version(room document.ID) int { return wd.versions[room] }

// Fault says why a room cannot be read, or returns nil.
func (wd *World) Fault(room document.ID) error {
	if wd.rooms.docs[room] != nil {
		return nil
	}
	return wd.survey.reports[room].fault
}

// Reading reports whether rooms are being read in the background.
func (wd *World) Reading() bool { return len(wd.rooms.loading) > 0 || wd.survey.running }

// Find returns an entity of any room that has been read, with that room.
func (wd *World) Find(id document.ID) (world.Room, index.Entry, bool) {
	return wd.known().Find(id)
}

// GoTo opens a room and selects one of its objects, if it has that, once the room is loaded.
func (wd *World) GoTo(room, object document.ID) {
	wd.rooms.sought = object
	wd.Open(room)
}

// Snapshot returns the world as it is now, unsaved changes included. The function that it
// returns gives the level of any of its rooms, reading it if need be, on any goroutine.
func (wd *World) Snapshot() (*world.World, func(world.Room) (*document.Level, error)) {
	levels := map[document.ID]*document.Level{}
	for room, d := range wd.rooms.docs {
		levels[room] = d.Level().Snapshot()
	}
	read := wd.Reader()
	return wd.World(), func(room world.Room) (*document.Level, error) {
		if level := levels[room.ID]; level != nil {
			return level, nil
		}
		return read(room)
	}
}

// Opener returns a function that reads a room as it was last saved, on any goroutine.
func (wd *World) Opener() func(world.Room) (*levelfile.Opened, error) {
	opened := wd.opened
	return func(room world.Room) (*levelfile.Opened, error) { return openRoom(opened, room) }
}

// Reader is [World.Opener] for the level alone.
func (wd *World) Reader() func(world.Room) (*document.Level, error) {
	open := wd.Opener()
	return func(room world.Room) (*document.Level, error) {
		read, err := open(room)
		if err != nil {
			return nil, err
		}
		return read.Level, nil
	}
}

// changed brings the rooms' levels and the panels up to date with the world.
func (wd *World) changed() {
	if wd.front == nil || wd.closed {
		return
	}
	selected, _ := wd.Selected()
	before := wd.told
	wd.told = worldState{wd.World(), selected.ID, wd.Overview(), wd.fileModified(), len(wd.changedRooms())}
	if wd.told.modified {
		wd.journal.MarkSaved(neverSaved)
	} else {
		wd.journal.MarkSaved(wd.journal.State())
	}
	if wd.told.world != before.world {
		wd.rooms.followWorld()
	}
	if wd.told != before {
		wd.work.Touch(Tabs)
		wd.touch(session.Picture | session.Steps | session.Tooling | session.Selected)
	}
}

// touch notes that aspects have changed, if the world is in front.
func (wd *World) touch(aspects session.Aspect) {
	if wd.work.World() == wd {
		wd.work.Touch(aspects)
	}
}

func (wd *World) close() {
	wd.closed = true
	wd.work.Recovery.closeWorldJournal(wd)
	delete(wd.work.sharedSeen, wd.File)
	for _, d := range wd.work.docs {
		if d.World == wd && d != wd.front {
			wd.work.remove(d)
		}
	}
}
