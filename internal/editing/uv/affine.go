package uv

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
)

type (
	vec2 = document.Vec2
	vec3 = document.Vec3
)

// Affine is a map of the plane: it applies Linear, and then adds Shift.
type Affine struct {
	Linear mgl64.Mat2
	Shift  document.Vec2
}

// Identity returns the map that changes nothing.
func Identity() Affine { return Affine{Linear: mgl64.Ident2()} }

// about returns the map with a linear part that keeps pivot in place.
func about(pivot vec2, linear mgl64.Mat2) Affine {
	return Affine{linear, pivot.Sub(linear.Mul2x1(pivot))}
}

// At returns where a takes p.
func (a Affine) At(p document.Vec2) document.Vec2 { return a.Linear.Mul2x1(p).Add(a.Shift) }

// Then returns the map that applies a first, and next after it.
func (a Affine) Then(next Affine) Affine { return Affine{next.Linear.Mul2(a.Linear), next.At(a.Shift)} }

// Invertible reports whether a keeps the plane from collapsing to a line.
func (a Affine) Invertible() bool {
	return math.Abs(a.Linear.Det()) > 1e-6*a.Linear.Row(0).Len()*a.Linear.Row(1).Len() && math.Abs(a.Linear.Det()) > 1e-15
}

// Inverse returns the map that undoes a, which must be invertible.
func (a Affine) Inverse() Affine {
	linear := a.Linear.Inv()
	return Affine{linear, linear.Mul2x1(a.Shift).Mul(-1)}
}

func cross(a, b vec2) float64 { return a[0]*b[1] - a[1]*b[0] }

// Bounds returns the least and the greatest coordinates among points.
func Bounds(points []document.Vec2) (low, high document.Vec2) {
	low = vec2{math.Inf(1), math.Inf(1)}
	high = low.Mul(-1)
	for _, p := range points {
		low = vec2{min(low[0], p[0]), min(low[1], p[1])}
		high = vec2{max(high[0], p[0]), max(high[1], p[1])}
	}
	return low, high
}
