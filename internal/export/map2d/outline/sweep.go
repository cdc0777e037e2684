package outline

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"fio-editor/document"
)

// steps is how many there are to a pixel. All corners lie on them, so that those which sines have moved apart meet again.
const steps = 256

func snapped(v float64) float64 { return math.Round(v*steps)/steps + 0 }

func snap(p document.Vec2) document.Vec2 { return document.Vec2{snapped(p[0]), snapped(p[1])} }

// edge is a side of a polygon that is not level.
type edge struct{ top, bottom document.Vec2 }

func (e edge) xAt(y float64) float64 {
	return e.top[0] + (e.bottom[0]-e.top[0])*(y-e.top[1])/(e.bottom[1]-e.top[1])
}

// region is the union of some polygons. It has for each edge how many more of them lie to its right
// than to its left, so the edges between neighbouring cells are never in it.
type region map[edge]int

func (r region) add(polygon []document.Vec2) {
	clockwise := cmp.Compare(area(polygon), 0)
	for i, a := range polygon {
		e, rises := edge{a, polygon[(i+1)%len(polygon)]}, -1
		if e.top[1] > e.bottom[1] {
			e, rises = edge{e.bottom, e.top}, 1
		}
		r[e] += rises * clockwise
		if r[e] == 0 || e.top[1] == e.bottom[1] {
			delete(r, e)
		}
	}
}

// area is positive for a ring that runs clockwise.
func area(ring []document.Vec2) (sum float64) {
	for i, p := range ring {
		a, b := p.Sub(ring[0]), ring[(i+1)%len(ring)].Sub(ring[0])
		sum += (a[0]*b[1] - a[1]*b[0]) / 2
	}
	return sum
}

// stretch is a level line.
type stretch struct{ y, left, right float64 }

// trapezoid is a part of a region in one slab: a range of heights within which no edge starts, ends or crosses another.
type trapezoid struct{ top, bottom stretch }

// trapezoids cuts the region up, slab by slab from the top, and from the left within each.
func (r region) trapezoids(progress func() error) (all []trapezoid, _ error) {
	waiting := slices.SortedFunc(maps.Keys(r), func(a, b edge) int { return cmp.Or(fromTop(a.top, b.top), fromTop(a.bottom, b.bottom)) })
	var active []edge
	for top := 0.0; len(waiting)+len(active) > 0; {
		if err := progress(); err != nil {
			return nil, err
		}
		if len(active) == 0 {
			top = waiting[0].top[1]
		}
		for len(waiting) > 0 && waiting[0].top[1] == top {
			active, waiting = append(active, waiting[0]), waiting[1:]
		}
		bottom := math.Inf(1)
		if len(waiting) > 0 {
			bottom = waiting[0].top[1]
		}
		for _, e := range active {
			bottom = min(bottom, e.bottom[1])
		}
		bottom = sortInSlab(active, top, bottom)
		all = r.appendSlab(all, active, top, bottom)
		active = slices.DeleteFunc(active, func(e edge) bool { return e.bottom[1] == bottom })
		top = bottom
	}
	return all, nil
}

// sortInSlab puts edges in order from the left, and returns how far down from top that order holds.
func sortInSlab(edges []edge, top, bottom float64) float64 {
	for {
		middle, first := (top+bottom)/2, bottom
		slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Compare(a.xAt(middle), b.xAt(middle)) })
		for i := 1; i < len(edges); i++ {
			above, below := edges[i].xAt(top)-edges[i-1].xAt(top), edges[i].xAt(bottom)-edges[i-1].xAt(bottom)
			if above*below < 0 && math.Abs(above-below) > 1.0/steps {
				// One that rounds to the top may hide others, so it gets a slab of one step.
				first = min(first, max(snapped(top+(bottom-top)*above/(above-below)), top+1.0/steps))
			}
		}
		if first == bottom {
			return bottom
		}
		bottom = first
	}
}

func (r region) appendSlab(to []trapezoid, edges []edge, top, bottom float64) []trapezoid {
	apart := func(a, b edge) bool { return b.xAt((top+bottom)/2)-a.xAt((top+bottom)/2) > 0.5/steps }
	between := func(a, b edge, y float64) stretch {
		return stretch{y, snapped(a.xAt(y)), snapped(max(a.xAt(y), b.xAt(y)))}
	}
	first, depth := 0, 0
	for i, e := range edges {
		depth += r[e]
		if depth != 0 || i+1 < len(edges) && !apart(e, edges[i+1]) {
			continue
		}
		if left := edges[first]; apart(left, e) {
			to = append(to, trapezoid{between(left, e, top), between(left, e, bottom)})
		}
		first = i + 1
	}
	return to
}

func fromTop(a, b document.Vec2) int { return cmp.Or(cmp.Compare(a[1], b[1]), cmp.Compare(a[0], b[0])) }
