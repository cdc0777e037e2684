package workspace

import (
	"fmt"
	"maps"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/panics"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/project/index"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

// The rooms around the one in hand are loaded ahead, up to mostNeighbors. Beyond
// mostLoaded, those that are far and have no edits are let go.
const mostNeighbors, mostLoaded = 12, 24

// roomLoader keeps the levels of a world's loaded rooms. It is the [rooms.Host] of its world.
type roomLoader struct {
	world *World
	// docs also has the rooms that an undo or a redo could bring back, which the workspace does not list.
	docs    map[document.ID]*Doc
	loading map[document.ID]bool
	// wanted is the room to take in hand once it is loaded.
	wanted document.ID
	// sought is the object to select there.
	sought document.ID
}

// readRoom is a room as a worker has read it.
type readRoom struct {
	room     world.Room
	opened   *levelfile.Opened
	prepared *tool.Controller
	content  digest
	parts    parts
	err      error
}

func openRoom(from *levelfile.OpenedWorld, room world.Room) (opened *levelfile.Opened, err error) {
	err = panics.Catch(func() (err error) {
		opened, err = from.OpenRoom(room)
		return err
	})
	return opened, namingFile(room.File, err)
}

// readRoom belongs on a worker.
func (w *Workspace) readRoom(from *levelfile.OpenedWorld, room world.Room) readRoom {
	read := readRoom{room: room}
	if from.Store.Traits().OwnFiles {
		read.content = digestOf(room.File.File())
	}
	read.opened, read.err = openRoom(from, room)
	if read.err == nil {
		read.prepared, read.parts = w.NewController(read.opened.Level), partsOf(read.opened)
	}
	return read
}

// Load implements [rooms.Host].
func (l *roomLoader) Load(id document.ID) (pending bool) {
	l.load(id)
	return l.loading[id]
}

func (l *roomLoader) load(id document.ID) {
	wd := l.world
	room, present := wd.World().Room(id)
	if !present || l.docs[id] != nil || l.loading[id] || l.adopt(room) || wd.Fault(id) != nil && l.wanted != id {
		return
	}
	if other := l.docOf(room); other != nil {
		if l.wanted == id {
			l.refuse(fmt.Errorf("%s: it is being edited as another room, in %s", room.File.File(), other.World.Name()))
		}
		return
	}
	l.loading[id] = true
	from := wd.opened
	wd.work.Jobs.Run("Reading "+room.Name, func() func() {
		read := wd.work.readRoom(from, room)
		return func() {
			delete(l.loading, id)
			now, present := wd.World().Room(id)
			switch {
			case wd.closed || !present:
			case from != wd.opened || now.File != room.File:
				l.Load(id)
			default:
				l.arrive(read)
			}
		}
	})
}

// refuse gives up entering a room, which stays selected in the overview.
func (l *roomLoader) refuse(err error) {
	wd, room := l.world, l.wanted
	l.wanted = document.ID{}
	wd.work.Log.Failf("%v", err)
	wd.ShowUnreadable(room)
}

// docOf returns the open level that is in a room's file, or nil.
func (l *roomLoader) docOf(room world.Room) *Doc {
	docs := l.world.work.docs
	i := slices.IndexFunc(docs, func(d *Doc) bool { return d.ownsFile() && d.Source == room.File.File() })
	if i < 0 || !l.world.Traits().OwnFiles {
		return nil
	}
	return docs[i]
}

// adopt makes a level that has a tab of its own the room whose file it is in, if there is one.
func (l *roomLoader) adopt(room world.Room) bool {
	d := l.docOf(room)
	if d == nil || d.World != nil {
		return false
	}
	d.stored = room.File
	l.attach(room, d)
	return true
}

// arrive makes a room's level of what a worker has read.
func (l *roomLoader) arrive(read readRoom) {
	room, w := read.room, l.world.work
	switch {
	case read.err != nil:
		l.world.survey.note(room.ID, roomReport{fault: read.err})
		if l.wanted == room.ID {
			l.refuse(read.err)
		}
	case l.docs[room.ID] == nil && !l.adopt(room) && l.docOf(room) == nil:
		d := &Doc{Controller: read.prepared, stored: room.File, content: read.content, parts: read.parts}
		l.add(room, d, read.opened)
		d.noteDisk()
		if len(d.Level().Instances()) > 0 {
			w.Prefabs.Reload()
		}
	}
}

// Create implements [rooms.Host].
func (l *roomLoader) Create(room world.Room, level *document.Level) {
	d := &Doc{}
	l.add(room, d, levelfile.Complete(level, room.File.File(), nil))
	d.History.MarkSaved(neverSaved)
}

func (l *roomLoader) add(room world.Room, d *Doc, opened *levelfile.Opened) {
	w := l.world.work
	d.Source, d.Writable = room.File.File(), true
	d.Warnings = opened.Warnings
	w.addLevel(d, opened.Level)
	w.Projects.assign(d, d.Source, opened.Project)
	l.attach(room, d)
}

// attach makes an open level a room.
func (l *roomLoader) attach(room world.Room, d *Doc) {
	wd := l.world
	d.World, d.Room = wd, room.ID
	d.Surroundings = wd.Tool
	d.CountElsewhere = func(class string) int { return wd.known().Count(class, room.ID) }
	l.docs[room.ID] = d
	l.list(d)
	wd.Index.Set(room.ID, index.Scan(d.Level()))
	d.History.Observe(undo.Observer{
		Changed: func(document.ChangeSet) {
			wd.versions[room.ID]++
			wd.touch(session.Picture)
		},
		Committed: func(c document.ChangeSet) { wd.Index.Update(room.ID, d.Level(), c) },
	})
	wd.Attach(room.ID, d.Session)
	wd.touch(session.Picture | Faults)
	if l.wanted == room.ID {
		l.Enter(room.ID)
	} else if wd.work.active == d {
		wd.work.Activate(d)
	}
}

// list puts a room among the workspace's levels, next to the others of its world, so that their tab keeps its place.
func (l *roomLoader) list(d *Doc) {
	w := l.world.work
	others := slices.DeleteFunc(slices.Clone(w.docs), func(x *Doc) bool { return x == d })
	if i := slices.IndexFunc(others, func(x *Doc) bool { return x.World == l.world }); i >= 0 {
		w.docs = slices.Insert(others, i, d)
	} else if !slices.Contains(w.docs, d) {
		w.docs = slices.Insert(others, len(others), d)
	}
	w.Touch(Tabs)
}

// Enter implements [rooms.Host].
func (l *roomLoader) Enter(room document.ID) {
	d := l.docs[room]
	if d == nil {
		l.wanted = room
		l.Load(room)
		return
	}
	l.wanted = document.ID{}
	l.bringToFront(d)
	if d.Level().Layer(l.sought) == nil && d.Level().LayerOf(l.sought) != nil {
		d.Selection.Set(l.sought)
	}
	l.sought = document.ID{}
}

func (l *roomLoader) bringToFront(d *Doc) {
	wd := l.world
	if w := wd.work; w.World() == wd && w.active != d {
		w.Activate(d)
	} else {
		wd.takeInHand(d)
	}
}

// Stored implements [rooms.Host].
func (l *roomLoader) Stored(room document.ID) bool {
	return l.docs[room] == nil || l.docs[room].stored != ""
}

// Changed implements [rooms.Host].
func (l *roomLoader) Changed() { l.world.changed() }

// anyDoc returns a loaded room of the world, or else an empty level that stands in for one.
func (l *roomLoader) anyDoc() *Doc {
	wd := l.world
	for _, room := range wd.World().Rooms {
		if d := l.docs[room.ID]; d != nil {
			return d
		}
	}
	settings := document.NewSettings(document.NewID())
	settings.Plane = wd.Tool.Plane
	d := &Doc{World: wd, untitled: wd.Name()}
	wd.work.addLevel(d, document.NewLevel(settings))
	d.Surroundings = wd.Tool
	l.list(d)
	return d
}

// followWorld lists the levels of the rooms that the world has now, each under its file, and no others.
func (l *roomLoader) followWorld() {
	wd, w := l.world, l.world.work
	present := map[*Doc]bool{}
	for _, room := range wd.World().Rooms {
		d := l.docs[room.ID]
		if d == nil {
			continue
		}
		present[d] = true
		if file := room.File.File(); d.Source != file {
			d.Source, d.onDisk = file, nil
		}
		if !slices.Contains(w.docs, d) {
			l.list(d)
			w.Projects.assign(d, d.Source, d.Project)
			w.Tilesets.sync()
		}
	}
	if !present[wd.front] && !wd.front.Room.IsZero() {
		l.bringToFront(l.anyDoc())
		if start, ok := wd.World().StartRoom(); ok && wd.front.Room.IsZero() {
			l.Enter(start.ID)
		}
	}
	for _, d := range l.docs {
		if !present[d] && slices.Contains(w.docs, d) {
			w.remove(d)
		}
	}
	l.settle()
	wd.survey.all()
}

// settle loads the neighbours of the room in hand, and lets go of far rooms that have nothing to lose.
func (l *roomLoader) settle() {
	wd, w := l.world, l.world.work
	for _, d := range w.docs {
		if d.World == wd && d.Room.IsZero() && d != wd.front && d != w.active {
			w.remove(d)
		}
	}
	inHand, ok := wd.World().Room(wd.InHand)
	if !ok {
		return
	}
	near := map[document.ID]bool{inHand.ID: true}
	for _, n := range wd.World().Neighbors(inHand) {
		if n.Depth == inHand.Depth && len(near) <= mostNeighbors {
			near[n.ID] = true
			l.Load(n.ID)
		}
	}
	for _, id := range slices.SortedFunc(maps.Keys(l.docs), document.ID.Compare) {
		d := l.docs[id]
		needed := near[id] || d == w.active || wd.Awaited()
		if len(l.docs) > mostLoaded && !needed && !wd.Steps.HasSteps(id) && !d.unsaved() && len(w.SavedWith(d)) == 0 {
			wd.Detach(id)
			delete(l.docs, id)
			w.remove(d)
			wd.survey.again(id)
		}
	}
}

// unsaved reports whether a room's level differs from what its file holds.
func (d *Doc) unsaved() bool { return d.History.Modified() || d.stored != document.PathOf(d.Source) }
