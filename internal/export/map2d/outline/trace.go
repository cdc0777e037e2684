package outline

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/geom"
)

// outlinesOf returns one outline for each patch of trapezoids. If filled, a patch with holes is first cut across.
func outlinesOf(trapezoids []trapezoid, filled bool) (outlines []Outline) {
	for _, patch := range patches(trapezoids) {
		rings := slices.DeleteFunc(boundary(patch).rings(), func(ring []document.Vec2) bool { return len(ring) < 3 })
		slices.SortFunc(rings, func(a, b []document.Vec2) int { return slices.CompareFunc(a, b, fromTop) })
		holes := slices.DeleteFunc(slices.Clone(rings), func(ring []document.Vec2) bool { return area(ring) > 0 })
		switch {
		case len(holes) == len(rings): // a speck
		case len(holes) == 0 || !filled:
			outer := slices.MaxFunc(rings, func(a, b []document.Vec2) int { return cmp.Compare(area(a), area(b)) })
			outlines = append(outlines, Outline{Points: outer, Holes: append([][]document.Vec2(nil), holes...)})
		default:
			cut := cutAt(patch, holes[len(holes)/2])
			outlines = append(append(outlines, outlinesOf(patch[:cut], true)...), outlinesOf(patch[cut:], true)...)
		}
	}
	return outlines
}

// cutAt returns the index at which a slab starts, and not the first: if it can, at the bottom of a hole, or else at its top.
func cutAt(patch []trapezoid, hole []document.Vec2) int {
	for _, y := range []float64{slices.MaxFunc(hole, fromTop)[1], hole[0][1], patch[len(patch)/2].top.y, patch[0].bottom.y} {
		if i := slices.IndexFunc(patch, func(t trapezoid) bool { return t.top.y >= y }); i > 0 {
			return i
		}
	}
	return 1
}

// patches gathers the trapezoids that hang together by more than a corner, and keeps their order.
func patches(all []trapezoid) (gathered [][]trapezoid) {
	parent := make([]int, len(all))
	root := func(i int) int {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	above := 0 // the first that may still lie on a later one
	for i, t := range all {
		parent[i] = i
		for above < i && fromTop(document.Vec2{all[above].bottom.right, all[above].bottom.y}, document.Vec2{t.top.left, t.top.y}) <= 0 {
			above++
		}
		for k := above; all[k].bottom.y == t.top.y && all[k].bottom.left < t.top.right; k++ {
			if max(all[k].bottom.left, t.top.left) < min(all[k].bottom.right, t.top.right) {
				parent[root(i)] = root(k)
			}
		}
	}
	places := map[int]int{}
	for i, t := range all {
		if _, known := places[root(i)]; !known {
			places[root(i)] = len(gathered)
			gathered = append(gathered, nil)
		}
		gathered[places[root(i)]] = append(gathered[places[root(i)]], t)
	}
	return gathered
}

// arrows has the points to which a boundary leads on from each of its points.
type arrows map[document.Vec2][]document.Vec2

// boundary runs clockwise around a patch.
func boundary(patch []trapezoid) arrows {
	// changes has, along each level line, where tops start and bottoms end, less where tops end and bottoms start.
	next, changes := arrows{}, map[document.Vec2]int{}
	for _, t := range patch {
		a, b := document.Vec2{t.top.left, t.top.y}, document.Vec2{t.top.right, t.top.y}
		c, d := document.Vec2{t.bottom.right, t.bottom.y}, document.Vec2{t.bottom.left, t.bottom.y}
		next[b] = append(next[b], c)
		next[d] = append(next[d], a)
		changes[a]++
		changes[b]--
		changes[c]++
		changes[d]--
	}
	tops, points := 0, slices.SortedFunc(maps.Keys(changes), fromTop)
	for i, p := range points {
		tops += changes[p]
		for range tops {
			next[p] = append(next[p], points[i+1])
		}
		for range -tops {
			next[points[i+1]] = append(next[points[i+1]], p)
		}
	}
	return next
}

// rings uses the arrows up. A ring ends wherever the way meets itself, so none touches itself.
func (next arrows) rings() (rings [][]document.Vec2) {
	for _, p := range slices.SortedFunc(maps.Keys(next), fromTop) {
		way, places := []document.Vec2{p}, map[document.Vec2]int{p: 0}
		for len(next[p]) > 0 {
			from := p
			p, next[from] = next[from][0], next[from][1:]
			if i, met := places[p]; met {
				rings = append(rings, corners(way[i:]))
				for _, passed := range way[i:] {
					delete(places, passed)
				}
				way = way[:i]
			}
			places[p] = len(way)
			way = append(way, p)
		}
	}
	return rings
}

// corners returns the points at which a ring turns by more than rounding explains, from the topmost.
func corners(ring []document.Vec2) []document.Vec2 {
	first := slices.Index(ring, slices.MinFunc(ring, fromTop))
	turns := []document.Vec2{ring[first]}
	for i := 1; i < len(ring); i++ {
		last, p, after := turns[len(turns)-1], ring[(first+i)%len(ring)], ring[(first+i+1)%len(ring)]
		if math.Abs(geom.Turn(last, p, after)) > after.Sub(last).Len()/steps {
			turns = append(turns, p)
		}
	}
	return turns
}
