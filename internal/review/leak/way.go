package leak

import (
	"container/heap"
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
