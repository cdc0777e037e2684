package outline

import (
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
)

// WithLayer returns a level that has outlines without holes as the entities of a last, hidden layer.
// That is named "collision", with a number after it if the name is taken.
func WithLayer(level *document.Level, outlines []Outline) *document.Level {
	s, name := level.Settings(), "collision"
	for n := 2; slices.ContainsFunc(level.Layers(), func(l *document.Layer) bool { return l.Name == name }); n++ {
		name = "collision " + strconv.Itoa(n)
	}
	layer := document.NewLayer(s.ID.Derive("outlines in "+name), document.ObjectLayer, name, s)
	layer.Hidden, layer.Order = true, level.NextOrder(document.ID{})
	changes := document.ChangeSet{Objects: []document.ObjectChange{{ID: layer.ID, New: layer}}}
	toShape := shapeAxes(layer.Grid).Inv()
	for i, o := range outlines {
		e := &document.Entity{
			Node:  document.Node{ID: layer.ID.Derive(strconv.Itoa(i)), Parent: layer.ID, Order: float64(i)},
			Class: string(o.Kind), Pos: s.Plane.ToWorld(o.Points[0]), Shape: document.Shape{Kind: document.PolygonShape},
		}
		if o.Open {
			e.Shape.Kind = document.PathShape
		}
		for _, p := range o.Points {
			e.Shape.Points = append(e.Shape.Points, snap(toShape.Mul2x1(p.Sub(o.Points[0]))))
		}
		changes.Objects = append(changes.Objects, document.ObjectChange{ID: e.ID, New: e})
	}
	level = level.Snapshot()
	level.Apply(changes)
	return level
}

// shapeAxes returns what the axes of a shape come to in the picture of a grid.
func shapeAxes(g document.Grid) mgl64.Mat2 {
	unit := document.Entity{Shape: document.Shape{Kind: document.PathShape, Points: []document.Vec2{{1, 0}, {0, 1}}}}
	axes := unit.Outline(g)
	return mgl64.Mat2FromCols(axes[0], axes[1])
}
