package workspace_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

func TestALimitCountsAllTheRoomsOfAWorld(t *testing.T) {
	f := &watched{fixture: newFixture(t)}
	f.writeWorld(3)
	wd := f.openWorld("game.fioworld")
	set, err := f.Projects.ClassesOf(f.Doc())
	f.must(err)
	f.must(set.History.Do("Add class", func(tx *undo.Tx) error {
		limit := document.Limit{Count: 1, Scope: document.PerWorld}
		tx.Add(&document.Class{Node: document.Node{ID: document.NewID(), Name: "boss"}, Limit: limit})
		return nil
	}))
	f.addEntity(f.enter(wd, 2), "boss")
	f.doc = f.enter(wd, 0)
	leveltest.Same(t, "bosses elsewhere", f.doc.Elsewhere()["boss"], 1)
	f.addEntity(f.doc, "boss")
	f.settle()
	leveltest.Same(t, "in Problems", f.hasProblem("boss: the world has 2"), true)
}
