package objecttool

import (
	"fmt"
	"math"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/geom/solid"
	"fio-editor/viewport/pick"
)

// Scale is the tool that stretches anything by the box around it.
var Scale = &tool.Descriptor{
	ID: "scale", Name: "Scale", Icon: "scale", Section: "transform",
	Keys: []string{"T"}, Yields: "T", YieldWhen: (*tool.Controller).OnCells,
	Layers: tool.ObjectLayers(), Requires: tool.SomeObject,
	Options: []*tool.Option{transformButtons},
	New:     func() tool.Tool { return scaleTool{} },
}

type scaleTool struct{ selecting }

func (scaleTool) Handles(ctl *tool.Controller, view pick.View) []tool.Handle {
	e := ctl.Selection.Extent()
	box := e.Box
	if !e.HasGeometry {
		box = ctl.Tables.BoundsOf(ctl.Level(), e.IDs)
	}
	if box.Empty() {
		return nil
	}
	return boundsHandles(view.Camera, box, true, "Drag: scale", func(p tool.Pointer, side document.Vec3) tool.Gesture {
		g := beginResize(ctl, p, "Scale", box, side, ctl.Options().TextureLock)
		g.fine = !e.HasGeometry
		g.centered = g.fine && len(e.IDs) == 1 && e.Box.Min.ApproxEqualThreshold(box.Center(), 1e-3)
		g.note = func() string {
			factors := solid.BoxToBox(g.from, g.to).Diag()
			if frame := ctl.Frame(ctl.LayerID()); frame.IsFlat() {
				read := frame.Upright().Offset(factors.Vec3())
				return fmt.Sprintf("× %.3g, %.3g", math.Abs(read[0]), math.Abs(read[1]))
			}
			return fmt.Sprintf("× %.3g, %.3g, %.3g", factors[0], factors[1], factors[2])
		}
		return scaleDrag{g}
	})
}

// scaleDrag is a resize that can be repeated.
type scaleDrag struct{ *resize }

func (g scaleDrag) End() error {
	err := g.resize.End()
	if err == nil {
		command.RecordDrag(g.Session, "Scale", solid.BoxToBox(g.from, g.to))
	}
	return err
}

func (scaleTool) Hint(ctl *tool.Controller) string {
	if len(ctl.Selection.IDs()) == 0 {
		return "Click what you want to scale"
	}
	return "Drag a handle: scale   Shift: keep the proportions   Ctrl: about the middle   Esc: back to Select"
}
