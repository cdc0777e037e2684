package menus

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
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
	m.Actions.Add("Edit/Transform", m.HasObjects,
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
		action.Action{ID: "edit.tip-away", Title: "Tip Away 90°", Keys: action.Keys("Alt+Up", "Shift+Up"), Run: tip(true)},
		action.Action{ID: "edit.tip-nearer", Title: "Tip Nearer 90°", Keys: action.Keys("Alt+Down", "Shift+Down"), Run: tip(false)},
	)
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
	m.Actions.Add("Edit/Nudge", func() bool { return m.Work.HasDoc() && (m.Doc().Selection.Any() || len(m.Doc().Selection.Faces()) > 0) },
		nudge("Nudge Left", "Left", document.Vec3{-1, 0, 0}), nudge("Nudge Right", "Right", document.Vec3{1, 0, 0}),
		nudge("Nudge Up or Away", "Up", document.Vec3{0, 1, 0}), nudge("Nudge Down or Nearer", "Down", document.Vec3{0, -1, 0}),
		nudge("Lift", "PageUp", document.Vec3{0, 0, 1}), nudge("Sink", "PageDown", document.Vec3{0, 0, -1}),
	)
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
	m.Actions.Add(menu, m.HasObjects, align("Align Left", false, 0), align("Align Centres", false, 0.5), align("Align Right", false, 1))
	m.Actions.Add(menu, m.HasObjects, align("Align Top", true, 1), align("Align Middles", true, 0.5), align("Align Bottom", true, 0))
	m.Actions.Add(menu, m.HasObjects, distribute("Distribute Across", false), distribute("Distribute Up and Down", true))
}

func (m transformMenu) askTransform() {
	var move, angles document.Vec3
	factors, form := document.Vec3{1, 1, 1}, m.Kit.Form()
	row := func(label string, v *document.Vec3, limits kit.Range) {
		form.Numbers(label, "X Y Z", limits, kit.Bind(&v[0]), kit.Bind(&v[1]), kit.Bind(&v[2]))
	}
	row("Move by", &move, kit.Range{Step: m.Doc().Options().Grid})
	row("Rotate by °", &angles, kit.Range{Step: 15})
	row("Scale by", &factors, kit.Range{Step: 0.25})
	pivot := tool.Pivot(m.Doc().Controller)
	form.Note(fmt.Sprintf("Scales and rotates about %s, %s, %s, and then moves.",
		kit.FormatNumber(pivot[0]), kit.FormatNumber(pivot[1]), kit.FormatNumber(pivot[2])))
	apply := func() error {
		return command.Transform(m.Doc().Session, m.Doc().Selection.IDs(), pivot, move, angles, factors)
	}
	m.Kit.Dialog(kit.DialogSpec{
		Title: "Transform " + m.Doc().Describe(m.Doc().Selection.IDs()), Body: form.Object, Size: fyne.NewSize(380, 0), Clear: true,
		Answers: []kit.Answer{kit.Cancel(), {Title: "Apply", Run: apply}},
	})
	kit.EditFirst(form.Object)
}
