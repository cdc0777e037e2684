package tool

import (
	"errors"
	"math"

	"fio-editor/document"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/snap"
	"fio-editor/viewport/camera"
)

// ErrNoGround is the answer of a tool that needs an [InsertionPoint] where there is none.
var ErrNoGround = errors.New("there is no ground under the pointer")

// InsertionPoint is where a new thing would go.
type InsertionPoint struct {
	Point, Normal document.Vec3
	OnSurface     bool
}

// InsertionPointUnder returns the surface under the pointer, or else the point on the
// level's plane; in a flat view, the point at the depth of the last brush, and
// in a Top view the floor of that storey.
func InsertionPointUnder(s *session.Session, p Pointer) (InsertionPoint, bool) {
	cam := p.View.Camera
	normal, base := WorkNormal(s.Level(), cam), document.Vec3{}
	if !cam.Kind.Flat() {
		if hit, ok := p.View.Surface(p.Pos); ok {
			return InsertionPoint{hit.Point, hit.Normal, true}, true
		}
	} else if s.FirstLayer(document.LayerKind.HasCells) == nil {
		base = s.Selection.Reference().Center()
		if cam.Kind == camera.Top {
			if hit, ok := p.View.Floor(p.Pos, base[2]); ok {
				return InsertionPoint{hit.Point, hit.Normal, true}, true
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
	return InsertionPoint{point, normal, false}, ok && point.Len() < document.WorldLimit/2
}

// PointUnderPointer returns the whole-numbered point nearest to where a new thing would go.
func PointUnderPointer(ctl *Controller) (document.Vec3, bool) {
	p, over := ctl.Pointer()
	if !over {
		return document.Vec3{}, false
	}
	at, ok := InsertionPointUnder(ctl.Session, p)
	return snap.To(at.Point, 1), ok
}
