package tool

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// easel is the plane on which an entity's shape lies.
type easel struct {
	origin document.Vec3
	plane  document.Plane
	// toPicture takes a point of the shape to the layer's picture.
	toPicture mgl64.Mat2
}

func easelOf(e *document.Entity, l *document.Layer) easel {
	axes := (&document.Entity{Roll: e.Roll, Shape: document.Shape{Kind: document.PathShape, Points: []document.Vec2{{1, 0}, {0, 1}}}}).Outline(l.Grid)
	return easel{e.Pos, l.Plane, mgl64.Mat2FromCols(axes[0], axes[1])}
}

func (c easel) world(p document.Vec2) document.Vec3 {
	return c.origin.Add(c.plane.ToWorld(c.toPicture.Mul2x1(p)))
}

func (c easel) local(p document.Vec3) document.Vec2 {
	v := c.toPicture.Inv().Mul2x1(c.plane.ToPicture(p.Sub(c.origin)))
	return document.Vec2{math.Round(v[0]*1024)/1024 + 0, math.Round(v[1]*1024)/1024 + 0}
}

// shapeLayer returns the layer that a new shape goes on, or one like it if that is yet to be made.
func (s *Session) shapeLayer() *document.Layer {
	if l := s.Layer(); l != nil && l.Kind == document.ObjectLayer {
		return l
	}
	return document.NewLayer(document.ID{}, document.ObjectLayer, "", s.Level().Settings())
}

// pointOn returns the snapped point under the pointer, on the plane of a layer
// that passes through a point.
func (s *Session) pointOn(p Pointer, l *document.Layer, through document.Vec3) (document.Vec3, bool) {
	hit, ok := p.View.Camera.Ray(p.Pos).HitPlane(through, l.Plane.Normal())
	hit = hit.Sub(p.View.Shift(l.ID))
	step, grid := fineStep(p.View.Camera, hit), easel{s.Level().Placement(l).Origin, l.Plane, mgl64.Ident2()}
	if s.options.Snap != p.Has(Ctrl) {
		step, grid.toPicture = s.options.Grid, easelOf(&document.Entity{}, l).toPicture
	}
	at := grid.local(hit)
	snapped := grid.world(document.Vec2{math.Round(at[0]/step) * step, math.Round(at[1]/step) * step})
	normal := l.Plane.Normal()
	return snapped.Add(normal.Mul(through.Sub(snapped).Dot(normal))), ok && hit.Len() < document.WorldLimit
}

func (s *Session) shapePoint(p Pointer) (document.Vec3, bool) {
	l := s.shapeLayer()
	through := s.Level().Placement(l).Origin
	if len(s.pending.draft) > 0 {
		through = s.pending.draft[0]
	} else if hit, ok := p.View.Surface(p.Pos); ok && hit.Normal.Dot(l.Plane.Normal()) > 0.99 {
		through = hit.Point
	}
	return s.pointOn(p, l, through)
}

// outlineName returns what a kind of shape is called.
func outlineName(kind document.ShapeKind) string {
	return [...]string{"none", "point", "rectangle", "ellipse", "capsule", "polygon", "path", "text"}[kind]
}

func (s *Session) outlineKind() document.ShapeKind { return max(s.options.Outline, document.RectShape) }

// shaper makes entities that have one kind of shape, and a class or none.
type shaper struct {
	s     *Session
	kind  document.ShapeKind
	class string
}

func (s *Session) shaper() shaper { return shaper{s: s, kind: s.outlineKind()} }

func (m shaper) byCorners() bool {
	return m.kind == document.PolygonShape || m.kind == document.PathShape
}

// shaped returns the entity that has a shape through the given corners.
func (m shaper) shaped(corners []document.Vec3) *document.Entity {
	e := &document.Entity{Node: document.Node{ID: document.NewID()}, Class: m.class, Pos: corners[0], Shape: document.Shape{Kind: m.kind}}
	c := easelOf(e, m.s.shapeLayer())
	if m.byCorners() {
		for _, corner := range corners {
			e.Shape.Points = append(e.Shape.Points, c.local(corner))
		}
		return e
	}
	d := c.local(corners[1])
	e.Pos, e.Shape.Size = c.world(document.Vec2{min(d[0], 0), min(d[1], 0)}), document.Vec2{math.Abs(d[0]), math.Abs(d[1])}
	return e
}

