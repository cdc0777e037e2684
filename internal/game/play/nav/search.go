package nav

import (
	"container/heap"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/game/play/collide"
)

// The limits of one search, in steps.
const (
	// maxNodes is how many places it looks on from.
	maxNodes = 4096
	// maxStraightSteps is how far it tries the straight way. What lies beyond is found as the walker comes nearer.
	maxStraightSteps = 128
	// maxShortcutSteps is what it spends on leaving out corners.
	maxShortcutSteps = 256
	// maxLastSteps is what it spends on the last steps, from the lattice to the goal.
	maxLastSteps = 128
)

// haste weights the way that is left. A path may be longer than the shortest by this factor, and is found much sooner.
const haste = 1.25

// search is one question for a way, answered by A*.
type search struct {
	*Graph
	world      *collide.World
	from, goal vec
	// onFloor is set if the height of the goal is known. Without it, any floor over or under the goal will do.
	onFloor bool
	// within is how far from its start it may look.
	within float64
	// cost counts its steps.
	cost int

	visits []visit
	byNode map[node]int32
	open   openList
}

// visit is a node that has been reached, with the best way to it so far.
type visit struct {
	node
	parent int32 // -1 for an entry
	length float64
	closed bool
}

// begin starts a search, and keeps the memory of the last.
func (s *search) begin(g *Graph, world *collide.World, from, goal vec, within float64) {
	*s = search{Graph: g, world: world, from: from, goal: goal, within: within, visits: s.visits[:0], byNode: s.byNode, open: s.open[:0]}
	if g.groundWay(from, goal).Len() > within {
		return
	}
	if height, ok := g.bodyProbe(world).floorUnder(goal); ok {
		s.goal[2], s.onFloor = height, true
	}
}

// distance returns how far a point is from the goal.
func (s *search) distance(p vec) float64 {
	way := s.groundWay(p, s.goal)
	if s.onFloor {
		way[2] = s.goal[2] - p[2]
	}
	return way.Len()
}

// outcome is how a straight walk to the goal ends.
type outcome uint8

const (
	blocked    outcome = iota
	otherFloor         // over or under the goal
	unhindered
)

// straight walks from a point towards the goal.
func (s *search) straight(from vec) (end vec, result outcome) {
	way := s.groundWay(from, s.goal)
	length := max(way.Len()-s.tuning.Width/8, 0) // so that a goal against a wall is reached
	tried := min(length, s.within, maxStraightSteps*min(s.stride(), s.tuning.Width))
	end, steps, ok := s.bodyProbe(s.world).walk(from, behavior.Limit(way, tried))
	s.cost += steps + 1
	switch {
	case !ok:
		return end, blocked
	case tried == length && s.onFloor && math.Abs(end[2]-s.goal[2]) > s.tuning.StepHeight+s.tuning.Width/4:
		return end, otherFloor
	}
	return end, unhindered
}

// run returns the corners of a way to the goal, and none if it is best to walk straight at it.
// If the goal is out of reach, they lead to the nearest place that is not, and short is set.
func (s *search) run() (corners []vec, short bool) {
	end, result := s.straight(s.from)
	if result == unhindered {
		return nil, false
	}
	last, arrives := s.explore()
	if !arrives && (last < 0 || result == otherFloor || s.distance(s.position(s.visits[last].node)) > s.distance(end)-2*s.stride()) {
		return nil, false
	}
	corners = s.cornersTo(last)
	if !arrives || !s.onFloor {
		return s.shortened(corners), !arrives
	}
	corners = s.shortened(append(corners, s.goal))
	return corners[:len(corners)-1], false
}

