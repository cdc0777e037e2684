package entitytool_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/undo"
)

func withGuard(t *testing.T, limit document.Limit) *tooltest.Editor {
	ed := tooltest.New(t)
	ed.Must(ed.Do("Add class", func(tx *undo.Tx) {
		tx.Add(&document.Class{Node: document.Node{ID: document.NewID(), Name: "guard"}, Limit: limit, Defs: []document.FieldDef{
			{Name: "patrol", Default: document.Value{Kind: document.ListValue}, Item: &document.Value{Kind: document.PointValue}},
		}})
	}))
	return ed
}

func TestPlacingOneMoreThanTheLimitDoesWhatTheClassSays(t *testing.T) {
	for action, want := range map[document.LimitAction][]int{document.MoveNewest: {0, 4}, document.DiscardOldest: {2, 4}} {
		ed := withGuard(t, document.Limit{Count: 2, Action: action})
		ed.PlaceEntity("guard", ed.Cell(0, 0))
		second := ed.PlaceEntity("guard", ed.Cell(2, 0))
		ed.Use(entitytool.Place)
		ed.OneStep("Place guard", func() { ed.Drag(ed.Cell(4, 0)) })
		var columns []int
		for _, id := range ed.Level().Children(ed.Objects) {
			columns = append(columns, int(ed.Level().Entity(id).Pos[0]/16))
		}
		leveltest.Same(t, "columns", columns, want)
		leveltest.Same(t, "the second is the one that stands there", ed.SelectedEntity().ID == second, action == document.MoveNewest)
	}
}

func TestAClassThatRefusesMoreRefusesCopiesAndCountsTheWorld(t *testing.T) {
	ed := withGuard(t, document.Limit{Count: 2, Scope: document.PerWorld})
	ed.CountElsewhere = func(string) int { return 1 }
	first := ed.PlaceEntity("guard", ed.Cell(0, 0))
	ed.Use(entitytool.Place)
	leveltest.WantError(t, ed.Press(ed.PointerAt(ed.Cell(2, 0)), tool.Left), "guard", "allows 2 in each world")
	leveltest.WantError(t, command.Duplicate(ed.Session, []document.ID{first}, document.Vec3{16, 0, 0}), "allows 2")
	leveltest.Same(t, "entities", ed.Level().Children(ed.Objects), []document.ID{first})
}

func TestAPathIsClickedDraggedAndTurnedWithItsEntity(t *testing.T) {
	ed := withGuard(t, document.Limit{})
	id := ed.PlaceEntity("guard", ed.Cell(0, 0))
	ed.Selection.Set(id)
	path := func() []document.Vec3 { return fieldtype.PointsOf(ed.Level(), ed.Level().Entity(id))[0].At }
	from := func(x, y float64) document.Vec3 { return ed.Level().Entity(id).Pos.Add(document.Vec3{x, y, 0}) }

	list := document.Value{Kind: document.ListValue}
	entitytool.AskForPoints(ed.Controller, entitytool.PointRequest{Owner: id, Chosen: func(at document.Vec3) bool {
		list.List = append(list.List[:len(list.List):len(list.List)], fieldtype.Point(at))
		ed.Must(ed.Do("Add point", func(tx *undo.Tx) {
			edit.Change(tx, id, func(e *document.Entity) { e.Fields = e.Fields.With("patrol", list) })
		}))
		return len(list.List) < 2
	}})
	ed.Drag(from(130, -3))
	ed.Drag(from(125, -98))
	leveltest.Same(t, "clicked", path(), []document.Vec3{{128, 0, 0}, {128, -96, 0}})

	ed.OneStep("Move point", func() { ed.Drag(from(128, -96), from(128, -127)) })
	ed.OneStep("Add point", func() { ed.Drag(from(128, -64), from(160, -64)) })
	ed.With(tool.Ctrl, func() { ed.OneStep("Remove point", func() { ed.Drag(from(128, 0)) }) })
	leveltest.Same(t, "dragged", path(), []document.Vec3{{160, -64, 0}, {128, -128, 0}})

	ed.Must(ed.Do("Turn", func(tx *undo.Tx) { edit.Transform(tx, []document.ID{id}, mgl64.Scale3D(-1, 1, 1), true) }))
	leveltest.Same(t, "mirrored", path(), []document.Vec3{{-160, -64, 0}, {-128, -128, 0}})
}
