package brushtool

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/geom/patch"
)

// controlPoints returns those of a patch as parts of the vertex tool.
func controlPoints(p *document.Patch) (parts []part) {
	for _, point := range p.Points {
		parts = append(parts, part{snap.Key(point.Pos), []document.Vec3{point.Pos}})
	}
	return parts
}

// patches returns those whose control points the tool has handles on.
func (t *partTool) patches(ctl *tool.Controller) []*document.Patch {
	if !t.onVertices {
		return nil
	}
	return ctl.Selection.Extent().Patches
}

// patchOptions show beside the vertex tool's own while patches are selected.
func patchOptions() []*tool.Option {
	shown := func(ctl *tool.Controller) bool { return len(ctl.Selection.Extent().Patches) > 0 }
	return []*tool.Option{
		{Label: "Select Row", Control: tool.TextButton{Action: "patch.select-rows"}, Shown: shown},
		{Label: "Select Column", Control: tool.TextButton{Action: "patch.select-columns"}, Shown: shown},
		{Label: "Snap All", Control: tool.TextButton{Action: "patch.snap"}, Shown: shown},
	}
}

// PickedControlPoints returns the places, as [snap.Key] gives them, of the control points that the vertex tool has selected.
func PickedControlPoints(ctl *tool.Controller) (places []document.Vec3) {
	t, ok := ctl.Tool().(*partTool)
	if !ok {
		return nil
	}
	for _, p := range t.patches(ctl) {
		for _, point := range p.Points {
			if at := snap.Key(point.Pos); t.picks[at] {
				places = append(places, at)
			}
		}
	}
	return places
}

// PickPatchLines adds to the vertex tool's selection the whole rows or columns of its selected control points.
func PickPatchLines(ctl *tool.Controller, l patch.Lines) {
	t, ok := ctl.Tool().(*partTool)
	if !ok {
		return
	}
	parts := t.picked(ctl)
	for _, p := range ctl.Selection.Extent().Patches {
		points := controlPoints(p)
		var lines []int
		for i, point := range points {
			if t.picks[point.at] {
				lines = append(lines, l.Through(p, i))
			}
		}
		for i, point := range points {
			if slices.Contains(lines, l.Through(p, i)) {
				parts = append(parts, point)
			}
		}
	}
	t.pick(ctl, parts, document.Vec3{})
}
