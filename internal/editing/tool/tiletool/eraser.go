package tiletool

import (
	"image"

	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// Eraser is the tool that empties cells.
var Eraser = &tool.Descriptor{
	ID: "eraser", Name: "Eraser", Icon: "eraser", Section: "paint", Keys: []string{"E"},
	Layers: tool.CellLayers(), Panel: tool.TilesPanel,
	Options: withMirror(SizeOption),
	New:     func() tool.Tool { return eraserTool{} },
}

type eraserTool struct{}

func (eraserTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	at, err := tool.PaintCursorAt(ctl, p)
	if err != nil {
		return nil, err
	}
	return stroke{
		at: at, level: true,
		apply: func(tx *undo.Tx, at tool.Cursor, path []image.Point) {
			edit.Erase(tx, at.Layer.ID, brushCells(at, path...))
		},
		cursor: func(at tool.Cursor, marks *overlay.List) {
			at.MarkCells(marks, overlay.Danger, brushCells(at, at.Cell), false)
		},
	}.begin("Erase", p), nil
}

func (eraserTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	if at, err := tool.PaintCursorAt(ctl, p); err == nil {
		at.MarkCells(marks, overlay.Danger, brushCells(at, pendingPath(at, p)...), true)
	}
}

func (eraserTool) Hint(*tool.Controller) string {
	return "Drag: erase   Shift: line   Right-drag: erase a rectangle   {tool.smaller} and {tool.larger}: size"
}

func (eraserTool) PressRight(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	at, err := tool.CursorAt(ctl, p)
	if err != nil {
		return nil, err
	}
	return &rightDrag{span{at, at.Cell}, overlay.Danger, eraseRegion}, ctl.CheckEditable(at.Layer)
}

func eraseRegion(at tool.Cursor, region *edit.Region) error {
	region = mirrorOf(at.Controller).Region(region)
	if selected := at.Controller.Selection.Region(); !selected.Empty() {
		region = region.Combined(edit.Intersect, selected)
	}
	return at.Controller.Do("Erase", func(tx *undo.Tx) { edit.Erase(tx, at.Layer.ID, region) })
}
