package objecttool_test

import (
	"math"
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/geom/solid"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
)

func TestARepeatIsOneStepOfAllSinceTheSelectionChanged(t *testing.T) {
	ed, first := tooltest.NewWithCube(t, camera.Top, objecttool.Select)
	ed.With(tool.Ctrl, func() { ed.Drag(vec{10, 10, 64}, vec{74, 10, 64}) })
	ed.Must(tool.Nudge(ed.Controller, ed.Camera, vec{0, 0, 1}))
	for range 2 {
		ed.OneStep("Repeat Duplicate, Move", func() { ed.Must(ed.Repeats.Run()) })
	}
	ed.ExpectSolid(4, 4*cubeVolume)
	ed.ExpectBox(ed.Selection.IDs()[0], between(vec{192, 0, 48}, vec{256, 64, 112}))

	ed.Selection.Set(first)
	leveltest.Same(t, "for another selection", ed.Repeats.Summary(), "Duplicate, Move")
	ed.Must(command.Flip(ed.Session, ed.Selection.IDs(), vec{1, 0, 0}))
	ed.Must(tool.Nudge(ed.Controller, ed.Camera, vec{1, 0, 0}))
	leveltest.Same(t, "the new list", ed.Repeats.Summary(), "Flip, Move")
	ed.History.Undo()
	leveltest.Same(t, "undone", ed.Repeats.Summary(), "Flip")
	ed.History.Redo()
	leveltest.Same(t, "redone", ed.Repeats.Summary(), "Flip, Move")
	ed.History.Undo()
	ed.Must(command.Group(ed.Session, ed.Selection.IDs()))
	leveltest.Same(t, "replaced", ed.Repeats.Summary(), "Flip")
	ed.Repeats.Clear()
	if ed.Repeats.Run() == nil {
		t.Fatal("a cleared list was repeated")
	}
}

func TestARepeatedTurnKeepsItsPivot(t *testing.T) {
	ed, _ := tooltest.NewWithCube(t, camera.Top, objecttool.Rotate)
	ed.Drag(vec{32, 32, 32}, vec{1, -2, 32})
	ed.Must(tool.Duplicate(ed.Controller))
	pivot := vec{0, 0, 32}
	ed.Drag(ed.Beside(pivot, vec{-0.6, -0.8, 0}, 64), ed.Beside(pivot, vec{0.8, -0.65, 0}, 90))
	ed.Must(ed.Repeats.Run())
	ed.ExpectBox(ed.Selection.IDs()[0], between(vec{-64, -64, 0}, vec{0, 0, 64}))
}

func TestARepeatThatFailsChangesNothing(t *testing.T) {
	ed, _ := tooltest.NewWithCube(t, camera.Top, objecttool.Select)
	ed.Must(tool.Duplicate(ed.Controller))
	ed.Must(command.Nudge(ed.Session, ed.Selection.IDs(), vec{0.6 * document.WorldLimit, 0, 0}))
	selected := ed.Selection.IDs()
	if ed.Repeats.Run() == nil || len(ed.Brushes()) != 2 || !slices.Equal(ed.Selection.IDs(), selected) {
		t.Fatalf("%d brushes are left, and %v selected", len(ed.Brushes()), ed.Selection.IDs())
	}
}

func TestExtrudingInwardsSplitsTheBrush(t *testing.T) {
	ed, id := tooltest.NewWithCube(t, camera.Front, objecttool.Select)
	ed.With(tool.Shift|tool.Ctrl, func() {
		ed.OneStep("Extrude inwards", func() { ed.Drag(vec{20, 0, 66}, vec{20, 0, 98}, vec{20, 0, 50}) })
	})
	ed.ExpectSolid(2, cubeVolume)
	ed.ExpectBox(id, between(vec{}, vec{64, 64, 48}))
	ed.ExpectBox(ed.Selection.IDs()[0], between(vec{0, 0, 48}, vec{64, 64, 64}))
}

func TestShearSlidesASideAndLocksItsMaterial(t *testing.T) {
	for view, grip := range map[camera.Kind]vec{camera.Front: {32, 32, 69}, camera.Perspective: {12, 12, 64}} {
		ed, id := tooltest.NewWithCube(t, view, objecttool.Shear)
		texel := func(at vec) document.Vec2 {
			s := ed.Level().Brush(id).Solid
			return s.Faces()[solid.Facing(s, vec{0, -1, 0})].Mapping.Texel(at)
		}
		before := texel(vec{0, 0, 64})
		ed.OneStep("Shear brush", func() { ed.Drag(grip, grip.Add(vec{30, 0, 0})) })
		ed.ExpectBox(id, between(vec{}, vec{96, 64, 64}))
		ed.ExpectSolid(1, cubeVolume)
		if after := texel(vec{32, 0, 64}); after.Sub(before).Len() > 1e-6 {
			t.Errorf("%v: the corner's texel went from %v to %v", view, before, after)
		}
		ed.Must(ed.Repeats.Run())
		ed.ExpectBox(id, between(vec{}, vec{128, 64, 64}))
	}
}

