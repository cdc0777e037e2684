package solid

import (
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/geom"
)

// Vertices lists the corners of s, each once.
func Vertices(s document.Solid) []document.Vec3 {
	var all []vec
	seen := map[vec]bool{}
	for i := range s.Faces() {
		for _, p := range s.Polygon(i) {
			if !seen[p] {
				seen[p], all = true, append(all, p)
			}
		}
	}
	return all
}

// Edge is where two faces meet.
type Edge struct {
	A, B document.Vec3
	// Faces are those on the left and on the right, going from A to B on the outside.
	Faces [2]int
}

// Center returns the middle of e.
func (e Edge) Center() document.Vec3 { return e.A.Add(e.B).Mul(0.5) }

// Edges lists the edges of s, each once.
func Edges(s document.Solid) []Edge {
	var all []Edge
	index := map[[2]vec]int{}
	for i := range s.Faces() {
		polygon := s.Polygon(i)
		for j, a := range polygon {
			b := polygon[(j+1)%len(polygon)]
			if twin, ok := index[[2]vec{b, a}]; ok {
				all[twin].Faces[1] = i
				continue
			}
			index[[2]vec{a, b}] = len(all)
			all = append(all, Edge{a, b, [2]int{i, i}})
		}
	}
	return all
}

// FaceCenter returns the mean of the corners of face i.
func FaceCenter(s document.Solid, i int) document.Vec3 { return mean(s.Polygon(i)) }

// FaceArea returns the area of face i.
func FaceArea(s document.Solid, i int) float64 {
	polygon, sum := s.Polygon(i), 0.0
	for j := 2; j < len(polygon); j++ {
		sum += areaVector([3]vec{polygon[0], polygon[j-1], polygon[j]}).Len()
	}
	return sum / 2
}

// Facing returns the face of s that points most nearly in a direction.
func Facing(s document.Solid, direction document.Vec3) int {
	best, score := 0, math.Inf(-1)
	for i, f := range s.Faces() {
		if d := normal(f).Dot(direction); d > score {
			best, score = i, d
		}
	}
	return best
}

// Contains reports whether p is in s or on its surface.
func Contains(s document.Solid, p document.Vec3) bool {
	return behind(s.Faces(), []vec{p}, epsilon)
}

// Inside reports whether all of a is in b. Their surfaces may meet.
func Inside(a, b document.Solid) bool { return behind(b.Faces(), Vertices(a), minDistance) }

func behind(faces []document.Face, points []vec, slack float64) bool {
	for _, f := range faces {
		if _, high := geom.PlaneOf(f).Span(points); high > slack || math.IsNaN(high) {
			return false
		}
	}
	return len(faces) > 0
}

// Touches reports whether a and b share any point, if only on their surfaces.
func Touches(a, b document.Solid) bool { return !apart(a, b, epsilon) }

// Overlaps reports whether a and b share some volume, more than 0.01 thick.
func Overlaps(a, b document.Solid) bool {
	if apart(a, b, -minDistance) {
		return false
	}
	// The tip of a blade can reach in deep and still fill next to nothing.
	shared, err := document.NewSolid(slices.Concat(a.Faces(), b.Faces()))
	corners := Vertices(shared)
	return err == nil && !slices.ContainsFunc(shared.Faces(), func(f document.Face) bool {
		low, _ := geom.PlaneOf(f).Span(corners)
		return low >= -minDistance
	})
}

func boxesApart(a, b document.Box, gap float64) bool {
	for axis := range 3 {
		if a.Min[axis]-b.Max[axis] > gap || b.Min[axis]-a.Max[axis] > gap {
			return true
		}
	}
	return false
}

// apart reports whether some axis has more than gap between a and b.
func apart(a, b document.Solid, gap float64) bool {
	if boxesApart(a.Bounds(), b.Bounds(), gap) {
		return true
	}
	inA, inB := Vertices(a), Vertices(b)
	separates := func(axis vec) bool {
		lowA, highA := geom.Plane{Normal: axis}.Span(inA)
		lowB, highB := geom.Plane{Normal: axis}.Span(inB)
		return lowB-highA > gap || lowA-highB > gap
	}
	beyond := func(points []vec) func(document.Face) bool {
		return func(f document.Face) bool {
			low, _ := geom.PlaneOf(f).Span(points)
			return low > gap
		}
	}
	if slices.ContainsFunc(a.Faces(), beyond(inB)) || slices.ContainsFunc(b.Faces(), beyond(inA)) {
		return true
	}
	ofB := wedgeEdges(b)
	for _, p := range wedgeEdges(a) {
		for _, q := range ofB {
			axis := p.along.Cross(q.along)
			if axis.LenSqr() > 1e-18 && p.outermost(axis) && q.outermost(axis) && separates(axis.Normalize()) {
				return true
			}
		}
	}
	return false
}

// wedgeEdge is the direction of an edge, and those from it into its two faces.
type wedgeEdge struct{ along, left, right vec }

func wedgeEdges(s document.Solid) []wedgeEdge {
	var all []wedgeEdge
	for _, e := range Edges(s) {
		along := e.B.Sub(e.A).Normalize()
		all = append(all, wedgeEdge{along, normal(s.Faces()[e.Faces[0]]).Cross(along), along.Cross(normal(s.Faces()[e.Faces[1]]))})
	}
	return all
}

// outermost reports whether the solid ends at r on an axis square to it.
func (r wedgeEdge) outermost(axis vec) bool { return r.left.Dot(axis)*r.right.Dot(axis) > -1e-9 }

// Hit is where a ray enters a solid.
type Hit struct {
	Face  int
	Point document.Vec3
	// Distance counts lengths of the ray's direction.
	Distance float64
}

// Ray returns where a ray enters s. One that starts inside hits nothing.
func Ray(s document.Solid, origin, direction document.Vec3) (Hit, bool) {
	hit, leave := Hit{Face: -1, Distance: math.Inf(-1)}, math.Inf(1)
	for i, f := range s.Faces() {
		p := geom.PlaneOf(f)
		switch height, rate := p.Height(origin), p.Normal.Dot(direction); {
		case rate > 0:
			leave = min(leave, -height/rate)
		case rate < 0 && -height/rate > hit.Distance:
			hit.Face, hit.Distance = i, -height/rate
		case rate == 0 && height > epsilon:
			return Hit{}, false
		}
	}
	if hit.Distance < 0 || hit.Distance > leave+1e-9 {
		return Hit{}, false
	}
	hit.Point = origin.Add(direction.Mul(hit.Distance))
	return hit, true
}
