package solid

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/geom"
)

// maxHullPoints bounds the work of a hull, which grows with their square.
const maxHullPoints = 10000

var (
	errFlat    = errors.New("the brush would be flat")
	errOutside = errors.New("the brush would reach past the edge of the world")
)

// Hull returns the smallest solid that holds the points. A side that lies on a
// face of one of like is that very face; the others look like the most similar.
func Hull(points []document.Vec3, like ...document.Solid) (document.Solid, error) {
	sides, err := hullSides(points, like)
	if err != nil {
		return document.Solid{}, err
	}
	var known []document.Face
	for _, s := range like {
		known = append(known, s.Faces()...)
	}
	faces := make([]document.Face, len(sides))
	for i, side := range sides {
		if side.old >= 0 {
			faces[i] = known[side.old]
		} else {
			faces[i] = faceLike(side.points, known)
		}
	}
	return newSolid(faces)
}

// newSolid also refuses what could not be saved.
func newSolid(faces []document.Face) (document.Solid, error) {
	s, err := document.NewSolid(faces)
	if n := len(s.Faces()); n > maxFaces {
		return document.Solid{}, fmt.Errorf("the brush would have %d faces, and %d is the most", n, maxFaces)
	}
	return s, err
}

// side is one plane of a hull.
type side struct {
	geom.Plane
	points [3]vec
	// old counts through the faces of the known solids to the one that this side
	// lies on, or is -1.
	old int
	// corners are those of the old face, which may be up to minDistance off its plane.
	corners []vec
}

func (s side) covers(t [3]vec) bool {
	return !slices.ContainsFunc(t[:], func(p vec) bool { return !s.Holds(epsilon, p) && !slices.Contains(s.corners, p) })
}

// hullSides gathers the triangles of the hull into planes, each spanned by its
// largest triangle, so that its points are among those given.
func hullSides(points []vec, known []document.Solid) ([]side, error) {
	triangles, err := hullTriangles(points)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(triangles, func(a, b [3]vec) int { return cmp.Compare(areaVector(b).LenSqr(), areaVector(a).LenSqr()) })
	var old, sides []side
	for _, s := range known {
		for i, f := range s.Faces() {
			old = append(old, side{geom.PlaneOf(f), f.Points, len(old), s.Polygon(i)})
		}
	}
	for _, t := range triangles {
		if areaVector(t).Len() < 1e-12 || slices.ContainsFunc(sides, func(s side) bool { return s.covers(t) }) {
			continue
		}
		p := geom.PlaneOf(document.Face{Points: t})
		i := slices.IndexFunc(old, func(s side) bool {
			if s.Normal.Dot(p.Normal) <= 0 || !s.covers(t) {
				return false
			}
			_, high := s.Span(points)
			return high <= minDistance
		})
		if i >= 0 {
			sides = append(sides, old[i])
		} else {
			sides = append(sides, side{Plane: p, points: t, old: -1})
		}
	}
	if len(sides) < 4 {
		return nil, errFlat
	}
	slices.SortStableFunc(sides, func(a, b side) int { return cmp.Compare(uint(a.old), uint(b.old)) })
	return sides, nil
}

// hullTriangles adds the points one at a time, outermost first. Each test is
// exact, on a fine lattice, so points in a line or a plane cannot tangle it.
func hullTriangles(points []vec) ([][3]vec, error) {
	if len(points) > maxHullPoints {
		return nil, fmt.Errorf("%d vertices are too many for one brush", len(points))
	}
	points, center := slices.Clone(points), mean(points)
	slices.SortStableFunc(points, func(a, b vec) int { return cmp.Compare(b.Sub(center).LenSqr(), a.Sub(center).LenSqr()) })
	at := make(lattice, len(points))
	for i, p := range points {
		for axis, x := range p {
			if !finite(x) || math.Abs(x) > document.WorldLimit {
				return nil, errOutside
			}
			at[i][axis] = math.Round(x * (1 << 24))
		}
	}
	hull := at.tetrahedron()
	if hull == nil {
		return nil, errFlat
	}
	for p := range at {
		var seen [][2]int
		hull = slices.DeleteFunc(hull, func(t [3]int) bool {
			if at.orient(t, p) <= 0 {
				return false
			}
			seen = append(seen, [2]int{t[0], t[1]}, [2]int{t[1], t[2]}, [2]int{t[2], t[0]})
			return true
		})
		for _, e := range seen {
			if !slices.Contains(seen, [2]int{e[1], e[0]}) {
				hull = append(hull, [3]int{e[0], e[1], p})
			}
		}
	}
	triangles := make([][3]vec, len(hull))
	for i, t := range hull {
		triangles[i] = [3]vec{points[t[0]], points[t[1]], points[t[2]]}
	}
	return triangles, nil
}

// lattice holds points whose coordinates are whole numbers.
type lattice []vec

// tetrahedron returns the sides of a large one, or nil if the points are flat.
func (l lattice) tetrahedron() [][3]int {
	if len(l) < 4 {
		return nil
	}
	b := farthest(l, func(p vec) float64 { return p.Sub(l[0]).LenSqr() })
	c := farthest(l, func(p vec) float64 { return areaVector([3]vec{l[0], l[b], p}).LenSqr() })
	n := areaVector([3]vec{l[0], l[b], l[c]})
	d := farthest(l, func(p vec) float64 { return math.Abs(n.Dot(p.Sub(l[0]))) })
	switch l.orient([3]int{0, b, c}, d) {
	case 0:
		return nil
	case 1:
		b, c = c, b
	}
	return [][3]int{{0, b, c}, {b, 0, d}, {c, b, d}, {0, c, d}}
}

func farthest(points []vec, distance func(vec) float64) int {
	best, most := 0, math.Inf(-1)
	for i, p := range points {
		if d := distance(p); d > most {
			best, most = i, d
		}
	}
	return best
}

// orient returns 1 if point p is in front of a triangle, -1 if behind, and 0 if
// on its plane.
func (l lattice) orient(t [3]int, p int) int {
	a := l[t[1]].Sub(l[t[0]])
	b := l[t[2]].Sub(l[t[0]])
	c := l[p].Sub(l[t[0]])
	var det, size float64
	for i := range 3 {
		x, y := a[(i+1)%3]*b[(i+2)%3], a[(i+2)%3]*b[(i+1)%3]
		det, size = det+(x-y)*c[i], size+(math.Abs(x)+math.Abs(y))*math.Abs(c[i])
	}
	if math.Abs(det) >= size*1e-14 {
		return cmp.Compare(det, 0)
	}
	var sum, x, y big.Int
	whole := func(v float64) *big.Int { return big.NewInt(int64(v)) }
	for i := range 3 {
		x.Mul(whole(a[(i+1)%3]), whole(b[(i+2)%3]))
		y.Mul(whole(a[(i+2)%3]), whole(b[(i+1)%3]))
		sum.Add(&sum, y.Mul(x.Sub(&x, &y), whole(c[i])))
	}
	return sum.Sign()
}
