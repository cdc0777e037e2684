package worldtool

import (
	"fmt"
	"image"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/rooms"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// The measures of a room's name, in points.
const (
	letterWidth = 6.5
	nameMargin  = 14
	// A room that looks lower than this has no name, and squares that look smaller than leastSquare are not drawn.
	leastNamed, leastSquare = 34, 24
	// mostNamed is how many names a view shows. More would slow every frame, and the status bar names the room under the pointer.
	mostNamed = 64
	// cornerButtons is the height of the strip along the top of a view that its buttons lie in.
	cornerButtons = 30
)

// Mark implements [tool.Marker]. It names the rooms in sight.
func (t *Tool) Mark(ctl *tool.Controller, marks *overlay.List, view pick.View) {
	e, c := t.editor, view.Camera
	if !t.Shows(c) {
		return
	}
	w, sight := e.Shown(), t.Sight(c)
	selected, _ := e.Selected()
	start, _ := w.StartRoom()
	if e.Overview() && w.Layout == world.Grid {
		t.markGrid(marks, c, w.Cell)
	}
	selected, _ = w.Room(selected.ID)
	clearOfButtons, least := sight, units(c, leastNamed)
	clearOfButtons.Min.Y += units(c, cornerButtons)
	earlier := len(marks.Labels)
	for i := range w.Rooms {
		room := &w.Rooms[i]
		seen := room.Rect.Intersect(clearOfButtons)
		if seen.Dy() >= least && room.Depth == selected.Depth && (e.Overview() || room.ID != selected.ID) {
			t.markName(marks, c, room.Name, seen, room.ID == start.ID && e.Traits().Play)
		}
	}
	if len(marks.Labels)-earlier > mostNamed {
		marks.Labels = marks.Labels[:earlier]
	}
	if e.Overview() && !selected.ID.IsZero() {
		t.markSelected(marks, c, selected)
	}
	if !e.Overview() || !ctl.Busy() {
		t.markAddButtons(marks, c, selected)
	}
}

// markName writes a room's name at the top of what is seen of it.
func (t *Tool) markName(marks *overlay.List, c camera.Camera, title string, seen image.Rectangle, isStart bool) {
	name := []rune(title)
	if isStart {
		name = append([]rune("► "), name...)
	}
	fitting := int((float64(seen.Dx())*c.Zoom/c.Scale - nameMargin) / letterWidth)
	if fitting < min(len(name), 5) {
		return
	}
	if len(name) > fitting {
		name = append(name[:fitting-1], '…')
	}
	t.label(marks, image.Pt((seen.Min.X+seen.Max.X)/2, seen.Min.Y+units(c, nameMargin)), string(name))
}

func (t *Tool) markSelected(marks *overlay.List, c camera.Camera, room world.Room) {
	r := room.Rect
	t.outline(marks, r, overlay.Selection)
	if t.editor.Session(room.ID) == nil || gripAt(c, r, r.Min) == (image.Point{}) {
		return
	}
	for i := range 9 {
		if x, y := i%3, i/3; x != 1 || y != 1 {
			mark.Dot(marks, c, overlay.Selection, t.Place(r.Min.Add(image.Pt(r.Dx()*x/2, r.Dy()*y/2))), 7)
		}
	}
}

func (t *Tool) markAddButtons(marks *overlay.List, c camera.Camera, room world.Room) {
	for _, edge := range edges {
		if at, _, shown := t.addButton(c, room, edge); shown {
			middle, point := t.Place(at), c.Scale/c.Zoom
			to := func(x, y float64) document.Vec3 { return middle.Add(t.Plane.ToWorld(document.Vec2{x, y}.Mul(point))) }
			square := []document.Vec3{to(-10, -10), to(10, -10), to(10, 10), to(-10, 10)}
			marks.Fill(overlay.Hover, square...)
			marks.Outline(overlay.Hover, square...)
			marks.Lines = append(marks.Lines, overlay.Line{From: to(-5, 0), To: to(5, 0), Role: overlay.Guide, Width: 2},
				overlay.Line{From: to(0, -5), To: to(0, 5), Role: overlay.Guide, Width: 2})
		}
	}
}

// markGrid draws the squares of the grid layout, unless they would be too fine to tell apart.
func (t *Tool) markGrid(marks *overlay.List, c camera.Camera, cell image.Point) {
	if min(cell.X, cell.Y) < units(c, leastSquare) {
		return
	}
	sight := t.Sight(c)
	lo, hi := rooms.Nearest(sight.Min, cell).Sub(cell), rooms.Nearest(sight.Max, cell).Add(cell)
	arm := units(c, 4)
	for y := lo.Y; y <= hi.Y; y += cell.Y {
		for x := lo.X; x <= hi.X; x += cell.X {
			t.faintLine(marks, image.Pt(x-arm, y), image.Pt(x+arm, y))
			t.faintLine(marks, image.Pt(x, y-arm), image.Pt(x, y+arm))
		}
	}
}

// markGrip lights up the borders that a drag would move.
func (t *Tool) markGrip(marks *overlay.List, r image.Rectangle, grip image.Point) {
	corners := t.corners(r)
	for i, moves := range [4]bool{grip.Y < 0, grip.X > 0, grip.Y > 0, grip.X < 0} {
		if moves {
			marks.Lines = append(marks.Lines, overlay.Line{From: corners[i], To: corners[(i+1)%4], Role: overlay.Hover, Width: 4})
		}
	}
}

func (t *Tool) markNewRoom(marks *overlay.List, place image.Rectangle, role overlay.Role, text string) {
	marks.Fill(role, t.corners(place)...)
	t.outline(marks, place, role)
	t.label(marks, place.Min.Add(place.Max).Div(2), text)
}

// roleOf returns the colour of a room's outline during a drag, which warns if it lies on another.
func (t *Tool) roleOf(room world.Room) overlay.Role {
	w := t.editor.Shown()
	if _, overlaps := rooms.Obstacle(w, room.Rect, room.Depth, room.ID); overlaps && !w.Layout.Linear() || room.Fixed {
		return overlay.Danger
	}
	return overlay.Hover
}

func (t *Tool) sizeText(r image.Rectangle) string {
	if s := t.editor.Session(t.editor.InHand); s != nil {
		cell := s.Level().Settings().Grid.Cell
		return fmt.Sprintf("%d × %d cells", r.Dx()/cell.X, r.Dy()/cell.Y)
	}
	return fmt.Sprintf("%d × %d", r.Dx(), r.Dy())
}

func cornersOf(r image.Rectangle) [4]image.Point {
	return [4]image.Point{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}}
}

func (t *Tool) corners(r image.Rectangle) (places []document.Vec3) {
	for _, p := range cornersOf(r) {
		places = append(places, t.Place(p))
	}
	return places
}

func (t *Tool) outline(marks *overlay.List, r image.Rectangle, role overlay.Role) {
	mark.Outline(marks, role, t.corners(r), 2)
}

func (t *Tool) faintLine(marks *overlay.List, from, to image.Point) {
	marks.Hairlines = append(marks.Hairlines, [2]document.Vec3{t.Place(from), t.Place(to)})
}

func (t *Tool) label(marks *overlay.List, at image.Point, text string) {
	marks.Labels = append(marks.Labels, overlay.Label{At: t.Place(at), Text: text})
}
