package ui

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/geom/solid"
	"fio-editor/internal/tool"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

func (s *shell) hasBrushes() bool { return s.work.HasDoc() && s.doc().BrushCount() > 0 }

func (s *shell) addBrushActions() {
	several := func() bool { return s.doc().BrushCount() > 1 }
	s.addShapeActions()
	s.actions.Add("Brushes", s.hasBrushes,
		action.Action{
			ID: "brush.subtract", Title: "Subtract: Cut Out of Other Brushes", Icon: themes.IconSubtract, Keys: keys("Ctrl+K"),
			Run: s.on((*workspace.Doc).Subtract),
		},
		action.Action{
			ID: "brush.hollow", Title: "Hollow: Make a Room", Icon: themes.IconHollow, Keys: keys("Ctrl+Shift+K"),
			Run: s.on((*workspace.Doc).Hollow),
		},
		action.Action{
			ID: "brush.merge", Title: "Convex Merge", Icon: themes.IconMerge, Keys: keys("Ctrl+Shift+J"), Enabled: several,
			Run: s.on((*workspace.Doc).Merge),
		},
		action.Action{
			ID: "brush.intersect", Title: "Intersect", Icon: themes.IconIntersect, Keys: keys("Ctrl+Alt+K"), Enabled: several,
			Run: s.on((*workspace.Doc).Intersect),
		},
		// Registered before the tools, so that V goes to and fro between Select and the vertices.
		action.Action{
			ID: "brush.vertices", Title: "Edit Their Vertices", Icon: themes.IconVertex, Keys: keys("V"),
			Enabled: func() bool { return s.doc().Tool() == tool.Select }, Run: always(func() { s.doc().SetTool(tool.EditVertices) }),
		},
		action.Action{
			ID: "brush.snap", Title: "Snap Vertices to Grid", Icon: themes.IconSnap, Keys: keys("Ctrl+Alt+V"),
			Run: s.on((*workspace.Doc).SnapVertices),
		},
	)
	s.actions.Add("Brushes", func() bool { return s.work.HasDoc() && s.doc().Tool() == tool.ClipBrushes },
		action.Action{
			ID: "clip.apply", Title: "Apply Clip", Icon: themes.IconCheck, Keys: keys("Enter"),
			Enabled: func() bool { return s.doc().CanClip() },
			Run:     s.on((*workspace.Doc).ApplyClip),
		},
		action.Action{
			ID: "clip.keep", Title: "Keep the Other Part, or Both", Keys: keys("Ctrl+Enter"),
			Run: s.option(func(o *tool.Options) { o.Keep = (o.Keep + 1) % (tool.KeepBoth + 1) }),
		},
	)
	s.actions.Add("Brushes", s.work.HasDoc,
		action.Action{
			ID: "brush.touching", Title: "Select Touching", Keys: keys("Ctrl+Shift+T"), Enabled: s.hasBrushes,
			Run: s.on((*workspace.Doc).SelectTouching),
		},
		action.Action{
			ID: "brush.inside", Title: "Select Inside", Keys: keys("Ctrl+Shift+E"), Enabled: s.hasBrushes,
			Run: s.on((*workspace.Doc).SelectInside),
		},
		action.Action{
			ID: "brush.same-material", Title: "Select Same Material", Keys: keys("Ctrl+Shift+M"),
			Run: s.on((*workspace.Doc).SelectSameMaterial),
		},
	)
	s.actions.Add("Brushes", s.work.HasDoc,
		action.Action{ID: "edit.own", Title: "Make Brush Entity", Enabled: s.hasOnlyBrushes, Sub: s.solidClasses},
		action.Action{
			ID: "brush.disown", Title: "Turn Entity Back into Brushes", Run: s.on((*workspace.Doc).Ungroup),
			Enabled: func() bool {
				level := s.doc().Level()
				return s.hasObjects() && !slices.ContainsFunc(s.doc().Selection(), func(id document.ID) bool {
					return level.Entity(id) == nil || !level.HasChildren(id)
				})
			},
		},
		action.Action{
			ID: "brush.from-tiles", Title: "Tiles to Brushes", Icon: themes.IconHeight, Enabled: s.onCells,
			Run: s.on((*workspace.Doc).TilesToBrushes),
		},
	)
	s.actions.Add("Brushes", s.work.HasDoc,
		s.flag(action.Action{ID: "brush.texture-lock", Title: "Texture Lock", Icon: themes.IconTextureLock}, func(o *tool.Options) *bool {
			return &o.TextureLock
		}),
		action.Action{
			ID: "brush.copy-look", Title: "Copy First Face's Material to the Rest", Run: s.on((*workspace.Doc).CopyLook),
			Enabled: func() bool { return len(s.doc().Faces()) > 1 },
		},
	)
}

