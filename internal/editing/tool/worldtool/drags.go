package worldtool

import (
	"errors"
	"fmt"
	"image"

	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/rooms"
	"fio-editor/internal/editing/tool"
	"fio-editor/viewport/overlay"
)

// snapReach is how near, in points, an edge must come to another room's to take its place.
const snapReach = 10

// moveDrag moves a room.
type moveDrag struct {
	tool  *Tool
	room  world.Room
	start image.Point
	to    image.Rectangle
}

func (g *moveDrag) Update(p tool.Pointer) {
	e := g.tool.editor
	g.to = g.room.Rect.Add(g.tool.pointOf(p).Sub(g.start))
	if !p.Has(tool.Ctrl) {
		g.to = g.tool.snapped(g.to, g.room, units(p.View.Camera, snapReach))
	}
	if !g.room.Fixed && e.World().Index(g.room.ID) >= 0 {
		e.Preview(rooms.Moved(e.World(), g.room.ID, g.to.Min))
	}
}

func (g *moveDrag) End() error {
	g.Cancel()
	err := g.tool.editor.Move(g.room.ID, g.to.Min)
	g.tool.editor.Select(g.room.ID)
	return err
}

func (g *moveDrag) Cancel() { g.tool.editor.Preview(nil) }

func (g *moveDrag) Hint() string { return "Ctrl: do not snap   Esc: cancel" }

func (g *moveDrag) Mark(marks *overlay.List, _ bool) {
	if room, ok := g.tool.editor.Shown().Room(g.room.ID); ok {
		g.tool.outline(marks, room.Rect, g.tool.roleOf(room))
		marks.Notes = append(marks.Notes, fmt.Sprintf("%s at %d, %d", room.Name, room.Rect.Min.X, room.Rect.Min.Y))
	}
}

// snapped returns a room's place with its edges on those of the rooms around it, or else on the world's step.
func (t *Tool) snapped(place image.Rectangle, room world.Room, reach int) image.Rectangle {
	w := t.editor.World()
	by := rooms.Nearest(place.Min, t.editor.Step()).Sub(place.Min)
	gap := image.Pt(reach+1, reach+1)
	for _, other := range w.Rooms {
		if w.Layout != world.Free || other.ID == room.ID || !other.Rect.Overlaps(place.Inset(-reach)) {
			continue
		}
		for _, theirs := range [2]image.Point{other.Rect.Min, other.Rect.Max} {
			for _, own := range [2]image.Point{place.Min, place.Max} {
				d := theirs.Sub(own)
				if max(d.X, -d.X) < gap.X {
					gap.X, by.X = max(d.X, -d.X), d.X
				}
				if max(d.Y, -d.Y) < gap.Y {
					gap.Y, by.Y = max(d.Y, -d.Y), d.Y
				}
			}
		}
	}
	return place.Add(by)
}

// resizeDrag moves one or two borders of a room.
type resizeDrag struct {
	tool        *Tool
	room        world.Room
	grip, start image.Point
	to          image.Rectangle
}

func (g *resizeDrag) Update(p tool.Pointer) {
	e := g.tool.editor
	step := e.Step()
	d := rooms.Nearest(g.tool.pointOf(p).Sub(g.start), step)
	move := func(grip, by, step int, lo, hi *int) {
		if grip < 0 {
			*lo += min(by, max(*hi-*lo-step, 0)/step*step)
		} else if grip > 0 {
			*hi += max(by, -max(*hi-*lo-step, 0)/step*step)
		}
	}
	g.to = g.room.Rect
	move(g.grip.X, d.X, step.X, &g.to.Min.X, &g.to.Max.X)
	move(g.grip.Y, d.Y, step.Y, &g.to.Min.Y, &g.to.Max.Y)
	if shown := e.World().Clone(); shown.Index(g.room.ID) >= 0 {
		shown.Rooms[shown.Index(g.room.ID)] = rooms.Resized(g.room, g.to)
		e.Preview(shown)
	}
}

func (g *resizeDrag) End() error {
	g.Cancel()
	return g.tool.editor.Resize(g.room.ID, g.to)
}

func (g *resizeDrag) Cancel() { g.tool.editor.Preview(nil) }

func (g *resizeDrag) Hint() string { return "Tiles outside the room are erased   Esc: cancel" }

func (g *resizeDrag) Mark(marks *overlay.List, _ bool) {
	g.tool.outline(marks, g.to, g.tool.roleOf(rooms.Resized(g.room, g.to)))
	g.tool.label(marks, g.to.Min.Add(g.to.Max).Div(2), g.tool.sizeText(g.to))
}

// addDrag draws the place of a new room.
type addDrag struct {
	tool  *Tool
	start image.Point
	place image.Rectangle
}

func (g *addDrag) Update(p tool.Pointer) {
	corner := func(at image.Point) image.Point {
		return g.tool.snapped(image.Rectangle{Min: at, Max: at}, world.Room{}, units(p.View.Camera, snapReach)).Min
	}
	from := corner(g.start)
	size := rooms.Nearest(corner(g.tool.pointOf(p)).Sub(from), g.tool.editor.Step())
	g.place = image.Rectangle{Min: from, Max: from.Add(size)}.Canon()
}

func (g *addDrag) role() overlay.Role {
	return g.tool.roleOf(world.Room{Rect: g.place, Depth: g.tool.editor.Depth()})
}

func (g *addDrag) End() error {
	switch {
	case g.place.Empty():
		return nil
	case g.role() == overlay.Danger:
		return errors.New("a new room cannot lie on another")
	}
	return g.tool.editor.Add(g.place)
}

func (g *addDrag) Cancel() {}

func (g *addDrag) Hint() string { return "Release: add a room of this size   Esc: cancel" }

func (g *addDrag) Mark(marks *overlay.List, _ bool) {
	if !g.place.Empty() {
		g.tool.markNewRoom(marks, g.place, g.role(), g.tool.sizeText(g.place))
	}
}
