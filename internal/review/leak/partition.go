package leak

import (
	"context"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/geom"
)

// node is a part of space: a leaf, or one that a plane divides. A nil node is solid.
type node struct {
	plane       geom.Plane
	front, back *node
	// section is the part of the plane that lies in the node. It is nil in a leaf.
	section polygon

	// exit is where a leaf of the void meets the rim of all that is looked at, or nil.
	exit    *vec
	portals []*portal
}

// portal is an opening between two leaves.
type portal struct {
	center vec
	sides  [2]*node

	// The search notes how far it is from the nearest entity, and which way that lies.
	distance float64
	previous *portal
	entity   *document.Entity
}

// leastGap is the width below which an opening counts as an error of rounding.
const leastGap = 0.05

// tree divides space into convex leaves, each wholly solid or wholly empty.
type tree struct{ root *node }

// piece is the faces of a brush that lie inside a node.
type piece struct {
	brush  *brush
	faces  []face
	bounds document.Box
}

type brush struct {
	planes []geom.Plane
	bounds document.Box
}

type face struct {
	corners polygon
	plane   geom.Plane
}

func (b *brush) holds(p vec) bool {
	return b.bounds.Add(p) == b.bounds && !slices.ContainsFunc(b.planes, func(plane geom.Plane) bool { return plane.Height(p) > onPlane/2 })
}

func partition(ctx context.Context, bounds document.Box, solids []document.Solid) (tree, error) {
	pieces := make([]piece, len(solids))
	for i, s := range solids {
		p := piece{brush: &brush{bounds: s.Bounds()}, bounds: s.Bounds()}
		for k, f := range s.Faces() {
			p.brush.planes = append(p.brush.planes, geom.PlaneOf(f))
			p.faces = append(p.faces, face{s.Polygon(k), geom.PlaneOf(f)})
		}
		pieces[i] = p
	}
	t := tree{divide(ctx, boxCell(bounds), pieces)}
	connect(ctx, t.root)
	return t, ctx.Err()
}

// divide cuts a cell until no face is left in it.
func divide(ctx context.Context, c cell, pieces []piece) *node {
	if len(pieces) == 0 || ctx.Err() != nil {
		leaf := &node{}
		if i := slices.IndexFunc(c, func(w wall) bool { return w.outer }); i >= 0 {
			leaf.exit = new(c[i].corners.center())
		}
		return leaf
	}
	chosen := chooseFace(pieces)
	n := &node{plane: chosen.plane, section: c.section(chosen.plane)}
	if n.section == nil { // the face only grazes the cell
		n.section = chosen.corners
	}
	chosen.corners = nil // so that it is used up even if rounding has taken it off its plane
	frontCell, backCell := c.split(n.plane, n.section)
	front, back := side{center: frontCell.center()}, side{center: backCell.center()}
	for _, p := range pieces {
		before, behind := p.split(n.plane)
		front.add(before)
		back.add(behind)
	}
	if !front.solid {
		n.front = divide(ctx, frontCell, front.pieces)
	}
	if !back.solid {
		n.back = divide(ctx, backCell, back.pieces)
	}
	if n.front == nil && n.back == nil {
		return nil
	}
	return n
}

// side gathers the pieces of one half of a cell.
type side struct {
	center vec
	pieces []piece
	solid  bool
}

// add takes a piece. A brush with no face in a cell either fills it or misses it.
func (s *side) add(p piece) {
	if len(p.faces) > 0 {
		s.pieces = append(s.pieces, p)
	} else if !s.solid {
		s.solid = p.brush.holds(s.center)
	}
}

func (p piece) split(plane geom.Plane) (front, back piece) {
	front = piece{brush: p.brush, bounds: document.EmptyBox()}
	back = front
	switch low, high := span(plane, p.bounds); {
	case low > 2*onPlane:
		return p, back
	case high < -2*onPlane:
		return front, p
	}
	for _, f := range p.faces {
		if f.corners != nil {
			before, behind := f.corners.split(plane)
			front.addFace(face{before, f.plane})
			back.addFace(face{behind, f.plane})
		}
	}
	return front, back
}

func (p *piece) addFace(f face) {
	if f.corners != nil {
		p.faces = append(p.faces, f)
	}
	for _, corner := range f.corners {
		p.bounds = p.bounds.Add(corner)
	}
}

