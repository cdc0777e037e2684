package menus

import (
	"fio-editor/internal/editing/session"
	"fio-editor/internal/game"
	"fio-editor/internal/game/play"
	"fio-editor/themes"
	"fio-editor/ui/internal/action"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/console"
)

// Play adds the commands that play the level, and record and watch replays.
func Play(e *app.Env) {
	p := e.Player
	idle := func() bool { return !p.Running() }
	e.Actions.Add("Play", e.Work.HasDoc,
		action.Action{
			ID: "play.toggle", Title: "Play or Stop", Icon: themes.IconPlay, Keys: action.Keys("F5"), Checked: p.Running,
			Retitle: func() string { return map[bool]string{true: "Stop", false: "Play"}[p.Running()] },
			Run: func() error {
				if p.Running() {
					p.Stop()
					return nil
				}
				return startPlay(e, game.Options{})
			},
		},
		action.Action{ID: "play.here", Title: "Play from the Pointer or Camera", Keys: action.Keys("Shift+F5"), Run: func() error {
			return startPlay(e, game.Options{Play: play.Options{Start: e.Views.Vantage()}})
		}},
		action.Action{
			ID: "play.controller", Title: "How It Is Played…", Enabled: idle, Needs: "Stop the game first", Shown: e.UsesTiles,
			Run: action.NoError(func() { askController(e, "OK", func() error { return nil }) }),
		},
		action.Action{
			ID: "play.two", Title: "Two Players",
			Checked: func() bool { return p.TwoPlayers },
			Enabled: idle, Run: action.NoError(func() { p.TwoPlayers = !p.TwoPlayers }),
			Needs: "Stop the game first",
		},
	)
	e.Actions.Add("Play", p.Running,
		action.Action{
			ID: "play.drive", Title: "Edit While It Runs, or Play On", Keys: action.Keys("F6"),
			Enabled: func() bool { return p.Editable() || !e.Views.Driving() },
			Run:     action.NoError(func() { e.Views.Drive(!e.Views.Driving()) }),
			Needs:   "Play a level whose run can follow edits",
		},
		action.Action{
			ID: "play.pause", Title: "Pause", Icon: themes.IconPause, Keys: action.Keys("F7"),
			Checked: func() bool { return p.Run().Paused() },
			Run:     action.NoError(p.TogglePause),
		},
		action.Action{
			ID: "play.step", Title: "Step One Tick", Icon: themes.IconStepOn, Keys: action.Keys("F8"),
			Run: action.NoError(p.Step),
		},
		action.Action{
			ID: "play.console", Title: "Type a Command", Keys: action.Keys("`"),
			Run: action.NoError(func() { app.FindPanel[*console.Panel](e).AskCommand() }),
		},
	).Needs("Play the level first ({play.toggle})")
	e.Actions.Add("Play", e.Work.HasDoc,
		action.Action{
			ID: "play.record", Title: "Play and Record", Keys: action.Keys("Ctrl+F5"),
			Run: func() error { return startPlay(e, game.Options{Record: true}) },
		},
		action.Action{
			ID: "play.keep", Title: "Save the Last Recording…",
			Enabled: p.HasRecording,
			Run:     action.NoError(p.OfferRecording),
			Needs:   "Record a run first ({play.record})",
		},
		action.Action{ID: "play.replay", Title: "Watch a Replay…", Run: action.NoError(p.AskReplay)},
		action.Action{
			ID: "play.clear", Title: "Clear the Trail",
			Enabled: func() bool { return len(e.Doc().Trails) > 0 },
			Run: action.NoError(func() {
				e.Doc().Trails = nil
				e.Work.Touch(session.Picture)
			}),
			Needs: "Play the level first, which leaves a trail",
		},
	)
}
