package ui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/brushtool"
	"fio-editor/internal/geom/solid"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/kit"
	"fio-editor/viewport/camera"
)

func (s *shell) hasBrushes() bool { return s.work.HasDoc() && s.doc().Selection.BrushCount() > 0 }

func (s *shell) addBrushActions() {
	several := func() bool { return s.doc().Selection.BrushCount() > 1 }
	s.addShapeActions()
	s.actions.Add("Brushes", s.hasBrushes,
		action.Action{
			ID: "brush.subtract", Title: "Subtract: Cut Out of Other Brushes", Icon: themes.IconSubtract, Keys: keys("Ctrl+K"),
			Run: s.onSelection(command.Subtract),
		},
		action.Action{
			ID: "brush.hollow", Title: "Hollow: Make a Room", Icon: themes.IconHollow, Keys: keys("Ctrl+Shift+K"),
			Run: s.onSelectionWithGrid(command.Hollow),
		},
		action.Action{
			ID: "brush.merge", Title: "Convex Merge", Icon: themes.IconMerge, Keys: keys("Ctrl+Shift+J"), Enabled: several,
			Run: s.onSelection(command.Merge),
		},
		action.Action{
			ID: "brush.intersect", Title: "Intersect", Icon: themes.IconIntersect, Keys: keys("Ctrl+Alt+K"), Enabled: several,
			Run: s.onSelection(command.Intersect),
		},
		// Registered before the tools, so that V goes to and fro between Select and the vertices.
		action.Action{
			ID: "brush.vertices", Title: "Edit Their Vertices", Icon: themes.IconVertex, Keys: keys("V"),
			Enabled: func() bool { return s.doc().Selecting() },
			Run:     always(func() { s.doc().Use(brushtool.Vertices) }),
		},
		action.Action{
			ID: "brush.snap", Title: "Snap Vertices to Grid", Icon: themes.IconSnap, Keys: keys("Ctrl+Alt+V"),
			Run: s.onSelectionWithGrid(command.SnapVertices),
		},
	)
	addOwnActions(s.actions, s.work, brushtool.Clip)
	s.actions.Add("Brushes", s.work.HasDoc,
		action.Action{
			ID: "brush.touching", Title: "Select Touching", Keys: keys("Ctrl+Shift+T"), Enabled: s.hasBrushes,
			Run: s.onSelection(command.SelectTouching),
		},
		action.Action{
			ID: "brush.inside", Title: "Select Inside", Keys: keys("Ctrl+Shift+E"), Enabled: s.hasBrushes,
			Run: s.onSelection(command.SelectInside),
		},
		action.Action{
			ID: "brush.same-material", Title: "Select Same Material", Keys: keys("Ctrl+Shift+M"),
			Run: s.on(command.SelectSameMaterial),
		},
	)
	s.actions.Add("Brushes", s.work.HasDoc,
		action.Action{ID: "edit.own", Title: "Make Brush Entity", Enabled: s.hasOnlyBrushes, Sub: s.solidClasses},
		action.Action{
			ID: "brush.disown", Title: "Turn Entity Back into Brushes", Run: s.onSelection(command.Ungroup),
			Enabled: func() bool {
				level := s.doc().Level()
				return s.hasObjects() && !slices.ContainsFunc(s.doc().Selection.IDs(), func(id document.ID) bool {
					return level.Entity(id) == nil || !level.HasChildren(id)
				})
			},
		},
		action.Action{
			ID: "brush.from-tiles", Title: "Tiles to Brushes", Icon: themes.IconHeight, Enabled: s.onCells,
			Run: func() error {
				d := s.doc()
				return command.TilesToBrushes(d.Session, d.LayerID(), d.Selection.Region(), d.Options().Material)
			},
		},
	)
	s.actions.Add("Brushes", s.work.HasDoc,
		s.flag(action.Action{ID: "brush.texture-lock", Title: "Texture Lock", Icon: themes.IconTextureLock},
			func(o *session.Options) *bool { return &o.TextureLock }),
		action.Action{
			ID: "brush.copy-look", Title: "Copy First Face's Material to the Rest",
			Run: func() error {
				faces := s.doc().Selection.Faces()
				return command.CopyMaterial(s.doc().Session, faces[0], faces[1:]...)
			},
			Enabled: func() bool { return len(s.doc().Selection.Faces()) > 1 },
		},
	)
}

func (s *shell) addShapeActions() {
	icons := []themes.Icon{
		themes.IconBrush, themes.IconWedge, themes.IconCylinder, themes.IconCone, themes.IconSphere, themes.IconStairs, themes.IconArch,
	}
	var shapes []action.Action
	for i, name := range brushtool.ShapeNames() {
		shapes = append(shapes, action.Action{
			ID: brushtool.ShapeActionID(name), Title: name, Icon: icons[i],
			Checked: func() bool { return brushtool.Draws(s.doc().Controller, solid.Shape(i)) },
			Run:     always(func() { brushtool.ChooseShape(s.doc().Controller, solid.Shape(i)) }),
		})
	}
	s.actions.Add("Brushes/Draw", s.work.HasDoc, shapes...)
}

func (s *shell) addTransformActions() {
	type axisCommand func(*session.Session, []document.ID, document.Vec3) error
	// about runs a command about an axis that depends on the camera.
	about := func(run axisCommand, axis func(camera.Camera, bool) document.Vec3, way bool) func() error {
		return func() error { return run(s.doc().Session, s.doc().Selection.IDs(), axis(s.area.Camera(), way)) }
	}
	flip := func(vertically bool) func() error { return about(command.Flip, tool.FlipAxis, vertically) }
	turn := func(clockwise bool) func() error { return about(command.Turn, tool.TurnAxis, clockwise) }
	tip := func(away bool) func() error { return about(command.Turn, tool.TipAxis, away) }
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
	pivot := tool.Pivot(s.doc().Controller)
	form.Note(fmt.Sprintf("Scales and rotates about %s, %s, %s, and then moves.",
		kit.FormatNumber(pivot[0]), kit.FormatNumber(pivot[1]), kit.FormatNumber(pivot[2])))
	apply := func() error {
		return command.Transform(s.doc().Session, s.doc().Selection.IDs(), pivot, move, angles, factors)
	}
	s.kit.Dialog(kit.DialogSpec{
		Title: "Transform " + s.doc().Describe(s.doc().Selection.IDs()), Body: form.Object, Size: fyne.NewSize(380, 0), Clear: true,
		Answers: []kit.Answer{kit.Cancel(), {Title: "Apply", Run: apply}},
	})
	kit.EditFirst(form.Object)
}