func shapeID(name string) string { return "shape." + strings.ToLower(name) }

func (s *shell) addShapeActions() {
	icons := []themes.Icon{
		themes.IconBrush, themes.IconWedge, themes.IconCylinder, themes.IconCone, themes.IconSphere, themes.IconStairs, themes.IconArch,
	}
	var shapes []action.Action
	for i, name := range tool.ShapeNames() {
		shapes = append(shapes, action.Action{
			ID: shapeID(name), Title: name, Icon: icons[i], Checked: func() bool { return s.draws(solid.Shape(i)) },
			Run: always(func() {
				s.doc().SetOptions(func(o *tool.Options) { o.Shape.Shape = solid.Shape(i) })
				s.doc().SetTool(tool.DrawBox)
			}),
		})
	}
	s.actions.Add("Brushes/Draw", s.work.HasDoc, shapes...)
}

// draws reports whether the brush tool is in hand with one of the shapes.
func (s *shell) draws(shapes ...solid.Shape) bool {
	return s.work.HasDoc() && s.doc().Tool() == tool.DrawBox && slices.Contains(shapes, s.doc().Options().Shape.Shape)
}

// shapeSetting binds a control to one setting of the shape that is drawn.
func shapeSetting[T any](s *shell, at func(*solid.Spec) *T) kit.Binding[T] {
	b := setting(s, func(o *tool.Options) *T { return at(&o.Shape) })
	b.Set = func(v T) { s.work.Refuse(s.doc().SetShape(func(spec *solid.Spec) { *at(spec) = v })) }
	return b
}

// shapeOptions returns the parts of the options bar that belong to the brush tool.
func (s *shell) shapeOptions() []optionGroup {
	k := s.kit
	var ids []string
	for _, name := range tool.ShapeNames() {
		ids = append(ids, shapeID(name))
	}
	with := func(shapes ...solid.Shape) func(tool.Kind) bool {
		return func(tool.Kind) bool { return s.draws(shapes...) }
	}
	count := func(label string, least, most float64, at func(*solid.Spec) *int) fyne.CanvasObject {
		return labelled(label, kit.Sized(44, 0, k.Number(kit.Float(shapeSetting(s, at)), kit.Range{Min: least, Max: most, Whole: true})))
	}
	length := func(label string, at func(*solid.Spec) *float64) fyne.CanvasObject {
		return labelled(label, kit.Sized(44, 0, k.Number(shapeSetting(s, at), kit.Range{Min: 1, Max: 4096})))
	}
	ways := []solid.Direction{solid.Auto, solid.East, solid.North, solid.West, solid.South}
	way := kit.Convert(shapeSetting(s, func(p *solid.Spec) *solid.Direction { return &p.Direction }),
		func(d solid.Direction) int { return slices.Index(ways, d) }, func(i int) solid.Direction { return ways[i] })
	return []optionGroup{
		{func(kind tool.Kind) bool { return kind == tool.DrawBox }, s.buttons(ids...)},
		{with(solid.Box), s.buttons("brush.hollow", "brush.subtract")},
		{with(solid.Cylinder, solid.Cone), kit.Row(12,
			count("Sides", 3, solid.MaxSides, func(p *solid.Spec) *int { return &p.Sides }),
			labelled("Axis", k.Choice(kit.Index(shapeSetting(s, func(p *solid.Spec) *solid.Axis { return &p.Axis })), "Z", "X", "Y")))},
		{with(solid.Sphere), count("Detail", 1, solid.MaxDetail, func(p *solid.Spec) *int { return &p.Detail })},
		{with(solid.Stairs), length("Step", func(p *solid.Spec) *float64 { return &p.StepHeight })},
		{
			with(solid.Stairs, solid.Wedge),
			labelled("Rises", kit.Sized(104, 0, k.Choice(way, "As dragged", "East", "North", "West", "South"))),
		},
		{with(solid.Arch), kit.Row(12,
			count("Segments", 2, solid.MaxSides, func(p *solid.Spec) *int { return &p.Segments }),
			length("Thickness", func(p *solid.Spec) *float64 { return &p.Thickness }),
			k.Check("Fill corners", shapeSetting(s, func(p *solid.Spec) *bool { return &p.FillCorners })))},
	}
}

