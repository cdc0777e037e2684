package worldcheck

import (
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/project/index"
	"fio-editor/internal/review/check"
	"fio-editor/undo"
)

// NoWayBack is the rule that a player does not arrive on a level changer that ends the game.
const NoWayBack check.Rule = "no-way-back"

// Levels reports whether the level in a file lacks the arrival of an exit. It
// answers false for a level that cannot be read, or has not been yet.
type Levels func(file document.Path, exit index.Exit) (lacks bool)

// Alone reports the level changers of a level outside any world whose arrival is not in the level that they name.
// The checker is that of the level, which is kept in a folder.
func Alone(level *document.Level, checker *check.Checker, folder document.Path, others Levels) (problems []check.Problem) {
	for _, id := range checker.Exits() {
		changer := index.EntryOf(level, level.Entity(id))
		if file, named := levelWithArrival(changer, folder); named && others(file, *changer.Exit) {
			problems = append(problems, lostArrival(changer, file))
		}
	}
	return problems
}

// levelWithArrival returns the level that an entity leads to, if it names both that and an arrival.
func levelWithArrival(changer index.Entry, folder document.Path) (file document.Path, named bool) {
	exit := changer.Exit
	if exit == nil || exit.Level == "" || !exit.HasArrival() {
		return "", false
	}
	return folder.Resolve(string(exit.Level)), true
}

func lostArrival(changer index.Entry, file document.Path) check.Problem {
	return check.Problem{
		Severity: check.Error, Rule: check.DeadEnd, Object: changer.ID,
		Message: fmt.Sprintf("%s: its arrival is not in %s, so the player comes in at the start there", titleOf(changer), file.Base()),
	}
}

func (w World) arrivals(room world.Room) (problems []check.Problem) {
	for _, changer := range w.Index.Exits(room.ID) {
		if file, named := levelWithArrival(changer, room.File.Dir()); named && w.lacks(file, *changer.Exit) {
			problems = append(problems, lostArrival(changer, file))
		}
		if *changer.Exit == (index.Exit{}) {
			problems = append(problems, w.noWayBack(changer)...)
		}
	}
	return problems
}

// lacks is [Levels] for any file. As in play, an arrival that has moved to another room of the world is still found.
func (w World) lacks(file document.Path, exit index.Exit) bool {
	i := slices.IndexFunc(w.Layout.Rooms, func(r world.Room) bool { return r.File == file })
	switch {
	case i < 0:
		return w.Outside(file, exit)
	case w.Reading || !w.Index.Has(w.Layout.Rooms[i].ID):
		return false
	case exit.Arrival.IsZero():
		return len(w.Index.Named(w.Layout.Rooms[i].ID, exit.ArrivalName)) == 0
	}
	_, _, found := w.Find(exit.Arrival)
	return !found
}

// noWayBack reports a level changer that ends the game, if it is the arrival of another: it is half of a door.
func (w World) noWayBack(end index.Entry) []check.Problem {
	for _, room := range w.Layout.Rooms {
		for _, from := range w.Index.Exits(room.ID) {
			if from.Exit.Arrival != end.ID {
				continue
			}
			back := document.Value{Kind: document.RefValue, Ref: from.ID}
			return []check.Problem{{
				Severity: check.Warning, Rule: NoWayBack, Object: end.ID,
				Message: fmt.Sprintf("%s: the player arrives on it from %s, but it has no arrival itself, so it ends the game",
					titleOf(end), room.Name),
				Fix: check.Fix{Title: "Make it lead back", Apply: func(tx *undo.Tx) {
					edit.Change(tx, end.ID, func(e *document.Entity) { e.Fields = e.Fields.With(classes.ArrivalField, back) })
				}},
			}}
		}
	}
	return nil
}