func TestEightPillarsGoRoundAPivotThatIsClicked(t *testing.T) {
	ed, _ := tooltest.NewWithCube(t, camera.Top, objecttool.Array)
	ed.Drag(vec{-222, 30, 0})
	if marks := ed.MarksAt(vec{}); len(marks.Lines) < 7*12 || len(ed.Brushes()) != 1 {
		t.Fatalf("the preview has %d lines, and the level %d brushes", len(marks.Lines), len(ed.Brushes()))
	}
	ed.OneStep("Array of brush", func() { ed.Must(objecttool.ApplyArray(ed.Controller)) })
	ed.ExpectSelected(8)
	for i, b := range ed.Brushes() {
		sin, cos := math.Sincos(float64(i) * math.Pi / 4)
		leveltest.Same(t, "middle", snap.Key(b.Solid.Bounds().Center()), snap.Key(vec{256*cos - 224, 256*sin + 32, 32}))
	}
}

func chooseArray(ed *tooltest.Editor, kind objecttool.ArrayKind, count int) {
	objecttool.ArrayOptions.Set(ed.Controller, objecttool.ArraySettings{Kind: kind, Count: count, Turns: true})
	ed.Use(objecttool.Array)
}

func TestLinksWithinAnItemOfAnArrayStayWithinIt(t *testing.T) {
	ed := tooltest.New(t)
	button, door := ed.PlaceEntity("button", ed.Cell(0, 0)), ed.PlaceEntity("door", ed.Cell(0, 4))
	lamp := ed.PlaceEntity("light", ed.Cell(0, 8))
	ed.Must(ed.Do("link", func(tx *undo.Tx) {
		edit.Connect(tx, button, door)
		edit.SetTarget(tx, button, edit.TargetKey, door)
		edit.Change(tx, lamp, func(e *document.Entity) { e.Name = "t1_2" })
	}))
	ed.Selection.Set(button, door, lamp)
	chooseArray(ed, objecttool.AlongALine, 3)
	ed.Must(objecttool.ApplyArray(ed.Controller))
	var names []string
	for item := range slices.Chunk(ed.Selection.IDs(), 3) {
		from, to := ed.Level().Entity(item[0]), ed.Level().Entity(item[1])
		if from.Wires[0].Target != to.ID || edit.TargetOf(from, edit.TargetKey) != to.Name {
			t.Errorf("the button at %v leads out of its item", from.Pos)
		}
		names = append(names, to.Name, ed.Level().Entity(item[2]).Name)
	}
	leveltest.Same(t, "names", names, []string{"t1", "t1_2", "t1_3", "t1_2", "t1_4", "t1_2"})
}

func TestAnArrayFollowsADrawnPathAndTurnsWithIt(t *testing.T) {
	ed := tooltest.New(t)
	id := ed.PlaceEntity("player_start", ed.Cell(0, 0))
	ed.Selection.Set(id)
	chooseArray(ed, objecttool.AlongAPath, 4)
	if objecttool.ApplyArray(ed.Controller) == nil {
		t.Fatal("an array was made without a path")
	}
	for _, at := range []vec{ed.Cell(6, 0), ed.Cell(6, -6), ed.Cell(9, 9)} {
		ed.Drag(at)
	}
	ed.Must(tool.Delete(ed.Controller))
	ed.Must(objecttool.ApplyArray(ed.Controller))
	for i, want := range []vec{ed.Cell(0, 0), ed.Cell(4, 0), ed.Cell(6, -2), ed.Cell(6, -6)} {
		ed.ExpectAt(ed.Selection.IDs()[i], want)
		leveltest.Same(t, "yaw", ed.Level().Entity(ed.Selection.IDs()[i]).Yaw, float64(i/2*90))
	}
}

func TestAnArrayFollowsAPolygonOfTheLevel(t *testing.T) {
	ed := tooltest.New(t)
	corners := []document.Vec2{{0, 0}, {64, 0}, {64, 64}, {0, 64}}
	ed.Must(ed.Do("set up", func(tx *undo.Tx) {
		node := document.Node{ID: document.NewID(), Parent: ed.Objects}
		tx.Add(&document.Entity{Node: node, Pos: vec{128, 0, 0}, Shape: document.Shape{Kind: document.PolygonShape, Points: corners}})
	}))
	ed.Selection.Set(ed.PlaceEntity("pickup", ed.Cell(0, 0)))
	chooseArray(ed, objecttool.AlongAPath, 4)
	ed.Drag(vec{160, 0, 0})
	ed.Must(objecttool.ApplyArray(ed.Controller))
	for i, corner := range corners {
		ed.ExpectAt(ed.Selection.IDs()[i+1], vec{128 + corner[0], -corner[1], 0})
	}
}

func TestTheMirrorIsPlacedByAClickAndDragged(t *testing.T) {
	ed := tooltest.New(t)
	ed.Use(objecttool.Mirror)
	ed.OneStep("Place the mirror", func() { ed.Drag(vec{63, 0, 0}) })
	ed.OneStep("Place the mirror", func() { ed.Drag(vec{64, 20, 0}, vec{105, 40, 0}) })
	ed.Use(objecttool.Select)
	leveltest.Same(t, "notes", ed.MarksAt(vec{}).Notes, []string{"Mirror at X 104"})
}
