// Package solid is the geometry of brush editing: primitives, transforms, cuts,
// vertex edits and material alignment. It knows nothing of levels or tools.
//
// No function changes its arguments. An edit that would not leave a valid solid
// returns an error, worded for the status bar. Faces that an edit does not touch
// keep their authored points; new ones take the material, mapping and extras of
// the most similar old face. A face is named by its index in
// [document.Solid.Faces]. An edit that adds or removes faces shifts the indices;
// [Facing] finds a face again.
package solid

import (
	"fmt"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/geom"
)

type (
	vec  = document.Vec3
	vec2 = document.Vec2
)

const (
	// epsilon is how near to a plane a point lies on it.
	epsilon = 1e-4
	// minDistance is the least distance that tells two vertices apart, and the thinnest
	// slice that a cut takes off.
	minDistance = 0.01
	// maxFaces is the most that a level file holds for one brush.
	maxFaces = 1024
)

func normal(f document.Face) vec { return geom.PlaneOf(f).Normal }

// areaVector is square to a triangle, and twice as long as its area.
func areaVector(t [3]vec) vec { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])) }

func flipped(f document.Face) document.Face {
	f.Points[1], f.Points[2] = f.Points[2], f.Points[1]
	return f
}

func finite(numbers ...float64) bool {
	return !slices.ContainsFunc(numbers, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
}

// roundTo never gives a negative zero.
func roundTo(x, step float64) float64 { return math.Round(x/step)*step + 0 }

// denoise removes rounding noise from a number that is meant to be a round one.
func denoise(x float64) float64 {
	if r := roundTo(x, 1.0/1024); math.Abs(r-x) < 1e-10 {
		return r
	}
	return x
}

func denoiseVec(v vec) vec { return vec{denoise(v[0]), denoise(v[1]), denoise(v[2])} }

func mean(points []vec) vec {
	var sum vec
	for _, p := range points {
		sum = sum.Add(p)
	}
	n := float64(len(points))
	return vec{sum[0] / n, sum[1] / n, sum[2] / n}
}

func containsPoint(points []vec, p vec) bool {
	return slices.ContainsFunc(points, func(q vec) bool { return q.Sub(p).LenSqr() <= minDistance*minDistance })
}

func checkFace(s document.Solid, i int) error {
	if i < 0 || i >= len(s.Faces()) {
		return fmt.Errorf("the brush has no face %d", i+1)
	}
	return nil
}

// faceLike returns the face through points that looks like the one among like
// that faces most nearly the same way; of several, the nearest.
func faceLike(points [3]vec, like []document.Face) document.Face {
	n, center := areaVector(points).Normalize(), mean(points[:])
	best, score := document.Face{Mapping: document.DefaultMapping(n)}, math.Inf(-1)
	for _, f := range like {
		p := geom.PlaneOf(f)
		if s := p.Normal.Dot(n) - 1e-9*math.Abs(p.Height(center)); s > score {
			best, score = f, s
		}
	}
	best.Extra = quakemap.WithoutSource(best.Extra)
	return faceThrough(best, points)
}

// faceThrough returns f through other points. A mapping that would smear over the
// new plane is projected afresh.
func faceThrough(f document.Face, points [3]vec) document.Face {
	before, after := normal(f), areaVector(points).Normalize()
	f.Points = points
	along := f.Mapping.V.Cross(f.Mapping.U).Normalize()
	if now := math.Abs(along.Dot(after)); now < 0.5 && now < math.Abs(along.Dot(before))-1e-9 {
		world := document.DefaultMapping(after)
		f.Mapping.U = world.U
		f.Mapping.V = world.V
		f.Mapping.Rotation = 0
	}
	return f
}
