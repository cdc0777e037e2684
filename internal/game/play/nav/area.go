package nav

import (
	"cmp"
	"context"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/game/play/collide"
)

// Area is where walkers can stand, in the coordinates of the level.
type Area struct {
	// Quads have their corners in order. In a platformer they are a band along the floors.
	Quads [][4]vec
	// Edges are the segments of its outline.
	Edges [][2]vec
	// Partial is set if it goes on beyond the limit that it was given.
	Partial bool
}

// place is a node of an area. Its border says in which of the first four directions no step leads on.
type place struct {
	node
	border [4]bool
}

// Survey returns all that can be walked to from the floors under some points, up to a number of places.
// What it returns once the context has ended is incomplete.
func (g *Graph) Survey(ctx context.Context, world *collide.World, starts []vec, limit int) Area {
	var places []place
	seen := map[node]bool{}
	add := func(n node) {
		if !seen[n] {
			seen[n] = true
			places = append(places, place{node: n})
		}
	}
	for i := 0; i < len(starts) && len(places) < limit && ctx.Err() == nil; i++ {
		if height, ok := g.bodyProbe(world).floorUnder(starts[i]); ok {
			for _, n := range g.entries(world, vec{starts[i][0], starts[i][1], height}) {
				add(n)
			}
		}
	}
	done := 0
	for ; done < min(len(places), limit) && ctx.Err() == nil; done++ {
		from := places[done].node
		exits := g.exitsOf(world, from)
		for direction := range g.directionCount() {
			if seen[from.toward(direction)] && direction >= 4 {
				continue
			}
			if n, ok := exits.toward(direction); ok {
				add(n)
			} else if direction < 4 {
				places[done].border[direction] = true
			}
		}
	}
	area := g.shade(world.Frame, places[:done])
	area.Partial = done < len(places)
	return area
}

// shade joins the places of a row that lie on one floor.
func (g *Graph) shade(frame collide.Frame, places []place) (area Area) {
	slices.SortFunc(places, func(a, b place) int {
		return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.height, b.height), cmp.Compare(a.x, b.x))
	})
	for len(places) > 0 {
		length := 1
		for length < len(places) && places[length].node == places[length-1].toward(0) {
			length++
		}
		quad := g.quad(frame, places[0].node, places[length-1].node)
		area.Quads = append(area.Quads, quad)
		if g.tuning.Controller == document.Platformer {
			area.Edges = append(area.Edges, [2]vec{quad[0], quad[1]})
		}
		for _, p := range places[:length] {
			quad = g.quad(frame, p.node, p.node)
			for direction, side := range [4]int{1, 3, 2, 0} {
				if p.border[direction] {
					area.Edges = append(area.Edges, [2]vec{quad[side], quad[(side+1)%4]})
				}
			}
		}
		places = places[length:]
	}
	return area
}

// quad covers a row of nodes at one height, counter-clockwise from its bottom left.
func (g *Graph) quad(frame collide.Frame, first, last node) [4]vec {
	along, across := vec{g.spacing[0] / 2, 0, 0}, vec{0, g.spacing[1], 0}
	left, right := g.position(first).Sub(along), g.position(last).Add(along)
	if g.tuning.Controller == document.Platformer {
		across = vec{0, 0, min(g.tuning.Height, g.spacing[0])}
	} else {
		left, right = left.Sub(across.Mul(0.5)), right.Sub(across.Mul(0.5))
	}
	return [4]vec{frame.ToWorld(left), frame.ToWorld(right), frame.ToWorld(right.Add(across)), frame.ToWorld(left.Add(across))}
}
