package toolbar

import (
	"fyne.io/fyne/v2"

	"fio-editor/internal/editing/session"
	"fio-editor/themes"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
)

// playButtons returns the controls of play for the bar above the views.
func playButtons(e *app.Env) fyne.CanvasObject {
	toggle := e.Actions.Button("play.toggle")
	toggle.Look, toggle.Title = kit.Raised, e.Actions.Get("play.toggle").Retitle
	drive := e.Actions.Button("play.drive")
	drive.Look, drive.Title = kit.Raised, func() string { return map[bool]string{true: "Edit", false: "Play on"}[e.Views.Driving()] }
	whileRunning := kit.Row(1, e.Kit.Button(drive), e.Actions.Buttons(e.Kit, "play.pause", "play.step"))
	button := e.Kit.Button(toggle)
	row := kit.Row(3, kit.Divider(), whileRunning, kit.Sized(62, 0, button))
	e.Work.Listen(session.Tooling, func(session.Aspect) {
		button.Spec.Icon = themes.IconPlay
		if e.Player.Running() {
			button.Spec.Icon = themes.IconStop
		}
		button.Refresh()
		kit.Show(whileRunning, e.Player.Running())
	})
	return row
}
