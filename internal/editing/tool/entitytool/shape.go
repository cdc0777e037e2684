package entitytool

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// DrawShape is the tool that draws entities with a shape of the [ShapeKind].
var DrawShape = &tool.Descriptor{
	ID: "shape", Name: "Draw Shape", Icon: "ellipse", Section: "objects", Keys: []string{"O"},
	Layers: tool.ObjectLayers(),
	Options: []*tool.Option{{Control: tool.Choice{
		Value: tool.Index(tool.Bind(ShapeKind.Get, chooseShapeKind),
			document.RectShape, document.EllipseShape, document.PolygonShape, document.PathShape),
		Titles:    []string{"Rectangle", "Ellipse", "Polygon", "Path"},
		AsButtons: true,
	}}},
	Actions: []tool.Action{{
		ID: "shape.finish", Title: "Finish Polygon or Path", Keys: []string{"Enter"},
		Enabled: func(ctl *tool.Controller) bool { return len(cornersSoFar(ctl)) > 0 },
		Run:     finishShape,
		Needs:   "Begin a polygon or a path with the Draw Shape tool",
	}},
	New: func() tool.Tool { return &shapeTool{} },
}

// ShapeKind is what [DrawShape] draws.
var ShapeKind = tool.NewSetting(document.RectShape)

func chooseShapeKind(ctl *tool.Controller, kind document.ShapeKind) {
	ctl.Cancel()
	ShapeKind.Set(ctl, kind)
}

type shapeTool struct {
	// corners are those of a polygon or path so far.
	corners []document.Vec3
	// onTerrain is set if the first of them is. The others are then taken from the ground too, each at its own height.
	onTerrain bool
}

func cornersSoFar(ctl *tool.Controller) []document.Vec3 {
	if t, ok := ctl.Tool().(*shapeTool); ok {
		return t.corners
	}
	return nil
}

// finishShape makes an entity of the polygon or path drawn so far.
func finishShape(ctl *tool.Controller) error {
	m, corners := chosenMaker(ctl), cornersSoFar(ctl)
	if len(corners) < 2 || len(corners) < 3 && m.kind == document.PolygonShape {
		return fmt.Errorf("a %s needs more corners", shapeName(m.kind))
	}
	if t, ok := ctl.Tool().(*shapeTool); ok && t.onTerrain {
		corners = levelled(corners)
	}
	return m.add(corners)
}

// levelled returns corners at the height of the highest, since a shape is flat and should not be buried.
func levelled(corners []document.Vec3) []document.Vec3 {
	top := slices.MaxFunc(corners, func(a, b document.Vec3) int { return cmp.Compare(a[2], b[2]) })[2]
	corners = slices.Clone(corners)
	for i := range corners {
		corners[i][2] = top
	}
	return corners
}

func (t *shapeTool) Cancel() bool {
	begun := len(t.corners) > 0
	t.corners = nil
	return begun
}

var errNoPlane = errors.New("this view does not show the layer's plane there")

func (t *shapeTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	if m := chosenMaker(ctl); !m.byCorners() {
		return m.beginDrag(p)
	}
	at, ok := t.nextCorner(ctl, p)
	if !ok {
		return nil, errNoPlane
	}
	if n := len(t.corners); n > 0 {
		for _, end := range [2]document.Vec3{t.corners[0], t.corners[n-1]} {
			if end == at || p.DistanceTo(end, end) <= tool.HitRadius {
				return nil, finishShape(ctl)
			}
		}
	}
	if len(t.corners) == 0 {
		_, t.onTerrain = terrainPoint(ctl, p)
	}
	t.corners = append(t.corners, at)
	ctl.Notify(session.Tooling)
	return nil, nil
}

func (t *shapeTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	at, ok := t.nextCorner(ctl, p)
	if !ok {
		return
	}
	mark.Dot(marks, p.View.Camera, overlay.Hover, at, mark.DotSize)
	if m := chosenMaker(ctl); len(t.corners) > 0 && m.byCorners() {
		mark.Dot(marks, p.View.Camera, overlay.Hover, t.corners[0], mark.DotSize)
		t.markCorners(marks, m, append(slices.Clip(t.corners), at))
	}
}

func (t *shapeTool) markCorners(marks *overlay.List, m shapeMaker, corners []document.Vec3) {
	if !t.onTerrain {
		m.markShape(marks, corners)
		return
	}
	if m.kind == document.PolygonShape {
		corners = append(corners, corners[0])
	}
	for i := 1; i < len(corners); i++ {
		marks.Lines = append(marks.Lines, overlay.Line{From: corners[i-1], To: corners[i], Role: overlay.Hover, Width: 2})
	}
}

// nextCorner is [shapePoint] that keeps to the terrain if the shape began there.
func (t *shapeTool) nextCorner(ctl *tool.Controller, p tool.Pointer) (document.Vec3, bool) {
	if len(t.corners) > 0 && t.onTerrain {
		if ground, ok := terrainPoint(ctl, p); ok {
			return tool.PointOnLayer(ctl, p, shapeLayer(ctl), ground)
		}
	}
	return shapePoint(ctl, p, t.corners)
}

// terrainPoint returns the terrain under the pointer, if the shape is to lie on the floor plane.
func terrainPoint(ctl *tool.Controller, p tool.Pointer) (document.Vec3, bool) {
	hit, ok := p.View.Surface(p.Pos)
	l := ctl.Level().Layer(hit.ID)
	return hit.Point, ok && l != nil && l.Kind == document.TerrainLayer && shapeLayer(ctl).Plane == document.Floor
}

