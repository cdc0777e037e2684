package menus

import (
	"fyne.io/fyne/v2"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/game"
	"fio-editor/internal/game/genre"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/kit"
	"fio-editor/ui/internal/workspace"
)

// startPlay plays the level in front. The first time that it is a 2D level from another editor, it asks how.
func startPlay(e *app.Env, o game.Options) error {
	d := e.Doc()
	start := func() error {
		o.Play.Controller = e.ChosenController(d)
		return e.Player.Start(o)
	}
	// The controller of a room may be no more than its reader's guess.
	settings := d.Level().Settings()
	stated := settings.Plane == document.Wall || d.World == nil && settings.Play.Controller != document.AutoController
	if !stated && isImported(e, d) && d.Is2D() && e.Prefs.Levels[d.TabFile()].PlayedAs == "" {
		askController(e, "Play", start)
		return nil
	}
	return start()
}

// isImported reports whether a level, or its world, is kept in another editor's format.
func isImported(e *app.Env, d *workspace.Doc) bool {
	if d.World != nil {
		return !d.World.Traits().Play
	}
	if d.Source == "" {
		return false
	}
	f := e.Work.Formats.ForSaving(d.Source)
	return f == nil || !f.Native
}

// controllerChoices are the answers to how a level is played.
var controllerChoices = []struct {
	controller  document.Controller
	title, help string
}{
	{document.Platformer, "Platformer", "Seen from the side. The player runs, jumps and falls."},
	{document.TopDown, "Top-down", "Seen from above. The player walks in all directions."},
	{document.FirstPerson, "First person", "The map is a floor, and its solid cells are walls."},
}

// askController asks how the level in front is played, keeps the answer, and then calls done.
func askController(e *app.Env, verb string, done func() error) {
	d, form := e.Doc(), e.Kit.Form()
	falls := !d.Large() && d.World == nil && genre.FallsOut(d.Level())
	chosen := usualController(e, d)
	if chosen == document.AutoController {
		chosen = genre.Suggest(d.Level())
		if falls && chosen == document.Platformer {
			chosen = document.TopDown
		}
	}
	for _, c := range controllerChoices {
		button := e.Kit.Button(kit.ButtonSpec{
			Text: c.title, Look: kit.Raised, Side: 26, On: func() bool { return chosen == c.controller },
			Run: func() {
				chosen = c.controller
				form.Update()
			},
		})
		form.Add(kit.Row(10, kit.Sized(110, 0, button), kit.Grow(kit.Text(c.help, kit.Style{Color: kit.Muted}))))
	}
	if falls {
		form.Note("In a platformer the player would fall out of this level, because nothing under the start is solid. " +
			"Pick the ground's tiles, and choose Tiles → Make the Picked Tiles → Solid.")
	}
	canStore := d.World == nil || !d.World.Traits().OwnFiles // such rooms share their settings
	store := d.World == nil && !isImported(e, d)
	if canStore && !store {
		form.Add(e.Kit.Check("Also store this in the file, for the whole team", kit.Bind(&store)))
	}
	if !store {
		form.Note("The answer stays in your own settings. Play → How It Is Played changes it.")
	}
	answer := func() error {
		if store {
			if err := command.SetController(d.Session, chosen); err != nil {
				return err
			}
		}
		e.Work.Log.Report(e.ChooseController(d, chosen))
		e.Kit.Later(func() { e.Work.Log.Report(done()) }) // once the dialog has given up the keyboard
		return nil
	}
	e.Kit.Dialog(kit.DialogSpec{
		Title: "How is " + d.TabName() + " played?", Body: form.Object, Size: fyne.NewSize(500, 0),
		Answers: []kit.Answer{kit.Cancel(), {Title: verb, Run: answer}},
	})
}

// usualController returns what a level is played with now, or auto if nobody has said.
func usualController(e *app.Env, d *workspace.Doc) document.Controller {
	if chosen := e.ChosenController(d); chosen != 0 {
		return document.Controller(chosen)
	}
	if isImported(e, d) && e.Prefs.Levels[d.TabFile()].PlayedAs == "" {
		return d.Level().Settings().Play.Controller
	}
	return classes.Controller(d.Level())
}
