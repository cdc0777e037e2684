package play

import (
	"fmt"
	"image"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/base/world"
	"fio-editor/internal/game/play/collide"
)

// surroundings is what lies around the players' room.
type surroundings struct {
	neighbors []neighbor
	// live has the rooms whose actors tick: the players' own, and then the others in sight.
	live []*Room
	// playerSpace is the space of the players' room, joined with its neighbours'. Characters keep to their own.
	playerSpace *collide.World
}

// neighbor is a room that touches the players' own at the same depth.
type neighbor struct {
	place world.Room
	room  *Room // nil if it cannot be read
	// area is what it covers in the space of the players' room.
	area collide.Box
	// closed says why it is a wall, or is empty.
	closed string
}

// InSight lists the players' room, and then its neighbours if those can be seen. The caller must not write to the list.
func (g *Game) InSight() []*Room { return g.live }

// Neighbors lists the rooms that the players can walk into.
func (g *Game) Neighbors() (rooms []*Room) {
	for _, n := range g.neighbors {
		if n.closed == "" {
			rooms = append(rooms, n.room)
		}
	}
	return rooms
}

// SeesNeighbors reports whether the camera follows the players across the edges of their room.
func (g *Game) SeesNeighbors() bool {
	w := g.library.World
	return w != nil && !IsLone(g.here.place) && (w.Camera == world.FreeCamera || g.here.tuning.Controller == document.FirstPerson)
}

func (g *Game) placesBeside(room world.Room) (places []world.Room) {
	if g.library.World == nil || IsLone(room) {
		return nil
	}
	for _, n := range g.library.World.Neighbors(room) {
		if n.Depth == room.Depth {
			places = append(places, n.Room)
		}
	}
	return places
}

// findNeighbors starts the rooms around the players' own, and begins to read those that may be needed next.
func (g *Game) findNeighbors() {
	places := g.placesBeside(g.here.place)
	g.prefetch(places)
	g.neighbors = nil
	for _, place := range places {
		g.neighbors = append(g.neighbors, neighbor{place: place, room: g.openRoom(place)})
	}
	g.joinSpaces()
	before := g.live
	g.live = []*Room{g.here}
	if g.SeesNeighbors() {
		g.live = append(g.live, g.Neighbors()...)
	}
	for _, r := range before {
		if !slices.Contains(g.live, r) {
			r.resetActors()
		}
	}
	for _, place := range places {
		g.prefetch(g.placesBeside(place))
	}
	g.prefetch(g.here.exits())
}

func (g *Game) prefetch(places []world.Room) {
	for _, place := range places {
		if g.byID[place.ID] == nil {
			g.library.fetch(place)
		}
	}
}

// joinSpaces lets the players collide with the neighbours, so that a seam feels like any other ground.
func (g *Game) joinSpaces() {
	here := g.here
	var joined []collide.Neighbor
	for i := range g.neighbors {
		n := &g.neighbors[i]
		n.area = here.space.Frame.Slab(n.place.Rect.Sub(here.place.Offset()))
		beside := collide.Neighbor{Area: n.area}
		switch {
		case n.room == nil:
			n.closed = fmt.Sprintf("The room %q is missing", n.place.Name)
		case n.room.space.Frame != here.space.Frame:
			n.closed = fmt.Sprintf("The room %q has another controller or plane, so it needs a level changer", n.place.Name)
		default:
			n.closed = ""
			beside.World, beside.Offset = n.room.space, n.room.fromHere().Mul(-1)
		}
		if n.closed == "" || !n.place.Rect.Overlaps(here.place.Rect) { // a wall must not fill the players' own room
			joined = append(joined, beside)
		}
	}
	g.playerSpace = here.space.Joined(joined)
	for _, p := range g.players {
		p.World, p.Tuning = g.playerSpace, &here.tuning
	}
}

// pointOf returns the point of the world's picture that a player's middle is on.
func (r *Room) pointOf(p *player) image.Point {
	middle, frame := p.Box().Center(), r.space.Frame
	if frame.Angled {
		middle[2] = 0
	}
	at := frame.Plane.ToPicture(frame.ToWorld(middle))
	return image.Pt(int(math.Floor(at[0])), int(math.Floor(at[1]))).Add(r.place.Offset())
}

// crossEdge takes the players into a neighbour once the middle of one of them is in it.
func (g *Game) crossEdge() {
	for _, p := range g.players {
		at := g.here.pointOf(p)
		for _, n := range g.neighbors {
			switch {
			case !p.Alive():
			case n.closed != "":
				if !n.place.Rect.Overlaps(g.here.place.Rect) && boxes.Meet(boxes.Grown(p.Box(), 1), n.area) {
					p.Say(g.now, n.closed)
				}
			case at.In(n.place.Rect) && !at.In(g.here.place.Rect):
				g.walkInto(n.room, p)
				return
			}
		}
	}
}

// walkInto changes nothing about a player but the coordinates that it is in.
func (g *Game) walkInto(to *Room, p *player) {
	offset, shift := to.fromHere(), to.Shift()
	g.moveTo(to, p, func() {
		p.Pos = p.Pos.Add(offset)
		p.Before = p.Before.Add(offset)
		p.shownBefore = view{p.shownBefore.feet.Sub(shift), p.shownBefore.eye.Sub(shift)}
		p.Unstick() // the player may be larger in this room
		trail := &to.trails[p.Index]
		trail.Paths = append(trail.Paths, []document.Vec3{to.space.Frame.ToWorld(p.Before)})
	})
}
