package tool

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
)

// ShapePlane is the plane on which an entity's shape lies.
type ShapePlane struct {
	Origin document.Vec3
	Plane  document.Plane
	// ToPicture takes a point of the shape to the layer's picture.
	ToPicture mgl64.Mat2
}

// ShapePlaneOf returns that of an entity on a layer.
func ShapePlaneOf(e *document.Entity, l *document.Layer) ShapePlane {
	axes := (&document.Entity{
		Roll: e.Roll, Shape: document.Shape{Kind: document.PathShape, Points: []document.Vec2{{1, 0}, {0, 1}}},
	}).Outline(l.Grid)
	return ShapePlane{e.Pos, l.Plane, mgl64.Mat2FromCols(axes[0], axes[1])}
}

// World returns where a point of the shape is in the world.
func (c ShapePlane) World(p document.Vec2) document.Vec3 {
	return c.Origin.Add(c.Plane.ToWorld(c.ToPicture.Mul2x1(p)))
}

// Local returns the point of the shape at a place in the world.
func (c ShapePlane) Local(p document.Vec3) document.Vec2 {
	v := c.ToPicture.Inv().Mul2x1(c.Plane.ToPicture(p.Sub(c.Origin)))
	return document.Vec2{math.Round(v[0]*1024)/1024 + 0, math.Round(v[1]*1024)/1024 + 0}
}

// PointOnLayer returns the snapped point under the pointer, on the plane of a layer
// that passes through a point.
func PointOnLayer(ctl *Controller, p Pointer, l *document.Layer, through document.Vec3) (document.Vec3, bool) {
	hit, ok := p.View.Camera.Ray(p.Pos).HitPlane(through, l.Plane.Normal())
	hit = hit.Sub(p.View.Shift(l.ID))
	step, grid := FineStep(p.View.Camera, hit), ShapePlane{ctl.Level().Placement(l).Origin, l.Plane, mgl64.Ident2()}
	if ctl.Options().Snap != p.Has(Ctrl) {
		step, grid.ToPicture = ctl.Options().Grid, ShapePlaneOf(&document.Entity{}, l).ToPicture
	}
	at := grid.Local(hit)
	snapped := grid.World(document.Vec2{math.Round(at[0]/step) * step, math.Round(at[1]/step) * step})
	normal := l.Plane.Normal()
	return snapped.Add(normal.Mul(through.Sub(snapped).Dot(normal))), ok && hit.Len() < document.WorldLimit
}
