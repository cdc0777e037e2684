package session_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/geom/solid"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
)

type vec = document.Vec3

func TestFacesAreSelectedCopiedAndKeptThroughEdits(t *testing.T) {
	ed, a := tooltest.NewWithCube(t, camera.Perspective, objecttool.Select)
	b := ed.AddBox(vec{96, 0, 0}, vec{160, 64, 64})
	ed.Must(ed.Do("paint", func(tx *undo.Tx) { edit.SetMaterial(tx, []document.ID{a}, "name:gold") }))
	ed.With(tool.Shift, func() { ed.Drag(vec{32, 32, 64}) })
	ed.With(tool.Alt, func() { ed.OneStep("Copy material", func() { ed.Drag(vec{128, 32, 64}) }) })
	ed.Must(command.SelectSameMaterial(ed.Session))
	ed.ExpectSelected(0)
	if len(ed.Selection.Faces()) != 7 {
		t.Fatalf("%d faces are of gold, want 7", len(ed.Selection.Faces()))
	}
	ed.With(tool.Shift, func() { ed.DoubleClick(vec{128, 32, 64}) })
	ed.With(tool.Shift|tool.Ctrl, func() { ed.Drag(vec{32, 32, 64}) })
	if len(ed.Selection.Faces()) != 7 {
		t.Fatalf("%d faces are selected, want 7", len(ed.Selection.Faces()))
	}
	ed.Must(ed.Do("delete", func(tx *undo.Tx) { tx.Delete(b) }))
	if f := ed.Selection.Faces(); len(f) != 1 || f[0].Face != solid.Facing(ed.Level().Brush(a).Solid, vec{0, 0, 1}) {
		t.Fatalf("the faces left are %v", f)
	}
}

func TestADoubleClickOpensAGroupThatTakesWhatIsDrawn(t *testing.T) {
	ed, a := tooltest.NewWithCube(t, camera.Top, objecttool.Select)
	ed.Selection.Set(a, ed.AddBox(vec{200, 0, 0}, vec{264, 64, 64}))
	ed.Must(command.Group(ed.Session, ed.Selection.IDs()))
	group := ed.Selection.IDs()[0]
	ed.DoubleClick(vec{10, 10, 0})
	if ed.Scope.Group() == nil || ed.Selection.IDs()[0] != a {
		t.Fatal("the group did not open on the brush")
	}
	if drawn := ed.DrawBox(vec{0, -128, 0}, vec{64, -64, 0}); ed.Level().Brush(drawn).Parent != group {
		t.Fatal("the new brush is not in the open group")
	}
	tool.Escape(ed.Controller)
	if ed.Scope.Group() != nil || ed.Selection.IDs()[0] != group {
		t.Fatal("Esc did not close the group and select it")
	}
}

func TestWhetherALevelIsFlatFollowsEditsAndUndo(t *testing.T) {
	ed := tooltest.New(t)
	ed.AddBox(vec{0, 0, 0}, vec{32, 32, 32})
	if ed.Flat() {
		t.Fatal("a level with a brush is taken for a 2D one")
	}
	settings := document.Copy(ed.Level().Settings())
	settings.Play.Controller = document.TopDown
	ed.Must(ed.Do("Play from above", func(tx *undo.Tx) { tx.Put(settings) }))
	if !ed.Flat() {
		t.Fatal("the change of controller is missed")
	}
	ed.History.Undo()
	if ed.Flat() {
		t.Fatal("the undo is missed")
	}
}

func TestAskingFor3DShowsTheThirdAxisOfA2DLevel(t *testing.T) {
	ed := tooltest.New(t)
	if got := ed.Frame(ed.LayerID()).Describe(vec{16, -32, 0}); got != "16, 32 (cell 1, 2)" {
		t.Fatalf("a point reads %q in 2D", got)
	}
	ed.SetShows3D(true)
	if got := ed.Frame(ed.LayerID()).Describe(vec{16, -32, 0}); got != "16, -32, 0" || ed.Flat() || !ed.Is2D() {
		t.Fatalf("a point reads %q in 3D", got)
	}
}