func (m shaper) add(corners []document.Vec3) error {
	s, e := m.s, m.shaped(corners)
	if e.Class == "" {
		e.Name = outlineName(e.Shape.Kind)
	}
	err := s.Do("Draw "+Title(e), func(tx *undo.Tx) {
		e.Parent = s.home(tx)
		tx.Add(e)
	})
	if err == nil {
		s.Select(e.ID)
	}
	return err
}

func (m shaper) markShape(marks *overlay.List, corners []document.Vec3) {
	e, l := m.shaped(corners), m.s.shapeLayer()
	outline := e.Outline(l.Grid)
	for i, p := range outline {
		if next := (i + 1) % len(outline); next > 0 || e.Shape.Closed() {
			marks.Lines = append(marks.Lines, overlay.Line{
				From: e.Pos.Add(l.Plane.ToWorld(p)), To: e.Pos.Add(l.Plane.ToWorld(outline[next])), Role: overlay.Hover, Width: 2,
			})
		}
	}
	if size := e.Shape.Size; !m.byCorners() {
		marks.Labels = append(marks.Labels, overlay.Label{At: corners[0].Add(corners[1]).Mul(0.5), Text: fmt.Sprintf("%g × %g", size[0], size[1])})
	}
}

// Drafting reports whether a polygon or path is being drawn.
func (s *Session) Drafting() bool { return s.pending.draft != nil }

// FinishShape makes an entity of the polygon or path drawn so far.
func (s *Session) FinishShape() error {
	corners := s.pending.draft
	if len(corners) < 2 || len(corners) < 3 && s.outlineKind() == document.PolygonShape {
		return fmt.Errorf("a %s needs more corners", outlineName(s.outlineKind()))
	}
	return s.shaper().add(corners)
}

type shapeTool struct{}

func (shapeTool) press(s *Session, p Pointer) (gesture, error) {
	return s.shaper().press(p)
}

func (m shaper) press(p Pointer) (gesture, error) {
	s := m.s
	at, ok := s.shapePoint(p)
	if !ok {
		return nil, errors.New("this view does not show the layer's plane there")
	}
	if !m.byCorners() {
		return &shaping{m, []document.Vec3{at, at}}, nil
	}
	if draft := s.pending.draft; len(draft) > 0 {
		for _, end := range [2]document.Vec3{draft[0], draft[len(draft)-1]} {
			if end == at || p.distanceTo(end, end) <= reach {
				return nil, s.FinishShape()
			}
		}
	}
	s.pending.draft = append(s.pending.draft, at)
	s.notify(Tooling)
	return nil, nil
}

func (shapeTool) hover(s *Session, p Pointer, marks *overlay.List) {
	at, ok := s.shapePoint(p)
	if !ok {
		return
	}
	markDot(marks, p.View.Camera, overlay.Hover, at, dotSize)
	if draft := s.pending.draft; len(draft) > 0 && s.shaper().byCorners() {
		markDot(marks, p.View.Camera, overlay.Hover, draft[0], dotSize)
		s.shaper().markShape(marks, append(draft[:len(draft):len(draft)], at))
	}
}

func (shapeTool) hint(s *Session) string {
	if s.shaper().byCorners() {
		return "Click: add a corner   Click the first or last again, or {shape.finish}: finish   Ctrl: no snapping   Esc: cancel"
	}
	return "Drag: draw a " + outlineName(s.outlineKind()) + "   Ctrl: no snapping   Reshape it afterwards with the Select tool"
}

// shaping drags out a rectangle or an ellipse.
type shaping struct {
	shaper
	corners []document.Vec3
}

func (g *shaping) cancel()                          {}
func (g *shaping) mark(marks *overlay.List, _ bool) { g.markShape(marks, g.corners) }

func (g *shaping) update(p Pointer) {
	if at, ok := g.s.pointOn(p, g.s.shapeLayer(), g.corners[0]); ok {
		g.corners[1] = at
	}
}

func (g *shaping) end() error {
	if size := g.shaped(g.corners).Shape.Size; size[0] == 0 || size[1] == 0 {
		return nil
	}
	return g.add(g.corners)
}
