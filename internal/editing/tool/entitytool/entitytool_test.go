package entitytool_test

import (
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/entitytool"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
)

type vec = document.Vec3

func TestARectangleIsDrawnAndResizedByACorner(t *testing.T) {
	ed := tooltest.New(t)
	ed.Use(entitytool.DrawShape)
	ed.Drag(vec{130, -98, 0}, vec{30, -14, 0})
	if e := ed.SelectedEntity(); e.Pos != (vec{32, -16, 0}) ||
		e.Shape.Size != (document.Vec2{96, 80}) || e.Shape.Kind != document.RectShape {
		t.Fatalf("got %+v", e)
	}
	ed.Use(objecttool.Select)
	ed.Drag(vec{32, -16, 0}, vec{1, 30, 0})
	if e := ed.SelectedEntity(); e.Pos != (vec{0, 32, 0}) || e.Shape.Size != (document.Vec2{128, 128}) {
		t.Fatalf("got %+v", e)
	}
}

func TestAPolygonIsClickedOutAndItsCornersEdited(t *testing.T) {
	ed := tooltest.New(t)
	entitytool.ShapeKind.Set(ed.Controller, document.PolygonShape)
	ed.Use(entitytool.DrawShape)
	for _, at := range []vec{{}, {192, 0, 0}, {0, -192, 0}, {}} {
		ed.Drag(at)
	}
	ed.Use(objecttool.Select)
	ed.Drag(vec{0, -96, 0}, vec{-48, -96, 0})
	ed.Drag(vec{192, 0, 0}, vec{224, 16, 0})
	ed.With(tool.Ctrl, func() { ed.Drag(vec{}) })
	if got := ed.SelectedEntity().Shape.Points; !slices.Equal(got, []document.Vec2{{224, -16}, {0, 192}, {-48, 96}}) ||
		ed.History.Len() != 4 {
		t.Fatalf("got %v in %d steps", got, ed.History.Len())
	}
}

func TestDraggingWiresEntitiesAndAClickPicksAReference(t *testing.T) {
	ed := tooltest.New(t)
	key := ed.PlaceEntity("pickup", ed.Cell(0, 0))
	lamp := ed.PlaceEntity("light", ed.Cell(6, 0))
	stop := ed.PlaceEntity("path_node", ed.Cell(0, 6))
	ed.Use(entitytool.Wire)
	ed.Drag(ed.Cell(0, 0), ed.Cell(6, 0))
	ed.With(tool.Shift, func() { ed.Drag(ed.Cell(0, 6), ed.Cell(6, 0)) })
	want := []edit.Link{{From: key, How: "OnCollected → TurnOn"}, {From: stop, How: "next"}}
	if got := edit.Incoming(ed.Level(), ed.Level().Entity(lamp)); !slices.Equal(got, want) {
		t.Fatalf("got %v", got)
	}
	var picked document.ID
	ed.Use(objecttool.Select)
	entitytool.AskForEntity(ed.Controller, func(id document.ID) { picked = id })
	ed.Drag(ed.Cell(0, 0))
	if picked != key || ed.SelectedEntity().ID != stop {
		t.Fatal("the click did not pick the entity, or changed the selection")
	}
}

func TestEntitiesRestOnTheSurfaceUnderThePointer(t *testing.T) {
	ed := tooltest.New(t)
	ed.AddBox(vec{-256, -256, 0}, vec{256, 256, 16})
	ed.Look(camera.Perspective)
	ed.ExpectAt(ed.PlaceEntity("prop", vec{64, 0, 16}), vec{64, 0, 16})
	ed.ExpectAt(ed.PlaceEntity("light", vec{-64, 0, 16}), vec{-64, 0, 24})
	portal := ed.Level().Entity(ed.PlaceEntity("portal", vec{0, -96, 16}))
	if height, _ := ed.Level().FieldOf(portal, "height"); portal.Pos[2]-height.Float/2 != 16 {
		t.Fatalf("the portal's middle is at %v", portal.Pos)
	}
}

func TestNoIconSinksIntoTheFloor(t *testing.T) {
	ed := tooltest.New(t)
	ed.AddBox(vec{-256, -256, 0}, vec{256, 256, 16})
	ed.Look(camera.Perspective)
	for _, class := range classes.Builtin() {
		if !class.Solid {
			e := ed.Level().Entity(ed.PlaceEntity(class.Name, vec{64, 0, 16}))
			slot, _ := ed.Tables.Entities.Slot(e.ID)
			if foot := e.Pos[2] - ed.Tables.Entities.Card[slot].Corners()[2][1]; foot < 16 {
				t.Errorf("the icon of a %s reaches down to %v", class.Name, foot)
			}
		}
	}
}

