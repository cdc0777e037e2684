package tool

import (
	"errors"
	"math"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// ShapeNames lists the shapes of brushes, in the order of [solid.Shape].
func ShapeNames() []string {
	return []string{"Box", "Wedge", "Cylinder", "Cone", "Sphere", "Stairs", "Arch"}
}

var errNoGround = errors.New("there is no ground under the pointer")

// boxTool draws brushes of the shape in the options.
type boxTool struct{}

func (boxTool) handles(s *Session, view pick.View) []handle { return s.resizeHandles(view, false) }

func (boxTool) press(s *Session, p Pointer) (gesture, error) {
	if _, onHandle := s.handleUnder(p); onHandle || p.Has(Shift|Ctrl) {
		return selectTool{}.press(s, p)
	}
	return beginBox(s, p, "")
}

func (boxTool) hover(s *Session, p Pointer, marks *overlay.List) {
	if p.Has(Shift | Ctrl) {
		selectTool{}.hover(s, p, marks)
	} else if at, ok := s.siteUnder(p); ok {
		corner := s.snapAcross(at.point, at.normal)
		markCross(marks, corner, 6*point(p.View.Camera, corner))
	}
}

func (boxTool) hint(s *Session) string {
	if s.extent().geometry {
		return "Drag: draw another   Drag a dot, or Shift-drag a face: resize   {view.grid-finer} and {view.grid-coarser}: grid   {edit.escape}: back to Select"
	}
	return "Drag: draw a brush   {view.grid-finer} and {view.grid-coarser}: grid   {edit.escape}: back to Select"
}

// drawing is a shape that the user has drawn, with all that it takes to build it again.
type drawing struct {
	s     *Session
	id    document.ID // of its brush, group or entity
	class string
	shape solid.Shape
	box   document.Box
	// heading is the way that it was dragged, and across the axis that it was drawn across.
	heading document.Vec3
	across  int
	state   undo.State // in which it was last built
}

// freshDrawing returns the last drawing, if it is the selection and nothing has changed since.
func (s *Session) freshDrawing() *drawing {
	d := s.drawn
	if d == nil || s.Busy() && s.History.Busy() || d.state != s.History.State() || !slices.Equal(s.selection, []document.ID{d.id}) {
		return nil
	}
	return d
}

// spec returns the options' shape, fitted to the drawing.
func (d *drawing) spec(box document.Box) solid.Spec {
	spec := d.s.options.Shape
	spec.Shape, spec.Bounds, spec.Material = d.shape, box, d.s.options.Material
	climbs := d.shape == solid.Wedge || d.shape == solid.Stairs
	if !climbs {
		spec.Direction = solid.Auto
	}
	if d.shape != solid.Cylinder && d.shape != solid.Cone {
		spec.Axis = solid.AxisZ
	}
	switch ways := [2][2]solid.Direction{{solid.East, solid.West}, {solid.North, solid.South}}; {
	case d.shape == solid.Arch && d.across != 2:
		spec.Direction = ways[d.across][0]
	case climbs && spec.Direction == solid.Auto:
		axis := mainAxis(document.Vec3{d.heading[0], d.heading[1], 0})
		if spec.Direction = ways[axis][0]; d.heading[axis] < 0 != (d.heading[2] < 0) {
			spec.Direction = ways[axis][1]
		}
	}
	return spec
}

// rebuild puts the drawing into the level, in place of itself if it is there.
func (d *drawing) rebuild(tx *undo.Tx, box document.Box) {
	solids, err := solid.Build(d.spec(box))
	if tx.Fail(err); err != nil {
		return
	}
	node := document.Node{ID: d.id, Parent: d.s.home(tx)}
	tx.Delete(d.id)
	switch open := d.s.Level().Entity(d.s.open); {
	case d.class != "":
		tx.Add(&document.Entity{Node: node, Class: d.class, Pos: box.Center()})
		edit.AddBrushes(tx, d.id, solids...)
	case open != nil || len(solids) == 1:
		if open != nil { // an entity holds no groups
			node.Parent = open.ID
		}
		tx.Add(&document.Brush{Node: node, Solid: solids[0]})
		edit.AddBrushes(tx, node.Parent, solids[1:]...)
	default:
		node.Name = ShapeNames()[d.shape]
		tx.Add(&document.Group{Node: node})
		edit.AddBrushes(tx, d.id, solids...)
	}
}

// remember makes the drawing the one that handles and options build anew.
func (d *drawing) remember() {
	s := d.s
	if s.drawn = nil; s.Level().Object(d.id) == nil {
		return
	}
	if d.box, d.state = s.extent().box, s.History.State(); d.shape != solid.Box && s.Level().Entity(s.open) == nil {
		s.drawn = d
	}
	s.reference = d.box
}

// SetShape changes what the brush tool draws. A shape that was just drawn follows
// its settings, but stays the kind of shape that it is.
func (s *Session) SetShape(change func(*solid.Spec)) error {
	s.SetOptions(func(o *Options) { change(&o.Shape) })
	d := s.freshDrawing()
	if d == nil || d.shape != s.options.Shape.Shape {
		return nil
	}
	err := s.Do("Change "+s.Describe(s.selection), func(tx *undo.Tx) { d.rebuild(tx, d.box) })
	d.remember()
	return err
}

// redrawing is the resizing of a fresh drawing.
type redrawing struct {
	*stretch
	drawing *drawing
}

func (g redrawing) end() error {
	defer g.drawing.remember()
	return g.stretch.end()
}

// boxing drags out a shape, or a box that is the body of an entity of a class.
type boxing struct {
	trial
	drawing
	pressed Pointer
	drag    planeDrag
	corner  document.Vec3
	depth   document.Box // what a flat view takes the third size from
}

func beginBox(s *Session, p Pointer, class string) (gesture, error) {
	at, ok := s.siteUnder(p)
	if !ok {
		return nil, errNoGround
	}
	normal := s.workNormal(p.View.Camera)
	if at.onSurface && !p.View.Camera.Kind.Flat() {
		normal = alongMainAxis(at.normal).Normalize()
	}
	g := &boxing{pressed: p, drag: newDrag(p, at.point, normal, onEither), corner: s.snapAcross(at.point, normal), depth: s.groundedReference(p, at.point)}
	g.drawing = drawing{s: s, id: document.NewID(), class: class, across: mainAxis(normal)}
	name := class
	if class == "" {
		g.shape = s.options.Shape.Shape
		name = strings.ToLower(ShapeNames()[g.shape])
	}
	g.trial = s.beginTrial("Draw " + name)
	return g, nil
}

func (g *boxing) update(p Pointer) {
	if g.box == (document.Box{}) && !p.strayed(g.pressed) {
		return
	}
	box := g.boxFor(p)
	if box == g.box {
		return
	}
	s := g.trial.s
	g.box = box
	if g.try(func(tx *undo.Tx) { g.rebuild(tx, box) }) && !slices.Equal(s.selection, []document.ID{g.id}) {
		s.Select(g.id)
	}
}

func (g *boxing) boxFor(p Pointer) document.Box {
	s, normal, depth := g.trial.s, g.drag.normal, g.across
	step, d := s.step(), g.drag.update(p)
	far := snap(g.drag.start.Add(d), step)
	for axis := range 3 {
		if far[axis] == g.corner[axis] {
			far[axis] += math.Copysign(step, d[axis])
		}
	}
	g.heading = far.Sub(g.corner)
	g.heading[depth] = 0
	rise := math.Round((d.Dot(normal)+g.naturalHeight())/step) * step
	far[depth] = g.corner[depth] + normal[depth]*max(rise, step)
	box := document.EmptyBox().Add(g.corner).Add(far)
	if p.View.Camera.Kind.Flat() {
		box.Min[depth], box.Max[depth] = g.depth.Min[depth], g.depth.Max[depth]
	}
	return box
}

// naturalHeight is how tall a shape starts on its footprint, so that it looks like what it is.
func (g *boxing) naturalHeight() float64 {
	longest, grid := math.Abs(g.heading[mainAxis(g.heading)]), g.trial.s.options.Grid
	switch {
	case g.shape == solid.Box || g.across != 2 && g.shape == solid.Arch:
		return grid
	case g.shape == solid.Wedge || g.shape == solid.Stairs || g.shape == solid.Arch:
		return max(longest/2, grid)
	}
	return longest
}

func (g *boxing) end() error {
	s := g.trial.s
	if g.box == (document.Box{}) { // a click selects, so that older brushes can be resized too
		g.tx.Rollback()
		if hit, ok := g.pressed.View.Object(g.pressed.Pos); ok {
			s.Select(s.whole(hit.ID))
		} else {
			s.Select()
		}
		return nil
	}
	defer g.remember()
	return g.trial.end()
}

func (g *boxing) hint() string {
	if g.pressed.View.Camera.Kind.Flat() {
		return "The depth is that of the last brush; change it in another view   Esc: cancel"
	}
	return "Alt: set the height, or let go and drag the dot on top   Esc: cancel"
}

func (g *boxing) mark(marks *overlay.List, _ bool) {
	if g.box != (document.Box{}) && (g.refusal != nil || g.shape != solid.Box) {
		marks.Box(g.role(), g.box)
	}
}
