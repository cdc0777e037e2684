// Package patchtool holds the tool that draws patches, and the marks of the selected ones.
// Their control points are dragged with the vertex tool of package brushtool.
package patchtool

import (
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/tool"
	"fio-editor/internal/editing/tool/brushtool"
	"fio-editor/internal/editing/tool/objecttool"
	"fio-editor/internal/geom/patch"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// ShapeNames lists the shapes of patches, in the order of [patch.Shape].
func ShapeNames() []string { return []string{"Plane", "Cylinder", "Bevel", "End Cap", "Cone"} }

// The settings of [Draw].
var (
	Shape   = tool.NewSetting(patch.Cylinder)
	rows    = tool.NewSetting(3)
	columns = tool.NewSetting(3)
)

// Draw is the tool that drags out patches of the [Shape].
var Draw = &tool.Descriptor{
	ID: "patch", Name: "Draw Patch", Tip: "A curved surface", Icon: "patch", Section: "objects",
	Keys:   []string{"Shift+G"},
	Layers: tool.ObjectLayers(), Levels: tool.Levels3D, Panel: tool.MaterialsPanel,
	Options: []*tool.Option{
		{Control: tool.Choice{
			Value:  tool.Index(Shape.Bind(), patch.Plane, patch.Cylinder, patch.Bevel, patch.EndCap, patch.Cone),
			Titles: ShapeNames(), AsButtons: true,
		}},
		countOption("Rows", rows), countOption("Columns", columns),
	},
	New: func() tool.Tool { return drawTool{} },
}

func countOption(label string, count *tool.Setting[int]) *tool.Option {
	return &tool.Option{
		Label:   label,
		Control: tool.Choice{Value: tool.Index(count.Bind(), 3, 5, 7, 9, 13, 17), Titles: []string{"3", "5", "7", "9", "13", "17"}},
		Shown:   func(ctl *tool.Controller) bool { return Shape.Get(ctl) == patch.Plane },
	}
}

type drawTool struct{}

func (drawTool) Handles(ctl *tool.Controller, view pick.View) []tool.Handle {
	return objecttool.ResizeHandles(ctl, view, false)
}

func (drawTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	brushtool.HoverToDraw(ctl, p, marks)
}

func (drawTool) Hint(ctl *tool.Controller) string {
	switch {
	case isFirstQuakes(ctl.Level().Settings()):
		return "This looks like a map for Quake, whose compilers cannot read patches   Drag: draw one anyway"
	case len(ctl.Selection.Extent().Patches) > 0:
		return "Drag: draw another   Drag a dot: resize   {tool.vertices}: edit its control points   {edit.escape}: back to Select"
	case Shape.Get(ctl) == patch.Bevel:
		return "Drag from the corner that is to be rounded   {edit.escape}: back to Select"
	case Shape.Get(ctl) == patch.EndCap:
		return "Drag from the end that is to be round   {edit.escape}: back to Select"
	}
	return "Drag: draw a patch   {view.grid-finer} and {view.grid-coarser}: grid   {edit.escape}: back to Select"
}

// isFirstQuakes reports whether a level was read from a map that uses WADs and has no sign of a later game.
func isFirstQuakes(s *document.Settings) bool {
	flavour, _ := s.Extra.Get(quakemap.Prefix + "flavour")
	_, flagged := s.Extra.Get(quakemap.Prefix + "flags")
	return (flavour == "standard" || flavour == "valve") && !flagged && slices.ContainsFunc(s.Libraries, quakemap.IsWAD)
}

func (drawTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	if _, onHandle := ctl.HandleUnder(p); onHandle || p.Has(tool.Shift|tool.Ctrl) {
		return objecttool.PressToSelect(ctl, p), nil
	}
	footprint, err := brushtool.BeginFootprint(ctl, p)
	if err != nil {
		return nil, err
	}
	begin := func(tool.Pointer) tool.Gesture {
		step := "Draw " + strings.ToLower(ShapeNames()[Shape.Get(ctl)]) + " patch"
		return &drawDrag{LiveEdit: tool.BeginLiveEdit(ctl.Session, step), Footprint: footprint, ctl: ctl, id: document.NewID()}
	}
	return &tool.ClickOrDrag{Pressed: p, Begin: begin, Click: func() error { return objecttool.ClickToSelect(ctl, p) }}, nil
}

// drawDrag drags out one patch.
type drawDrag struct {
	tool.LiveEdit
	*brushtool.Footprint
	ctl *tool.Controller
	id  document.ID
	box document.Box
}

func (g *drawDrag) Update(p tool.Pointer) {
	box := g.Box(p, func(longest float64) float64 {
		if Shape.Get(g.ctl) == patch.Plane {
			return 0
		}
		return longest
	})
	if box == g.box {
		return
	}
	g.box = box
	made := patch.Build(patch.Spec{
		Shape: Shape.Get(g.ctl), Bounds: box, Axis: g.Normal(), Heading: g.Heading, Rows: rows.Get(g.ctl), Columns: columns.Get(g.ctl),
	})
	if g.Apply(func(tx *undo.Tx) { g.add(tx, made) }) && !slices.Equal(g.ctl.Selection.IDs(), []document.ID{g.id}) {
		g.ctl.Selection.Set(g.id)
	}
}

func (g *drawDrag) add(tx *undo.Tx, made *document.Patch) {
	material := g.ctl.Options().Material
	made = patch.Natural(made, command.MaterialSize(g.Session, material))
	made.Material = material
	made.Node = document.Node{ID: g.id, Parent: g.ctl.ParentForNew(tx)}
	if open := g.ctl.Level().Entity(g.ctl.Scope.ID()); open != nil {
		made.Parent = open.ID
	}
	tx.Add(made)
}

func (g *drawDrag) Mark(marks *overlay.List, _ bool) { marks.Box(g.Role(), g.box) }
