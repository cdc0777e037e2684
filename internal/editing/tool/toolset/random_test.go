package toolset_test

import (
	"math/rand/v2"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/brushtool"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/geom/solid"
	"fio-editor/internal/testkit/tooltest"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

type vec = document.Vec3

// randomAction does one random thing with the brush tools. An error is as good as an edit.
func randomAction(ed *tooltest.Editor, r *rand.Rand) {
	at := func() vec { return vec{float64(r.IntN(9)) * 16, float64(r.IntN(5)) * 16, float64(r.IntN(5)) * 16} }
	s, ids := ed.Session, ed.Selection.IDs()
	commands := []func() error{
		func() error { return command.Subtract(s, ids) },
		func() error { return command.Hollow(s, ids, 16) },
		func() error { return command.Merge(s, ids) },
		func() error { return command.Intersect(s, ids) },
		func() error { return brushtool.ApplyClip(ed.Controller) },
		func() error { return command.Group(s, ids) },
		func() error { return command.SelectAll(s) },
		func() error { return command.SnapVertices(s, ids, 16) },
		s.Scope.ToggleIsolation,
		func() error { return command.SelectSameMaterial(s) },
		func() error { return tool.Delete(ed.Controller) },
		func() error { return tool.Nudge(ed.Controller, ed.Camera, vec{1, 0, 0}) },
		func() error {
			return brushtool.ChangeShape(ed.Controller, func(s *solid.Spec) { s.Shape = solid.Shape(r.IntN(7)) })
		},
		func() error { ed.History.Undo(); return nil },
		func() error { tool.Escape(ed.Controller); return nil },
	}
	switch r.IntN(8) {
	case 0:
		ed.Look(camera.Kinds()[r.IntN(5)])
	case 1:
		kinds := []*tool.Descriptor{
			objecttool.Select, brushtool.Draw, objecttool.Rotate, objecttool.Scale, brushtool.Clip, brushtool.Vertices, brushtool.Edges,
			brushtool.Faces,
		}
		ed.Use(kinds[r.IntN(len(kinds))])
	case 2, 3:
		_ = commands[r.IntN(len(commands))]()
	default:
		ed.Modifiers = tool.Modifiers(r.IntN(8) & r.IntN(8))
		p := ed.PointerAt(at())
		if marks := ed.MarksAt(at()); len(marks.Lines) > 0 && r.IntN(2) == 0 { // aim at something that is drawn
			p = ed.PointerAt(marks.Lines[r.IntN(len(marks.Lines))].To)
		}
		p.Clicks = 1 + r.IntN(2)
		before, cancels := ed.History.State(), r.IntN(5) == 0
		_ = ed.Press(p, tool.Left)
		for range r.IntN(4) {
			p = ed.PointerAt(at())
			ed.Move(p)
			ed.Mark(&overlay.List{}, p.View, true)
			ed.Hint()
		}
		if cancels {
			ed.Cancel()
		}
		_ = ed.Release(p)
		if ed.History.Busy() || cancels && ed.History.State() != before {
			ed.T.Fatal("a drag left something behind")
		}
	}
}

func TestRandomUseOfTheBrushToolsUndoesToTheStart(t *testing.T) {
	for seed := range uint64(40) {
		ed, _ := tooltest.NewWithCube(t, camera.Perspective, objecttool.Select)
		r := rand.New(rand.NewPCG(seed, 0))
		for range 150 {
			randomAction(ed, r)
			for _, id := range ed.Selection.IDs() {
				if ed.Level().Object(id) == nil {
					t.Fatalf("seed %d: something that is gone is selected", seed)
				}
			}
		}
		ed.History.Jump(0)
		if len(ed.Level().Children(ed.Objects)) != 0 {
			t.Fatalf("seed %d: undo did not lead back to the start", seed)
		}
	}
}
