package tool_test

import (
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/tool"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
)

func (d *desk) only() *document.Entity {
	d.t.Helper()
	d.expectSelected(1)
	return d.Level().Entity(d.Selection()[0])
}

func TestARectangleIsDrawnAndResizedByACorner(t *testing.T) {
	d := newDesk(t)
	d.SetTool(tool.DrawOutline)
	d.drag(vec{130, -98, 0}, vec{30, -14, 0})
	if e := d.only(); e.Pos != (vec{32, -16, 0}) || e.Shape.Size != (document.Vec2{96, 80}) || e.Shape.Kind != document.RectShape {
		t.Fatalf("got %+v", e)
	}
	d.SetTool(tool.Select)
	d.drag(vec{32, -16, 0}, vec{1, 30, 0})
	if e := d.only(); e.Pos != (vec{0, 32, 0}) || e.Shape.Size != (document.Vec2{128, 128}) {
		t.Fatalf("got %+v", e)
	}
}

func TestAPolygonIsClickedOutAndItsCornersEdited(t *testing.T) {
	d := newDesk(t)
	d.SetOptions(func(o *tool.Options) { o.Outline = document.PolygonShape })
	d.SetTool(tool.DrawOutline)
	for _, at := range []vec{{}, {192, 0, 0}, {0, -192, 0}, {}} {
		d.drag(at)
	}
	d.SetTool(tool.Select)
	d.drag(vec{0, -96, 0}, vec{-48, -96, 0})
	d.drag(vec{192, 0, 0}, vec{224, 16, 0})
	d.with(tool.Ctrl, func() { d.drag(vec{}) })
	if got := d.only().Shape.Points; !slices.Equal(got, []document.Vec2{{224, -16}, {0, 192}, {-48, 96}}) || d.History.Len() != 4 {
		t.Fatalf("got %v in %d steps", got, d.History.Len())
	}
}

func TestHandlesSetRadiusAndFacing(t *testing.T) {
	d := newDesk(t)
	at := d.cell(0, 0)
	d.Select(d.place("light", at))
	radius, _ := d.Level().FieldOf(d.only(), "radius")
	aslant := vec{1, -1, 0}.Normalize()
	d.drag(at.Add(aslant.Mul(radius.Float)), at.Add(aslant.Mul(100)))
	if radius, _ = d.Level().FieldOf(d.only(), "radius"); radius.Float != 96 {
		t.Fatalf("the radius is %v", radius.Float)
	}
	at = d.cell(-9, 0)
	d.Select(d.place("player_start", at))
	d.drag(at.Add(vec{48, 0, 0}), at.Add(vec{-40, 42, 0}))
	if got := d.only().Yaw; got != 135 {
		t.Fatalf("it faces %v", got)
	}
}

func TestDraggingWiresEntitiesAndAClickPicksAReference(t *testing.T) {
	d := newDesk(t)
	key, lamp, stop := d.place("pickup", d.cell(0, 0)), d.place("light", d.cell(6, 0)), d.place("path_node", d.cell(0, 6))
	d.SetTool(tool.Wire)
	d.drag(d.cell(0, 0), d.cell(6, 0))
	d.with(tool.Shift, func() { d.drag(d.cell(0, 6), d.cell(6, 0)) })
	want := []edit.Link{{From: key, How: "OnCollected → TurnOn"}, {From: stop, How: "next"}}
	if got := edit.Incoming(d.Level(), d.Level().Entity(lamp)); !slices.Equal(got, want) {
		t.Fatalf("got %v", got)
	}
	var picked document.ID
	d.SetTool(tool.Select)
	d.AskForEntity(func(id document.ID) { picked = id })
	if d.drag(d.cell(0, 0)); picked != key || d.only().ID != stop {
		t.Fatal("the click did not pick the entity, or changed the selection")
	}
}