func (s *shell) addTransformActions() {
	flip := func(vertically bool) func() error {
		return func() error { return s.doc().Flip(s.area.Camera(), vertically) }
	}
	turn := func(clockwise bool) func() error {
		return func() error { return s.doc().Turn(s.area.Camera(), clockwise) }
	}
	tip := func(away bool) func() error { return func() error { return s.doc().Tip(s.area.Camera(), away) } }
	s.actions.Add("Edit/Transform", s.hasObjects,
		action.Action{ID: "edit.transform", Title: "Transform…", Icon: themes.IconMove, Keys: keys("Ctrl+M"), Run: always(s.askTransform)},
		action.Action{ID: "edit.flip-x", Title: "Flip Horizontally", Icon: themes.IconFlipX, Keys: keys("Ctrl+F"), Run: flip(false)},
		action.Action{
			ID: "edit.flip-y", Title: "Flip Vertically", Icon: themes.IconFlipY, Keys: keys("Ctrl+Shift+F", "Ctrl+Alt+F"), Run: flip(true),
		},
		action.Action{
			ID: "edit.turn-left", Title: "Turn Left 90°", Icon: themes.IconRotateLeft, Keys: keys("Alt+Left", "Shift+Left"),
			Run: turn(false),
		},
		action.Action{
			ID: "edit.turn-right", Title: "Turn Right 90°", Icon: themes.IconRotateRight, Keys: keys("Alt+Right", "Shift+Right"),
			Run: turn(true),
		},
		action.Action{ID: "edit.tip-away", Title: "Tip Away 90°", Keys: keys("Alt+Up", "Shift+Up"), Run: tip(true)},
		action.Action{ID: "edit.tip-nearer", Title: "Tip Nearer 90°", Keys: keys("Alt+Down", "Shift+Down"), Run: tip(false)},
	)
}

func (s *shell) askTransform() {
	var move, angles document.Vec3
	factors, form := document.Vec3{1, 1, 1}, s.kit.Form()
	row := func(label string, v *document.Vec3, limits kit.Range) {
		form.Numbers(label, "X Y Z", limits, kit.Bind(&v[0]), kit.Bind(&v[1]), kit.Bind(&v[2]))
	}
	row("Move by", &move, kit.Range{Step: s.doc().Options().Grid})
	row("Rotate by °", &angles, kit.Range{Step: 15})
	row("Scale by", &factors, kit.Range{Step: 0.25})
	pivot := s.doc().Pivot()
	form.Note(fmt.Sprintf("Scales and rotates about %s, %s, %s, and then moves.",
		kit.FormatNumber(pivot[0]), kit.FormatNumber(pivot[1]), kit.FormatNumber(pivot[2])))
	s.kit.Dialog(kit.DialogSpec{
		Title: "Transform " + s.doc().Describe(s.doc().Selection()), Body: form.Object, Size: fyne.NewSize(380, 0), Clear: true,
		Answers: []kit.Answer{kit.Cancel(), {Title: "Apply", Run: func() error { return s.doc().Transform(move, angles, factors) }}},
	})
	kit.EditFirst(form.Object)
}
