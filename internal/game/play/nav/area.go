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
	// rise is how much higher the floor is one step along X.
	rise int32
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
				if direction == 0 {
					places[done].rise = n.height - from.height
				}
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
	if g.tuning.Controller == document.Platformer {
		return g.shadeFloors(frame, places)
	}
	for len(places) > 0 {
		length := 1
		for length < len(places) && places[length].node == places[length-1].toward(0) {
			length++
		}
		area.Quads = append(area.Quads, g.quad(frame, places[0].node, places[length-1].node))
		for _, p := range places[:length] {
			quad := g.quad(frame, p.node, p.node)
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

// shadeFloors draws a band on the floors of a platformer, from each place to the next, so that it follows slopes.
func (g *Graph) shadeFloors(frame collide.Frame, places []place) (area Area) {
	half, up := vec{g.spacing[0] / 2, 0, 0}, vec{0, 0, min(g.tuning.Height, g.spacing[0])}
	band := func(from, to vec) {
		quad := [4]vec{frame.ToWorld(from), frame.ToWorld(to), frame.ToWorld(to.Add(up)), frame.ToWorld(from.Add(up))}
		area.Quads = append(area.Quads, quad)
		area.Edges = append(area.Edges, [2]vec{quad[0], quad[1]}, [2]vec{quad[3], quad[2]})
	}
	post := func(at vec) { area.Edges = append(area.Edges, [2]vec{frame.ToWorld(at), frame.ToWorld(at.Add(up))}) }
	for i := 0; i < len(places); i++ {
		from := g.position(places[i].node)
		if places[i].border[1] {
			from = from.Sub(half)
			post(from)
		}
		for i+1 < len(places) && !places[i].border[0] && places[i].rise == 0 && places[i+1].node == places[i].toward(0) {
			i++
		}
		last := places[i]
		to := g.position(last.node)
		if last.border[0] {
			to = to.Add(half)
			post(to)
		} else {
			band(to, to.Add(vec{g.spacing[0], 0, float64(last.rise) * heightUnit}))
		}
		if to != from {
			band(from, to)
		}
	}
	return area
}

// quad covers a row of nodes at one height, counter-clockwise from its bottom left.
func (g *Graph) quad(frame collide.Frame, first, last node) [4]vec {
	along, across := vec{g.spacing[0] / 2, 0, 0}, vec{0, g.spacing[1], 0}
	left, right := g.position(first).Sub(along), g.position(last).Add(along)
	left, right = left.Sub(across.Mul(0.5)), right.Sub(across.Mul(0.5))
	return [4]vec{frame.ToWorld(left), frame.ToWorld(right), frame.ToWorld(right.Add(across)), frame.ToWorld(left.Add(across))}
}
