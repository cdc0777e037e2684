package entitytool_test

import (
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/undo"
)

func TestInAQuakeMapWiresAreTargetsAndNames(t *testing.T) {
	ed := tooltest.New(t, func(s *document.Settings) { s.Extra = document.Extras{{Key: quakemap.FlavourExtra, Value: "valve"}} })
	var ids []document.ID
	for i, class := range []string{"func_button", "func_door", "func_door", "monster_dog", "light"} {
		id := ed.PlaceEntity("pickup", ed.Cell(3*i, 0))
		ed.Must(ed.Do("set up", func(tx *undo.Tx) {
			edit.Change(tx, id, func(e *document.Entity) {
				e.Class, e.Fields = class, nil
				e.Name = map[string]string{"light": "t1"}[class]
			})
		}))
		ids = append(ids, id)
	}
	expect := func(want string) {
		t.Helper()
		var got []string
		for _, id := range ids {
			e := ed.Level().Entity(id)
			got = append(got, e.Name+">"+edit.TargetOf(e, "target")+">"+edit.TargetOf(e, "killtarget"))
			leveltest.Same(t, "wires", len(e.Wires), 0)
		}
		leveltest.Same(t, "name>target>killtarget", strings.Join(got, " "), want)
	}
	ed.Use(entitytool.Wire)
	ed.Drag(ed.Cell(0, 0), ed.Cell(3, 0))
	expect(">t2> t2>> >> >> t1>>")
	ed.Drag(ed.Cell(0, 0), ed.Cell(6, 0))
	ed.With(tool.Shift, func() { ed.Drag(ed.Cell(9, 0), ed.Cell(12, 0)) })
	expect(">t2> t2>> t2>> >>t1 t1>>")
	leveltest.Same(t, "arrows", len(ed.Tables.Entities.Links()), 3)

	leveltest.WantError(t, command.AddWire(ed.Session, ids[0], document.Wire{Target: ids[4]}), `"t2"`, `"t1"`, "trigger_relay")
	ed.Must(command.AddWire(ed.Session, ids[3], document.Wire{Target: ids[1]}))
	leveltest.WantError(t, command.AddWire(ed.Session, ids[3], document.Wire{Target: ids[0]}), "shares")
	ed.Must(command.RemoveTarget(ed.Session, ids[0], edit.TargetKey))
	expect(">> t2>> t2>> >t2>t1 t1>>")
	ed.Must(command.RemoveTarget(ed.Session, ids[3], edit.TargetKey))
	expect(">> >> >> >>t1 t1>>")
	ed.History.Undo()
	expect(">> t2>> t2>> >t2>t1 t1>>")
}
