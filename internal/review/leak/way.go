package leak

import (
	"container/heap"
	"math"
	"slices"

	"fio-editor/document"
)

// visit is a portal that the search has reached, by a way of some length.
type visit struct {
	portal   *portal
	distance float64
}

type frontier []visit

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].distance < f[j].distance }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(v any)        { *f = append(*f, v.(visit)) }

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

// shortestWayOut searches from all entities at once, by the middles of portals. The entity is nil if none gets out.
func (t tree) shortestWayOut(entities []*document.Entity) (*document.Entity, []vec) {
	var open frontier
	enter := func(leaf *node, from vec, before *portal, e *document.Entity, distance float64) {
		for _, p := range leaf.portals {
			if d := distance + p.center.Sub(from).Len(); d < p.distance {
				p.distance = d
				p.previous, p.entity = before, e
				heap.Push(&open, visit{p, d})
			}
		}
	}
	for _, e := range entities {
		switch leaf := t.leafAt(e.Pos); {
		case leaf == nil:
		case leaf.exit != nil:
			return e, []vec{e.Pos, *leaf.exit}
		default:
			enter(leaf, e.Pos, nil, e, 0)
		}
	}
	for len(open) > 0 {
		next := heap.Pop(&open).(visit)
		p := next.portal
		if next.distance > p.distance {
			continue
		}
		for _, leaf := range p.sides {
			if leaf.exit != nil {
				return p.entity, p.wayTo(*leaf.exit)
			}
			enter(leaf, p.center, p, p.entity, p.distance)
		}
	}
	return nil, nil
}

func (p *portal) wayTo(exit vec) []vec {
	way := []vec{exit}
	for at := p; at != nil; at = at.previous {
		way = append(way, at.center)
	}
	way = append(way, p.entity.Pos)
	slices.Reverse(way)
	return way
}

// straighten leaves out the points of a way that can be seen past.
func (t tree) straighten(way []vec) []vec {
	straight := []vec{way[0]}
	for at := 0; at < len(way)-1; {
		next := len(way) - 1
		for ; next > at+1; next-- {
			if _, hit := t.trace(way[at], way[next]); !hit {
				break
			}
		}
		straight, at = append(straight, way[next]), next
	}
	return straight
}

const (
	// sight is the length of a ray that counts as reaching the void.
	sight = 1 << 20
	// mostSamples bounds the points of a way that are examined, which are otherwise half a unit apart.
	mostSamples = 20_000
	// beyondGap is how far the way is kept past the gap.
	beyondGap = 96
)

// findGap returns the narrowest opening on a way from which the void can be seen, or
// else the last opening, and the way as far as a little beyond it.
func (t tree) findGap(way []vec) ([]vec, document.Box) {
	length := Length(way)
	gap, gapAt, least := document.EmptyBox(), 0.0, math.Inf(1)
	for along, step := 0.0, max(0.5, length/mostSamples); along < length; along += step {
		before := Shortened(way, along)
		p := before[len(before)-1]
		opening, area := t.openingAt(p)
		if opening.Empty() || area >= least {
			continue
		}
		if t.seesVoid(p) {
			least = area
		} else if !math.IsInf(least, 1) {
			continue
		}
		gap, gapAt = opening, along
	}
	return Shortened(way, gapAt+beyondGap), gap
}

// Length returns that of a way.
func Length(way []document.Vec3) (length float64) {
	for i := 1; i < len(way); i++ {
		length += way[i].Sub(way[i-1]).Len()
	}
	return length
}

// Shortened returns a way as far as a length along it.
func Shortened(way []document.Vec3, length float64) []document.Vec3 {
	for i := 1; i < len(way); i++ {
		step := way[i].Sub(way[i-1])
		if step.Len() > length {
			return append(way[:i:i], way[i-1].Add(step.Mul(length/step.Len())))
		}
		length -= step.Len()
	}
	return way
}

// openingAt returns the smallest flat ring of solid around a point, as a box, and its area. The box is empty if there is none.
func (t tree) openingAt(p vec) (opening document.Box, area float64) {
	opening, area = document.EmptyBox(), math.Inf(1)
	if t.leafAt(p) == nil {
		return opening, area
	}
	for axis := range 3 {
		u, v := (axis+1)%3, (axis+2)%3
		ring := t.ring(p, u, v)
		if size := ring.Size(); !ring.Empty() && size[u]*size[v] < area {
			opening, area = ring, size[u]*size[v]
		}
	}
	return opening, area
}

// ring casts rays all round a point, in the plane of two axes. It returns the box of those
// along the axes, or an empty one if any ray escapes.
func (t tree) ring(p vec, u, v int) document.Box {
	box := document.EmptyBox()
	for _, way := range [8][2]float64{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		var step vec
		step[u], step[v] = way[0]*sight, way[1]*sight
		share, hit := t.trace(p, p.Add(step))
		if !hit {
			return document.EmptyBox()
		}
		if way[0]*way[1] == 0 {
			box = box.Add(p.Add(step.Mul(share)))
		}
	}
	return box
}

// seesVoid reports whether any of 26 rays from a point meets nothing.
func (t tree) seesVoid(p vec) bool {
	for i := range 27 {
		step := vec{float64(i%3 - 1), float64(i/3%3 - 1), float64(i/9 - 1)}.Mul(sight)
		if _, hit := t.trace(p, p.Add(step)); !hit && step != (vec{}) {
			return true
		}
	}
	return false
}
