package tool

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/snap"
	"fio-editor/viewport/camera"
)

// ErrNoGround is the answer of a tool that needs a [Site] where there is none.
var ErrNoGround = errors.New("there is no ground under the pointer")

// Site is where a new thing would go.
type Site struct {
	Point, Normal document.Vec3
	OnSurface     bool
}

// SiteUnder returns the surface under the pointer, or else the point on the
// level's plane; in a flat view, the point at the depth of the last brush, and
// in a Top view the floor of that storey.
func SiteUnder(s *session.Session, p Pointer) (Site, bool) {
	cam := p.View.Camera
	normal, base := WorkNormal(s.Level(), cam), document.Vec3{}
	if !cam.Kind.Flat() {
		if hit, ok := p.View.Surface(p.Pos); ok {
			return Site{hit.Point, hit.Normal, true}, true
		}
	} else if s.FirstLayer(document.LayerKind.HasCells) == nil {
		base = s.Selection.Reference().Center()
		if cam.Kind == camera.Top {
			if hit, ok := p.View.Floor(p.Pos, base[2]); ok {
				return Site{hit.Point, hit.Normal, true}, true
			}
			base = document.Vec3{}
		}
	}
	if l := s.Layer(); l != nil && l.Kind == document.ObjectLayer && math.Abs(l.Plane.Normal().Dot(normal)) > 0.5 {
		base = base.Add(s.Level().Placement(l).Origin)
	}
	point, ok := cam.Ray(p.Pos).HitPlane(base, normal)
	if ok && cam.Kind.Flat() && s.Layer() != nil {
		point = point.Sub(p.View.Shift(s.LayerID()))
	}
	return Site{point, normal, false}, ok && point.Len() < document.WorldLimit/2
}

// PointUnderPointer returns the whole-numbered point nearest to where a new thing would go.
func PointUnderPointer(ctl *Controller) (document.Vec3, bool) {
	p, over := ctl.Pointer()
	if !over {
		return document.Vec3{}, false
	}
	at, ok := SiteUnder(ctl.Session, p)
	return snap.To(at.Point, 1), ok
}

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
