package index_test

import (
	"maps"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/project/index"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/worldtest"
	"fio-editor/undo"
)

func TestAWireIsFollowedIntoAnotherLevelAndFollowsEdits(t *testing.T) {
	w := worldtest.New(t)
	hall := w.Level(w.InHand)
	door := w.Place("door", document.Vec3{1, 2, 0})
	w.Must(w.AddBeside(world.East))
	s, lever := w.Session(w.InHand), w.Place("lever", document.Vec3{})

	var x index.Index[string]
	x.Set("hall", index.Scan(hall))
	x.Set("cellar", index.Scan(s.Level()))
	s.History.Observe(undo.Observer{Committed: func(c document.ChangeSet) { x.Update("cellar", s.Level(), c) }})
	w.Must(s.Do("Wire", func(tx *undo.Tx) { edit.ConnectAcross(tx, lever, hall, door) }))

	links := x.Outgoing("cellar")
	leveltest.Same(t, "link", []any{len(links), links[0].From.Name, links[0].Target}, []any{1, "lever", door})
	leveltest.Same(t, "target", maps.Collect(x.Find(door)),
		map[string]index.Entry{"hall": {ID: door, Name: "door", Pos: document.Vec3{1, 2, 0}}})
	s.History.Undo()
	x.Remove("hall")
	leveltest.Same(t, "left", len(x.Outgoing("cellar"))+len(maps.Collect(x.Find(door))), 0)
}
