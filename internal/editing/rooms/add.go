package rooms

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"path"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/edit"
)

// RoomOf returns the room of a level, at the origin. That of an infinite level holds
// what is painted, and is one screen at least.
func RoomOf(file document.Path, level *document.Level) world.Room {
	settings := level.Settings()
	frame := world.Frame(level)
	if frame.Empty() {
		screen := image.Pt(max(int(settings.Screen[0]), 1), max(int(settings.Screen[1]), 1))
		frame = world.FrameOf(settings.Grid, edit.Painted(level).Union(image.Rectangle{Max: cellsIn(screen, settings.Grid)}))
	}
	return world.Room{ID: document.NewID(), Name: cmp.Or(stem(file), "Room 1"), File: file}.Fitted(frame)
}

// Add makes an empty room in a place, with the layers and tilesets of the one in hand, and selects it.
func (e *Editor) Add(place image.Rectangle) error { return e.AddLike(place, e.InHand) }

// AddLike is [Editor.Add] with the layers of any room, if that is loaded.
func (e *Editor) AddLike(place image.Rectangle, model document.ID) error {
	if e.loaded[model] == nil {
		model = e.InHand
	}
	like, _ := e.world.Room(model)
	s := e.loaded[model]
	if s == nil {
		return errors.New("a new room takes its layers from another, and none can be read")
	}
	id, number := document.NewID(), len(e.world.Rooms)+1
	room := world.Room{ID: id, Name: e.freeName(fmt.Sprint("Room ", number), "Room", number), Rect: place, Depth: e.Depth()}
	e.definitions.rederive = append(e.definitions.rederive, id) // rules may draw on empty cells
	return e.addNew("Add ", room, like, EmptyLike(s.Level(), id, place.Size()))
}

// AddBeside is [Editor.Add] against an edge of the selected room.
func (e *Editor) AddBeside(edge world.Side) error {
	room, ok := e.Selected()
	if !ok {
		return errNoRoom
	}
	place, free := e.PlaceBeside(room, edge)
	if !free {
		return fmt.Errorf("there is no space for a room on that side of %s", room.Name)
	}
	return e.Add(place)
}

// Duplicate copies the selected room to the nearest free place on its right, and selects the copy.
func (e *Editor) Duplicate() error {
	original, s, err := e.selectedLevel()
	if err != nil {
		return err
	}
	name := original.Name + " copy"
	room := world.Room{ID: document.NewID(), Name: e.freeName(name, name, 2), Corner: original.Corner, Depth: original.Depth}
	room.Rect = firstFreePlace(e.world, original, original.Rect.Size())
	level, err := CopyOf(s.Level(), room.ID)
	if err != nil {
		return err
	}
	return e.addNew("Duplicate as ", room, original, level)
}

func (e *Editor) addNew(verb string, room, like world.Room, level *document.Level) error {
	room = room.Fitted(world.Frame(level))
	room.File = e.store.FileFor(e.world, room.Name, like)
	room.Name = e.nameOf(room)
	if err := room.Check(); err != nil {
		return err
	}
	e.host.Create(room, level)
	return e.insert(verb+room.Name, room)
}

// AddExisting adds a level that has a file already, in a free place, and selects it.
func (e *Editor) AddExisting(file document.Path, level *document.Level) error {
	if err := e.checkUnused(file); err != nil {
		return err
	}
	room := RoomOf(file, level)
	beside, _ := e.Selected()
	room.Rect, room.Depth = firstFreePlace(e.world, beside, room.Rect.Size()), beside.Depth
	return e.insert("Add "+room.Name, room)
}

func (e *Editor) checkUnused(file document.Path) error {
	if slices.ContainsFunc(e.world.Rooms, func(r world.Room) bool { return r.File == file }) {
		return fmt.Errorf("%s: it is a room of this world already", file.File())
	}
	return nil
}

func (e *Editor) insert(name string, room world.Room) error {
	err := e.doTo(name, room.ID, func(w *world.World) error {
		w.Rooms = append(w.Rooms, room)
		reorder(w, room.ID, room.Rect.Min)
		return nil
	})
	if err == nil {
		e.Reveal(room.ID)
	}
	return err
}

func (e *Editor) selectedLevel() (world.Room, *loadedRoom, error) {
	room, ok := e.Selected()
	switch {
	case !ok:
		return room, nil, errNoRoom
	case e.loaded[room.ID] == nil:
		return room, nil, errNotLoaded(room)
	}
	return room, e.loaded[room.ID], nil
}

// freeName returns first, or if a room has that name, prefix with the first number from n on that makes a new one.
func (e *Editor) freeName(first, prefix string, n int) string {
	taken := map[string]bool{}
	for _, r := range e.world.Rooms {
		taken[r.Name] = true
	}
	name := first
	for ; taken[name]; n++ {
		name = fmt.Sprint(prefix, " ", n)
	}
	return name
}

// nameOf returns the name that a room has once it is saved.
func (e *Editor) nameOf(room world.Room) string {
	if e.Traits().NamedByFile {
		return stem(room.File)
	}
	return room.Name
}

func stem(file document.Path) string { return strings.TrimSuffix(file.Base(), path.Ext(file.Base())) }
