package brushtool

import (
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
)

// Shape is what [Draw] makes, but for its bounds and material.
var Shape = tool.NewSetting(solid.Spec{Sides: 8, Detail: 2, StepHeight: 16, Segments: 8, Thickness: 16})

// ShapeNames lists the shapes of brushes, in the order of [solid.Shape].
func ShapeNames() []string {
	return []string{"Box", "Wedge", "Cylinder", "Cone", "Sphere", "Stairs", "Arch"}
}

// ShapeActionID returns the ID of the action that chooses a shape, by its name.
func ShapeActionID(name string) string { return "shape." + strings.ToLower(name) }

// ChooseShape makes [Draw] the active tool, with a kind of shape.
func ChooseShape(ctl *tool.Controller, kind solid.Shape) {
	spec := Shape.Get(ctl)
	spec.Shape = kind
	Shape.Set(ctl, spec)
	ctl.Use(Draw)
}

// Draws reports whether [Draw] is the active tool, with a kind of shape.
func Draws(ctl *tool.Controller, kind solid.Shape) bool {
	return ctl.Active() == Draw && Shape.Get(ctl).Shape == kind
}

// ChangeShape changes the [Shape]. One that was just drawn follows its settings,
// but stays the kind of shape that it is.
func ChangeShape(ctl *tool.Controller, change func(*solid.Spec)) error {
	spec := Shape.Get(ctl)
	change(&spec)
	Shape.Set(ctl, spec)
	d, ok := (*objecttool.LastGenerator.In(ctl)).(*drawing)
	if !ok || !d.Fresh() || d.shape != spec.Shape {
		return nil
	}
	err := ctl.Do("Change "+ctl.Describe(ctl.Selection.IDs()), func(tx *undo.Tx) { d.Rebuild(tx, d.box) })
	d.Rebuilt()
	return err
}

// bindShape binds a control to one field of the [Shape].
func bindShape[T any](field func(*solid.Spec) *T) tool.Binding[T] {
	return tool.Binding[T]{
		Get: func(ctl *tool.Controller) T { return *field(new(Shape.Get(ctl))) },
		Set: func(ctl *tool.Controller, v T) error {
			return ChangeShape(ctl, func(spec *solid.Spec) { *field(spec) = v })
		},
	}
}

func shapeOptions() []*tool.Option {
	var shapes tool.Buttons
	for _, name := range ShapeNames() {
		shapes = append(shapes, ShapeActionID(name))
	}
	option := func(label string, control tool.Control, kinds ...solid.Shape) *tool.Option {
		shown := func(ctl *tool.Controller) bool { return slices.Contains(kinds, Shape.Get(ctl).Shape) }
		return &tool.Option{Label: label, Control: control, Shown: shown}
	}
	count := func(least, most float64, field func(*solid.Spec) *int) tool.Control {
		return tool.Number{Value: tool.Float(bindShape(field)), Min: least, Max: most, Whole: true}
	}
	length := func(field func(*solid.Spec) *float64) tool.Control {
		return tool.Number{Value: bindShape(field), Min: 1, Max: 4096}
	}
	axis := tool.Choice{
		Value:  tool.Index(bindShape(func(s *solid.Spec) *solid.Axis { return &s.Axis }), solid.AxisZ, solid.AxisX, solid.AxisY),
		Titles: []string{"Z", "X", "Y"},
	}
	direction := bindShape(func(s *solid.Spec) *solid.Direction { return &s.Direction })
	rises := tool.Choice{
		Value:  tool.Index(direction, solid.Auto, solid.East, solid.North, solid.West, solid.South),
		Titles: []string{"As dragged", "East", "North", "West", "South"},
		Width:  104,
	}
	return []*tool.Option{
		{Control: shapes},
		option("", tool.Buttons{"brush.hollow", "brush.subtract"}, solid.Box),
		option("Sides", count(3, solid.MaxSides, func(s *solid.Spec) *int { return &s.Sides }), solid.Cylinder, solid.Cone),
		option("Axis", axis, solid.Cylinder, solid.Cone),
		option("Detail", count(1, solid.MaxDetail, func(s *solid.Spec) *int { return &s.Detail }), solid.Sphere),
		option("Step", length(func(s *solid.Spec) *float64 { return &s.StepHeight }), solid.Stairs),
		option("Rises", rises, solid.Stairs, solid.Wedge),
		option("Segments", count(2, solid.MaxSides, func(s *solid.Spec) *int { return &s.Segments }), solid.Arch),
		option("Thickness", length(func(s *solid.Spec) *float64 { return &s.Thickness }), solid.Arch),
		option("Fill corners", tool.Check{Value: bindShape(func(s *solid.Spec) *bool { return &s.FillCorners })}, solid.Arch),
	}
}

// drawing is a shape that the user has drawn, with all that it takes to build it
// again. It is an [objecttool.Generator].
type drawing struct {
	ctl   *tool.Controller
	id    document.ID // of its brush, group or entity
	class string
	shape solid.Shape
	box   document.Box
	// heading is the way that it was dragged, and across the axis that it was drawn across.
	heading document.Vec3
	across  int
	state   undo.State // in which it was last built
}

func (d *drawing) Fresh() bool {
	history := d.ctl.History
	if d.ctl.Busy() && history.Busy() {
		return false
	}
	return d.state == history.State() && slices.Equal(d.ctl.Selection.IDs(), []document.ID{d.id})
}

// spec returns the [Shape], fitted to the drawing.
func (d *drawing) spec(box document.Box) solid.Spec {
	spec := Shape.Get(d.ctl)
	spec.Shape = d.shape
	spec.Bounds = box
	spec.Material = d.ctl.Options().Material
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
		axis := snap.MainAxis(document.Vec3{d.heading[0], d.heading[1], 0})
		spec.Direction = ways[axis][0]
		if d.heading[axis] < 0 != (d.heading[2] < 0) {
			spec.Direction = ways[axis][1]
		}
	}
	return spec
}

// Rebuild puts the drawing into the level, in place of itself if it is there.
func (d *drawing) Rebuild(tx *undo.Tx, box document.Box) {
	solids, err := solid.Build(d.spec(box))
	tx.Fail(err)
	if err != nil {
		return
	}
	node := document.Node{ID: d.id, Parent: d.ctl.ParentForNew(tx)}
	tx.Delete(d.id)
	switch open := d.ctl.Level().Entity(d.ctl.Scope.ID()); {
	case d.class != "":
		e := &document.Entity{Node: node, Class: d.class, Pos: box.Center()}
		edit.TravelOwnSize(tx.Level(), e, box.Size())
		tx.Add(e)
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

// Rebuilt makes the drawing the one that handles and options build anew.
func (d *drawing) Rebuilt() {
	ctl := d.ctl
	last := objecttool.LastGenerator.In(ctl)
	*last = nil
	if ctl.Level().Object(d.id) == nil {
		return
	}
	d.box = ctl.Selection.Extent().Box
	d.state = ctl.History.State()
	if d.shape != solid.Box && ctl.Level().Entity(ctl.Scope.ID()) == nil {
		*last = d
	}
	ctl.Selection.UpdateReference()
}
