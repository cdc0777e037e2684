package rooms

import (
	"cmp"
	"image"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/world"
)

// Moved returns a world in which a room's top left corner is at a point, or in a linear layout as near as its turn allows.
func Moved(w *world.World, id document.ID, to image.Point) *world.World {
	moved := w.Clone()
	r := &moved.Rooms[moved.Index(id)]
	r.Rect = r.Rect.Add(to.Sub(r.Rect.Min))
	reorder(moved, id, to)
	moved.Arrange()
	return moved
}

// Resized returns a room that covers another rectangle, with its content where it was.
func Resized(room world.Room, to image.Rectangle) world.Room {
	room.Corner = to.Min.Sub(room.Offset())
	room.Rect = to
	return room
}

// along returns how far a point lies along a linear layout.
func along(w *world.World, p image.Point) int {
	if w.Layout == world.Column {
		return p.Y
	}
	return p.X
}

// reorder gives a room of a linear layout the turn that suits a place for its corner.
func reorder(w *world.World, id document.ID, to image.Point) {
	if !w.Layout.Linear() {
		return
	}
	i := w.Index(id)
	room := w.Rooms[i]
	w.Rooms = slices.Delete(w.Rooms, i, i+1)
	middle := along(w, to.Mul(2).Add(room.Rect.Size()))
	next := slices.IndexFunc(w.Rooms, func(r world.Room) bool {
		return r.Depth == room.Depth && along(w, r.Rect.Min.Add(r.Rect.Max)) >= middle
	})
	if next < 0 {
		next = len(w.Rooms)
	}
	w.Rooms = slices.Insert(w.Rooms, next, room)
}

func sortAlongLine(w *world.World) {
	if start, ok := w.StartRoom(); ok && w.Layout.Linear() {
		slices.SortStableFunc(w.Rooms, func(a, b world.Room) int { return cmp.Compare(along(w, a.Rect.Min), along(w, b.Rect.Min)) })
		if now, _ := w.StartRoom(); now.ID != start.ID {
			w.Start = start.ID
		}
	}
}

func snapToGrid(w *world.World) {
	for i, r := range w.Rooms {
		if w.Layout == world.Grid && !r.Fixed {
			w.Rooms[i].Rect = r.Rect.Add(Nearest(r.Rect.Min, w.Cell).Sub(r.Rect.Min))
		}
	}
}

// Nearest returns the multiple of a step that is nearest to a point.
func Nearest(p, step image.Point) image.Point {
	nearest := func(v, step int) int { return int(math.Round(float64(v)/float64(step))) * step }
	return image.Pt(nearest(p.X, step.X), nearest(p.Y, step.Y))
}

// Step returns what the places and sizes of rooms keep to: the squares of the
// world's grid, or else the cells of the room in hand.
func (e *Editor) Step() image.Point {
	if e.world.Layout == world.Grid {
		return e.world.Cell
	}
	if s := e.Session(e.InHand); s != nil {
		return s.Level().Settings().Grid.Cell
	}
	return image.Pt(1, 1)
}

// Obstacle returns a room, other than one, that covers some of a place at a depth.
func Obstacle(w *world.World, place image.Rectangle, depth int, except document.ID) (world.Room, bool) {
	for _, r := range w.Rooms {
		if r.Depth == depth && r.Rect.Overlaps(place) && r.ID != except {
			return r, true
		}
	}
	return world.Room{}, false
}

// PlaceBeside returns where a new room would go against the middle of a room's edge, and whether one can.
func (e *Editor) PlaceBeside(room world.Room, edge world.Side) (place image.Rectangle, free bool) {
	strip := world.Beside(room.Rect, edge, image.Pt(room.Rect.Dx(), 1))
	if edge == world.East || edge == world.West {
		strip = world.Beside(room.Rect, edge, image.Pt(1, room.Rect.Dy()))
	}
	return e.PlaceAround(room, edge, strip.Min.Add(strip.Size().Div(2)))
}

// PlaceAround returns where a new room that holds a point would go against a room's edge, and
// whether one can. It is as large as that room, or less where others are in the way. In a linear layout they make way.
func (e *Editor) PlaceAround(room world.Room, edge world.Side, at image.Point) (place image.Rectangle, free bool) {
	w := e.world
	place = world.Beside(room.Rect, edge, room.Rect.Size())
	if w.Layout.Linear() {
		return place, (edge == world.East || edge == world.West) == (w.Layout == world.Row)
	}
	place = clearOf(w, place, room.Depth, at)
	return place, place.Inset(-1).Overlaps(room.Rect) && place.Dx() >= e.Step().X && place.Dy() >= e.Step().Y
}

// clearOf cuts a place back from the rooms that overlap it, keeping the largest part that holds a point.
func clearOf(w *world.World, place image.Rectangle, depth int, keep image.Point) image.Rectangle {
	for _, r := range w.Rooms {
		if r.Depth != depth || !r.Rect.Overlaps(place) {
			continue
		}
		parts := [4]image.Rectangle{place, place, place, place}
		parts[0].Max.X, parts[1].Min.X = r.Rect.Min.X, r.Rect.Max.X
		parts[2].Max.Y, parts[3].Min.Y = r.Rect.Min.Y, r.Rect.Max.Y
		place = image.Rectangle{}
		for _, part := range parts {
			if keep.In(part) && part.Dx()*part.Dy() > place.Dx()*place.Dy() {
				place = part
			}
		}
	}
	return place
}

// firstFreePlace returns the first place of a size to the right of a room, or in a column below it.
func firstFreePlace(w *world.World, room world.Room, size image.Point) image.Rectangle {
	if w.Layout == world.Column {
		return world.Beside(room.Rect, world.South, size)
	}
	place := world.Beside(room.Rect, world.East, size)
	for w.Layout != world.Row {
		other, taken := Obstacle(w, place, room.Depth, room.ID)
		if !taken {
			break
		}
		place = place.Add(image.Pt(other.Rect.Max.X-place.Min.X, 0))
	}
	return place
}
