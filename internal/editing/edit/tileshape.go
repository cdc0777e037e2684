package edit

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
)

// SetShapes gives a tile its shapes, and the kind of collision that makes them count.
func SetShapes(t *document.Tile, shapes []document.TileShape) {
	t.Shapes = shapes
	switch {
	case len(shapes) > 0 && t.Collision != document.OneWay:
		t.Collision = document.ShapedSolid
	case len(shapes) == 0 && t.Collision == document.ShapedSolid:
		t.Collision = document.Passable
	}
}

func onTile(s document.TileShape, points []document.Vec2) []document.Vec2 {
	turn := mgl64.Rotate2D(mgl64.DegToRad(s.Roll))
	for i, p := range points {
		points[i] = s.Pos.Add(turn.Mul2x1(p))
	}
	return points
}

func inShape(s document.TileShape, p document.Vec2) document.Vec2 {
	return mgl64.Rotate2D(mgl64.DegToRad(-s.Roll)).Mul2x1(p.Sub(s.Pos))
}

// ShapeOutline returns a shape as a polygon, in texels from its tile's top left.
func ShapeOutline(s document.TileShape) []document.Vec2 { return onTile(s, s.Shape.Outline()) }

func hasPoints(s document.TileShape) bool {
	return s.Shape.Kind == document.PolygonShape || s.Shape.Kind == document.PathShape
}

// ShapeHandles lists the points by which a shape is reshaped: those of a polygon, or
// else the corners of its box.
func ShapeHandles(s document.TileShape) []document.Vec2 {
	if !hasPoints(s) && s.Shape.Kind != document.PointShape {
		s.Shape.Kind = document.RectShape
	}
	return ShapeOutline(s)
}

// BoxShape returns the rectangle or ellipse with a and b at opposite corners.
func BoxShape(kind document.ShapeKind, a, b document.Vec2) document.TileShape {
	return document.TileShape{
		Pos:   document.Vec2{min(a[0], b[0]), min(a[1], b[1])},
		Shape: document.Shape{Kind: kind, Size: document.Vec2{math.Abs(a[0] - b[0]), math.Abs(a[1] - b[1])}},
	}
}

// PolygonShape returns the polygon through points of a tile.
func PolygonShape(points ...document.Vec2) document.TileShape {
	return document.TileShape{Shape: document.Shape{Kind: document.PolygonShape, Points: slices.Clone(points)}}
}

// Reshaped returns s with one of its [ShapeHandles] at a point. A box keeps its
// opposite corner, and at least a texel a side.
func Reshaped(s document.TileShape, handle int, to document.Vec2) document.TileShape {
	if hasPoints(s) {
		s.Shape.Points = slices.Clone(s.Shape.Points)
		s.Shape.Points[handle] = inShape(s, to)
		return s
	}
	box := BoxShape(s.Shape.Kind, inShape(s, ShapeHandles(s)[(handle+2)%4]), inShape(s, to))
	s.Pos = onTile(s, []document.Vec2{box.Pos})[0]
	s.Shape.Size = document.Vec2{max(box.Shape.Size[0], 1), max(box.Shape.Size[1], 1)}
	return s
}

// WithPointOnEdge returns a polygon with a further point at p, and that point's
// index. It is -1 if no edge is within reach of p.
func WithPointOnEdge(s document.TileShape, p document.Vec2, reach float64) (document.TileShape, int) {
	p = inShape(s, p)
	for i, a := range s.Shape.Points {
		if nearSegment(p, a, s.Shape.Points[(i+1)%len(s.Shape.Points)], reach) {
			s.Shape.Points = slices.Insert(slices.Clone(s.Shape.Points), i+1, p)
			return s, i + 1
		}
	}
	return s, -1
}

// WithoutPoint returns a polygon without one of its points, if three remain.
func WithoutPoint(s document.TileShape, i int) document.TileShape {
	if len(s.Shape.Points) > 3 {
		s.Shape.Points = slices.Delete(slices.Clone(s.Shape.Points), i, i+1)
	}
	return s
}

func nearSegment(p, a, b document.Vec2, reach float64) bool {
	d := b.Sub(a)
	along := min(max(p.Sub(a).Dot(d)/max(d.Dot(d), 1e-9), 0), 1)
	return p.Sub(a.Add(d.Mul(along))).Len() <= reach
}

// ShapeAt returns the index of the last shape that covers p or comes within reach of it, or -1.
func ShapeAt(shapes []document.TileShape, p document.Vec2, reach float64) int {
	for n, s := range slices.Backward(shapes) {
		outline, inside := ShapeOutline(s), false
		if len(outline) == 0 {
			outline = []document.Vec2{s.Pos}
		}
		for i, a := range outline {
			b := outline[(i+1)%len(outline)]
			if nearSegment(p, a, b, reach) {
				return n
			}
			if (a[1] > p[1]) != (b[1] > p[1]) && p[0] < a[0]+(p[1]-a[1])/(b[1]-a[1])*(b[0]-a[0]) {
				inside = !inside
			}
		}
		if inside {
			return n
		}
	}
	return -1
}

// Slope is ground that crosses a tile in a straight line.
type Slope struct {
	Name string
	// Left and Right are its heights at the tile's sides, from 0 to 1.
	Left, Right float64
}

// Slopes lists the usual slopes.
func Slopes() []Slope {
	return []Slope{
		{"Slope up", 0, 1}, {"Slope down", 1, 0},
		{"Gentle slope up, foot", 0, 0.5}, {"Gentle slope up, top", 0.5, 1},
		{"Gentle slope down, top", 1, 0.5}, {"Gentle slope down, foot", 0.5, 0},
		{"Lower half", 0.5, 0.5},
	}
}

// Shape returns the slope on a tile of a size.
func (s Slope) Shape(size document.Vec2) document.TileShape {
	w, h := size[0], size[1]
	return PolygonShape(slices.Compact([]document.Vec2{
		{0, h}, {0, math.Round(h * (1 - s.Left))}, {w, math.Round(h * (1 - s.Right))}, {w, h},
	})...)
}