func TestATriggerIsARectangleAmongTilesAndABrushAmongBrushes(t *testing.T) {
	ed := tooltest.New(t)
	draw := func(class string, x float64) *document.Entity {
		entitytool.Class.Set(ed.Controller, class)
		ed.SetOptions(func(o *session.Options) { o.Material = "builtin:art/materials/prototype.png" })
		ed.Use(entitytool.Place)
		ed.Drag(vec{x, 0, 0}, vec{x + 64, -32, 0})
		return ed.SelectedEntity()
	}
	if e := draw("trigger", 0); e.Class != "trigger" || e.Shape.Kind != document.RectShape || e.Shape.Size != (document.Vec2{64, 32}) {
		t.Errorf("got %+v", e)
	}
	if used := edit.Paths(ed.Level()); slices.Contains(used, ed.Options().Material) {
		t.Errorf("the level uses %v", used)
	}
	if e := draw("door", 96); ed.Level().HasChildren(e.ID) || e.Shape.Kind != document.RectShape {
		t.Error("a door among tiles is no rectangle")
	}
	ed.AddBox(vec{-256, -256, -16}, vec{-128, -128, 0})
	if e := draw("trigger", -96); !ed.Level().HasChildren(e.ID) {
		t.Error("a trigger among brushes has no volume")
	}
}

func TestAnEntityIsPlacedInTheMiddleOfATileOnTheObjectLayer(t *testing.T) {
	ed := tooltest.New(t)
	id := ed.PlaceEntity("light", vec{35, -19, 0})
	ed.ExpectAt(id, vec{40, -24, 0})
	if ed.Level().Entity(id).Parent != ed.Objects || ed.History.Name(0) != "Place light" {
		t.Fatalf("got %+v by the step %q", ed.Level().Entity(id), ed.History.Name(0))
	}
}

func TestABrushEntityOwnsItsBoxAndMovesWithIt(t *testing.T) {
	ed := tooltest.New(t)
	ed.SetShows3D(true)
	entitytool.Class.Set(ed.Controller, "door")
	ed.Use(entitytool.Place)
	ed.Drag(vec{}, vec{64, 32, 0})
	door := ed.Selection.IDs()[0]
	ed.Use(objecttool.Select)
	ed.Selection.Set()
	ed.Drag(vec{10, 10, 0}, vec{42, 10, 0})
	ed.ExpectBox(ed.Level().Children(door)[0], document.Box{Min: vec{32, 0, 0}, Max: vec{96, 32, 64}})
	ed.ExpectAt(door, vec{64, 16, 32})
}

func TestAnEntityPlacedFromAboveStandsInTheStoreyLastWorkedOn(t *testing.T) {
	ed := tooltest.New(t)
	ed.Must(ed.Do("set up", func(tx *undo.Tx) { tx.Delete(ed.Ground) }))
	slab := func(from, to float64) document.ID { return ed.AddBox(vec{-128, -128, from}, vec{128, 128, to}) }
	floor := slab(0, 16)
	upper := slab(144, 160)
	roof := slab(288, 304)
	slab(-48, -16) // too near the floor to leave a cellar
	lamp := ed.AddBox(vec{64, 64, 128}, vec{80, 80, 144})
	entitytool.Class.Set(ed.Controller, "prop")
	for _, c := range []struct {
		name     string
		selected []document.ID
		at       vec
		want     float64
	}{
		{"the room", []document.ID{floor, upper}, vec{}, 16},
		{"its floor", []document.ID{floor}, vec{}, 16},
		{"a lamp under its ceiling", []document.ID{lamp}, vec{}, 16},
		{"the upper floor", []document.ID{upper}, vec{}, 160},
		{"the roof", []document.ID{roof}, vec{}, 304},
		{"the roof, and a click beside the house", []document.ID{roof}, vec{200, 0, 0}, 0},
	} {
		ed.Selection.Set(c.selected...)
		ed.Use(entitytool.Place)
		ed.Drag(c.at)
		leveltest.Same(t, "the height after selecting "+c.name, ed.Level().Entity(ed.Selection.IDs()[0]).Pos[2], c.want)
	}
}
