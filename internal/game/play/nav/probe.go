package nav

import (
	"math"

	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/game/play/collide"
)

const (
	floors = collide.Solid | collide.OneWay
	// clearance is the part of its width by which a path keeps a body from walls, so that it never catches on a corner.
	clearance = 1.0 / 32
	// maxContacts is how many slopes and stairs one step can cross.
	maxContacts = 12
)

// probe tries out a walker's moves in a world, with a box of some width.
type probe struct {
	*Graph
	world  *collide.World
	radius float64
}

// bodyProbe has the size of a body.
func (g *Graph) bodyProbe(world *collide.World) probe { return probe{g, world, g.tuning.Width / 2} }

// pathProbe has room to spare.
func (g *Graph) pathProbe(world *collide.World) probe {
	return probe{g, world, g.tuning.Width * (0.5 + clearance)}
}

func (p probe) box(feet vec) collide.Box {
	return collide.Box{Min: feet.Sub(vec{p.radius, p.radius, 0}), Max: feet.Add(vec{p.radius, p.radius, p.tuning.Height})}
}

// move returns where a way ends, and what has ended it.
func (p probe) move(from, way vec) (vec, collide.Hit) {
	hit := p.world.Sweep(p.box(from), way, floors)
	return from.Add(way.Mul(hit.Fraction)), hit
}

// maxDrop is the deepest that a walker steps down, and maxRise the most that it gains in one step.
func (g *Graph) maxDrop() float64 { return g.tuning.StepHeight + g.tuning.Width }
func (g *Graph) maxRise() float64 { return g.tuning.StepHeight + 2*g.stride() }

// step walks a level way of at most a stride: up slopes and stairs, and down to the floor.
// It is not ok if that meets a wall or a hazard, or ends at a ledge.
func (p probe) step(from, way vec) (to vec, ok bool) {
	to, ok = p.cross(from, way)
	if !ok {
		return to, false
	}
	to, floor := p.move(to, vec{0, 0, from[2] - p.maxDrop() - to[2]})
	if floor.Normal[2] < collide.Walkable || !p.supported(to) {
		return to, false
	}
	return to, p.world.Contents(p.box(from).Union(p.box(to)), collide.Hazard) == 0
}

// cross is the part of a step that goes forwards and up.
func (p probe) cross(from, way vec) (at vec, ok bool) {
	at = from
	for range maxContacts {
		var hit collide.Hit
		at, hit = p.move(at, way)
		way = way.Mul(1 - hit.Fraction)
		switch n := hit.Normal; {
		case math.Abs(at[2]-from[2]) > p.maxRise():
			return at, false
		case !hit.Blocked():
			return at, at[2] > from[2]-p.maxDrop()
		case n[2] >= collide.Walkable:
			way[2] = -(way[0]*n[0] + way[1]*n[1]) / n[2]
		default:
			way[2] = 0
			onto := behavior.Limit(way, p.tuning.Width/16)
			at, ok = p.climbStair(at, onto)
			if !ok {
				return at, false
			}
			way = way.Sub(onto)
		}
	}
	return at, false
}

func (p probe) climbStair(from, onto vec) (at vec, ok bool) {
	at, _ = p.move(from, vec{0, 0, p.tuning.StepHeight + collide.Skin})
	at, wall := p.move(at, onto)
	if wall.Blocked() {
		return at, false
	}
	at, floor := p.move(at, vec{0, 0, from[2] - at[2]})
	return at, !floor.Blocked() || floor.Normal[2] >= collide.Walkable
}

// supported reports whether there is a floor under the middle of a body, and not only under its rim.
func (p probe) supported(feet vec) bool {
	r := p.tuning.Width / 16
	soles := collide.Box{Min: feet.Sub(vec{r, r, 0}), Max: feet.Add(vec{r, r, r})}
	return p.world.Sweep(soles, vec{0, 0, -p.maxDrop()}, floors).Blocked()
}

// walk goes straight along a level way, and returns how far it has come and in how many steps.
func (p probe) walk(from, way vec) (end vec, steps int, ok bool) {
	count := math.Ceil(way.Len() / min(p.stride(), p.tuning.Width))
	for end = from; float64(steps) < count; steps++ {
		next, ok := p.step(end, way.Mul(1/count))
		if !ok {
			return end, steps + 1, false
		}
		end = next
	}
	return end, steps, true
}

// floorUnder returns the height of the floor that a point stands on or floats over. There is none for a point in a solid.
func (p probe) floorUnder(point vec) (height float64, ok bool) {
	soles := p.box(point.Add(vec{0, 0, p.tuning.StepHeight}))
	soles.Max[2] = soles.Min[2] + collide.Skin
	if p.world.Contents(soles, collide.Solid) != 0 {
		return 0, false
	}
	depth := p.tuning.StepHeight + max(4*p.tuning.Height, 2*p.tuning.JumpHeight)
	hit := p.world.Sweep(soles, vec{0, 0, -depth}, floors)
	return soles.Min[2] - depth*hit.Fraction, hit.Blocked()
}

// entries lists the nodes that a body can step onto from where it stands.
func (g *Graph) entries(world *collide.World, feet vec) (list []node) {
	body, wide, nearest := g.bodyProbe(world), g.pathProbe(world), g.nodeAt(feet)
	columns := []node{nearest}
	for direction := range g.directionCount() {
		columns = append(columns, nearest.toward(direction))
	}
	lift := vec{0, 0, 2 * clearance * g.tuning.Width} // on a slope, the wider box stands higher
	for _, column := range columns {
		at, _, ok := body.walk(feet, g.groundWay(feet, g.position(column)))
		if !ok || world.Contents(wide.box(at.Add(lift)), collide.Solid) != 0 {
			continue
		}
		at, _ = wide.move(at.Add(lift), lift.Mul(-1))
		column.height = g.nodeAt(at).height
		list = append(list, column)
	}
	return list
}

// exits is the steps that lead from one node.
type exits struct {
	probe probe
	from  node
	// known is nil where the world may differ between ticks, or between copies of a game.
	known *edges
}

func (g *Graph) exitsOf(world *collide.World, n node) exits {
	e := exits{probe: g.pathProbe(world), from: n}
	// This holds every box that a step from the node sweeps.
	around := boxes.Grown(e.probe.box(g.position(n)), g.stride()+1)
	reach := g.maxRise() + 2*g.maxDrop()
	around.Min[2] -= reach
	around.Max[2] += reach
	if !world.Varies(around) {
		e.known = g.edgesOf(n)
	}
	return e
}

// toward returns the node that a step in a direction leads to, if it can be taken.
func (e exits) toward(direction int) (node, bool) {
	to, edge := e.from.toward(direction), int64(unknownEdge)
	if e.known != nil {
		edge = e.known[direction].Load()
	}
	if edge == unknownEdge {
		edge = blockedEdge
		from := e.probe.position(e.from)
		if end, ok := e.probe.step(from, e.probe.position(to).Sub(from)); ok {
			edge = levelEdge + int64(e.probe.nodeAt(end).height) - int64(e.from.height)
		}
		if e.known != nil {
			e.known[direction].Store(edge)
		}
	}
	to.height += int32(edge - levelEdge)
	return to, edge != blockedEdge
}
