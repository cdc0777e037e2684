package collide

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/geom"
)

// Deep is how far flat things reach along the line of sight of a platformer.
const Deep = 1 << 24

// Frame relates the world to the space of the simulation. A platformer runs
// along X, and a top-down game on X and Y, whichever plane the level lies on.
// Art that is drawn at an angle is unfolded: its diamonds become squares, and
// its heights, which the picture shows as a shift upwards, become real.
type Frame struct {
	Controller document.Controller // never AutoController
	Plane      document.Plane
	// Angled is set when heights are drawn up the picture.
	Angled bool

	to, from mgl64.Mat3
}

// NewFrame returns the frame of a controller on a level's plane and grid.
func NewFrame(controller document.Controller, s *document.Settings) Frame {
	f := Frame{Controller: controller, Plane: s.Plane, to: mgl64.Ident3()}
	right, down, normal := s.Plane.Axes()
	up := down.Mul(-1)
	switch controller {
	case document.Platformer:
		f.to = mgl64.Mat3FromRows(right, normal.Mul(-1), up)
	case document.TopDown:
		f.to, f.Angled = mgl64.Mat3FromRows(right, up, normal), s.Grid.Kind != document.Orthogonal
	}
	f.from = f.to.Transpose()
	if f.Angled {
		aspect := 1.0
		if size := s.Grid.Size(); s.Grid.Kind != document.Hexagonal {
			aspect = size[0] / size[1]
		}
		f.to, f.from = mgl64.Mat3FromRows(right, up.Mul(aspect), normal), mgl64.Mat3FromCols(right, up.Mul(1/aspect), up)
	}
	return f
}

// Upright reports whether the frame is the world's own space, as terrain needs it.
func (f Frame) Upright() bool { return f.to == mgl64.Ident3() && !f.Angled }

// FromWorld turns a displacement in the world into one in the frame. For a
// position, use [World.Locate].
func (f Frame) FromWorld(v Vec3) Vec3 { return f.to.Mul3x1(v) }

// ToWorld turns a position or displacement in the frame into one in the world.
func (f Frame) ToWorld(v Vec3) Vec3 { return f.from.Mul3x1(v).Add(Vec3{}) } // adding clears negative zeros

// Prisms returns the volume over an outline in the picture of a plane, from lo
// to hi along its normal, all measured from origin. A closed outline may be
// concave; an open one is a wall.
func (f Frame) Prisms(
	origin Vec3, outline []document.Vec2, closed bool, p document.Plane, lo, hi float64, contents Contents,
) (out []Convex) {
	normal := f.FromWorld(p.Normal())
	for _, piece := range convexPieces(outline, closed) {
		var bottom, top []Vec3
		for _, v := range piece {
			at := origin.Add(f.FromWorld(p.ToWorld(v)))
			bottom, top = append(bottom, at.Add(normal.Mul(lo))), append(top, at.Add(normal.Mul(hi)))
		}
		out = append(out, NewConvex([][]Vec3{bottom, top}, contents)) // the sides come as bevels, since the normal is an axis
	}
	return out
}

// convexPieces clips ears off a polygon until what is left is convex. What
// cannot be cut, because it crosses itself or is too intricate, is left as edges.
func convexPieces(outline []document.Vec2, closed bool) (pieces [][]document.Vec2) {
	const intricate = 256
	rest, area := slices.Clone(outline), 0.0
	for i := 2; i < len(rest); i++ {
		area += geom.Turn(rest[0], rest[i-1], rest[i])
	}
	if area < 0 {
		slices.Reverse(rest)
	}
	for closed && len(rest) >= 3 && len(rest) <= intricate {
		if isConvex(rest) {
			return append(pieces, rest)
		}
		i, ok := geom.FindEar(rest, 0, func(a, b, c document.Vec2) bool { return !isReflex(a, b, c) && !geom.HoldsCorner(a, b, c, rest) })
		if !ok {
			break
		}
		var ear [3]document.Vec2
		ear, rest = geom.ClipEar(rest, i)
		pieces = append(pieces, ear[:])
	}
	if closed && len(rest) > 0 {
		rest = append(rest, rest[0])
	}
	for i := 1; i < len(rest); i++ {
		pieces = append(pieces, rest[i-1:i+1])
	}
	return pieces
}

// isReflex reports whether the corner b of a clockwise polygon points inwards.
func isReflex(a, b, c document.Vec2) bool { return geom.Turn(a, b, c) < -1e-9 }

func isConvex(polygon []document.Vec2) bool {
	for i := range polygon {
		if isReflex(geom.Neighbors(polygon, i)) {
			return false
		}
	}
	return true
}
