package menus

import (
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/mirror"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
)

// addRepeatActions adds the commands that repeat others. They need selected objects, and so leave their keys to the tiles otherwise.
func (m editMenu) addRepeatActions() {
	m.Actions.Add("Edit", func() bool { return m.HasObjects() && m.Doc().Repeats.Any() },
		action.Action{
			ID: "edit.repeat", Title: "Repeat Last Commands", Keys: action.Keys("Ctrl+R"), Yields: "Ctrl+R", YieldWhen: m.OnCells,
			Retitle: func() string { return "Repeat " + m.Doc().Repeats.Summary() },
			Run:     func() error { return m.Doc().Repeats.Run() },
		},
		action.Action{
			ID: "edit.clear-repeats", Title: "Clear Commands to Repeat", Keys: action.Keys("Ctrl+Shift+R"),
			Yields: "Ctrl+Shift+R", YieldWhen: m.OnCells,
			Run: action.NoError(func() { m.Doc().Repeats.Clear() }),
		},
	).Needs("Select objects, and duplicate, move or turn them")
}

// ArraysAndMirror adds the Array and Mirror submenus to the Edit menu.
func ArraysAndMirror(e *app.Env) {
	array := func(id, title string, kind objecttool.ArrayKind) action.Action {
		return action.Action{ID: id, Title: title, Run: action.NoError(func() { objecttool.ChooseArray(e.Doc().Controller, kind) })}
	}
	e.Actions.Add("Edit/Array", movable(e, 1),
		array("array.round", "Array Round a Pivot", objecttool.RoundAPivot),
		array("array.line", "Array Along a Line", objecttool.AlongALine),
		array("array.path", "Array Along a Path", objecttool.AlongAPath),
	).Needs(needsObjects)
	exists := func() bool {
		_, ok := mirror.Of(e.Doc().Level())
		return ok
	}
	paused := func() bool {
		plane, _ := mirror.Of(e.Doc().Level())
		return plane.Paused
	}
	e.Actions.Add("Edit/Mirror", e.Work.HasDoc,
		action.Action{
			ID: "mirror.place", Title: "Place or Move the Mirror", Icon: themes.IconMirror,
			Run: action.NoError(func() { e.Doc().Use(objecttool.Mirror) }),
		},
		action.Action{
			ID: "mirror.selection", Title: "Mirror Selection", Run: e.OnSelection(command.MirrorAcross),
			Enabled: func() bool { return exists() && e.HasObjects() },
			Needs:   "Place a mirror, and select what should be on its other side too",
		},
		action.Action{
			ID: "mirror.pause", Title: "Pause the Mirror", Enabled: exists, Checked: paused,
			Run: func() error { return command.PauseMirror(e.Doc().Session, !paused()) },
		},
		action.Action{ID: "mirror.remove", Title: "Remove the Mirror", Enabled: exists, Run: e.OnLevel(command.RemoveMirror)},
	).Needs("Place a mirror first, with the Mirror tool")
}
