// Package cordontool holds the tool that draws and resizes a level's cordon, and the marks that show it.
package cordontool

import (
	"fio-editor/document"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/editing/cordon"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/brushtool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// Tool draws the cordon, and resizes it.
var Tool = &tool.Descriptor{
	ID: "cordon", Name: "Cordon", Tip: "Export or compile only a part of the level", Icon: "cordon", Section: "brushes",
	Layers: tool.ObjectLayers(), Levels: tool.Levels3D, Requires: tool.SomeBrush,
	Options: []*tool.Option{
		{Label: "Limit exports to it", Control: tool.Check{Value: tool.Binding[bool]{Get: IsOn, Set: Switch}}, Shown: Exists},
		{Label: "Around Selection", Control: tool.TextButton{Action: "cordon.selection"}},
		{Label: "Remove", Control: tool.TextButton{Action: "cordon.remove"}},
	},
	New: func() tool.Tool { return cordonTool{} },
}

// Exists reports whether the level has a cordon, on or off.
func Exists(ctl *tool.Controller) bool {
	_, ok := cordon.Of(ctl.Level())
	return ok
}

// IsOn reports whether the level's exports are limited to a cordon.
func IsOn(ctl *tool.Controller) bool {
	_, on := cordon.Active(ctl.Level())
	return on
}

// Switch turns the cordon on or off, and keeps its box.
func Switch(ctl *tool.Controller, on bool) error {
	c, err := cordon.Read(ctl.Level())
	if err != nil {
		return err
	}
	c.Off = !on
	step := "Switch the cordon on"
	if c.Off {
		step = "Switch the cordon off"
	}
	return ctl.Do(step, func(tx *undo.Tx) { cordon.Put(tx, c) })
}

// AroundSelection puts the cordon a grid step outside the selection, and switches it on.
func AroundSelection(ctl *tool.Controller) error {
	grid := ctl.Options().Grid
	box := boxes.Grown(ctl.Selection.Bounds(), grid)
	box.Min, box.Max = snap.To(box.Min, grid), snap.To(box.Max, grid)
	return ctl.Do("Cordon the selection", func(tx *undo.Tx) { cordon.Put(tx, cordon.Cordon{Box: box}) })
}

type cordonTool struct{}

func (cordonTool) Handles(ctl *tool.Controller, view pick.View) []tool.Handle {
	c, ok := cordon.Of(ctl.Level())
	if !ok {
		return nil
	}
	return objecttool.BoxHandles(ctl, view, c.Box, "Resize the cordon", func(tx *undo.Tx, to document.Box) {
		cordon.Put(tx, cordon.Cordon{Box: to, Off: c.Off})
	})
}

func (cordonTool) Mark(ctl *tool.Controller, marks *overlay.List, view pick.View) {
	if c, ok := cordon.Of(ctl.Level()); ok {
		mark.Size(marks, view.Camera, c.Box)
		if c.Off {
			marks.Box(overlay.Guide, c.Box)
		}
	}
}

func (cordonTool) Hover(*tool.Controller, tool.Pointer, *overlay.List) {}

func (cordonTool) Hint(ctl *tool.Controller) string {
	if Exists(ctl) {
		return "Drag a dot: resize the cordon   Drag: draw it anew   {edit.escape}: back to Select"
	}
	return "Drag a box around the part to export or compile   {edit.escape}: back to Select"
}

func (cordonTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	if h, ok := ctl.HandleUnder(p); ok {
		return &tool.ClickOrDrag{Pressed: p, Begin: h.Begin}, nil
	}
	footprint, err := brushtool.BeginFootprint(ctl, p)
	if err != nil {
		return nil, err
	}
	return &tool.ClickOrDrag{Pressed: p, Begin: func(tool.Pointer) tool.Gesture {
		return &drawDrag{footprint: footprint, depth: depthOf(ctl), LiveEdit: tool.BeginLiveEdit(ctl.Session, "Draw the cordon")}
	}}, nil
}

// depthOf returns the box that a new cordon takes its third size from: the old one, or else all that shows.
func depthOf(ctl *tool.Controller) document.Box {
	if c, ok := cordon.Of(ctl.Level()); ok {
		return c.Box
	}
	all, grid := ctl.Tables.Bounds(), ctl.Options().Grid
	if all.Empty() {
		return ctl.Selection.Reference()
	}
	all = boxes.Grown(all, grid)
	return document.Box{Min: snap.To(all.Min, grid), Max: snap.To(all.Max, grid)}
}

// drawDrag drags out a cordon.
type drawDrag struct {
	tool.LiveEdit
	footprint  *brushtool.Footprint
	depth, box document.Box
}

func (g *drawDrag) Update(p tool.Pointer) {
	box := g.footprint.Box(p, func(float64) float64 { return 0 })
	axis := snap.MainAxis(g.footprint.Normal())
	box.Min[axis], box.Max[axis] = g.depth.Min[axis], g.depth.Max[axis]
	if box != g.box {
		g.box = box
		g.Apply(func(tx *undo.Tx) { cordon.Put(tx, cordon.Cordon{Box: box}) })
	}
}

func (g *drawDrag) Hint() string {
	return "Let go, and drag the dots to change its depth   Esc: cancel"
}

func (g *drawDrag) Mark(*overlay.List, bool) {}

// Marks shows a cordon that is on, in every view and with every tool.
type Marks struct{}

// Mark implements [tool.Marker].
func (Marks) Mark(ctl *tool.Controller, marks *overlay.List, _ pick.View) {
	box, on := cordon.Active(ctl.Level())
	if !on {
		return
	}
	first := len(marks.Lines)
	marks.Box(overlay.Danger, box)
	for i := first; i < len(marks.Lines); i++ {
		marks.Lines[i].Width = 2
	}
}
