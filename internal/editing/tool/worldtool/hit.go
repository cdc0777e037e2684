package worldtool

import (
	"image"

	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/rooms"
	"fio-editor/internal/editing/tool"
	"fio-editor/viewport/camera"
)

type hitKind uint8

const (
	nothing     hitKind = iota
	onRoom              // any but the one being edited
	onBorder            // of the selected room, in the overview
	onAddButton         // beside the room being edited
	onFreePlace         // beside any room, in the overview
)

// hit is what the pointer is on.
type hit struct {
	kind hitKind
	room world.Room
	// grip says which borders a resize moves: -1 the left or top, 1 the right or bottom.
	grip image.Point
	// place is where a new room would go, and edge on which side of room.
	place image.Rectangle
	edge  world.Side
}

// The sizes of what can be hit, in points.
const (
	borderReach = 5
	buttonReach = 12
	buttonGap   = 18
)

var edges = [...]world.Side{world.North, world.East, world.South, world.West}

func (t *Tool) hit(p tool.Pointer) hit {
	e, c, at := t.editor, p.View.Camera, t.pointOf(p)
	selected, hasSelected := e.Selected()
	room, over := e.World().RoomAt(at, e.Depth())
	if !e.Overview() {
		if at.In(selected.Rect) {
			return hit{}
		} else if over {
			return hit{kind: onRoom, room: room}
		}
		return t.addButtonAt(c, selected, at)
	}
	if grip := gripAt(c, selected.Rect, at); hasSelected && grip != (image.Point{}) && e.Session(selected.ID) != nil {
		return hit{kind: onBorder, room: selected, grip: grip}
	}
	switch {
	case at.In(selected.Rect):
		return hit{kind: onRoom, room: selected}
	case over:
		return hit{kind: onRoom, room: room}
	}
	return t.freePlaceAt(at)
}

// gripAt returns which borders of a rectangle a point is on. One that looks tiny has none, so that it can still be moved.
func gripAt(c camera.Camera, r image.Rectangle, at image.Point) image.Point {
	reach := units(c, borderReach)
	if !at.In(r.Inset(-reach)) || min(r.Dx(), r.Dy()) < 5*reach {
		return image.Point{}
	}
	side := func(v, lo, hi int) int {
		switch {
		case v < lo+reach:
			return -1
		case v >= hi-reach:
			return 1
		}
		return 0
	}
	return image.Pt(side(at.X, r.Min.X, r.Max.X), side(at.Y, r.Min.Y, r.Max.Y))
}

// addButton returns the middle of the button beside an edge of a room, and the place of the room that it adds.
func (t *Tool) addButton(c camera.Camera, room world.Room, edge world.Side) (at image.Point, place image.Rectangle, shown bool) {
	w := t.editor.World()
	seen := room.Rect.Intersect(t.Sight(c))
	gap, middle := units(c, buttonGap), seen.Min.Add(seen.Max).Div(2)
	at = [...]image.Point{
		world.North: {middle.X, room.Rect.Min.Y - gap}, world.East: {room.Rect.Max.X + gap, middle.Y},
		world.South: {middle.X, room.Rect.Max.Y + gap}, world.West: {room.Rect.Min.X - gap, middle.Y},
	}[edge]
	place, free := rooms.FreePlaceBeside(w, room, edge)
	_, covered := w.RoomAt(at, room.Depth)
	return at, place, free && !covered && !seen.Empty() && at.In(t.Sight(c))
}

func (t *Tool) addButtonAt(c camera.Camera, room world.Room, at image.Point) hit {
	for _, edge := range edges {
		button, place, shown := t.addButton(c, room, edge)
		if shown && at.In(image.Rectangle{Min: button, Max: button}.Inset(-units(c, buttonReach))) {
			return hit{kind: onAddButton, room: room, place: place, edge: edge}
		}
	}
	return hit{}
}

// freePlaceAt finds where a room would go for a point in the open: against the nearest
// edge that faces it, at that room's size, or at less where another is in the way.
func (t *Tool) freePlaceAt(at image.Point) (best hit) {
	w, depth := t.editor.World(), t.editor.Depth()
	nearest := 0
	for _, room := range w.Rooms {
		for _, edge := range edges {
			if room.Depth != depth || !at.In(world.Beside(room.Rect, edge, room.Rect.Size())) {
				continue
			}
			distance := max(room.Rect.Min.X-at.X, at.X-room.Rect.Max.X, room.Rect.Min.Y-at.Y, at.Y-room.Rect.Max.Y)
			place, free := rooms.FreePlaceBeside(w, room, edge)
			if !free && !w.Layout.Linear() {
				place = clearOf(w, place, depth, at)
				free = place.Inset(-1).Overlaps(room.Rect) && place.Dx() >= 2*t.editor.Step().X && place.Dy() >= 2*t.editor.Step().Y
			}
			if free && (best.kind == nothing || distance < nearest) {
				best, nearest = hit{kind: onFreePlace, room: room, place: place, edge: edge}, distance
			}
		}
	}
	return best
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
