// Package roomview shows a world's other rooms around the one in hand, and all of them in the
// overview. Each is a picture that is drawn once from its tables, when it comes into sight,
// so a frame costs one quad a room, or a block of small ones, whatever they hold. It knows no toolkit.
package roomview

import (
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/projection"
	"fio-editor/ui/internal/workspace"
	"fio-editor/viewport"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

// How much shows of a neighbour, of a room at another depth, and of the void over what a room has outside its bounds.
const neighborOpacity, otherDepthOpacity, voidOpacity = 0.5, 0.18, 0.94

// leastOutlined is the size in points below which a room has no outline.
const leastOutlined = 24

// Scene draws the rooms of one world. It belongs to the main thread.
type Scene struct {
	world    *workspace.World
	pictures *pictures
	// empty is what the views draw under the pictures of the overview.
	empty *projection.Tables
	fills map[document.Color]*image.RGBA
	links links
}

// New returns the scene of a world. It calls wake when [Scene.Update] has new work.
func New(w *workspace.Workspace, wd *workspace.World, wake func()) *Scene {
	s := &Scene{world: wd, pictures: newPictures(w, wd, wake), empty: projection.New(w.Assets), fills: map[document.Color]*image.RGBA{}}
	level := document.NewLevel(document.NewSettings(document.ID{}.Derive("overview")))
	s.empty.Reconcile(level, level.Everything())
	return s
}

// Update draws some of the pictures that cameras lack, and reports whether any is new.
func (s *Scene) Update(r *viewport.Renderer, cameras []camera.Camera, colors overlay.Colors) bool {
	return s.pictures.update(r, cameras, colors)
}

// Busy reports whether pictures are still to come.
func (s *Scene) Busy() bool { return s.pictures.busy() }

// Outdate has every picture drawn again, after art has changed.
func (s *Scene) Outdate() { s.pictures.generation++ }

// Close frees what the scene holds in a renderer, which may be nil.
func (s *Scene) Close(r *viewport.Renderer) {
	s.pictures.close()
	if r != nil {
		r.Release(s.empty)
	}
}

// Frame returns what a view draws: in the overview no level, and otherwise what it is given.
func (s *Scene) Frame(tables *projection.Tables, f viewport.Frame) (*projection.Tables, viewport.Frame) {
	if !s.world.Tool.Covers(f.Camera) {
		return tables, f
	}
	f.Colors.Background = voidColor(f.Colors)
	return s.empty, viewport.Frame{Camera: f.Camera, Colors: f.Colors, Overlay: f.Overlay, Bare: true}
}

// voidColor is that of the space between rooms.
func voidColor(colors overlay.Colors) document.Color {
	return shaded(colors.Background, -9)
}

// roomColor is that of a room that has no background of its own.
func roomColor(colors overlay.Colors) document.Color { return shaded(colors.Background, 14) }

func shaded(c document.Color, by int) document.Color {
	channel := func(v uint8) uint8 { return uint8(min(max(int(v)+by, 0), 255)) }
	return document.Color{R: channel(c.R), G: channel(c.G), B: channel(c.B), A: 255}
}

// Mark adds the rooms that a view shows, and the links between them.
func (s *Scene) Mark(marks *overlay.List, c camera.Camera, colors overlay.Colors) {
	wd := s.world
	if !wd.Tool.Shows(c) {
		return
	}
	m, sight, depth := s.pictures.mosaicFor(c), wd.Tool.Sight(c), wd.Depth()
	selected, _ := wd.Selected()
	selected, _ = wd.Shown().Room(selected.ID)
	drawRooms := func(rooms []world.Room, opacity float32, wanted func(world.Room) bool) {
		for i := range rooms {
			if room := &rooms[i]; room.Rect.Overlaps(sight) && wanted(*room) {
				s.markRoom(marks, *room, sight, colors, opacity)
				s.markOutline(marks, c, *room, depth)
			}
		}
	}
	drawAll := func(opacity float32, atDepth func(int) bool) {
		wanted := func(r world.Room) bool { return atDepth(r.Depth) }
		for _, b := range m.blocks {
			switch {
			case !b.rect.Overlaps(sight) || !atDepth(b.depth):
			case s.pictures.current(b):
				s.place(marks, b.rect, overlay.Picture{Image: b.image, Part: [4]float32{0, 0, 1, 1}, Opacity: opacity})
			default:
				drawRooms(b.rooms, opacity, wanted)
			}
		}
		drawRooms(m.loose, opacity, func(r world.Room) bool { return wanted(r) && r.ID != selected.ID })
	}
	isSelected := func(r world.Room) bool { return r.ID == selected.ID }
	if wd.Overview() {
		drawAll(otherDepthOpacity, func(d int) bool { return d != depth })
		drawAll(1, func(d int) bool { return d == depth })
		drawRooms(m.loose, 1, isSelected)
	} else {
		s.markVoid(marks, c, selected.Rect, colors)
		drawRooms(m.loose, neighborOpacity, func(r world.Room) bool { return r.Depth == depth && !r.Rect.Overlaps(selected.Rect) })
		for _, room := range m.loose {
			if room.Rect.Overlaps(selected.Rect) {
				s.markOutline(marks, c, room, depth)
			}
		}
	}
	s.markLinks(marks, c, sight)
}

// markOutline frames a room of the depth in front, unless it looks too small for that.
func (s *Scene) markOutline(marks *overlay.List, c camera.Camera, room world.Room, depth int) {
	r := room.Rect
	if room.Depth != depth || float64(max(r.Dx(), r.Dy()))*c.Zoom < leastOutlined*c.Scale {
		return
	}
	corners := [4]image.Point{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}}
	for i, p := range corners {
		marks.Hairlines = append(marks.Hairlines, [2]document.Vec3{s.world.Tool.Place(p), s.world.Tool.Place(corners[(i+1)%4])})
	}
}

