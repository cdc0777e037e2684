package solid

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/geom"
)

// offsetFace returns f moved outward along its normal.
func offsetFace(f document.Face, distance float64) document.Face {
	by := unit(areaVector(f.Points)).Mul(distance)
	for i, p := range f.Points {
		f.Points[i] = denoiseVec(p.Add(by))
	}
	return f
}

// MoveFace resizes s by moving a face outward, or inward if distance is negative.
// The other faces stay on their planes, and may be cut away.
func MoveFace(s document.Solid, face int, distance float64) (document.Solid, error) {
	if err := checkFace(s, face); err != nil {
		return document.Solid{}, err
	}
	faces := slices.Clone(s.Faces())
	faces[face] = offsetFace(faces[face], distance)
	out, err := document.NewSolid(faces)
	switch {
	case err != nil && distance < 0:
		return document.Solid{}, errors.New("the face would pass through the far side of the brush")
	case err != nil:
		return document.Solid{}, errOutside
	case !slices.ContainsFunc(out.Faces(), func(f document.Face) bool { return f.Points == faces[face].Points }):
		return document.Solid{}, errors.New("the face would shrink to nothing")
	}
	return out, nil
}

// Extrude returns a new solid that stands on a face of s, distance high.
func Extrude(s document.Solid, face int, distance float64) (document.Solid, error) {
	if err := checkFace(s, face); err != nil {
		return document.Solid{}, err
	}
	if !finite(distance) || distance <= minDistance {
		return document.Solid{}, errors.New("a new brush must grow outward from the face")
	}
	base, polygon := s.Faces()[face], s.Polygon(face)
	faces := []document.Face{flipped(base), offsetFace(base, distance)}
	up := unit(areaVector(base.Points)).Mul(distance)
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		points := [3]vec{a, b, denoiseVec(a.Add(up))}
		faces = append(faces, faceLike(points, s.Faces()))
	}
	return newSolid(faces)
}

// MoveVertices moves those corners of s that are at points: one for a vertex, two
// for an edge, a polygon for a face. Points that are no corner of s are ignored,
// so one selection serves many solids. Faces split or join as they must to keep
// the solid convex. A corner may land on another, but not inside. With lock,
// materials stretch to follow the corners.
func MoveVertices(s document.Solid, points []document.Vec3, delta document.Vec3, lock bool) (document.Solid, error) {
	var moved []vec
	out, err := reshape(s, lock, func(p vec) (vec, bool) {
		if containsPoint(points, p) && delta != (vec{}) {
			p = denoiseVec(p.Add(delta))
			moved = append(moved, p)
		}
		return p, true
	})
	if err != nil {
		return document.Solid{}, err
	}
	corners := Vertices(out)
	if slices.ContainsFunc(moved, func(p vec) bool { return !containsPoint(corners, p) }) {
		return document.Solid{}, errors.New("a vertex would vanish inside the brush, which must stay convex")
	}
	return out, nil
}

// AddVertex returns s stretched to have a corner at p, as when the middle of an
// edge or a face is pulled out.
func AddVertex(s document.Solid, p document.Vec3) (document.Solid, error) {
	if Contains(s, p) {
		return document.Solid{}, errors.New("a new vertex must lie outside the brush")
	}
	return Hull(append(Vertices(s), p), s)
}

// RemoveVertices returns the solid spanned by the corners of s that are not at points.
func RemoveVertices(s document.Solid, points []document.Vec3) (document.Solid, error) {
	return reshape(s, false, func(p vec) (vec, bool) { return p, !containsPoint(points, p) })
}

// SnapVertices moves every corner of s to the nearest point of a grid. Corners
// that meet become one, and those that fall inside go.
func SnapVertices(s document.Solid, grid float64) (document.Solid, error) {
	if !finite(grid) || grid <= 0 {
		return document.Solid{}, fmt.Errorf("there is no grid of size %g", grid)
	}
	return reshape(s, false, func(p vec) (vec, bool) {
		return vec{roundTo(p[0], grid), roundTo(p[1], grid), roundTo(p[2], grid)}, true
	})
}

// reshape returns the hull of the corners that change keeps, where it puts them.
func reshape(s document.Solid, lock bool, change func(vec) (to vec, keep bool)) (document.Solid, error) {
	var points []vec
	places, same := map[vec]vec{}, true
	for _, p := range Vertices(s) {
		to, keep := change(p)
		same = same && keep && to == p
		if keep {
			places[p], points = to, append(points, to)
		}
	}
	if same {
		return s, nil
	}
	sides, err := hullSides(points, []document.Solid{s})
	if err != nil {
		return document.Solid{}, err
	}
	moves := make([][]cornerMove, len(s.Faces()))
	for i := range moves {
		for _, p := range s.Polygon(i) {
			if to, ok := places[p]; ok {
				moves[i] = append(moves[i], cornerMove{p, to})
			}
		}
	}
	for i := range sides {
		if sides[i].old < 0 {
			sides[i].old = sourceFace(s, moves, sides[i].Plane)
		}
	}
	slices.SortStableFunc(sides, func(a, b side) int { return cmp.Compare(a.old, b.old) })
	faces := make([]document.Face, len(sides))
	for i, side := range sides {
		old := s.Faces()[side.old]
		faces[i] = faceThrough(old, side.points)
		if !lock {
			continue
		}
		if m, ok := stretchTransform(moves[side.old], normal(old), side.Plane); ok {
			faces[i].Mapping = transformMapping(old, m, side.Normal)
		}
	}
	return newSolid(faces)
}

// cornerMove is the way that a corner has moved.
type cornerMove struct{ from, to vec }

// sourceFace returns the face of s that has brought the most corners to a plane;
// of several, the one that has turned least.
func sourceFace(s document.Solid, moves [][]cornerMove, p geom.Plane) int {
	best, most := 0, math.Inf(-1)
	for i, f := range s.Faces() {
		score := normal(f).Dot(p.Normal) / 4
		for _, t := range moves[i] {
			if p.Holds(epsilon, t.to) {
				score++
			}
		}
		if score > most {
			best, most = i, score
		}
	}
	return best
}

// stretchTransform returns the map that follows three corners of a face, whose normal
// was n, to a plane. There is none if three have stayed, or fewer have arrived.
func stretchTransform(moves []cornerMove, n vec, p geom.Plane) (mgl64.Mat4, bool) {
	var from, to []vec
	stayed := 0
	for _, t := range moves {
		if p.Holds(epsilon, t.to) {
			from, to = append(from, t.from), append(to, t.to)
			if t.from == t.to {
				stayed++
			}
		}
	}
	if stayed >= 3 || len(to) < 3 {
		return mgl64.Mat4{}, false
	}
	b := farthest(to, func(v vec) float64 { return v.Sub(to[0]).LenSqr() })
	c := farthest(to, func(v vec) float64 { return areaVector([3]vec{to[0], to[b], v}).LenSqr() })
	before := mgl64.Mat3FromCols(from[b].Sub(from[0]), from[c].Sub(from[0]), n)
	after := mgl64.Mat3FromCols(to[b].Sub(to[0]), to[c].Sub(to[0]), p.Normal)
	return affine(after.Mul3(before.Inv()), from[0], to[0]), min(math.Abs(before.Det()), math.Abs(after.Det())) > epsilon
}
