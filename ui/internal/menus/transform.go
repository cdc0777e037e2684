package menus

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/viewport/camera"
)

// transformMenu holds the commands that move, turn and line up the selection.
type transformMenu struct{ *app.Env }

// Transform adds the Transform, Nudge, and Align and Distribute submenus to the Edit menu.
func Transform(e *app.Env) {
	m := transformMenu{e}
	type axisCommand func(*session.Session, []document.ID, document.Vec3) error
	// about runs a command about an axis that depends on the camera.
	about := func(run axisCommand, axis func(camera.Camera, bool) document.Vec3, way bool) func() error {
		return func() error { return run(m.Doc().Session, m.Doc().Selection.IDs(), axis(m.Views.Camera(), way)) }
	}
	flip := func(vertically bool) func() error { return about(command.Flip, tool.FlipAxis, vertically) }
	turn := func(clockwise bool) func() error { return about(command.Turn, tool.TurnAxis, clockwise) }
	tip := func(away bool) func() error { return about(command.Turn, tool.TipAxis, away) }
	m.Actions.Add("Edit/Transform", movable(e, 1),
		action.Action{
			ID: "edit.transform", Title: "Transform…", Icon: themes.IconMove, Keys: action.Keys("Ctrl+M"),
			Run: action.NoError(m.askTransform),
		},
		action.Action{ID: "edit.flip-x", Title: "Flip Horizontally", Icon: themes.IconFlipX, Keys: action.Keys("Ctrl+F"), Run: flip(false)},
		action.Action{
			ID: "edit.flip-y", Title: "Flip Vertically", Icon: themes.IconFlipY, Keys: action.Keys("Ctrl+Shift+F", "Ctrl+Alt+F"),
			Run: flip(true),
		},
		action.Action{
			ID: "edit.turn-left", Title: "Turn Left 90°", Icon: themes.IconRotateLeft, Keys: action.Keys("Alt+Left", "Shift+Left"),
			Run: turn(false),
		},
		action.Action{
			ID: "edit.turn-right", Title: "Turn Right 90°", Icon: themes.IconRotateRight, Keys: action.Keys("Alt+Right", "Shift+Right"),
			Run: turn(true),
		},
		action.Action{
			ID: "edit.tip-away", Title: "Tip Away 90°", Keys: action.Keys("Alt+Up", "Shift+Up"), Run: tip(true),
			Enabled: m.In3D, Shown: m.In3D,
		},
		action.Action{
			ID: "edit.tip-nearer", Title: "Tip Nearer 90°", Keys: action.Keys("Alt+Down", "Shift+Down"), Run: tip(false),
			Enabled: m.In3D, Shown: m.In3D,
		},
	).Needs(needsObjects)
	m.addNudgeActions()
	m.addAlignActions()
}

func (m transformMenu) addNudgeActions() {
	nudge := func(name string, key action.Key, direction document.Vec3) action.Action {
		return action.Action{
			ID: "edit.nudge-" + string(key), Title: name, Keys: action.Keys(key),
			Run: func() error { return tool.Nudge(m.Doc().Controller, m.Views.Camera(), direction) },
		}
	}
	const needs = "Select something first"
	selected := func() bool {
		return m.Work.HasDoc() && (movable(m.Env, 1)() || m.Doc().Selection.IsCells() || len(m.Doc().Selection.Faces()) > 0)
	}
	up, down := nudge("Nudge Up or Away", "Up", document.Vec3{0, 1, 0}), nudge("Nudge Down or Nearer", "Down", document.Vec3{0, -1, 0})
	up.Retitle, down.Retitle = m.titleIn2D("Nudge Up", up.Title), m.titleIn2D("Nudge Down", down.Title)
	m.Actions.Add("Edit/Nudge", selected,
		nudge("Nudge Left", "Left", document.Vec3{-1, 0, 0}), nudge("Nudge Right", "Right", document.Vec3{1, 0, 0}), up, down,
	).Needs(needs)
	m.Actions.Add("Edit/Nudge", func() bool { return selected() && m.In3D() },
		nudge("Lift", "PageUp", document.Vec3{0, 0, 1}), nudge("Sink", "PageDown", document.Vec3{0, 0, -1}),
	).Needs(needs).ShownIf(m.In3D)
}

