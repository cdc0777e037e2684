package tiletool

import (
	"fmt"
	"image"

	"fio-editor/document"
	"fio-editor/internal/editing/command"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/tool"
	"fio-editor/viewport/overlay"
)

// Bucket is the tool that fills an area of like cells.
var Bucket = &tool.Descriptor{
	ID: "bucket", Name: "Bucket", Icon: "bucket", Section: "paint", Keys: []string{"F"},
	Layers: tool.CellLayers(), Requires: tool.SomethingToPaint, Panel: tool.TilesPanel,
	Options: withMirror(stampButtons, fillOption, savedStamps),
	New:     func() tool.Tool { return &bucketTool{} },
}

type bucketTool struct {
	filler
	preview floodPreview
}

// floodPreview keeps the bucket's ghost while the pointer stays in one area.
type floodPreview struct {
	revision int
	region   *edit.Region
	cells    []document.PlacedCell
}

func (t *bucketTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	at, err := tool.PaintCursorAt(ctl, p)
	if err == nil {
		err = fillReady(ctl)
	}
	if err != nil {
		return nil, err
	}
	region := edit.Flood(ctl.Level(), at.Layer, at.Cell, at.FloodLimit(p), ctl.Selection.Region(), command.MaxArea)
	if p.Has(tool.Shift) && !ctl.Selection.Region().Empty() {
		region = ctl.Selection.Region()
	}
	if region.Len() >= command.MaxArea {
		return nil, fmt.Errorf("that area has more than %d cells; select a part of it first", command.MaxArea)
	}
	return nil, t.fill(at, "Fill", region, image.Point{})
}

func (t *bucketTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	at, err := tool.PaintCursorAt(ctl, p)
	if err != nil {
		return
	}
	if f := &t.preview; fillReady(ctl) == nil {
		if f.revision != ctl.Revision() || !f.region.Has(at.Cell) {
			most := session.PreviewLimit
			if fillsAutotile(ctl) {
				most /= 8
			}
			f.revision = ctl.Revision()
			f.region = edit.Flood(ctl.Level(), at.Layer, at.Cell, at.FloodLimit(p), ctl.Selection.Region(), most)
			f.cells = fillCells(at, f.region, image.Point{})
		}
		at.Ghost(marks, f.cells)
	}
	at.Mark(marks)
}

func (t *bucketTool) Hint(ctl *tool.Controller) string {
	return t.hint(ctl, "Click: fill the area   Shift-click: fill the whole selection   Right-drag: take a stamp from the map")
}
