package menus

import (
	"fio-editor/internal/editing/cordon"
	"fio-editor/internal/editing/tool/cordontool"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
)

const cordonMenu = "Brushes/Cordon"

// Cordon adds the Cordon submenu to the Brushes menu.
func Cordon(e *app.Env) {
	exists := func() bool { return cordontool.Exists(e.Doc().Controller) }
	isOn := func() bool { return cordontool.IsOn(e.Doc().Controller) }
	e.Actions.Add(cordonMenu, e.Work.HasDoc,
		action.Action{
			ID: "cordon.draw", Title: "Draw or Resize the Cordon", Icon: themes.IconCordon, Needs: cordontool.Tool.Requires.Needs,
			Enabled: func() bool { return cordontool.Tool.Usable(e.Doc().Session) },
			Run:     action.NoError(func() { e.Doc().Use(cordontool.Tool) }),
		},
		action.Action{
			ID: "cordon.selection", Title: "Cordon the Selection", Needs: needsObjects,
			Enabled: func() bool { return e.HasObjects() && e.In3D() },
			Run:     func() error { return cordontool.AroundSelection(e.Doc().Controller) },
		},
		action.Action{
			ID: "cordon.on", Title: "Limit Exports to the Cordon", Enabled: exists, Checked: isOn,
			Run: func() error { return cordontool.Switch(e.Doc().Controller, !isOn()) },
		},
		action.Action{
			ID: "cordon.remove", Title: "Remove the Cordon", Enabled: exists,
			Run: func() error { return e.Doc().Do("Remove the cordon", cordon.Remove) },
		},
	).Needs("Draw a cordon first")
}

// CordonIndicator returns the button that shows in the status bar while the cordon is on.
func CordonIndicator(e *app.Env) kit.ButtonSpec {
	return kit.ButtonSpec{
		Icon: themes.IconCordon, Text: "Cordon on", Tip: "Exports and compiles hold only what is inside the cordon. Click to change that",
		On:   func() bool { return e.Work.HasDoc() && cordontool.IsOn(e.Doc().Controller) },
		Menu: func() []kit.Item { return e.Actions.Menu(cordonMenu) },
	}
}