func (m transformMenu) titleIn2D(flat, otherwise string) func() string {
	return func() string {
		if m.In3D() {
			return otherwise
		}
		return flat
	}
}

func (m transformMenu) addAlignActions() {
	id := func(title string) string { return "edit." + strings.ToLower(strings.ReplaceAll(title, " ", "-")) }
	align := func(title string, upward bool, part float64) action.Action {
		return action.Action{ID: id(title), Title: title, Run: func() error {
			return command.Align(m.Doc().Session, m.Doc().Selection.IDs(), tool.AlignAxis(m.Views.Camera(), upward), part)
		}}
	}
	distribute := func(title string, upward bool) action.Action {
		return action.Action{ID: id(title), Title: title, Run: func() error {
			return command.Distribute(m.Doc().Session, m.Doc().Selection.IDs(), tool.AlignAxis(m.Views.Camera(), upward))
		}}
	}
	const menu = "Edit/Align and Distribute"
	const needsTwo = "Select two or more objects"
	two, three := movable(m.Env, 2), movable(m.Env, 3)
	m.Actions.Add(menu, two, align("Align Left", false, 0), align("Align Centres", false, 0.5), align("Align Right", false, 1)).Needs(needsTwo)
	m.Actions.Add(menu, two, align("Align Top", true, 1), align("Align Middles", true, 0.5), align("Align Bottom", true, 0)).Needs(needsTwo)
	m.Actions.Add(menu, three, distribute("Distribute Across", false), distribute("Distribute Up and Down", true)).
		Needs("Select three or more objects")
}

func (m transformMenu) askTransform() {
	d, form := m.Doc(), m.Kit.Form()
	frame, pivot := d.Frame(d.LayerID()), tool.Pivot(d.Controller)
	var move, angles document.Vec3
	var clockwise float64
	factors := document.Vec3{1, 1, 1}
	row := func(label string, v *document.Vec3, limits kit.Range) {
		axes := []kit.Binding[float64]{kit.Bind(&v[0]), kit.Bind(&v[1]), kit.Bind(&v[2])}
		form.Numbers(label, strings.Join([]string{"X", "Y", "Z"}[:frame.Axes()], " "), limits, axes[:frame.Axes()]...)
	}
	row("Move by", &move, kit.Range{Step: d.Options().Grid})
	if frame.IsFlat() {
		form.Number("Rotate by °", kit.Bind(&clockwise), kit.Range{Step: 15}).Help("Clockwise")
	} else {
		row("Rotate by °", &angles, kit.Range{Step: 15})
	}
	row("Scale by", &factors, kit.Range{Step: 0.25})
	form.Note(fmt.Sprintf("Scales and rotates about %s, and then moves.", frame.Format(frame.Position(pivot))))
	apply := func() error {
		var stretch document.Vec3
		for axis := range stretch {
			stretch[axis] = factors[mark.AxisAsRead(frame, axis)]
		}
		turn := angles.Add(frame.WorldOffset(document.Vec3{0, 0, -clockwise}))
		return command.Transform(d.Session, d.Selection.IDs(), pivot, frame.WorldOffset(move), turn, stretch)
	}
	m.Kit.Dialog(kit.DialogSpec{
		Title: "Transform " + m.Doc().Describe(m.Doc().Selection.IDs()), Body: form.Object, Size: fyne.NewSize(380, 0), Clear: true,
		Answers: []kit.Answer{kit.Cancel(), {Title: "Apply", Run: apply}},
	})
	kit.EditFirst(form.Object)
}
