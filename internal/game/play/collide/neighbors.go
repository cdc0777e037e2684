package collide

import (
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/boxes"
)

// Neighbor is a room beside a world's own.
type Neighbor struct {
	// World has the same frame. If it is nil, the room is a wall.
	World *World
	// Offset leads from a position in it to the same place in the world that it is beside.
	Offset Vec3
	// Area is what the room covers there.
	Area Box

	// reach is a little more, since a brush may reach past the edge.
	reach Box
}

// Joined returns a world that has all that w has, now and later, and that goes on into some neighbours.
func (w *World) Joined(neighbors []Neighbor) *World {
	joined := &World{shared: w.shared}
	for _, n := range neighbors {
		if n.World == nil {
			joined.walls = append(joined.walls, NewBox(n.Area, Solid))
		} else {
			n.reach = boxes.Grown(n.Area, w.stride)
			joined.neighbors = append(joined.neighbors, n)
		}
	}
	return joined
}

// Slab returns all the space in front of and behind a rectangle of the picture.
func (f Frame) Slab(r image.Rectangle) Box {
	depth := f.FromWorld(f.Plane.Normal()).Mul(Deep)
	a := f.FromWorld(f.Plane.ToWorld(document.Vec2{float64(r.Min.X), float64(r.Min.Y)})).Sub(depth)
	b := f.FromWorld(f.Plane.ToWorld(document.Vec2{float64(r.Max.X), float64(r.Max.Y)})).Add(depth)
	return Box{Min: a, Max: a}.Union(Box{Min: b, Max: b})
}

func (w *World) gatherNeighbors(to []placed, box *Box, mask Contents) []placed {
	for i := range w.walls {
		if mask&Solid != 0 && boxes.Meet(w.walls[i].Bounds, *box) {
			to = append(to, placed{convex: &w.walls[i]})
		}
	}
	for i := range w.neighbors {
		n := &w.neighbors[i]
		if !meetsMoved(&n.reach, &Vec3{}, box) {
			continue
		}
		first, local := len(to), boxes.Moved(*box, n.Offset.Mul(-1))
		to = n.World.cells.gather(to, &local, mask, border{fromOutside: true})
		to = n.World.gatherBodies(to, &local, mask)
		for j := first; j < len(to); j++ {
			to[j].offset = to[j].offset.Add(n.Offset)
		}
	}
	return to
}

// border says what lies beyond a level's bounds. The zero border is a wall all round.
type border struct {
	neighbors []Neighbor
	// fromOutside is set when the level is itself a neighbour, which has only its own cells.
	fromOutside bool
}

// opens reports whether a cell beyond the bounds is in a neighbour, or in a platformer's sky above one.
func (c *cells) opens(l *layer, p image.Point, b border) bool {
	if len(b.neighbors) == 0 {
		return b.fromOutside
	}
	at := c.frame.FromWorld(l.place.ToWorld(l.Grid.Center(p)))
	inSky := c.frame.Controller == document.Platformer && p.Y < l.Bounds.Min.Y
	return slices.ContainsFunc(b.neighbors, func(n Neighbor) bool {
		nearest := boxes.Nearest(n.Area, at)
		return nearest == at || inSky && nearest[0] == at[0] && nearest[2] < at[2]
	})
}
