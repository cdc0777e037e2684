package worldtool

import (
	"image"

	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/tool"
	"fio-editor/viewport/camera"
)

type hitKind uint8

const (
	nothing     hitKind = iota
	onRoom              // any but the one being edited
	onBorder            // of the selected room, in the overview
	onAddButton         // beside the selected room
	onFreePlace         // beside any room, in the overview
)

// hit is what the pointer is on.
type hit struct {
	kind hitKind
	room world.Room
	// grip says which borders a resize moves: -1 the left or top, 1 the right or bottom.
	grip image.Point
	// place is where a new room would go.
	place image.Rectangle
}

// The sizes of what can be hit, in points.
const (
	borderReach = 5
	buttonReach = 12
	buttonGap   = 22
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
	if button := t.addButtonAt(c, selected, at); button.kind != nothing {
		return button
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
	place, free := t.editor.PlaceAround(room, edge, at)
	_, covered := w.RoomAt(at, room.Depth)
	return at, place, free && !covered && min(seen.Dx(), seen.Dy()) > 2*gap && at.In(t.Sight(c))
}

func (t *Tool) addButtonAt(c camera.Camera, room world.Room, at image.Point) hit {
	for _, edge := range edges {
		button, place, shown := t.addButton(c, room, edge)
		if shown && at.In(image.Rectangle{Min: button, Max: button}.Inset(-units(c, buttonReach))) {
			return hit{kind: onAddButton, room: room, place: place}
		}
	}
	return hit{}
}

// freePlaceAt finds where a room would go for a point in the open: against the nearest edge that faces it.
func (t *Tool) freePlaceAt(at image.Point) (best hit) {
	w, depth := t.editor.World(), t.editor.Depth()
	nearest := 0
	for _, room := range w.Rooms {
		for _, edge := range edges {
			if room.Depth != depth || !at.In(world.Beside(room.Rect, edge, room.Rect.Size())) {
				continue
			}
			distance := max(room.Rect.Min.X-at.X, at.X-room.Rect.Max.X, room.Rect.Min.Y-at.Y, at.Y-room.Rect.Max.Y)
			place, free := t.editor.PlaceAround(room, edge, at)
			if free && (best.kind == nothing || distance < nearest) {
				best, nearest = hit{kind: onFreePlace, room: room, place: place}, distance
			}
		}
	}
	return best
}
