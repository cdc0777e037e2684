// Package world describes a world: a document that places levels, its rooms, side by
// side. A [World] says where each room lies, so it can be opened and shown without
// reading any of them, and a [Store] reads and writes the rooms. The package touches no disk.
package world

import (
	"fmt"
	"image"
	"slices"

	"fio-editor/document"
)

// Extension ends the name of a world's file in the editor's own format.
const Extension = ".fioworld"

// The limits of a world.
const (
	MaxRooms = 1 << 14
	// MaxCoordinate is how far from the origin a room may reach, in units.
	MaxCoordinate = 1 << 24
	// MaxDepth is the highest depth, and its negative the lowest.
	MaxDepth = 1 << 10
)

// Camera says how the game's camera behaves at the edges of rooms.
type Camera uint8

// The cameras.
const (
	HeldCamera Camera = iota // stays inside the player's room
	FreeCamera               // follows the player across the edges
)

// World places rooms. Like a level's objects it is a value: change only a fresh
// [World.Clone], and any number of goroutines may read one.
type World struct {
	ID     document.ID
	Name   string
	Layout Layout
	// Cell is the size of one square of the [Grid] layout, in units.
	Cell image.Point
	// Start is the room in which a game begins. See [World.StartRoom].
	Start  document.ID
	Camera Camera
	// Rooms are in the order of the file, which a linear layout follows.
	Rooms  []Room
	Fields document.Fields
	Extra  document.Extras
}

// Room is one level in its place.
type Room struct {
	// ID is the room's own, and need not be that of its level.
	ID   document.ID
	Name string
	// File holds the level. Several rooms may name one file, such as an LDtk project.
	File document.Path
	// Rect is the room's place and size in units, with Y running down.
	Rect image.Rectangle
	// Corner is the point of the level's own picture that lies at Rect.Min. It is zero
	// for an orthogonal level whose bounds start at cell 0,0.
	Corner image.Point
	// Depth is the storey that it is on. A higher one lies in front.
	Depth int
	// Fixed is set if its place follows from something else, such as a pattern of a
	// Tiled world, so that it cannot be moved, renamed or deleted.
	Fixed bool
	Extra document.Extras
}

// Offset returns what to add to a point of the level's picture to get the same point in the world.
func (r Room) Offset() image.Point { return r.Rect.Min.Sub(r.Corner) }

// Shift returns [Room.Offset] as a displacement in space, for a level on a plane.
func (r Room) Shift(plane document.Plane) document.Vec3 {
	offset := r.Offset()
	return plane.ToWorld(document.Vec2{float64(offset.X), float64(offset.Y)})
}

// Equal reports whether two rooms are the same in every respect.
func (r Room) Equal(o Room) bool {
	return r.ID == o.ID && r.Name == o.Name && r.File == o.File && r.Rect == o.Rect && r.Corner == o.Corner &&
		r.Depth == o.Depth && r.Fixed == o.Fixed && slices.Equal(r.Extra, o.Extra)
}

// Clone returns a copy with its own list of rooms.
func (w *World) Clone() *World {
	c := *w
	c.Rooms = slices.Clone(w.Rooms)
	return &c
}

// Equal reports whether two worlds are the same in every respect.
func (w *World) Equal(o *World) bool {
	fields := func(of *World) document.Value { return document.Value{Record: of.Fields} }
	return w == o || w.ID == o.ID && w.Name == o.Name && w.Layout == o.Layout && w.Cell == o.Cell && w.Start == o.Start &&
		w.Camera == o.Camera && slices.EqualFunc(w.Rooms, o.Rooms, Room.Equal) && fields(w).Equal(fields(o)) &&
		slices.Equal(w.Extra, o.Extra)
}

// Index returns where a room is in the list, or -1.
func (w *World) Index(id document.ID) int {
	return slices.IndexFunc(w.Rooms, func(r Room) bool { return r.ID == id })
}

// Room returns the room with an ID.
func (w *World) Room(id document.ID) (Room, bool) {
	if i := w.Index(id); i >= 0 {
		return w.Rooms[i], true
	}
	return Room{}, false
}

// StartRoom returns the room that Start names, or else the first. An empty world has none.
func (w *World) StartRoom() (Room, bool) {
	if len(w.Rooms) == 0 {
		return Room{}, false
	}
	return w.Rooms[max(w.Index(w.Start), 0)], true
}

// RoomAt returns the room that covers a point at a depth. Of several, it is the last.
func (w *World) RoomAt(p image.Point, depth int) (Room, bool) {
	for _, r := range slices.Backward(w.Rooms) {
		if r.Depth == depth && p.In(r.Rect) {
			return r, true
		}
	}
	return Room{}, false
}

// Bounds returns what the rooms cover together.
func (w *World) Bounds() (all image.Rectangle) {
	for _, r := range w.Rooms {
		all = all.Union(r.Rect)
	}
	return all
}

// Depths lists the depths that have rooms, from the lowest.
func (w *World) Depths() (depths []int) {
	for _, r := range w.Rooms {
		depths = append(depths, r.Depth)
	}
	slices.Sort(depths)
	return slices.Compact(depths)
}

// Check says why a world cannot be used, if it is past the limits or a room has no ID of its own.
func (w *World) Check() error {
	if len(w.Rooms) > MaxRooms {
		return fmt.Errorf("it has more than %d rooms", MaxRooms)
	}
	seen := make(map[document.ID]bool, len(w.Rooms))
	for _, r := range w.Rooms {
		if r.ID.IsZero() || seen[r.ID] {
			return fmt.Errorf("the room %.60q has no ID of its own", r.Name)
		}
		seen[r.ID] = true
		if err := r.Check(); err != nil {
			return err
		}
	}
	return nil
}

// Check says why a room cannot be used, if it is empty or past the limits.
func (r Room) Check() error {
	limit := image.Rect(-MaxCoordinate, -MaxCoordinate, MaxCoordinate, MaxCoordinate)
	switch {
	case r.Rect.Empty():
		return fmt.Errorf("the room %.60q needs a width and a height", r.Name)
	case !r.Rect.In(limit) || !r.Corner.In(limit):
		return fmt.Errorf("the room %.60q is not within %d units of the origin", r.Name, MaxCoordinate)
	case max(r.Depth, -r.Depth) > MaxDepth:
		return fmt.Errorf("the depth of the room %.60q is not between %d and %d", r.Name, -MaxDepth, MaxDepth)
	}
	return nil
}

// SharedFiles lists the rooms that name the same file as an earlier one, each with that one first.
func (w *World) SharedFiles() (pairs [][2]Room) {
	first := make(map[document.Path]int, len(w.Rooms))
	for i, r := range w.Rooms {
		if earlier, taken := first[r.File]; taken {
			pairs = append(pairs, [2]Room{w.Rooms[earlier], r})
		} else {
			first[r.File] = i
		}
	}
	return pairs
}
