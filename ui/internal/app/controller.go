package app

import (
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/game/play/move"
	"fio-editor/ui/internal/prefs"
	"fio-editor/ui/internal/workspace"
)

// ownController spells the controller that a level states, and the one that it comes to.
func ownController(level *document.Level) string {
	return fmt.Sprint(move.Choice(level.Settings().Play.Controller), " ", move.Choice(classes.Controller(level)))
}

// ChooseController keeps in the user's settings what a level is played with. It does not edit the level.
func (e *Env) ChooseController(d *workspace.Doc, c document.Controller) error {
	e.Prefs.ChangeLevel(d.TabFile(), func(kept *prefs.Level) {
		kept.PlayedAs, kept.PlayedInsteadOf = move.Choice(c).String(), ownController(d.Level())
	})
	return e.Prefs.Save()
}

// ChosenController returns the controller that takes the place of a level's own, or zero. An edit
// of the level's controller or plane overrules [Env.ChooseController].
func (e *Env) ChosenController(d *workspace.Doc) move.Choice {
	kept := e.Prefs.Levels[d.TabFile()]
	if kept.PlayedAs == "" || kept.PlayedInsteadOf != ownController(d.Level()) {
		return 0
	}
	var chosen move.Choice
	if err := chosen.UnmarshalText([]byte(kept.PlayedAs)); err != nil {
		e.Work.Log.Warnf("Your choice of how %s is played is ignored: %v", d.TabName(), err)
	}
	if document.Controller(chosen) == classes.Controller(d.Level()) {
		return 0
	}
	return chosen
}
