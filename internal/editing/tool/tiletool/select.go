package tiletool

import (
	"image"

	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool"
	"fio-editor/viewport/overlay"
)

// The tools that select cells: by a rectangle, those like one and joined to it, and all those like one.
var (
	SelectRect = &tool.Descriptor{
		ID: "select-rect", Name: "Select Cells", Icon: "select-rect", Section: "select cells", Keys: []string{"R"},
		Layers: tool.CellLayers(), Panel: tool.TilesPanel,
		New: func() tool.Tool { return rectSelectTool{} },
	}
	Wand = &tool.Descriptor{
		ID: "wand", Name: "Magic Wand", Icon: "wand", Section: "select cells", Keys: []string{"W"},
		Layers: tool.CellLayers(), Panel: tool.TilesPanel,
		New: func() tool.Tool { return likeSelectTool{joined: true} },
	}
	SelectSame = &tool.Descriptor{
		ID: "select-same", Name: "Select Same Tile", Icon: "select-same", Section: "select cells", Keys: []string{"S"},
		Layers: tool.CellLayers(), Panel: tool.TilesPanel,
		New: func() tool.Tool { return likeSelectTool{} },
	}
)

const combineHint = "Shift: add   Ctrl: subtract   Ctrl+Shift: intersect"

func combination(p tool.Pointer) edit.Combination {
	switch p.Modifiers & (tool.Shift | tool.Ctrl) {
	case tool.Shift:
		return edit.Unite
	case tool.Ctrl:
		return edit.Subtract
	case tool.Shift | tool.Ctrl:
		return edit.Intersect
	}
	return edit.Replace
}

func hoverCell(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	if at, err := tool.CursorAt(ctl, p); err == nil {
		marks.Outline(overlay.Hover, at.Corners(at.Cell)...)
	}
}

// pressToSelect starts a selection tool's gesture. Inside the selection a drag
// moves it, and only a click selects.
func pressToSelect(ctl *tool.Controller, p tool.Pointer, click func(at tool.Cursor) *edit.Region) (tool.Gesture, error) {
	at, err := tool.CursorAt(ctl, p)
	if err != nil {
		return nil, err
	}
	if combination(p) == edit.Replace && ctl.Selection.Region().Has(at.Cell) {
		return &regionMove{at: at, first: at.Cell, pressed: p, region: ctl.Selection.Region(), click: click}, nil
	}
	if click == nil {
		return &rectSelection{span: span{at, at.Cell}, pressed: p}, nil
	}
	ctl.Selection.SetRegion(ctl.Selection.Region().Combined(combination(p), click(at)))
	return nil, nil
}

type rectSelectTool struct{}

func (rectSelectTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	return pressToSelect(ctl, p, nil)
}

func (rectSelectTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	hoverCell(ctl, p, marks)
}

func (rectSelectTool) Hint(*tool.Controller) string {
	return "Click or drag: select   " + combineHint + "   Drag the selection: move it, with Alt or G a copy"
}

type rectSelection struct {
	span
	pressed tool.Pointer
	dragged bool
}

func (g *rectSelection) Update(p tool.Pointer) {
	g.span.Update(p)
	g.dragged = g.dragged || p.DraggedFrom(g.pressed)
}

func (g *rectSelection) Mark(marks *overlay.List, _ bool) {
	g.at.MarkRange(marks, overlay.Hover, g.rect(), true)
}

func (g *rectSelection) End() error {
	ctl := g.at.Controller
	r := g.rect()
	how := combination(g.pressed)
	if !g.at.Layer.Bounds.Empty() {
		r = r.Intersect(g.at.Layer.Bounds)
	}
	if !g.dragged && how == edit.Replace && !ctl.Selection.Region().Empty() { // a click drops a selection, or else selects its cell
		r = image.Rectangle{}
	}
	if err := command.CheckArea(r); err != nil {
		return err
	}
	ctl.Selection.SetRegion(ctl.Selection.Region().Combined(how, edit.RegionIn(r)))
	return nil
}

// likeSelectTool selects cells like the one clicked: those joined to it, or all.
type likeSelectTool struct{ joined bool }

func (t likeSelectTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	return pressToSelect(ctl, p, func(at tool.Cursor) *edit.Region {
		if t.joined {
			return edit.Flood(ctl.Level(), at.Layer, at.Cell, at.FloodLimit(p), nil, command.MaxArea)
		}
		if limit := at.FloodLimit(p); !at.Content().Empty() || command.CheckArea(limit) == nil {
			return edit.Same(ctl.Level(), at.Layer, at.Cell, limit)
		}
		return nil
	})
}

func (likeSelectTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	hoverCell(ctl, p, marks)
}

func (t likeSelectTool) Hint(*tool.Controller) string {
	if t.joined {
		return "Click: select the joined area   " + combineHint + "   Drag the selection: move it"
	}
	return "Click: select every cell with that tile   " + combineHint + "   Drag the selection: move it"
}

// regionMove drags the selected cells.
type regionMove struct {
	tool.Transaction
	at      tool.Cursor
	first   image.Point
	pressed tool.Pointer
	region  *edit.Region
	click   func(at tool.Cursor) *edit.Region
	err     error
	height  int
}

func (g *regionMove) Update(p tool.Pointer) {
	ctl, grid := g.at.Controller, g.at.Layer.Grid
	if g.Tx == nil {
		if !p.DraggedFrom(g.pressed) {
			return
		}
		g.err = ctl.CheckEditable(g.at.Layer)
		if g.err != nil {
			return
		}
		g.Tx = ctl.History.Begin("Move tiles")
		g.height = g.at.Content().Height()
	}
	last := g.at.Cell
	g.at = g.at.FollowAtHeight(p, g.height)
	if g.at.Cell == last {
		return
	}
	d := grid.ToLattice(g.at.Cell).Sub(grid.ToLattice(g.first))
	g.Tx.Reset()
	if p.Has(tool.Alt) {
		g.Tx.Rename("Copy tiles")
	} else {
		g.Tx.Rename("Move tiles")
	}
	edit.MoveCells(g.Tx, g.at.Layer, g.region, d, p.Has(tool.Alt))
	g.Tx.Update()
	ctl.Selection.SetRegion(g.region.Shifted(grid, d))
}

func (g *regionMove) End() error {
	switch {
	case g.Tx != nil:
		return g.Tx.Commit()
	case g.err != nil:
		return g.err
	case g.click != nil:
		g.at.Controller.Selection.SetRegion(g.click(g.at))
	default:
		g.at.Controller.Selection.SetRegion(nil)
	}
	return nil
}

func (g *regionMove) Cancel() {
	g.Tx.Rollback()
	g.at.Controller.Selection.SetRegion(g.region)
}

func (g *regionMove) Mark(*overlay.List, bool) {}
