package tool_test

import (
	"math/rand/v2"
	"testing"

	"fio-editor/internal/geom/solid"
	"fio-editor/internal/tool"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

// fumble does one random thing with the brush tools. Refusals are as good as edits.
func (d *desk) fumble(r *rand.Rand) {
	at := func() vec { return vec{float64(r.IntN(9)) * 16, float64(r.IntN(5)) * 16, float64(r.IntN(5)) * 16} }
	commands := []func() error{
		d.Subtract, d.Hollow, d.Merge, d.Intersect, d.ApplyClip, d.Group, d.SelectAll, d.SnapVertices, d.ToggleIsolation, d.SelectSameMaterial,
		func() error { _, err := d.DeletePart(); return err },
		func() error { return d.Nudge(d.camera, vec{1, 0, 0}) },
		func() error { return d.SetShape(func(s *solid.Spec) { s.Shape = solid.Shape(r.IntN(7)) }) },
		func() error { d.History.Undo(); return nil },
		func() error { d.Escape(); return nil },
	}
	switch r.IntN(8) {
	case 0:
		d.look(camera.Kinds()[r.IntN(5)])
	case 1:
		kinds := []tool.Kind{tool.Select, tool.DrawBox, tool.Rotate, tool.Scale, tool.ClipBrushes, tool.EditVertices, tool.EditEdges, tool.EditFaces}
		d.SetTool(kinds[r.IntN(len(kinds))])
	case 2, 3:
		_ = commands[r.IntN(len(commands))]()
	default:
		d.held = tool.Modifiers(r.IntN(8) & r.IntN(8))
		p := d.pointer(at())
		if marks := d.marksAt(at()); len(marks.Lines) > 0 && r.IntN(2) == 0 { // aim at something that is drawn
			p = d.pointer(marks.Lines[r.IntN(len(marks.Lines))].To)
		}
		p.Clicks = 1 + r.IntN(2)
		before, cancels := d.History.State(), r.IntN(5) == 0
		_ = d.Press(p, tool.Left)
		for range r.IntN(4) {
			p = d.pointer(at())
			d.Move(p)
			d.Mark(&overlay.List{}, p.View, true)
			d.Hint()
		}
		if cancels {
			d.Cancel()
		}
		if _ = d.Release(p); d.History.Busy() || cancels && d.History.State() != before {
			d.t.Fatal("a drag left something behind")
		}
	}
}

func TestRandomUseOfTheBrushToolsUndoesToTheStart(t *testing.T) {
	for seed := range uint64(40) {
		d, _ := cube(t, camera.Perspective, tool.Select)
		r := rand.New(rand.NewPCG(seed, 0))
		for range 150 {
			d.fumble(r)
			for _, id := range d.Selection() {
				if d.Level().Object(id) == nil {
					t.Fatalf("seed %d: something that is gone is selected", seed)
				}
			}
		}
		if d.History.Jump(0); len(d.Level().Children(d.objects)) != 0 {
			t.Fatalf("seed %d: undo did not lead back to the start", seed)
		}
	}
}
