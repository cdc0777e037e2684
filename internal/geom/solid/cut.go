package solid

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/geom"
)

// Clip cuts s by the plane through three points. Its front is the side from which
// they run counter-clockwise. Where nothing of s lies on a side, that part is nil
// and the other is s itself.
func Clip(s document.Solid, points [3]document.Vec3) (front, back *document.Solid, err error) {
	if area := areaVector(points).Len(); !finite(area) || area < 1e-9 {
		return nil, nil, errors.New("the clip points lie on one line")
	}
	reversed := flipped(document.Face{Points: points}).Points
	return split(s, faceLike(reversed, s.Faces()), faceLike(points, s.Faces()))
}

// split closes the two parts with two faces that lie back to back.
func split(s document.Solid, ofFront, ofBack document.Face) (front, back *document.Solid, err error) {
	switch low, high := geom.PlaneOf(ofBack).Span(Vertices(s)); {
	case high <= minDistance:
		return nil, &s, nil
	case low >= -minDistance:
		return &s, nil, nil
	}
	var parts [2]document.Solid
	for i, f := range [2]document.Face{ofFront, ofBack} {
		parts[i], err = newSolid(append(slices.Clip(s.Faces()), f))
		if err != nil {
			return nil, nil, fmt.Errorf("the cut would leave a broken piece: %w", err)
		}
	}
	return &parts[0], &parts[1], nil
}

// Subtract returns what is left of a outside all the cutters, as pieces that do
// not overlap: none if they swallow it, a itself if they miss. Cut faces look
// like the cutter's.
func Subtract(a document.Solid, cutters ...document.Solid) ([]document.Solid, error) {
	pieces := []document.Solid{a}
	for _, cutter := range cutters {
		var left []document.Solid
		for _, piece := range pieces {
			outside, err := without(piece, cutter)
			if err != nil {
				return nil, err
			}
			left = append(left, outside...)
		}
		pieces = left
	}
	return joinAll(pieces), nil
}

// without slices pieces off a along those faces of the cutter that lie in it.
// Level and upright faces go first, then large ones, which gives the plainest pieces.
func without(a, cutter document.Solid) ([]document.Solid, error) {
	if !Overlaps(a, cutter) {
		return []document.Solid{a}, nil
	}
	hole, err := Intersect(a, cutter)
	if err != nil {
		return nil, err
	}
	order, rank := make([]int, len(hole.Faces())), make([]float64, len(hole.Faces()))
	for i, f := range hole.Faces() {
		order[i], rank[i] = i, -1/FaceArea(hole, i)
		if n := normal(f); max(math.Abs(n[0]), math.Abs(n[1]), math.Abs(n[2])) > 1-1e-12 {
			rank[i] = FaceArea(hole, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(rank[j], rank[i]) })
	var pieces []document.Solid
	for _, i := range order {
		f := hole.Faces()[i]
		outside, inside, err := split(a, flipped(f), f)
		if err != nil {
			return nil, err
		}
		if outside != nil {
			pieces = append(pieces, *outside)
		}
		if inside == nil {
			break
		}
		a = *inside
	}
	return pieces, nil
}

// joinAll joins pieces for as long as two of them make one convex solid.
func joinAll(pieces []document.Solid) []document.Solid {
	var done []document.Solid
	for _, piece := range pieces {
		for i := 0; i < len(done); i++ {
			if both, ok := join(done[i], piece); ok {
				piece = both
				done = slices.Delete(done, i, i+1)
				i = -1
			}
		}
		done = append(done, piece)
	}
	return done
}

// join succeeds if each solid lies behind all the faces of the other, but for a
// pair that are back to back, and no face would change its material.
func join(a, b document.Solid) (document.Solid, bool) {
	if boxesApart(a.Bounds(), b.Bounds(), epsilon) {
		return document.Solid{}, false
	}
	outer, walls := []document.Face{}, []document.Face{}
	for _, pair := range [2][2]document.Solid{{a, b}, {b, a}} {
		others := Vertices(pair[1])
		for _, f := range pair[0].Faces() {
			if _, high := geom.PlaneOf(f).Span(others); high <= epsilon {
				outer = append(outer, f)
			} else {
				walls = append(walls, f)
				if len(walls) > 2 {
					return document.Solid{}, false
				}
			}
		}
	}
	if len(walls) != 2 || !geom.PlaneOf(walls[0]).Holds(epsilon, walls[1].Points[:]...) {
		return document.Solid{}, false
	}
	both, err := newSolid(outer)
	return both, err == nil && !slices.ContainsFunc(outer, func(f document.Face) bool {
		kept := both.Faces()[Facing(both, normal(f))]
		return kept.Material != f.Material || kept.Mapping != f.Mapping
	})
}

// Intersect returns the space that all the solids share.
func Intersect(a document.Solid, others ...document.Solid) (document.Solid, error) {
	faces := slices.Clip(a.Faces())
	for _, s := range others {
		faces = append(faces, s.Faces()...)
	}
	s, err := newSolid(faces)
	if err != nil {
		return s, fmt.Errorf("the brushes do not overlap: %w", err)
	}
	return s, nil
}

// ConvexMerge returns the smallest solid that holds all the solids.
func ConvexMerge(solids ...document.Solid) (document.Solid, error) {
	if len(solids) == 0 {
		return document.Solid{}, errors.New("there are no brushes to merge")
	}
	var points []vec
	for _, s := range solids {
		points = append(points, Vertices(s)...)
	}
	return Hull(points, solids...)
}

// Hollow returns walls of a thickness that line the inside of s and do not overlap.
func Hollow(s document.Solid, thickness float64) ([]document.Solid, error) {
	if !finite(thickness) || thickness <= 2*minDistance {
		return nil, fmt.Errorf("walls cannot be %g thick", thickness)
	}
	faces := slices.Clone(s.Faces())
	for i, f := range faces {
		faces[i] = offsetFace(f, -thickness)
	}
	cavity, err := document.NewSolid(faces)
	if err != nil || !Overlaps(s, cavity) {
		return nil, fmt.Errorf("walls %g thick would leave no room inside the brush", thickness)
	}
	return without(s, cavity)
}
