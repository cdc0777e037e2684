package command_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/undo"
)

func TestTurningALevelKeepsItsPicture(t *testing.T) {
	type v = document.Vec3
	ed := tooltest.New(t, func(s *document.Settings) { s.Play.Controller = document.TopDown })
	ed.Paint("ab")
	brush, mover := ed.AddBox(v{0, -32, 0}, v{16, -16, 8}), document.NewID()
	ed.Must(ed.Do("", func(tx *undo.Tx) {
		tx.Add(&document.Entity{Node: document.Node{ID: mover, Parent: ed.ParentForNew(tx)}, Class: "mover", Pos: v{8, -24, 0}})
		edit.MoveLayer(tx, ed.Ground, v{4, -6, 0})
		edit.Change(tx, mover, func(e *document.Entity) {
			e.Fields = e.Fields.With("travel", document.Value{Kind: document.VectorValue, Vector: v{0, 48, 0}}).
				With("way", document.Value{Kind: document.ListValue, List: []document.Value{fieldtype.Point(v{16, -32, 0})}})
		})
	}))
	before := ed.Level().Entity(mover)

	ed.OneStep("Stand the level on the wall", func() { ed.Must(command.TurnLevel(ed.Session, document.Wall)) })
	level := ed.Level()
	for _, l := range level.Layers() {
		leveltest.Same(t, "the plane of "+l.Name, l.Plane, document.Wall)
	}
	ed.Expect("ab", tooltest.TileLetters)
	ed.ExpectBox(brush, document.Box{Min: v{0, -8, -32}, Max: v{16, 0, -16}})
	ed.ExpectAt(mover, v{8, 0, -24})
	leveltest.Same(t, "the origin", level.Layer(ed.Ground).Origin, v{4, 0, -6})
	leveltest.Same(t, "the travel", classes.Read(level, level.Entity(mover)).Vector("travel"), v{0, 0, 48})
	leveltest.Same(t, "the way", fieldtype.PointsOf(level, level.Entity(mover))[0].At, []v{{16, 0, -32}})
	leveltest.Same(t, "the controller", classes.Controller(level), document.Platformer)

	ed.Must(command.TurnLevel(ed.Session, document.Floor))
	leveltest.Same(t, "turned back", ed.Level().Entity(mover), before)
	leveltest.Same(t, "the controller on the floor", classes.Controller(ed.Level()), document.TopDown)
}
