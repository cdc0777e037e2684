// Package worldtool is what the pointer does in a world, outside the room in hand: a click
// goes on to another room, and in the overview drags move, resize and add rooms.
package worldtool

import (
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/rooms"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

// Tool is the [tool.Surroundings] of all rooms of one world.
type Tool struct {
	editor *rooms.Editor
	// Plane is the one that the room in hand lies on. Only views that see it face-on show the world.
	Plane document.Plane
	// Hidden is set while the views show something else, such as a running game.
	Hidden bool
}

// New returns the tool of a world.
func New(e *rooms.Editor) *Tool { return &Tool{editor: e} }

// Shows reports whether a view shows the other rooms.
func (t *Tool) Shows(c camera.Camera) bool { return !t.Hidden && t.Faces(c) }

// Faces reports whether a view sees the world face-on, even while the other rooms are hidden.
func (t *Tool) Faces(c camera.Camera) bool { return c.Kind == camera.FaceOn(t.Plane) }

// Covers implements [tool.Surroundings].
func (t *Tool) Covers(c camera.Camera) bool { return t.Shows(c) && t.editor.Overview() }

// Takes implements [tool.Surroundings].
func (t *Tool) Takes(p *tool.Pointer) bool {
	if p == nil {
		return !t.Hidden && t.editor.Overview()
	}
	if !t.Shows(p.View.Camera) {
		return false
	}
	return t.editor.Overview() || t.hit(*p).kind != nothing
}

// RoomUnder implements [tool.Surroundings].
func (t *Tool) RoomUnder(p tool.Pointer) (*session.Session, document.Vec3) {
	room, ok := t.editor.World().RoomAt(t.PointAt(p.View.Camera, p.Pos), t.editor.Depth())
	if !ok {
		return nil, document.Vec3{}
	}
	t.editor.Load(room.ID)
	return t.editor.Session(room.ID), t.Place(room.Offset())
}

// PointAt returns the point of the world at a pixel of a view.
func (t *Tool) PointAt(c camera.Camera, pixel document.Vec2) image.Point {
	at := t.Plane.ToPicture(c.Ray(pixel).Origin)
	whole := func(v float64) int {
		return int(math.Floor(min(max(v, -2*world.MaxCoordinate), 2*world.MaxCoordinate)))
	}
	return image.Pt(whole(at[0]), whole(at[1])).Add(t.editor.Origin())
}

// Sight returns the part of the world that a view shows.
func (t *Tool) Sight(c camera.Camera) image.Rectangle {
	end := t.PointAt(c, document.Vec2{float64(c.Size.X), float64(c.Size.Y)})
	return image.Rectangle{Min: t.PointAt(c, document.Vec2{}), Max: end.Add(image.Pt(1, 1))}
}

// Place returns where a point of the world lies as the views see it, which is from the room in hand.
func (t *Tool) Place(p image.Point) document.Vec3 {
	p = p.Sub(t.editor.Origin())
	return t.Plane.ToWorld(document.Vec2{float64(p.X), float64(p.Y)})
}

// Press implements [tool.Tool].
func (t *Tool) Press(_ *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	e := t.editor
	switch h := t.hit(p); {
	case h.kind == onAddButton:
		return nil, e.Add(h.place)
	case h.kind == onBorder:
		return &resizeDrag{tool: t, room: h.room, grip: h.grip, start: t.pointOf(p)}, nil
	case h.kind == onRoom && !e.Overview():
		e.Select(h.room.ID)
	case h.kind == onRoom && p.Clicks == 2:
		e.Open(h.room.ID)
	case h.kind == onRoom:
		return &tool.ClickOrDrag{
			Pressed: p,
			Click: func() error {
				e.Select(h.room.ID)
				return nil
			},
			Begin: func(pressed tool.Pointer) tool.Gesture {
				return &moveDrag{tool: t, room: h.room, start: t.pointOf(pressed)}
			},
		}, nil
	default:
		g := &tool.ClickOrDrag{Pressed: p}
		g.Begin = func(pressed tool.Pointer) tool.Gesture { return &addDrag{tool: t, start: t.pointOf(pressed)} }
		if h.kind == onFreePlace {
			g.Click = func() error { return e.AddLike(h.place, h.room.ID) }
		}
		return g, nil
	}
	return nil, nil
}

// Hover implements [tool.Tool].
func (t *Tool) Hover(_ *tool.Controller, p tool.Pointer, marks *overlay.List) {
	switch h := t.hit(p); h.kind {
	case onRoom:
		t.outline(marks, h.room.Rect, overlay.Hover)
	case onBorder:
		t.markGrip(marks, h.room.Rect, h.grip)
	case onAddButton, onFreePlace:
		t.editor.Load(h.room.ID) // the new room will take its layers
		t.markNewRoom(marks, h.place, overlay.Hover, "+  New room")
	}
}

// Hint implements [tool.Tool].
func (t *Tool) Hint(ctl *tool.Controller) string {
	var h hit
	if p, over := ctl.Pointer(); over {
		h = t.hit(p)
	}
	switch {
	case h.kind == onAddButton:
		return "Click: add a room here, with the same layers"
	case h.kind == onFreePlace:
		return "Click: add a room here, with the same layers   Drag: add one of another size"
	case h.kind == onBorder:
		return "Drag: resize " + h.room.Name + "; its content stays in place"
	case h.kind == onRoom && !t.editor.Overview():
		return "Click: go on editing in " + h.room.Name + "   {world.show}: show the world"
	case h.kind == onRoom:
		return "Click: select   Drag: move   Double-click or zoom in: edit " + h.room.Name
	}
	return "Point beside a room, or drag anywhere, to add one   {world.show}: back to the room"
}

func (t *Tool) pointOf(p tool.Pointer) image.Point { return t.PointAt(p.View.Camera, p.Pos) }

// units returns how many units of the world a length in points of the interface covers.
func units(c camera.Camera, points float64) int { return int(math.Ceil(points * c.Scale / c.Zoom)) }