func TestAlignAndDistribute(t *testing.T) {
	d := newDesk(t)
	a, b, c := d.place("pickup", d.cell(0, 0)), d.place("pickup", d.cell(2, 4)), d.place("pickup", d.cell(10, 8))
	d.Select(c, a, b)
	d.must(d.Align(d.camera, true, 1))
	d.must(d.Distribute(d.camera, false))
	d.expectAt(b, d.cell(5, 0))
	d.expectAt(c, d.cell(10, 0))
}

func TestEntitiesRestOnTheSurfaceUnderThePointer(t *testing.T) {
	d := newDesk(t)
	d.block(vec{-256, -256, 0}, vec{256, 256, 16})
	d.look(camera.Perspective)
	d.expectAt(d.place("prop", vec{64, 0, 16}), vec{64, 0, 16})
	d.expectAt(d.place("light", vec{-64, 0, 16}), vec{-64, 0, 24})
	portal := d.Level().Entity(d.place("portal", vec{0, -96, 16}))
	if height, _ := d.Level().FieldOf(portal, "height"); portal.Pos[2]-height.Float/2 != 16 {
		t.Fatalf("the portal's middle is at %v", portal.Pos)
	}
}

func TestNoIconSinksIntoTheFloor(t *testing.T) {
	d := newDesk(t)
	d.block(vec{-256, -256, 0}, vec{256, 256, 16})
	d.look(camera.Perspective)
	for _, class := range classes.Builtin() {
		if !class.Solid {
			e := d.Level().Entity(d.place(class.Name, vec{64, 0, 16}))
			slot, _ := d.Tables.Entities.Slot(e.ID)
			if foot := e.Pos[2] - d.Tables.Entities.Card[slot].Corners()[2][1]; foot < 16 {
				t.Errorf("the icon of a %s reaches down to %v", class.Name, foot)
			}
		}
	}
}

func TestATriggerIsARectangleAmongTilesAndABrushAmongBrushes(t *testing.T) {
	d := newDesk(t)
	draw := func(class string, x float64) *document.Entity {
		d.SetOptions(func(o *tool.Options) { o.Class, o.Material = class, "builtin:art/materials/prototype.png" })
		d.SetTool(tool.PlaceEntity)
		d.drag(vec{x, 0, 0}, vec{x + 64, -32, 0})
		return d.only()
	}
	if e := draw("trigger", 0); e.Class != "trigger" || e.Shape.Kind != document.RectShape || e.Shape.Size != (document.Vec2{64, 32}) {
		t.Errorf("got %+v", e)
	}
	if used := edit.Paths(d.Level()); slices.Contains(used, d.Options().Material) {
		t.Errorf("the level uses %v", used)
	}
	if e := draw("door", 96); !d.Level().HasChildren(e.ID) {
		t.Error("a door has nothing to show")
	}
	d.block(vec{-256, -256, -16}, vec{-128, -128, 0})
	if e := draw("trigger", -96); !d.Level().HasChildren(e.ID) {
		t.Error("a trigger among brushes has no volume")
	}
}

func TestOnlyWhatFacesSomeWayHasAHandleForItAmongTiles(t *testing.T) {
	d := newDesk(t)
	at := d.cell(0, 0)
	coin := d.place("pickup", at)
	d.Select(coin)
	if d.drag(at.Add(vec{48, 0, 0}), at.Add(vec{-40, 42, 0})); d.Level().Entity(coin).Yaw != 0 {
		t.Error("a coin was turned")
	}
}

func TestWhetherALevelIsFlatFollowsEditsAndUndo(t *testing.T) {
	d := newDesk(t)
	d.block(vec{0, 0, 0}, vec{32, 32, 32})
	if d.Flat() {
		t.Fatal("a level with a brush is taken for a 2D one")
	}
	settings := document.Copy(d.Level().Settings())
	settings.Play.Controller = document.TopDown
	d.must(d.Do("Play from above", func(tx *undo.Tx) { tx.Put(settings) }))
	if !d.Flat() {
		t.Fatal("the change of controller is missed")
	}
	if d.History.Undo(); d.Flat() {
		t.Fatal("the undo is missed")
	}
}
