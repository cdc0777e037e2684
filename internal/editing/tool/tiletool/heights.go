package tiletool

import (
	"errors"
	"image"
	"strconv"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/tool"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// The tools that change the heights of tiles, each cell once a stroke.
var (
	Raise   = heightDescriptor("U", heightTool{usual: raise, withCtrl: lower, hint: "Drag: raise tiles one step   Ctrl: lower"})
	Lower   = heightDescriptor("J", heightTool{usual: lower, withCtrl: raise, hint: "Drag: lower tiles one step   Ctrl: raise"})
	Flatten = heightDescriptor("K", heightTool{usual: flatten, withCtrl: flatten, hint: "Drag: bring tiles to the height of the first one"})
	Smooth  = heightDescriptor("L", heightTool{usual: smooth, withCtrl: smooth, hint: "Drag: even out heights"})
)

// CarryLayers makes the height brushes carry the layers stacked on the active one.
var CarryLayers = tool.NewSetting(true)

// heightRule gives a cell its new height. Start is the height at which the stroke began.
type heightRule struct {
	id, name string
	height   func(level *document.Level, l *document.Layer, cell image.Point, start int) int
}

var (
	raise = heightRule{"raise", "Raise", func(level *document.Level, l *document.Layer, cell image.Point, _ int) int {
		return level.Cell(l.ID, cell).Height() + 1
	}}
	lower = heightRule{"lower", "Lower", func(level *document.Level, l *document.Layer, cell image.Point, _ int) int {
		return level.Cell(l.ID, cell).Height() - 1
	}}
	flatten = heightRule{"flatten", "Flatten", func(_ *document.Level, _ *document.Layer, _ image.Point, start int) int {
		return start
	}}
	smooth = heightRule{"smooth", "Smooth", func(level *document.Level, l *document.Layer, cell image.Point, _ int) int {
		return edit.SmoothHeight(level, l, cell)
	}}
)

func heightDescriptor(key string, t heightTool) *tool.Descriptor {
	return &tool.Descriptor{
		ID: t.usual.id, Name: t.usual.name, Icon: t.usual.id, Section: "heights", Keys: []string{key},
		Layers: tool.CellLayers(), Levels: tool.LevelsWithHeights, Panel: tool.TilesPanel,
		Options: []*tool.Option{SizeOption, {Label: "Carry the other tile layers along", Control: tool.Check{Value: CarryLayers.Bind()}}},
		New:     func() tool.Tool { return t },
	}
}

type heightTool struct {
	usual, withCtrl heightRule
	hint            string
}

func (t heightTool) Press(ctl *tool.Controller, p tool.Pointer) (tool.Gesture, error) {
	at, err := tool.PaintCursorAt(ctl, p)
	if err != nil {
		return nil, err
	}
	if at.Layer.Kind != document.TileLayer {
		return nil, errors.New("only tiles have heights")
	}
	layers := []*document.Layer{at.Layer}
	for _, l := range edit.Stack(ctl.Level(), at.Layer) {
		if CarryLayers.Get(ctl) && l.ID != at.Layer.ID && !ctl.Level().Locked(l.ID) {
			layers = append(layers, l)
		}
	}
	rule := t.usual
	if p.Has(tool.Ctrl) {
		rule = t.withCtrl
	}
	start, done := at.Content().Height(), &edit.Region{}
	return stroke{
		at: at, level: true, cursor: markHeightBrush, restart: func() { done = &edit.Region{} },
		apply: func(tx *undo.Tx, at tool.Cursor, path []image.Point) {
			// All heights are found first, so that smoothing does not lean the way it runs.
			var cells []image.Point
			var heights []int
			for cell := range brushCells(at, path...).All() {
				if !done.Has(cell) {
					done.Add(cell)
					cells = append(cells, cell)
					heights = append(heights, rule.height(ctl.Level(), at.Layer, cell, start))
				}
			}
			for i, cell := range cells {
				edit.SetHeight(tx, layers, cell, heights[i])
			}
		},
	}.begin(rule.name, p), nil
}

func markHeightBrush(at tool.Cursor, marks *overlay.List) {
	at.MarkCells(marks, overlay.Hover, brushCells(at, at.Cell), true)
	if c := at.Content(); !c.Empty() {
		marks.Labels = append(marks.Labels, overlay.Label{At: at.Corners(at.Cell)[0], Text: strconv.Itoa(c.Height())})
	}
}

func (heightTool) Hover(ctl *tool.Controller, p tool.Pointer, marks *overlay.List) {
	if at, err := tool.PaintCursorAt(ctl, p); err == nil {
		markHeightBrush(at, marks)
	}
}

func (t heightTool) Hint(*tool.Controller) string {
	return t.hint + "   Shift: line   {tool.smaller} and {tool.larger}: size"
}
