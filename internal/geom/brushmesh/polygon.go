package brushmesh

import (
	"cmp"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/geom"
)

// height returns how far p is over a plane, or zero if it lies on it.
func height(plane geom.Plane, p document.Vec3) float64 {
	if h := plane.Height(p); math.Abs(h) > epsilon {
		return h
	}
	return 0
}

// polygon is convex, and runs counter-clockwise from outside.
type polygon []document.Vec3

func (p polygon) bounds() document.Box {
	b := document.EmptyBox()
	for _, corner := range p {
		b = b.Add(corner)
	}
	return b
}

// isOver reports whether some of p is over a plane, and none under it.
func (p polygon) isOver(plane geom.Plane) bool {
	low, high := plane.Span(p)
	return low >= -epsilon && high > epsilon
}

// split returns the parts of p over and under a plane that it does not lie in. Either may be nil.
func (p polygon) split(by geom.Plane) (over, under polygon) {
	switch {
	case !slices.ContainsFunc(p, func(c document.Vec3) bool { return height(by, c) < 0 }):
		return p, nil
	case !slices.ContainsFunc(p, func(c document.Vec3) bool { return height(by, c) > 0 }):
		return nil, p
	}
	a := p[len(p)-1]
	for _, b := range p {
		ha, hb := height(by, a), height(by, b)
		if ha*hb < 0 {
			crossing := a.Add(b.Sub(a).Mul(ha / (ha - hb)))
			over, under = append(over, crossing), append(under, crossing)
		}
		if hb >= 0 {
			over = append(over, b)
		}
		if hb <= 0 {
			under = append(under, b)
		}
		a = b
	}
	return over, under
}

// snap rounds off the noise of cutting, so that corners which are meant to be one are.
func snap(p document.Vec3) document.Vec3 {
	for i, v := range p {
		p[i] = math.Round(v*1024)/1024 + 0
	}
	return p
}

// addPieces cuts the pieces into triangles. Where a corner of one lies on an edge
// of another it becomes a corner of both, since a renderer would show a crack there.
func (b *builder) addPieces(pieces []piece) error {
	for i := range pieces {
		corners := make(polygon, len(pieces[i].corners))
		for j, c := range pieces[i].corners {
			corners[j] = snap(c)
		}
		pieces[i].corners = corners
	}
	all := newCornerIndex(pieces)
	for i, p := range pieces {
		if err := b.progress(i); err != nil {
			return err
		}
		s := p.block.sides[p.face]
		face := &p.block.Solid.Faces()[p.face]
		size, part := b.material(face.Material).size,
			b.part(p.block.owner, Style{Material: face.Material, Kind: s.kind, Color: p.block.Surface.Color})
		for _, c := range p.corners.through(all).triangles(s.Normal) {
			texel := face.Mapping.Texel(c)
			part.add(Vertex{c, s.Normal, document.Vec2{texel[0] / size[0], texel[1] / size[1]}})
		}
	}
	return nil
}

// cornerIndex finds the corners of pieces by place.
type cornerIndex struct {
	points []document.Vec3 // each once
	tree   *boxTree
	near   []int
}

func newCornerIndex(pieces []piece) *cornerIndex {
	x := &cornerIndex{}
	var items []boxItem
	known := map[document.Vec3]bool{}
	for _, p := range pieces {
		for _, c := range p.corners {
			if !known[c] {
				known[c] = true
				items = append(items, boxItem{box: document.Box{Min: c, Max: c}, index: len(x.points)})
				x.points = append(x.points, c)
			}
		}
	}
	x.tree = newBoxTree(items)
	return x
}

// around lists, in order, the points in the box around an edge. The list lasts until the next call.
func (x *cornerIndex) around(a, b document.Vec3) []int {
	box := document.Box{Min: a, Max: a}.Add(b)
	x.near = x.tree.appendTouching(x.near[:0], &box)
	slices.Sort(x.near)
	return x.near
}

// through returns p with a corner at each of the points that lies on an edge.
func (p polygon) through(all *cornerIndex) (out polygon) {
	for i, a := range p {
		b := p[(i+1)%len(p)]
		edge := b.Sub(a)
		length := edge.Len()
		if length == 0 {
			continue
		}
		along := func(c document.Vec3) float64 { return c.Sub(a).Dot(edge) / length }
		out = append(out, a)
		first := len(out)
		for _, j := range all.around(a, b) {
			c := all.points[j]
			if t := along(c); t > epsilon && t < length-epsilon && c.Sub(a).Cross(edge).Len() < onEdge*length {
				out = append(out, c)
			}
		}
		slices.SortStableFunc(out[first:], func(c, d document.Vec3) int { return cmp.Compare(along(c), along(d)) })
		out = out[:first+len(slices.CompactFunc(out[first:], func(c, d document.Vec3) bool { return c.Sub(d).Len() < epsilon }))]
	}
	return out
}

// onEdge is how near to an edge a point must be to become a corner: twice what snap may move it.
const onEdge = epsilon / 5

// triangles returns three corners for each, and uses p up. Corners in the middle
// of a straight edge are kept, and no triangle is without area.
func (p polygon) triangles(normal document.Vec3) (out polygon) {
	// bulges reports whether b stands out from the line from a to c.
	isConvex := func(a, b, c document.Vec3) bool {
		return b.Sub(a).Cross(c.Sub(a)).Dot(normal) > 2*onEdge*c.Sub(a).Len()
	}
	// At first no cut may run along the rest of p, which would lose the corners there.
	for _, careful := range [2]bool{true, false} {
		for i, misses := 0, 0; len(p) >= 3 && misses < len(p); i++ {
			n := len(p)
			a := p[i%n]
			b := p[(i+1)%n]
			c := p[(i+2)%n]
			next := p[(i+3)%n]
			if !isConvex(a, b, c) || careful && n > 3 && !isConvex(c, next, a) {
				misses++
				continue
			}
			out, misses = append(out, a, b, c), 0
			p = slices.Delete(p, (i+1)%n, (i+1)%n+1)
		}
	}
	return out
}
