package rooms

import (
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/world"
)

// Overview reports whether the views show the world's rooms as pictures to arrange, and not one room to edit.
func (e *Editor) Overview() bool { return e.overview || e.Session(e.InHand) == nil }

// SetOverview goes out to the world, or back into the room in hand, and moves no view.
func (e *Editor) SetOverview(on bool) {
	e.overview = on
	e.selected = e.InHand
	e.host.Changed()
}

// Selected returns the room that the world's commands act on. It is the one in hand,
// unless the overview has selected one that is still being read, or cannot be.
func (e *Editor) Selected() (world.Room, bool) {
	if e.Overview() && !e.selected.IsZero() {
		return e.world.Room(e.selected)
	}
	return e.world.Room(e.InHand)
}

// Depth returns the depth whose rooms the views show in front: that of the selected room.
func (e *Editor) Depth() int {
	r, _ := e.Selected()
	return r.Depth
}

// Select chooses a room and takes it in hand, and moves no view.
func (e *Editor) Select(room document.ID) {
	e.selected = room
	e.host.Enter(room)
	e.host.Changed()
}

// Reveal is [Editor.Select], and brings the room into sight.
func (e *Editor) Reveal(room document.ID) {
	if r, ok := e.world.Room(room); ok {
		e.framing = Framing{Rect: r.Rect, IfHidden: true}
		e.Select(room)
	}
}

// nearestLoaded returns the room to go on in when another has left the world. It is the one in hand if none is loaded.
func (e *Editor) nearestLoaded(gone world.Room) document.ID {
	nearest, least := e.InHand, math.Inf(1)
	for _, r := range e.world.Rooms {
		between := r.Rect.Min.Add(r.Rect.Max).Sub(gone.Rect.Min.Add(gone.Rect.Max))
		if distance := math.Hypot(float64(between.X), float64(between.Y)); e.loaded[r.ID] != nil && distance < least {
			nearest, least = r.ID, distance
		}
	}
	return nearest
}

// Open leaves the overview for a room, which the views then frame.
func (e *Editor) Open(room document.ID) {
	if r, ok := e.world.Room(room); ok {
		e.overview = false
		e.framing = Framing{Rect: r.Rect}
		e.Select(room)
	}
}

// ShowWorld goes out to the overview, and has the views frame all rooms with space for more around them.
func (e *Editor) ShowWorld() {
	bounds := e.world.Bounds()
	room, _ := e.Selected()
	size, spare := room.Rect.Size(), room.Rect.Size().Mul(3).Sub(bounds.Size()).Div(2)
	margin := image.Pt(max(spare.X, size.X/6), max(spare.Y, size.Y/6))
	e.framing = Framing{Rect: image.Rectangle{Min: bounds.Min.Sub(margin), Max: bounds.Max.Add(margin)}}
	e.SetOverview(true)
}

// TakeFraming returns, once, what the views are asked to show.
func (e *Editor) TakeFraming() (Framing, bool) {
	f := e.framing
	e.framing = Framing{}
	return f, !f.Rect.Empty()
}

// Origin returns where in the world the picture of the room in hand has its origin.
// Views and tools measure from there.
func (e *Editor) Origin() image.Point {
	if o := &e.origin; o.world != e.world || o.room != e.InHand {
		r, _ := e.world.Room(e.InHand)
		*o = origin{e.world, e.InHand, r.Offset()}
	}
	return e.origin.at
}

// origin keeps an answer that takes a search, since marks ask for each of their points.
type origin struct {
	world *world.World
	room  document.ID
	at    image.Point
}

// The shares of a view that a room takes when zooming leaves it for the world, and enters it again.
const leavingShare, enteringShare = 0.3, 0.55

// Zoomed follows a zoom by a factor: out of a room into the world, or into the room at a point.
// seen is the size of the part of the world that the view now shows.
func (e *Editor) Zoomed(factor float64, at image.Point, seen document.Vec2) {
	share := func(r world.Room) float64 { return max(float64(r.Rect.Dx())/seen[0], float64(r.Rect.Dy())/seen[1]) }
	if r, ok := e.world.Room(e.InHand); ok && !e.Overview() && factor < 1 && share(r) < leavingShare {
		e.SetOverview(true)
	} else if r, ok := e.world.RoomAt(at, e.Depth()); ok && e.Overview() && factor > 1 && share(r) > enteringShare {
		e.overview = false
		e.Select(r.ID)
	}
}

// ShowUnreadable goes out to the overview with a room selected that cannot be taken in hand.
func (e *Editor) ShowUnreadable(room document.ID) {
	e.overview = true
	e.selected = room
	e.host.Changed()
}

// Toggle goes out to the world, or from there into the selected room.
func (e *Editor) Toggle() {
	if room, ok := e.Selected(); ok && e.Overview() {
		e.Open(room.ID)
	} else {
		e.ShowWorld()
	}
}
