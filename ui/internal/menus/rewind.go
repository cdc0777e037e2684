package menus

import (
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/player"
)

// Rewind adds the commands that go back in a run.
func Rewind(e *app.Env) {
	p := e.Player
	e.Actions.Add("Play", p.CanRewind,
		action.Action{
			ID: "play.rewind", Title: "Go Back Three Seconds", Icon: themes.IconRewind, Keys: action.Keys("F4"),
			Run: action.NoError(p.GoBack),
		},
		action.Action{
			ID: "play.back", Title: "Step Back One Tick", Icon: themes.IconStepBack, Keys: action.Keys("Shift+F8"),
			Run: action.NoError(p.StepBack),
		},
	).Needs("Play the level first ({play.toggle})")
}

// JumpArcs adds the switch that shows jumps from the pointer.
func JumpArcs(e *app.Env) {
	arcs := player.NewJumpArcs(e.Work, e.Views, &e.Prefs.JumpArcs)
	e.Actions.Add("View", e.Work.HasDoc,
		e.ViewToggle(action.Action{ID: "view.arcs", Title: "Jump Arcs", Keys: action.Keys("Shift+J"), Shown: arcs.Serves}, &e.Prefs.JumpArcs),
	)
}
