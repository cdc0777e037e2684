package brushtool_test

import (
	"math"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/brushtool"
	"fio-editor/internal/geom/solid"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/viewport/camera"
)

type vec = document.Vec3

func between(from, to vec) document.Box { return document.Box{Min: from, Max: to} }

const cubeVolume = 64 * 64 * 64

func TestEveryShapeIsDrawnInFlatAnd3DViews(t *testing.T) {
	for i, name := range brushtool.ShapeNames() {
		for _, view := range []camera.Kind{camera.Top, camera.Perspective} {
			ed := tooltest.New(t)
			ed.Look(view)
			ed.Must(brushtool.ChangeShape(ed.Controller, func(s *solid.Spec) { s.Shape = solid.Shape(i) }))
			ed.OneStep("Draw "+strings.ToLower(name), func() { ed.DrawBox(vec{}, vec{128, 64, 0}) })
			_, grouped := ed.Level().Object(ed.Selection.IDs()[0]).(*document.Group)
			if size := ed.Selection.Bounds().Size(); size[0] != 128 || size[1] != 64 || grouped != (solid.Shape(i) >= solid.Stairs) {
				t.Errorf("%s in %v: size %v, grouped %v", name, view, size, grouped)
			}
		}
	}
}

func TestNewStairsRiseAsDraggedAndKeepTheirStepWhenResized(t *testing.T) {
	ed := tooltest.New(t)
	ed.Look(camera.Perspective)
	ed.Must(brushtool.ChangeShape(ed.Controller, func(s *solid.Spec) { s.Shape = solid.Stairs }))
	ed.Use(brushtool.Draw)
	ed.Drag(vec{128, 0, 0}, vec{0, 64, 0})
	if steps := ed.Brushes(); len(steps) != 4 || steps[3].Solid.Bounds().Min[0] != 0 || steps[3].Solid.Bounds().Max[2] != 64 {
		t.Fatalf("%d steps, the last filling %v", len(steps), steps[len(steps)-1].Solid.Bounds())
	}
	top := ed.Beside(vec{64, 32, 64}, vec{0, 0, 1}, 10)
	ed.OneStep("Resize Stairs", func() { ed.Drag(top, top.Add(vec{0, 0, 64})) })
	ed.ExpectSolid(8, 16*64*16*36)
	ed.Must(brushtool.ChangeShape(ed.Controller, func(s *solid.Spec) { s.StepHeight = 64 }))
	ed.ExpectSolid(2, 3*cubeVolume)
}

func TestClipKeepsEitherPartOrBoth(t *testing.T) {
	for _, view := range []camera.Kind{camera.Top, camera.Perspective} {
		for keep, want := range map[command.Keep][2]float64{
			command.KeepFront: {1, 0.75}, command.KeepBack: {1, 0.25}, command.KeepBoth: {2, 1},
		} {
			ed, _ := tooltest.NewWithCube(t, view, brushtool.Clip)
			brushtool.Keep.Set(ed.Controller, keep)
			ed.Drag(vec{17, 49, 64}, vec{33, 15, 64})
			ed.Drag(vec{32, 16, 64}, vec{16, 15, 64})
			if red := len(ed.MarksAt(vec{}).Triangles) > 0; red == (keep == command.KeepBoth) {
				t.Fatalf("keep %v: part of the preview is red: %v", keep, red)
			}
			ed.OneStep("Clip brush", func() { ed.Must(brushtool.ApplyClip(ed.Controller)) })
			ed.ExpectSolid(int(want[0]), want[1]*cubeVolume)
		}
	}
}