// markVoid covers all but a room, since its backdrops may go on for ever.
func (s *Scene) markVoid(marks *overlay.List, c camera.Camera, room image.Rectangle, colors overlay.Colors) {
	// The cover keeps its corners while the view pans a little, so that what it covers is not drawn again.
	step := int(math.Ceil(2048 / c.Zoom))
	all := outwards(s.world.Tool.Sight(c), step)
	for _, part := range around(room, all) {
		s.fill(marks, part.Intersect(all), voidColor(colors), voidOpacity)
	}
}

// outwards grows a rectangle to multiples of a step.
func outwards(r image.Rectangle, step int) image.Rectangle {
	down := func(v int) int { return int(math.Floor(float64(v)/float64(step))) * step }
	return image.Rect(down(r.Min.X), down(r.Min.Y), down(r.Max.X+step-1), down(r.Max.Y+step-1))
}

func (s *Scene) markRoom(marks *overlay.List, room world.Room, sight image.Rectangle, colors overlay.Colors, opacity float32) {
	if s.world.Fault(room.ID) != nil {
		s.fill(marks, room.Rect, colors.Roles[overlay.Danger], 0.2*opacity)
		place, r := s.world.Tool.Place, room.Rect
		marks.Hairlines = append(marks.Hairlines, [2]document.Vec3{place(r.Min), place(r.Max)},
			[2]document.Vec3{place(image.Pt(r.Max.X, r.Min.Y)), place(image.Pt(r.Min.X, r.Max.Y))})
		if 8*r.Dx() > sight.Dx() && opacity > otherDepthOpacity {
			marks.Labels = append(marks.Labels, overlay.Label{At: place(r.Min.Add(r.Max).Div(2)), Text: "Cannot be read"})
		}
		return
	}
	seen := room.Rect.Intersect(sight)
	p := s.pictures.best(room.ID, seen.Sub(room.Offset()))
	covered := p.covers.Add(room.Offset())
	if !seen.In(covered) {
		s.fill(marks, room.Rect, roomColor(colors), opacity)
	}
	if shown := covered.Intersect(room.Rect); !shown.Empty() {
		share := func(at image.Point) (x, y float32) {
			at = at.Sub(covered.Min)
			return float32(float64(at.X) * p.scale / float64(p.image.Rect.Dx())), float32(float64(at.Y) * p.scale / float64(p.image.Rect.Dy()))
		}
		var part [4]float32
		part[0], part[1] = share(shown.Min)
		part[2], part[3] = share(shown.Max)
		s.place(marks, shown, overlay.Picture{Image: p.image, Part: part, Opacity: opacity})
	}
}

func (s *Scene) fill(marks *overlay.List, r image.Rectangle, color document.Color, opacity float32) {
	if s.fills[color] == nil {
		s.fills[color] = image.NewRGBA(image.Rect(0, 0, 1, 1))
		s.fills[color].Set(0, 0, color)
	}
	if !r.Empty() {
		s.place(marks, r, overlay.Picture{Image: s.fills[color], Opacity: opacity})
	}
}

func (s *Scene) place(marks *overlay.List, r image.Rectangle, p overlay.Picture) {
	plane := s.world.Tool.Plane
	p.Corner = s.world.Tool.Place(r.Min)
	p.U, p.V = plane.ToWorld(document.Vec2{float64(r.Dx()), 0}), plane.ToWorld(document.Vec2{0, float64(r.Dy())})
	marks.Pictures = append(marks.Pictures, p)
}

// links has the references and wires between rooms, as they were found for one state of the world and its index.
type links struct {
	world    *world.World
	revision int
	list     []link
}

type link struct {
	rooms [2]document.ID
	// ends are in the world's picture.
	ends [2]image.Point
}

func (s *Scene) currentLinks() []link {
	wd, l := s.world, &s.links
	if l.world == wd.Shown() && l.revision == wd.Index.Revision() {
		return l.list
	}
	*l = links{world: wd.Shown(), revision: wd.Index.Revision()}
	at := func(room world.Room, pos document.Vec3) image.Point {
		p := wd.Tool.Plane.ToPicture(pos)
		return image.Pt(int(p[0]), int(p[1])).Add(room.Offset())
	}
	for _, room := range l.world.Rooms {
		for _, out := range wd.Index.Outgoing(room.ID) {
			if other, target, found := wd.Find(out.Target); found {
				other, _ = l.world.Room(other.ID)
				l.list = append(l.list, link{[2]document.ID{room.ID, other.ID}, [2]image.Point{at(room, out.From.Pos), at(other, target.Pos)}})
			}
		}
	}
	return l.list
}

// markLinks draws the links of the room in hand, or in the overview all that are in sight.
func (s *Scene) markLinks(marks *overlay.List, c camera.Camera, sight image.Rectangle) {
	wd := s.world
	for _, l := range s.currentLinks() {
		span := image.Rectangle{Min: l.ends[0], Max: l.ends[1]}.Canon().Inset(-1)
		if span.Overlaps(sight) && (wd.Overview() || l.rooms[0] == wd.InHand || l.rooms[1] == wd.InHand) {
			marks.Line(overlay.Guide, wd.Tool.Place(l.ends[0]), wd.Tool.Place(l.ends[1]))
			mark.Dot(marks, c, overlay.Guide, wd.Tool.Place(l.ends[1]), 5)
		}
	}
}
