package prefab_test

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/levelfile"
	"fio-editor/undo"
)

func TestAMovedMemberKeepsItsPlaceWhenThePrefabChanges(t *testing.T) {
	y, hut := fresh(t)
	y.Derive(prefab.KeepPlaces)
	y.do(func(tx *undo.Tx) {
		edit.Transform(tx, []document.ID{hut}, mgl64.HomogRotate3DZ(mgl64.DegToRad(90)), true)
	})
	group := func() *document.Group { return document.Find[*document.Group](y.Level(), hut) }
	leveltest.Same(t, "overrides after turning the whole", len(prefab.Overrides(y.Level(), group())), 0)

	lamp, brush := named(y.Level(), hut, "lamp"), y.Level().Children(hut)[0]
	corner := y.Level().Brush(brush).Solid.Bounds().Min
	y.do(func(tx *undo.Tx) { edit.Move(tx, []document.ID{lamp.ID, brush}, document.Vec3{32, 0, 4}) })
	y.do(func(tx *undo.Tx) { edit.Change(tx, lamp.ID, func(e *document.Entity) { e.Yaw += 30 }) })

	file := y.dir + "/village.fio"
	must(t, levelfile.Save(y.Level(), file))
	if text := leveltest.ReadFile(t, file); !strings.Contains(text, `"version": 2`) {
		t.Error("a level with a moved member must be of version 2, since the first release would move it back")
	}
	y.revise("hut", func(tx *undo.Tx) {
		edit.Move(tx, []document.ID{named(tx.Level(), document.ID{}, "lamp").ID}, document.Vec3{0, 0, 100})
	})
	reopened, err := levelfile.Open(file)
	must(t, err)
	for _, level := range []*document.Level{y.Level(), reopened.Level} {
		leveltest.Same(t, "the lamp", level.Entity(lamp.ID).Pos, lamp.Pos.Add(document.Vec3{32, 0, 104}))
		leveltest.Same(t, "its facing", level.Entity(lamp.ID).Yaw, lamp.Yaw+30)
		leveltest.Same(t, "the brush", level.Brush(brush).Solid.Bounds().Min, corner.Add(document.Vec3{32, 0, 4}))
	}

	overrides := prefab.Overrides(y.Level(), group())
	leveltest.Same(t, "overrides", overrides, []prefab.Override{{Member: brush, Place: true}, {Member: lamp.ID, Place: true}})
	y.do(func(tx *undo.Tx) { prefab.Reset(tx, group(), overrides[1]) })
	leveltest.Same(t, "the lamp after a reset", y.Level().Entity(lamp.ID).Pos, lamp.Pos.Add(document.Vec3{0, 0, 100}))
	leveltest.Same(t, "its facing after a reset", y.Level().Entity(lamp.ID).Yaw, lamp.Yaw)
	y.do(func(tx *undo.Tx) { prefab.Revert(tx, hut, y.get("hut")) })
	leveltest.Same(t, "the brush after a revert", y.Level().Brush(brush).Solid.Bounds().Min, corner)
	leveltest.Same(t, "overrides after a revert", len(prefab.Overrides(y.Level(), group())), 0)
}

func TestAResizedMemberIsNotAMovedOne(t *testing.T) {
	y, hut := fresh(t)
	y.Derive(prefab.KeepPlaces)
	brush := y.Level().Brush(y.Level().Children(hut)[0])
	y.do(func(tx *undo.Tx) { edit.Resize(tx, brush.ID, brush.Solid.Bounds().Add(document.Vec3{200, 0, 0})) })
	leveltest.Same(t, "overrides", len(prefab.Overrides(y.Level(), document.Find[*document.Group](y.Level(), hut))), 0)
}

func TestAStoredMovedMemberOpens(t *testing.T) {
	opened, err := levelfile.Open("../../../testdata/v2/moved/village.fio")
	must(t, err)
	hut := opened.Level.Instances()[0]
	leveltest.Same(t, "overrides", len(prefab.Overrides(opened.Level, hut)), 2)
	leveltest.Same(t, "the lamp", named(opened.Level, hut.ID, "lamp").Pos, document.Vec3{40, 8, 104})
}