func (*shapeTool) Hint(ctl *tool.Controller) string {
	if chosenMaker(ctl).byCorners() {
		return "Click: add a corner   Click the first or last again, or {shape.finish}: finish   Ctrl: no snapping   Esc: cancel"
	}
	return "Drag: draw a " + shapeName(ShapeKind.Get(ctl)) + "   Ctrl: no snapping   Reshape it afterwards with the Select tool"
}

// shapeLayer returns the layer that a new shape goes on, or one like it if that is yet to be made.
func shapeLayer(ctl *tool.Controller) *document.Layer {
	if l := ctl.Layer(); l != nil && l.Kind == document.ObjectLayer {
		return l
	}
	return document.NewLayer(document.ID{}, document.ObjectLayer, "", ctl.Level().Settings())
}

// shapePoint returns where the next corner of a shape would go.
func shapePoint(ctl *tool.Controller, p tool.Pointer, corners []document.Vec3) (document.Vec3, bool) {
	l := shapeLayer(ctl)
	through := ctl.Level().Placement(l).Origin
	if len(corners) > 0 {
		through = corners[0]
	} else if ground, ok := terrainPoint(ctl, p); ok {
		through = ground
	} else if hit, ok := p.View.Surface(p.Pos); ok && hit.Normal.Dot(l.Plane.Normal()) > 0.99 {
		through = hit.Point
	}
	return tool.PointOnLayer(ctl, p, l, through)
}

// shapeName returns what a kind of shape is called.
func shapeName(kind document.ShapeKind) string {
	return [...]string{"none", "point", "rectangle", "ellipse", "capsule", "polygon", "path", "text"}[kind]
}

// shapeMaker makes entities that have one kind of shape, and a class or none.
type shapeMaker struct {
	ctl   *tool.Controller
	kind  document.ShapeKind
	class string
}

func chosenMaker(ctl *tool.Controller) shapeMaker {
	return shapeMaker{ctl: ctl, kind: ShapeKind.Get(ctl)}
}

func (m shapeMaker) byCorners() bool {
	return m.kind == document.PolygonShape || m.kind == document.PathShape
}

// entity returns the entity that has a shape through the given corners.
func (m shapeMaker) entity(corners []document.Vec3) *document.Entity {
	e := &document.Entity{Node: document.Node{ID: document.NewID()}, Class: m.class, Pos: corners[0], Shape: document.Shape{Kind: m.kind}}
	c := tool.ShapePlaneOf(e, shapeLayer(m.ctl))
	if m.byCorners() {
		for _, corner := range corners {
			e.Shape.Points = append(e.Shape.Points, c.Local(corner))
		}
		return e
	}
	d := c.Local(corners[1])
	e.Pos = c.World(document.Vec2{min(d[0], 0), min(d[1], 0)})
	e.Shape.Size = document.Vec2{math.Abs(d[0]), math.Abs(d[1])}
	return e
}

func (m shapeMaker) add(corners []document.Vec3) error {
	ctl, e := m.ctl, m.entity(corners)
	if e.Class == "" {
		e.Name = shapeName(e.Shape.Kind)
	}
	e.Fields = ctl.FieldsForNew(e)
	var standing []document.ID
	err := ctl.Do("Draw "+session.Title(e), func(tx *undo.Tx) {
		e.Parent = ctl.ParentForNew(tx)
		tx.Add(e)
		standing = edit.HoldLimits(tx, []document.ID{e.ID}, ctl.Elsewhere())
	})
	if err == nil {
		ctl.Selection.Set(standing...)
	}
	return err
}

func (m shapeMaker) markShape(marks *overlay.List, corners []document.Vec3) {
	e, l := m.entity(corners), shapeLayer(m.ctl)
	outline := e.Outline(l.Grid)
	for i, p := range outline {
		if next := (i + 1) % len(outline); next > 0 || e.Shape.Closed() {
			marks.Lines = append(marks.Lines, overlay.Line{
				From: e.Pos.Add(l.Plane.ToWorld(p)), To: e.Pos.Add(l.Plane.ToWorld(outline[next])), Role: overlay.Hover, Width: 2,
			})
		}
	}
	if size := e.Shape.Size; !m.byCorners() {
		marks.Labels = append(marks.Labels, overlay.Label{
			At: corners[0].Add(corners[1]).Mul(0.5), Text: fmt.Sprintf("%g × %g", size[0], size[1]),
		})
	}
}

func (m shapeMaker) beginDrag(p tool.Pointer) (tool.Gesture, error) {
	at, ok := shapePoint(m.ctl, p, nil)
	if !ok {
		return nil, errNoPlane
	}
	return &shapeDrag{m, []document.Vec3{at, at}}, nil
}

// shapeDrag drags out a rectangle or an ellipse.
type shapeDrag struct {
	shapeMaker
	corners []document.Vec3
}

func (g *shapeDrag) Cancel() {}

func (g *shapeDrag) Mark(marks *overlay.List, _ bool) { g.markShape(marks, g.corners) }

func (g *shapeDrag) Update(p tool.Pointer) {
	if at, ok := tool.PointOnLayer(g.ctl, p, shapeLayer(g.ctl), g.corners[0]); ok {
		g.corners[1] = at
	}
}

func (g *shapeDrag) End() error {
	if size := g.entity(g.corners).Shape.Size; size[0] == 0 || size[1] == 0 {
		return nil
	}
	return g.add(g.corners)
}
