package tool

import (
	"math"

	"fio-editor/document"
	"fio-editor/viewport/camera"
)

func snap(p document.Vec3, step float64) document.Vec3 {
	for axis := range p {
		p[axis] = math.Round(p[axis]/step)*step + 0 // adding zero turns a negative zero positive
	}
	return p
}

// fineStep returns the step of a move that does not snap: whole units, or a
// power of two below one where a pixel is less than a unit.
func fineStep(cam camera.Camera, at document.Vec3) float64 {
	return min(1, math.Exp2(math.Ceil(math.Log2(4/cam.PixelsPerUnit(at)))))
}

// snapPoint returns the point of an object that keeps to the grid.
func (s *Session) snapPoint(id document.ID) document.Vec3 {
	if e := s.Level().Entity(id); e != nil {
		return e.Pos
	}
	if b := s.body(s.Level().Object(id)); !b.Empty() {
		return b.Min
	}
	return document.Vec3{}
}

// snapMove returns d changed so that an object whose snapped point is at from
// lands on the grid. Only the axes that move are changed. What stands in the
// middle of a cell stays in the middle of one.
func (s *Session) snapMove(from document.Vec3, id document.ID, d document.Vec3) document.Vec3 {
	step := s.options.Grid
	if l := s.Level().LayerOf(id); l != nil && l.Grid.Kind != document.Orthogonal && s.Level().Entity(id) != nil {
		start := l.Grid.Center(l.Grid.CellAt(s.Level().Placement(l).ToPicture(from)))
		end := l.Grid.Center(l.Grid.CellAt(start.Add(l.Plane.ToPicture(d))))
		normal := l.Plane.Normal()
		return l.Plane.ToWorld(end.Sub(start)).Add(snap(normal.Mul(d.Dot(normal)), step))
	}
	for axis := range d {
		if math.Abs(d[axis]) < step/4 {
			d[axis] = 0
			continue
		}
		phase := 0.0
		if math.Abs(math.Abs(math.Mod(from[axis], step))-step/2) < 1e-9 {
			phase = step / 2
		}
		d[axis] = math.Round((from[axis]+d[axis]-phase)/step)*step + phase - from[axis]
	}
	return d
}

// workNormal returns the normal of the plane on which things are dragged in a view.
func (s *Session) workNormal(cam camera.Camera) document.Vec3 {
	if cam.Kind.Flat() {
		_, _, forward := cam.Basis()
		return forward.Mul(-1)
	}
	return s.Level().Settings().Plane.Normal()
}

// step returns what edits keep to: the grid, or whole units when snapping is off.
func (s *Session) step() float64 {
	if s.options.Snap {
		return s.options.Grid
	}
	return 1
}

// dragMode says where a drag may go.
type dragMode uint8

const (
	onEither dragMode = iota // on the plane, and along its normal while Alt is held in a view that is not flat
	onPlane
	onLine // along the normal
)

// planeDrag follows the pointer on a plane or along its normal.
type planeDrag struct {
	start, normal document.Vec3
	mode          dragMode
	d             document.Vec3
	last          document.Vec3 // where the pointer met the plane or the line
	lifting       bool
}

func newDrag(p Pointer, start, normal document.Vec3, mode dragMode) planeDrag {
	g := planeDrag{start: start, normal: normal, mode: mode}
	g.begin(p)
	return g
}

func (g *planeDrag) lifts(p Pointer) bool {
	return g.mode == onLine || g.mode == onEither && p.Has(Alt) && !p.View.Camera.Kind.Flat()
}

func (g *planeDrag) begin(p Pointer) {
	g.lifting = g.lifts(p)
	g.last, _ = g.meet(p)
}

func (g *planeDrag) meet(p Pointer) (document.Vec3, bool) {
	cam, at := p.View.Camera, g.start.Add(g.d)
	normal := g.normal
	if g.lifting {
		sight := gaze(cam, g.start)
		toward := sight.Dot(g.normal)
		if math.Abs(toward) > 0.95 { // a line seen end-on: down the screen is towards the eye
			return g.start.Sub(g.normal.Mul(math.Copysign(1, toward) * p.Pos[1] / cam.PixelsPerUnit(g.start))), true
		}
		normal = sight.Sub(g.normal.Mul(toward))
	}
	hit, ok := cam.Ray(p.Pos).HitPlane(at, normal)
	// Near the horizon a pixel is any distance.
	if !ok || cam.PixelsPerUnit(hit) < cam.PixelsPerUnit(g.start)/64 {
		return at, false
	}
	return hit, true
}

// update returns the displacement since the drag began.
func (g *planeDrag) update(p Pointer) document.Vec3 {
	if g.lifting != g.lifts(p) {
		g.begin(p)
	}
	if hit, ok := g.meet(p); ok {
		step := hit.Sub(g.last)
		rise := g.normal.Mul(step.Dot(g.normal))
		if g.last = hit; g.lifting {
			g.d = g.d.Add(rise)
		} else {
			g.d = g.d.Add(step.Sub(rise))
		}
	}
	return g.d
}

// site is where a new thing would go.
type site struct {
	point, normal document.Vec3
	onSurface     bool
}

// siteUnder returns the surface under the pointer, or else the point on the
// level's plane; in a flat view, the point at the depth of the last brush, and
// in a Top view the floor of that storey.
func (s *Session) siteUnder(p Pointer) (site, bool) {
	cam := p.View.Camera
	normal, base := s.workNormal(cam), document.Vec3{}
	if !cam.Kind.Flat() {
		if hit, ok := p.View.Surface(p.Pos); ok {
			return site{hit.Point, hit.Normal, true}, true
		}
	} else if s.firstLayer(document.LayerKind.HasCells) == nil {
		base = s.reference.Center()
		if cam.Kind == camera.Top {
			if hit, ok := p.View.Floor(p.Pos, base[2]); ok {
				return site{hit.Point, hit.Normal, true}, true
			}
			base = document.Vec3{}
		}
	}
	if l := s.Layer(); l != nil && l.Kind == document.ObjectLayer && math.Abs(l.Plane.Normal().Dot(normal)) > 0.5 {
		base = base.Add(s.Level().Placement(l).Origin)
	}
	point, ok := cam.Ray(p.Pos).HitPlane(base, normal)
	if ok && cam.Kind.Flat() && s.Layer() != nil {
		point = point.Sub(p.View.Shift(s.layer))
	}
	return site{point, normal, false}, ok && point.Len() < document.WorldLimit/2
}

// snapAcross snaps p on the axes across normal, and leaves it on its surface.
func (s *Session) snapAcross(p, normal document.Vec3) document.Vec3 {
	snapped, axis := snap(p, s.step()), mainAxis(normal)
	var slide float64
	for other := range 3 {
		if other != axis {
			slide += (snapped[other] - p[other]) * normal[other]
		}
	}
	snapped[axis] = math.Round((p[axis]-slide/normal[axis])*1024)/1024 + 0
	return snapped
}

func mainAxis(v document.Vec3) int {
	main := 0
	for axis := range 3 {
		if math.Abs(v[axis]) > math.Abs(v[main]) {
			main = axis
		}
	}
	return main
}

// PointUnderPointer returns the whole-numbered point nearest to where a new thing would go.
func (s *Session) PointUnderPointer() (document.Vec3, bool) {
	if s.pointer == nil {
		return document.Vec3{}, false
	}
	at, ok := s.siteUnder(*s.pointer)
	return snap(at.point, 1), ok
}
