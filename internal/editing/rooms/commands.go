package rooms

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/undo"
)

// Delete takes a room out of the world. Its file stays.
func (e *Editor) Delete(id document.ID) error {
	room, err := e.changeable(id)
	if err != nil {
		return err
	}
	if len(e.world.Rooms) == 1 {
		return errors.New("a world keeps at least one room")
	}
	return e.doTo("Delete "+room.Name, id, func(w *world.World) error {
		w.Rooms = slices.Delete(w.Rooms, w.Index(id), w.Index(id)+1)
		if w.Start == id {
			w.Start = document.ID{}
		}
		return nil
	})
}

// Move puts a room's top left corner at a point. In a linear layout it takes the nearest turn.
func (e *Editor) Move(id document.ID, to image.Point) error {
	room, err := e.changeable(id)
	if err != nil {
		return err
	}
	return e.doTo("Move "+room.Name, id, func(w *world.World) error {
		*w = *Moved(w, id, to)
		return nil
	})
}

// Nudge moves the selected room one step, or in a linear layout past the next room.
func (e *Editor) Nudge(direction image.Point) error {
	room, ok := e.Selected()
	if !ok {
		return errNoRoom
	}
	by := image.Pt(direction.X*e.Step().X, direction.Y*e.Step().Y)
	if w := e.world; w.Layout.Linear() {
		beyond := room.Rect.Min.Add(direction)
		if direction.X+direction.Y > 0 {
			beyond = room.Rect.Min.Add(image.Pt(direction.X*room.Rect.Dx(), direction.Y*room.Rect.Dy()))
		}
		next, _ := w.RoomAt(beyond, room.Depth)
		span := next.Rect.Size().Add(room.Rect.Size()).Div(2).Add(image.Pt(1, 1))
		by = image.Pt(direction.X*span.X, direction.Y*span.Y)
	}
	return e.Move(room.ID, room.Rect.Min.Add(by))
}

// Resize gives a room another place and size. What it holds stays where it is in the
// world, and the cells outside it are erased.
func (e *Editor) Resize(id document.ID, to image.Rectangle) error {
	room, ok := e.world.Room(id)
	s := e.Session(id)
	resized := Resized(room, to)
	switch {
	case !ok:
		return errNoRoom
	case to == room.Rect:
		return nil
	case s == nil:
		return errNotLoaded(room)
	case room.Fixed && to.Min != room.Rect.Min:
		return errFixed(room)
	case !Resizable(s.Level()):
		return fmt.Errorf("the cells of %s are not square; resize it with Level → Resize", room.Name)
	}
	if err := resized.Check(); err != nil {
		return err
	}
	name, before, state := "Resize "+room.Name, e.world, s.History.State()
	if !s.Level().Settings().Bounds.Empty() {
		if err := s.Do(name, func(tx *undo.Tx) { reframe(tx, to.Sub(room.Offset())) }); err != nil {
			return err
		}
	}
	after := before.Clone()
	after.Rooms[after.Index(id)] = resized
	if s.History.State() == state {
		e.Steps.push(step{name: name, room: id})
	}
	last := &e.Steps.list[e.Steps.done-1]
	last.before, last.after = before, after
	e.set(after)
	return nil
}

// Rename names a room. One that has not been saved yet gets a file of that name.
func (e *Editor) Rename(id document.ID, name string) error {
	room, err := e.changeable(id)
	name = strings.TrimSpace(name)
	switch {
	case err != nil || name == room.Name:
		return err
	case name == "":
		return errors.New("a room needs a name")
	case e.Traits().NamedByFile && e.Session(id) == nil:
		return errNotLoaded(room)
	}
	return e.change("Rename "+room.Name, id, func(r *world.Room) {
		r.Name = name
		if e.Traits().NamedByFile || !e.host.Stored(id) {
			r.File = e.store.FileFor(e.world, name, room)
			r.Name = e.nameOf(*r)
		}
	})
}

// SetDepth moves a room to another storey.
func (e *Editor) SetDepth(id document.ID, depth int) error {
	room, err := e.changeable(id)
	if err != nil {
		return err
	}
	return e.change("Set the depth of "+room.Name, id, func(r *world.Room) { r.Depth = depth })
}

// Relocate has a room that cannot be read take its level from another file.
func (e *Editor) Relocate(id document.ID, file document.Path) error {
	room, err := e.changeable(id)
	if err := cmp.Or(err, e.checkUnused(file)); err != nil {
		return err
	}
	return e.change("Locate "+room.Name, id, func(r *world.Room) {
		r.File = file
		r.Name = e.nameOf(*r)
	})
}

// SetLayout changes the layout. The rooms go to the nearest squares of a grid, whose
// size is at first that of the selected room, and line up in the order in which they lie.
func (e *Editor) SetLayout(layout world.Layout) error {
	return e.Do("Set the layout", func(w *world.World) error {
		if room, _ := e.Selected(); layout == world.Grid && (w.Cell.X < 1 || w.Cell.Y < 1) {
			w.Cell = image.Pt(max(room.Rect.Dx(), 1), max(room.Rect.Dy(), 1))
		}
		if !w.Layout.Linear() {
			w.Layout = layout
			sortAlongLine(w)
		}
		w.Layout = layout
		snapToGrid(w)
		return nil
	})
}

// SetCell changes the size of the squares of the grid layout. No room moves.
func (e *Editor) SetCell(size image.Point) error {
	return e.Do("Set the grid of the world", func(w *world.World) error {
		if min(size.X, size.Y) < 1 {
			return errors.New("a square needs a width and a height")
		}
		w.Cell = size
		return nil
	})
}

// SetCamera says what the game's camera does at the edges of rooms.
func (e *Editor) SetCamera(camera world.Camera) error {
	return e.Do("Set the camera", func(w *world.World) error {
		w.Camera = camera
		return nil
	})
}

// SetName names the world itself.
func (e *Editor) SetName(name string) error {
	return e.Do("Set the world's title", func(w *world.World) error {
		w.Name = strings.TrimSpace(name)
		return nil
	})
}

// SetStart chooses the room in which a game begins.
func (e *Editor) SetStart(id document.ID) error {
	return e.doTo("Set the start room", id, func(w *world.World) error {
		w.Start = id
		return nil
	})
}

func (e *Editor) change(name string, id document.ID, change func(*world.Room)) error {
	return e.doTo(name, id, func(w *world.World) error {
		change(&w.Rooms[w.Index(id)])
		return nil
	})
}

// doTo is [Editor.Do] for a step that is about one room, which undoing it then shows.
func (e *Editor) doTo(name string, room document.ID, change func(*world.World) error) error {
	before := e.world
	err := e.Do(name, change)
	if e.world != before {
		e.Steps.list[e.Steps.done-1].room = room
	}
	return err
}

var errNoRoom = errors.New("select a room first")

func errNotLoaded(room world.Room) error {
	return fmt.Errorf("the room %s has not been read", room.Name)
}

func errFixed(room world.Room) error {
	return fmt.Errorf("%s is placed by a pattern of the world, which goes by the name of its file", room.Name)
}

// changeable returns a room if its entry in the world can be edited.
func (e *Editor) changeable(id document.ID) (world.Room, error) {
	room, ok := e.world.Room(id)
	switch {
	case !ok:
		return room, errNoRoom
	case room.Fixed:
		return room, errFixed(room)
	}
	return room, nil
}
