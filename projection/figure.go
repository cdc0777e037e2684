package projection

import (
	"cmp"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/foreign"
	"fio-editor/internal/geom"
)

// Figure is an entity's shape in its layer's picture, measured from its position.
type Figure struct {
	Outline []document.Vec2
	Closed  bool
	// Fill is the inside, three corners a triangle, and Area its size.
	Fill []document.Vec2
	Area float64
	// Text, if set, is written in a box of TextSize, whose corners are Outline.
	Text     *document.Text
	TextSize document.Vec2
	// Label is its entity's name or else class, and the id that it has in Tiled.
	Label string

	center document.Vec2
	radius float64
}

// maxFilledCorners bounds the cost of cutting a polygon into triangles. One with
// more corners has only its outline.
const maxFilledCorners = 1024

// hasOutline is false for points, and for shapes so small that they are one.
func hasOutline(s document.Shape) bool {
	switch s.Kind {
	case document.NoShape, document.PointShape:
		return false
	case document.PolygonShape, document.PathShape:
		return len(s.Points) > 1
	}
	return s.Size != document.Vec2{}
}

func newFigure(e *document.Entity, g document.Grid) *Figure {
	if !hasOutline(e.Shape) {
		return nil
	}
	f := &Figure{Outline: e.Outline(g), Closed: e.Shape.Closed()}
	if len(f.Outline) == 0 {
		return nil
	}
	if e.Shape.Kind == document.TextShape {
		f.Text, f.TextSize = e.Shape.Text, e.Shape.Size
	} else {
		f.Label = strings.TrimSpace(cmp.Or(e.Name, e.Class) + " " + foreign.TiledID(e.Extra))
	}
	for i, p := range f.Outline {
		f.center, f.radius = f.center.Add(p.Mul(1/float64(len(f.Outline)))), max(f.radius, p.Len())
		f.Area += geom.Turn(document.Vec2{}, p, f.Outline[(i+1)%len(f.Outline)]) / 2
	}
	corners := slices.Compact(slices.Clone(f.Outline))
	if f.Area < 0 {
		f.Area = -f.Area
		slices.Reverse(corners)
	}
	if f.Closed && len(corners) <= maxFilledCorners {
		f.Fill = geom.Triangulate(corners)
	}
	return f
}

// Edges returns how many edges the outline has. Edge i runs from corner i to the next.
func (f *Figure) Edges() int {
	if f.Closed {
		return len(f.Outline)
	}
	return len(f.Outline) - 1
}