// explore returns the visit from which the goal is a step away, or else the nearest to it, or -1.
func (s *search) explore() (last int32, arrives bool) {
	if s.byNode == nil {
		s.byNode = map[node]int32{}
	}
	clear(s.byNode)
	s.cost += 2 * s.directionCount()
	for _, n := range s.entries(s.world, s.from) {
		s.reach(n, -1, s.groundWay(s.from, s.position(n)).Len())
	}
	last = -1
	nearest, before := math.Inf(1), s.cost
	for nodes := 0; len(s.open) > 0 && nodes < maxNodes; {
		next, _ := heap.Pop(&s.open).(openVisit)
		v := &s.visits[next.index]
		if v.closed {
			continue
		}
		v.closed = true
		at := s.position(v.node)
		if s.groundWay(at, s.goal).Len() <= 1.5*s.stride() && s.cost-before-nodes < maxLastSteps {
			if _, result := s.straight(at); result == unhindered {
				return next.index, true
			}
		}
		if distance := s.distance(at); distance < nearest {
			last, nearest = next.index, distance
		}
		s.expand(next.index)
		nodes++
		s.cost++
	}
	return last, false
}

func (s *search) expand(index int32) {
	v := s.visits[index]
	at, exits := s.position(v.node), s.exitsOf(s.world, v.node)
	for direction := range s.directionCount() {
		level := v.toward(direction)
		to := s.position(level)
		length := v.length + to.Sub(at).Len()
		// A step to a known node is spared. Only a platformer's one-way slope could lead elsewhere in its column.
		known := s.tuning.Controller != document.Platformer && s.hasBetter(level, length)
		if known || s.groundWay(s.from, to).Len() > s.within {
			continue
		}
		if n, ok := exits.toward(direction); ok && !s.hasBetter(n, length) {
			s.reach(n, index, length)
		}
	}
}

// hasBetter reports whether a way of some length to a node is of no use.
func (s *search) hasBetter(n node, length float64) bool {
	i, known := s.byNode[n]
	return known && (s.visits[i].closed || s.visits[i].length <= length+1e-6)
}

func (s *search) reach(n node, parent int32, length float64) {
	i, known := s.byNode[n]
	if !known {
		i = int32(len(s.visits))
		s.byNode[n] = i
		s.visits = append(s.visits, visit{})
	}
	s.visits[i] = visit{node: n, parent: parent, length: length}
	heap.Push(&s.open, openVisit{length + haste*s.distance(s.position(n)), i})
}

// cornersTo lists the ends of the way to a visit, and the nodes at which it turns.
func (s *search) cornersTo(last int32) (corners []vec) {
	var heading [2]int32
	for i := last; i >= 0; i = s.visits[i].parent {
		v := s.visits[i]
		var came [2]int32
		if v.parent >= 0 {
			came = [2]int32{v.x - s.visits[v.parent].x, v.y - s.visits[v.parent].y}
		}
		if came != heading || i == last {
			corners = append(corners, s.position(v.node))
		}
		heading = came
	}
	slices.Reverse(corners)
	return corners
}

// shortened leaves out each corner that the walker can pass by on a straight way.
func (s *search) shortened(corners []vec) (kept []vec) {
	from, probe, left := s.from, s.bodyProbe(s.world), maxShortcutSteps
	for i, corner := range corners {
		if i+1 < len(corners) && s.groundWay(from, corners[i+1]).Len() < float64(left)*min(s.stride(), s.tuning.Width) {
			steps, ok := probe.leadsTo(from, corners[i+1])
			left -= steps
			s.cost += steps
			if ok {
				continue
			}
		}
		kept = append(kept, corner)
		from, probe = corner, s.pathProbe(s.world)
	}
	return kept
}

// leadsTo reports whether a straight walk ends on the floor of a corner.
func (p probe) leadsTo(from, corner vec) (steps int, ok bool) {
	end, steps, ok := p.walk(from, p.groundWay(from, corner))
	return steps, ok && math.Abs(end[2]-corner[2]) <= p.tuning.StepHeight+p.tuning.Width/8
}

// openList is a heap of the visits to look on from, the most promising first.
type openList []openVisit

type openVisit struct {
	estimate float64
	index    int32
}

func (l openList) Len() int      { return len(l) }
func (l openList) Swap(i, j int) { l[i], l[j] = l[j], l[i] }

func (l openList) Less(i, j int) bool {
	return l[i].estimate < l[j].estimate || l[i].estimate == l[j].estimate && l[i].index > l[j].index
}

func (l *openList) Push(item any) {
	v, _ := item.(openVisit)
	*l = append(*l, v)
}

func (l *openList) Pop() any {
	last := (*l)[len(*l)-1]
	*l = (*l)[:len(*l)-1]
	return last
}
