package worldcheck_test

import (
	"fmt"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/project/index"
	"fio-editor/internal/project/worldcheck"
	"fio-editor/internal/review/check"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/worldtest"
	"fio-editor/io/assets"
	"fio-editor/undo"
)

// twoRooms is a hall, and a cellar with an entity named far.
type twoRooms struct {
	*worldtest.World
	hall, cellar, far document.ID
}

func newTwoRooms(t *testing.T, farClass string) *twoRooms {
	w := &twoRooms{World: worldtest.New(t)}
	w.hall = w.InHand
	w.Must(w.AddBeside(world.East))
	w.cellar = w.InHand
	w.Must(w.Rename(w.cellar, "Cellar"))
	w.far = w.add(w.cellar, &document.Entity{Node: document.Node{Name: "far"}, Class: farClass})
	return w
}

func (w *twoRooms) add(room document.ID, e *document.Entity) document.ID {
	e.ID, e.Parent = document.NewID(), w.Objects
	w.Level(room).ShareClasses(classes.Builtin())
	w.Must(w.Session(room).Do("Place", func(tx *undo.Tx) { tx.Add(e) }))
	return e.ID
}

// problems lists those of a room that are about links.
func (w *twoRooms) problems(id document.ID) (problems []check.Problem, messages []string) {
	known := worldcheck.World{Layout: w.Editor.World(), Index: &index.Index[document.ID]{}}
	for _, room := range known.Layout.Rooms {
		known.Index.Set(room.ID, index.Scan(w.Level(room.ID)))
	}
	room, _ := known.Layout.Room(id)
	for _, p := range known.Room(room, check.New(w.Level(id), check.Files{Source: assets.New()}, check.Context{}).Problems()) {
		if p.Rule == check.DeadEnd || p.Rule == check.UnknownPort || p.Rule == worldcheck.NoWayBack {
			problems, messages = append(problems, p), append(messages, fmt.Sprint(p.Message, " [", p.Fix.Title, "]"))
		}
	}
	return problems, messages
}

func (w *twoRooms) mend(room document.ID) {
	problems, _ := w.problems(room)
	w.Must(w.Session(room).Do("Fix", problems[0].Fix.Apply))
}

func linking(class, field string, id document.ID, name string) *document.Entity {
	value := document.Value{Kind: document.RefValue, Ref: id, Text: name}
	return &document.Entity{Node: document.Node{Fields: document.Fields{{Name: field, Value: value}}}, Class: class}
}

func wired(w document.Wire) *document.Entity {
	w.Output = "OnTrigger"
	return &document.Entity{Class: "logic_relay", Wires: []document.Wire{w}}
}

func TestALinkIntoAnotherRoomWorksOrIsAProblem(t *testing.T) {
	const byName = ` leads to "far" in Cellar, but a name reaches only within its own room `
	for want, near := range map[string]func(far document.ID) *document.Entity{
		"": func(far document.ID) *document.Entity { return wired(document.Wire{Target: far, Input: "open"}) },
		"logic_relay: the wire OnTrigger → Open" + byName + "[Link it directly]": func(document.ID) *document.Entity {
			return wired(document.Wire{TargetName: "far", Input: "Open"})
		},
		"logic_spawner: at" + byName + "[Link it directly]": func(document.ID) *document.Entity {
			return linking("logic_spawner", "at", document.ID{}, "far")
		},
		"path_node: next" + byName + "[Clear the reference]": func(document.ID) *document.Entity {
			return linking("path_node", "next", document.ID{}, "far")
		},
		"path_node: next leads into Cellar, but paths and portals stay within their own room [Clear the reference]": func(
			far document.ID,
		) *document.Entity {
			return linking("path_node", "next", far, "")
		},
		`logic_relay: the wire OnTrigger → Fly ends at an input that door "far" in Cellar does not have [Remove the wire]`: func(
			far document.ID,
		) *document.Entity {
			return wired(document.Wire{Target: far, Input: "Fly"})
		},
	} {
		w := newTwoRooms(t, "door")
		w.add(w.hall, near(w.far))
		if want != "" {
			_, messages := w.problems(w.hall)
			leveltest.Same(t, "problems", messages, []string{want})
			w.mend(w.hall)
		}
		_, messages := w.problems(w.hall)
		leveltest.Same(t, "in the end", messages, nil)
	}
}

func TestAnArrivalMustBeThereAndADoorGetsItsWayBack(t *testing.T) {
	w := newTwoRooms(t, "level_changer")
	cellar, _ := w.Editor.World().Room(w.cellar)
	near := linking("level_changer", classes.ArrivalField, w.far, "")
	near.Fields = near.Fields.With("level", document.Value{Kind: document.FileValue, File: cellar.File})
	w.add(w.hall, near)
	_, inHall := w.problems(w.hall)
	_, inCellar := w.problems(w.cellar)
	leveltest.Same(t, "one way", [][]string{inHall, inCellar}, [][]string{nil, {
		`level_changer "far": the player arrives on it from hall, but it has no arrival itself, so it ends the game [Make it lead back]`,
	}})

	w.mend(w.cellar)
	back, _ := w.Level(w.cellar).Entity(w.far).Fields.Get(classes.ArrivalField)
	_, inCellar = w.problems(w.cellar)
	leveltest.Same(t, "both ways", []any{back.Ref, inCellar}, []any{near.ID, []string(nil)})

	w.Must(w.Session(w.cellar).Do("Delete", func(tx *undo.Tx) { edit.Delete(tx, []document.ID{w.far}) }))
	_, inHall = w.problems(w.hall)
	leveltest.Same(t, "without the arrival", inHall,
		[]string{"level_changer: its arrival is not in cellar.fio, so the player comes in at the start there []"})
}
