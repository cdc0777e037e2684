package document

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// ShapeKind is the outline that an entity marks on its layer.
type ShapeKind uint8

// The kinds of shape.
const (
	NoShape ShapeKind = iota
	PointShape
	RectShape
	EllipseShape
	CapsuleShape
	PolygonShape
	PathShape // an open polygon
	TextShape
)

// Shape is a flat figure. Those with a Size reach right and down from their
// position, and Points are measured from it.
type Shape struct {
	Kind   ShapeKind
	Size   Vec2
	Points []Vec2
	Text   *Text
}

// Align places text within its box.
type Align uint8

// The alignments.
const (
	AlignStart Align = iota
	AlignCenter
	AlignEnd
	AlignJustify
)

// Text is the content of a [TextShape].
type Text struct {
	Content, Font                            string
	Size                                     float64
	Color                                    Color
	Wrap, Bold, Italic, Underline, Strikeout bool
	AlignX, AlignY                           Align
}

// Closed reports whether the outline returns to its first point.
func (s Shape) Closed() bool { return s.Kind > PointShape && s.Kind != PathShape }

// Outline returns the shape as a polygon. It is nil for a point or no shape.
func (s Shape) Outline() []Vec2 {
	switch s.Kind {
	case RectShape, TextShape:
		return []Vec2{{}, {s.Size[0], 0}, s.Size, {0, s.Size[1]}}
	case EllipseShape:
		return roundedBox(s.Size, s.Size.Mul(0.5))
	case CapsuleShape:
		r := min(s.Size[0], s.Size[1]) / 2
		return roundedBox(s.Size, Vec2{r, r})
	case PolygonShape, PathShape:
		return append([]Vec2(nil), s.Points...)
	}
	return nil
}

func roundedBox(size, radius Vec2) []Vec2 {
	const steps = 8
	far := size.Sub(radius)
	var out []Vec2
	for quarter, center := range [4]Vec2{far, {radius[0], far[1]}, radius, {far[0], radius[1]}} {
		for i := range steps + 1 {
			sin, cos := math.Sincos((float64(quarter) + float64(i)/steps) * math.Pi / 2)
			out = append(out, center.Add(Vec2{cos * radius[0], sin * radius[1]}))
		}
	}
	return out
}

// Outline returns e's shape in the picture of a layer with grid g, measured from
// e's position. On an isometric grid a shape's axes are the grid's, and a cell's
// edge is as long as the cell is high. On an oblique grid the shape is sheared as the cells are.
func (e *Entity) Outline(g Grid) []Vec2 {
	m := mgl64.Rotate2D(mgl64.DegToRad(e.Roll))
	if g.Kind == Isometric && e.Shape.Kind != TextShape {
		half := g.Size()[0] / g.Size()[1] / 2
		m = m.Mul2(mgl64.Mat2{half, 0.5, -half, 0.5})
	} else if g.Oblique() && e.Shape.Kind != TextShape {
		m = m.Mul2(g.Shear())
	}
	points := e.Shape.Outline()
	for i, p := range points {
		points[i] = m.Mul2x1(p)
	}
	return points
}
