// Package brushtool holds the tools that draw, clip and reshape brushes.
package brushtool

import (
	"math"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/snap"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/mark"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// Draw is the tool that drags out brushes of the [Shape].
var Draw = &tool.Descriptor{
	ID: "box", Name: "Draw Brush", Icon: "brush", Section: "objects",
	Keys: []string{"Shift+B", "B"}, Yields: "B",
	YieldWhen: func(ctl *tool.Controller) bool { return ctl.OnCells() || ctl.OnlyTiles() },
	Layers:    tool.ObjectLayers(),
	Levels:    tool.Levels3D,
	Panel:     tool.MaterialsPanel,
	Options:   shapeOptions(),
	New:       func() tool.Tool { return drawTool{} },
}

type drawTool struct{}

func (drawTool) Handles(ctl *tool.Controller, view pick.View) []tool.Handle {
	return objecttool.ResizeHandles(ctl, view, false)
}

// HidesHandles makes way for a Shift-drag of a face.
func (drawTool) HidesHandles(p tool.Pointer) bool { return p.Has(tool.Shift) }

func (drawTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	HoverToDraw(ctl, p, marks)
}

func (drawTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	if _, onHandle := ctl.HandleUnder(p); onHandle || p.Has(tool.Shift|tool.Ctrl) {
		return objecttool.PressToSelect(ctl, p), nil
	}
	return PressToDraw(ctl, p, "")
}

func (drawTool) Hint(ctl *tool.Controller) string {
	if ctl.Selection.Extent().HasGeometry {
		return "Drag: draw another   Drag a dot, or Shift-drag a face: resize   {view.grid-finer} and {view.grid-coarser}: " +
			"grid   {edit.escape}: back to Select"
	}
	return "Drag: draw a brush   {view.grid-finer} and {view.grid-coarser}: grid   {edit.escape}: back to Select"
}

// HoverToDraw marks where [PressToDraw] would start.
func HoverToDraw(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	if p.Has(tool.Shift | tool.Ctrl) {
		objecttool.HoverToSelect(ctl, p, marks)
	} else if at, ok := tool.InsertionPointUnder(ctl.Session, p); ok {
		corner := ctl.Options().SnapAcross(at.Point, at.Normal)
		mark.Cross(marks, corner, 6*mark.PointSize(p.View.Camera, corner))
	}
}

// boxDrag drags out a shape, or a box that is the body of an entity of a class.
type boxDrag struct {
	tool.LiveEdit
	drawing
	*Footprint
}

// PressToDraw starts to drag out the [Shape], or with a class the box of a brush entity.
func PressToDraw(ctl *tool.Controller, p tool.Pointer, class string) (tool.Gesture, error) {
	footprint, err := BeginFootprint(ctl, p)
	if err != nil {
		return nil, err
	}
	g := &boxDrag{Footprint: footprint}
	g.drawing = drawing{ctl: ctl, id: document.NewID(), class: class, across: snap.MainAxis(footprint.Normal())}
	name := class
	if class == "" {
		g.shape = Shape.Get(ctl).Shape
		name = strings.ToLower(ShapeNames()[g.shape])
	}
	g.LiveEdit = tool.BeginLiveEdit(ctl.Session, "Draw "+name)
	return g, nil
}

func (g *boxDrag) Update(p tool.Pointer) {
	if g.box == (document.Box{}) && !p.DraggedFrom(g.pressed) {
		return
	}
	box := g.Box(p, g.naturalHeight)
	g.heading = g.Heading
	if box == g.box {
		return
	}
	g.box = box
	if g.Apply(func(tx *undo.Tx) { g.Rebuild(tx, box) }) && !slices.Equal(g.Session.Selection.IDs(), []document.ID{g.id}) {
		g.Session.Selection.Set(g.id)
	}
}

// naturalHeight is how tall a shape starts on its footprint, so that it looks like what it is.
func (g *boxDrag) naturalHeight(longest float64) float64 {
	grid := g.Session.Options().Grid
	switch {
	case g.shape == solid.Box || g.across != 2 && g.shape == solid.Arch:
		return grid
	case g.shape == solid.Wedge || g.shape == solid.Stairs || g.shape == solid.Arch:
		return max(longest/2, grid)
	}
	return longest
}

func (g *boxDrag) End() error {
	if g.box == (document.Box{}) { // a click selects, so that older brushes can be resized too
		g.Tx.Rollback()
		if hit, ok := g.pressed.View.Object(g.pressed.Pos); ok {
			g.Session.Selection.Set(g.Session.Scope.Outermost(hit.ID))
		} else {
			g.Session.Selection.Set()
		}
		return nil
	}
	if g.class != "" {
		standing := edit.HoldLimits(g.Tx, []document.ID{g.id}, g.Session.Elsewhere())
		g.Session.Selection.Set(standing...)
	}
	defer g.Rebuilt()
	return g.LiveEdit.End()
}

func (g *boxDrag) Mark(marks *overlay.List, _ bool) {
	if g.box != (document.Box{}) && (g.Err != nil || g.shape != solid.Box) {
		marks.Box(g.Role(), g.box)
	}
}

// groundedReference returns the box that a brush drawn at a point takes its depth
// from. In a Top view of terrain, that stands on the ground unless the last brush is near and above it.
func groundedReference(ctl *tool.Controller, p tool.Pointer, at document.Vec3) document.Box {
	const near = 1024
	box := ctl.Selection.Reference()
	ground, ok := ctl.Tables.TerrainUnder(at)
	apart := max(box.Min[0]-at[0], at[0]-box.Max[0], box.Min[1]-at[1], at[1]-box.Max[1])
	if ok && p.View.Camera.Kind == camera.Top && (apart > near || box.Max[2] <= ground[2]) {
		rise := math.Floor(ground[2]/ctl.Options().Step())*ctl.Options().Step() - box.Min[2]
		box.Min[2], box.Max[2] = box.Min[2]+rise, box.Max[2]+rise
	}
	return box
}
