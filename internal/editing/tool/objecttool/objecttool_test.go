package objecttool_test

import (
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

type vec = document.Vec3

func between(from, to vec) document.Box { return document.Box{Min: from, Max: to} }

const cubeVolume = 64 * 64 * 64

func labels(marks *overlay.List) (text string) {
	for _, l := range marks.Labels {
		text += l.Text + ";"
	}
	return text
}

func TestGizmoArrowsMoveAlongTheirAxisOnly(t *testing.T) {
	for view, axis := range map[camera.Kind]vec{camera.Perspective: {0, 0, 1}, camera.Isometric: {1, 0, 0}, camera.Top: {0, 1, 0}} {
		ed, id := tooltest.NewWithCube(t, view, objecttool.Select)
		handle := ed.Beside(vec{32, 32, 32}, axis, 50)
		right, _, _ := ed.Camera.Basis()
		ed.OneStep("Move brush", func() { ed.Drag(handle, handle.Add(axis.Mul(48)).Add(right.Sub(axis.Mul(right.Dot(axis))).Mul(3))) })
		ed.ExpectBox(id, between(axis.Mul(48), vec{64, 64, 64}.Add(axis.Mul(48))))
	}
}

func TestHandlesResizeAndShowTheSize(t *testing.T) {
	ed, id := tooltest.NewWithCube(t, camera.Top, objecttool.Select)
	corner := ed.Beside(vec{64, 64, 0}, vec{1, 1, 0}, 10)
	ed.Hold(tool.Left, corner, corner.Add(vec{33, -200, 0}))
	ed.ExpectBox(id, between(vec{}, vec{96, 16, 64}))
	if got := labels(ed.MarksAt(corner.Add(vec{33, 17, 0}))); got != "96;80;" {
		t.Fatalf("the labels are %q", got)
	}
	tool.Escape(ed.Controller)
	ed.ExpectBox(id, between(vec{}, vec{64, 64, 64}))
}

func TestShiftDragMovesCoplanarFacesAndCtrlExtrudes(t *testing.T) {
	for view, handle := range map[camera.Kind]vec{camera.Perspective: {20, 20, 64}, camera.Front: {20, 0, 66}} {
		ed, a := tooltest.NewWithCube(t, view, objecttool.Select)
		b := ed.AddBox(vec{64, 0, 32}, vec{128, 64, 64})
		ed.Selection.Set(a, b)
		ed.With(tool.Shift, func() { ed.OneStep("Move face", func() { ed.Drag(handle, handle.Add(vec{0, 0, 30})) }) })
		ed.ExpectBox(b, between(vec{64, 0, 32}, vec{128, 64, 96}))
		ed.History.Undo()
		ed.With(tool.Shift|tool.Ctrl, func() {
			ed.OneStep("Extrude", func() { ed.Drag(handle, handle.Add(vec{0, 0, 50}), handle.Add(vec{0, 0, 32})) })
		})
		ed.ExpectSolid(4, 2.5*cubeVolume)
		ed.ExpectBox(ed.Selection.IDs()[0], between(vec{0, 0, 64}, vec{64, 64, 96}))
	}
}

func TestADragStopsAtItsLastValidStateAndSaysWhy(t *testing.T) {
	ed, id := tooltest.NewWithCube(t, camera.Front, objecttool.Select)
	ed.Modifiers = tool.Shift
	ed.Hold(tool.Left, vec{32, 0, 66}, vec{32, 0, -200})
	hint := ed.Hint()
	if err := ed.Release(ed.PointerAt(vec{32, 0, -200})); err == nil || !strings.Contains(hint, "far side") {
		t.Fatalf("the hint is %q and the error %v", hint, err)
	}
	ed.ExpectBox(id, between(vec{}, vec{64, 64, 16}))
}

func TestWhatIsBehindIsReachedByClickingAgainOrDrilling(t *testing.T) {
	ed, small := tooltest.NewWithCube(t, camera.Top, objecttool.Select)
	large := ed.AddBox(vec{-64, -64, -64}, vec{128, 128, 0})
	ed.Selection.Set()
	for _, want := range []document.ID{small, large, small} {
		ed.Drag(vec{10, 10, 0})
		if ed.Selection.IDs()[0] != want {
			t.Fatal("clicks in one place do not go round")
		}
	}
	ed.Look(camera.Perspective)
	objecttool.SelectBehind(ed.Controller, ed.PointerAt(vec{32, 32, 0}), 1)
	if ed.Selection.IDs()[0] != large {
		t.Fatal("drilling did not reach the floor")
	}
}

func TestRingsTurnBrushesPatchesAndEntitiesAboutThePivot(t *testing.T) {
	for _, view := range []camera.Kind{camera.Top, camera.Perspective} {
		ed, id := tooltest.NewWithCube(t, camera.Top, objecttool.Rotate)
		e := &document.Entity{Node: document.Node{ID: document.NewID(), Parent: ed.Objects}, Class: "light", Pos: vec{64, 0, 32}}
		patch := &document.Patch{Node: document.Node{ID: document.NewID(), Parent: ed.Objects}, Rows: 3, Columns: 3}
		for i := range 9 {
			patch.Points = append(patch.Points, document.PatchPoint{Pos: vec{float64(i%3) * 8, float64(i/3) * 16, 0}})
		}
		ed.Must(ed.Do("set up", func(tx *undo.Tx) { tx.Add(e); tx.Add(patch) }))
		ed.Selection.Set(id, e.ID, patch.ID)
		ed.Drag(vec{32, 32, 32}, vec{1, -2, 32})
		ed.Look(view)
		pivot := vec{0, 0, 32}
		ed.OneStep("Rotate 3 objects", func() {
			ed.Drag(ed.Beside(pivot, vec{-0.6, -0.8, 0}, 64), ed.Beside(pivot, vec{0.8, -0.65, 0}, 90))
		})
		ed.ExpectBox(id, between(vec{-64, 0, 0}, vec{0, 64, 64}))
		ed.ExpectAt(e.ID, vec{0, 64, 32})
		if got := document.Find[*document.Patch](ed.Level(), patch.ID).Bounds(); got != between(vec{-32, 0, 0}, vec{0, 16, 0}) ||
			ed.Level().Entity(e.ID).Yaw != 90 {
			t.Fatalf("%v: the patch fills %v and the entity faces %v", view, got, ed.Level().Entity(e.ID).Yaw)
		}
	}
}

func TestScaleKeepsProportionsWithShiftAndTheMiddleWithCtrl(t *testing.T) {
	for _, view := range []camera.Kind{camera.Front, camera.Perspective} {
		ed, id := tooltest.NewWithCube(t, view, objecttool.Scale)
		top := ed.Beside(vec{32, 32, 64}, vec{0, 0, 1}, 10)
		ed.With(tool.Shift|tool.Ctrl, func() { ed.OneStep("Scale brush", func() { ed.Drag(top, top.Add(vec{0, 0, 32})) }) })
		ed.ExpectBox(id, between(vec{-32, -32, -32}, vec{96, 96, 96}))
	}
}

func TestHandlesSetRadiusAndFacing(t *testing.T) {
	ed := tooltest.New(t)
	at := ed.Cell(0, 0)
	ed.Selection.Set(ed.PlaceEntity("light", at))
	radius, _ := ed.Level().FieldOf(ed.SelectedEntity(), "radius")
	aslant := vec{1, -1, 0}.Normalize()
	ed.Drag(at.Add(aslant.Mul(radius.Float)), at.Add(aslant.Mul(100)))
	radius, _ = ed.Level().FieldOf(ed.SelectedEntity(), "radius")
	if radius.Float != 96 {
		t.Fatalf("the radius is %v", radius.Float)
	}
	at = ed.Cell(-9, 0)
	ed.Selection.Set(ed.PlaceEntity("player_start", at))
	ed.Drag(at.Add(vec{48, 0, 0}), at.Add(vec{-40, 42, 0}))
	if got := ed.SelectedEntity().Yaw; got != 135 {
		t.Fatalf("it faces %v", got)
	}
}

func TestOnlyWhatFacesSomeWayHasAHandleForItAmongTiles(t *testing.T) {
	ed := tooltest.New(t)
	at := ed.Cell(0, 0)
	coin := ed.PlaceEntity("pickup", at)
	ed.Selection.Set(coin)
	ed.Drag(at.Add(vec{48, 0, 0}), at.Add(vec{-40, 42, 0}))
	if ed.Level().Entity(coin).Yaw != 0 {
		t.Error("a coin was turned")
	}
}

func TestADuplicateTurnsAboutTheSamePivot(t *testing.T) {
	ed, id := tooltest.NewWithCube(t, camera.Top, objecttool.Rotate)
	ed.Drag(vec{32, 32, 32}, vec{-63, -2, 32})
	pivot := tool.Pivot(ed.Controller)
	ed.Must(tool.Duplicate(ed.Controller))
	if pivot != (vec{-64, 0, 32}) || tool.Pivot(ed.Controller) != pivot || ed.Selection.IDs()[0] == id {
		t.Fatalf("the pivot went from %v to %v", pivot, tool.Pivot(ed.Controller))
	}
	ed.Must(command.Transform(ed.Session, ed.Selection.IDs(), tool.Pivot(ed.Controller), vec{}, vec{0, 0, 180}, vec{1, 1, 1}))
	ed.ExpectBox(ed.Selection.IDs()[0], between(vec{-192, -64, 0}, vec{-128, 0, 64}))
}

func TestClickCtrlClickAndMarquee(t *testing.T) {
	ed := tooltest.New(t)
	for x := range 3 {
		ed.PlaceEntity("light", ed.Cell(4*x, 0))
	}
	ed.Drag(ed.Cell(0, 0))
	ed.ExpectSelected(1)
	ed.With(tool.Ctrl, func() { ed.Drag(ed.Cell(4, 0)) })
	ed.ExpectSelected(2)
	ed.With(tool.Ctrl, func() { ed.Drag(ed.Cell(0, 0)) })
	ed.ExpectSelected(1)
	ed.Drag(ed.Cell(-9, -9), ed.Cell(12, 9))
	ed.ExpectSelected(3)
	ed.Drag(ed.Cell(-9, -9))
	ed.ExpectSelected(0)
}

func TestAMoveSnapsInEveryViewAndIsOneStep(t *testing.T) {
	for kind, by := range map[camera.Kind]vec{
		camera.Top: {32, -48, 0}, camera.Front: {32, 0, 48}, camera.Side: {0, -32, 48}, camera.Perspective: {32, -48, 0},
		camera.Isometric: {32, -48, 0},
	} {
		ed := tooltest.New(t)
		id, start := ed.PlaceEntity("light", ed.Cell(0, 0)), ed.Cell(0, 0)
		ed.Look(kind)
		ed.Drag(start, start.Add(by.Mul(3)), start.Add(by.Mul(1.04)))
		ed.ExpectAt(id, start.Add(by))
		ed.History.Undo()
		if ed.History.Position() != 1 {
			t.Fatalf("%v: the move was not one step", kind)
		}
		ed.ExpectAt(id, start)
	}
}

func TestEscapeCancelsAMoveAndCtrlDragMovesACopy(t *testing.T) {
	ed := tooltest.New(t)
	id := ed.PlaceEntity("light", ed.Cell(0, 0))
	ed.Hold(tool.Left, ed.Cell(0, 0), ed.Cell(5, 0))
	tool.Escape(ed.Controller)
	ed.ExpectAt(id, ed.Cell(0, 0))
	ed.With(tool.Ctrl, func() { ed.Drag(ed.Cell(0, 0), ed.Cell(2, 1), ed.Cell(5, 0)) })
	ed.ExpectAt(id, ed.Cell(0, 0))
	ed.ExpectAt(ed.Selection.IDs()[0], ed.Cell(5, 0))
}