func TestClipByThreePointsCutsOffACorner(t *testing.T) {
	ed, _ := tooltest.NewWithCube(t, camera.Perspective, brushtool.Clip)
	brushtool.Keep.Set(ed.Controller, command.KeepBoth)
	for _, at := range []vec{{31, 1, 64}, {1, 31, 64}, {1, 0, 32}} {
		ed.Drag(at)
	}
	ed.Must(brushtool.ApplyClip(ed.Controller))
	ed.ExpectSolid(2, cubeVolume)
	if math.Abs(min(ed.Brushes()[0].Solid.Volume(), ed.Brushes()[1].Solid.Volume())-32*32*32/6.0) > 0.01 {
		t.Fatal("the corner is not the one between the points")
	}
}

func TestSharedVerticesMoveTogether(t *testing.T) {
	ed, a := tooltest.NewWithCube(t, camera.Perspective, brushtool.Vertices)
	b := ed.AddBox(vec{64, 0, 0}, vec{128, 64, 64})
	ed.Selection.Set(a, b)
	ed.OneStep("Move vertices", func() { ed.Drag(vec{64, 0, 64}, vec{64, -30, 64}) })
	ed.Must(tool.Nudge(ed.Controller, ed.Camera, vec{0, 0, 1}))
	ed.ExpectBox(a, between(vec{0, -32, 0}, vec{64, 64, 80}))
	ed.ExpectBox(b, between(vec{64, -32, 0}, vec{128, 64, 80}))
}

func TestVerticesAreMarqueedAddedAndRemoved(t *testing.T) {
	ed, id := tooltest.NewWithCube(t, camera.Front, brushtool.Vertices)
	ed.Drag(vec{50, 0, 90}, vec{90, 0, 50})
	ed.OneStep("Remove vertices", func() { ed.Must(tool.Delete(ed.Controller)) })
	ed.ExpectSolid(1, cubeVolume/2)
	ed.With(tool.Shift, func() { ed.OneStep("Add vertex", func() { ed.Drag(vec{33, 0, 0}, vec{33, 0, -32}) }) })
	if got := solid.Vertices(ed.Level().Brush(id).Solid); len(got) != 7 {
		t.Fatalf("the corners are %v", got)
	}
	ed.With(tool.Ctrl, func() { ed.Drag(vec{0, 0, 64}); ed.Drag(vec{64, 0, 0}) })
	if err := tool.Delete(ed.Controller); err == nil {
		t.Fatal("a brush was left with two corners")
	}
}

func TestEdgesAndFacesAreDragged(t *testing.T) {
	ed, _ := tooltest.NewWithCube(t, camera.Front, brushtool.Edges)
	ed.OneStep("Move edges", func() { ed.Drag(vec{64, 0, 64}, vec{64, 0, 32}) })
	ed.ExpectSolid(1, 0.75*cubeVolume)
	ed, id := tooltest.NewWithCube(t, camera.Perspective, brushtool.Faces)
	ed.OneStep("Move faces", func() { ed.Drag(vec{32, 32, 64}, vec{64, 32, 64}) })
	ed.ExpectSolid(1, cubeVolume)
	arrow := ed.Beside(vec{64, 32, 64}, vec{0, 0, 1}, 50)
	ed.Drag(arrow, arrow.Add(vec{0, 0, 16}))
	ed.ExpectBox(id, between(vec{}, vec{96, 64, 80}))
}

func TestBoxesAreDrawnOnTheGridAndOnSurfaces(t *testing.T) {
	ed := tooltest.New(t)
	first := ed.DrawBox(vec{-2, 3, 0}, vec{130, 95, 0})
	ed.ExpectBox(first, document.Box{Max: vec{128, 96, 64}})
	ed.Look(camera.Front)
	ed.ExpectBox(ed.DrawBox(vec{160, 0, 0}, vec{192, 0, 32}), document.Box{Min: vec{160, 0, 0}, Max: vec{192, 96, 32}})
	ed.Look(camera.Perspective)
	ed.ExpectBox(ed.DrawBox(vec{16, 16, 64}, vec{64, 48, 64}), document.Box{Min: vec{16, 16, 64}, Max: vec{64, 48, 80}})
}