// span returns the least and the greatest height of a box over a plane.
func span(plane geom.Plane, box document.Box) (low, high float64) {
	n, size := plane.Normal, box.Size()
	middle, reach := plane.Height(box.Center()), (math.Abs(n[0])*size[0]+math.Abs(n[1])*size[1]+math.Abs(n[2])*size[2])/2
	return middle - reach, middle + reach
}

// chooseFace tries some of the faces for one whose plane cuts few pieces and parts the rest evenly.
func chooseFace(pieces []piece) (best *face) {
	const tries = 8
	least := math.Inf(1)
	for i := 0; i < len(pieces); i += max(len(pieces)/tries, 1) {
		for k := range pieces[i].faces[:min(len(pieces[i].faces), tries)] {
			f := &pieces[i].faces[k]
			if cost := splitCost(f, pieces); best == nil || cost < least {
				best, least = f, cost
			}
		}
	}
	return best
}

func splitCost(f *face, pieces []piece) float64 {
	const samples = 64
	var cut, balance, count float64
	for i := 0; i < len(pieces); i += max(len(pieces)/samples, 1) {
		count++
		switch low, high := span(f.plane, pieces[i].bounds); {
		case low >= -onPlane:
			balance++
		case high <= onPlane:
			balance--
		default:
			cut++
		}
	}
	cost := 3*cut + math.Abs(balance)
	if n := f.plane.Normal; max(math.Abs(n[0]), math.Abs(n[1]), math.Abs(n[2])) != 1 {
		cost += count / 2 // slanted planes make slivers
	}
	return cost + 1/(1+f.corners.area()) // of equals the largest, which hides most
}

// connect makes the portals between the leaves under a node.
func connect(ctx context.Context, n *node) {
	if n == nil || n.section == nil || ctx.Err() != nil {
		return
	}
	normal := n.plane.Normal
	leavesAlong(n.front, n.section, normal, func(before *node, part polygon) {
		leavesAlong(n.back, part, normal.Mul(-1), func(behind *node, opening polygon) {
			if opening.width() >= leastGap {
				p := &portal{center: opening.center(), sides: [2]*node{before, behind}, distance: math.Inf(1)}
				before.portals, behind.portals = append(before.portals, p), append(behind.portals, p)
			}
		})
	})
	connect(ctx, n.front)
	connect(ctx, n.back)
}

// leavesAlong visits the empty leaves that touch one side of a polygon, each with its part of that.
func leavesAlong(n *node, p polygon, toward vec, visit func(*node, polygon)) {
	switch {
	case n == nil || p == nil:
	case n.section == nil:
		visit(n, p)
	default:
		front, back := p.split(n.plane)
		if lies := front == nil && back == nil; lies && n.plane.Normal.Dot(toward) > 0 {
			front = p
		} else if lies {
			back = p
		}
		leavesAlong(n.front, front, toward, visit)
		leavesAlong(n.back, back, toward, visit)
	}
}

// leafAt returns the empty leaf that holds a point, or nil. A point on the face of a brush is inside it, as compilers have it.
func (t tree) leafAt(p vec) *node { return t.root.leafAt(p) }

func (n *node) leafAt(p vec) *node {
	if n == nil || n.section == nil {
		return n
	}
	if height := n.plane.Height(p); height > 0 {
		return n.front.leafAt(p)
	} else if height == 0 && n.front.leafAt(p) == nil {
		return nil
	}
	return n.back.leafAt(p)
}

// trace returns the share of the way from one point to another at which it enters a solid, and whether it does.
func (t tree) trace(from, to vec) (share float64, hit bool) {
	return t.root.trace(from, to.Sub(from), 0, 1)
}

func (n *node) trace(from, step vec, start, end float64) (float64, bool) {
	if n == nil || n.section == nil {
		return start, n == nil
	}
	height, rate := n.plane.Height(from), n.plane.Normal.Dot(step)
	first, last := height+start*rate, height+end*rate
	near, far := n.front, n.back
	if first < 0 || first == 0 && last < 0 {
		near, far = far, near
	}
	if first*last >= 0 {
		return near.trace(from, step, start, end)
	}
	crossing := -height / rate
	if share, hit := near.trace(from, step, start, crossing); hit {
		return share, true
	}
	return far.trace(from, step, crossing, end)
}
