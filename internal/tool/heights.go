package tool

import (
	"errors"
	"image"
	"strconv"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// heightTool raises, lowers, flattens or smooths each cell once a stroke.
type heightTool struct{ kind Kind }

func (t heightTool) press(s *Session, p Pointer) (gesture, error) {
	at, err := s.paintSpot(p)
	if err != nil {
		return nil, err
	}
	if at.layer.Kind != document.TileLayer {
		return nil, errors.New("only tiles have heights")
	}
	layers := []*document.Layer{at.layer}
	for _, l := range edit.Stack(s.Level(), at.layer) {
		if s.options.AllLayers && l.ID != at.layer.ID && !s.Level().Locked(l.ID) {
			layers = append(layers, l)
		}
	}
	kind := t.kind
	if p.Has(Ctrl) && kind <= Lower {
		kind = Raise + Lower - kind
	}
	start, done := at.content().Height(), &edit.Region{}
	target := func(cell image.Point) int {
		height := s.Level().Cell(at.layer.ID, cell).Height()
		switch kind {
		case Raise:
			return height + 1
		case Lower:
			return height - 1
		case Flatten:
			return start
		}
		return edit.SmoothHeight(s.Level(), at.layer, cell)
	}
	name := map[Kind]string{Raise: "Raise", Lower: "Lower", Flatten: "Flatten", Smooth: "Smooth"}[kind]
	return stroke{
		at: at, level: true, cursor: markHeightBrush, restart: func() { done = &edit.Region{} },
		apply: func(tx *undo.Tx, at spot, path []image.Point) {
			// All targets are found first, so that smoothing does not lean the way it runs.
			var cells []image.Point
			var heights []int
			for cell := range at.dabs(path...).All() {
				if !done.Has(cell) {
					done.Add(cell)
					cells, heights = append(cells, cell), append(heights, target(cell))
				}
			}
			for i, cell := range cells {
				edit.SetHeight(tx, layers, cell, heights[i])
			}
		},
	}.begin(name, p), nil
}

func markHeightBrush(at spot, marks *overlay.List) {
	at.markCells(marks, overlay.Hover, at.dabs(at.cell), true)
	if c := at.content(); !c.Empty() {
		marks.Labels = append(marks.Labels, overlay.Label{At: at.corners(at.cell)[0], Text: strconv.Itoa(c.Height())})
	}
}

func (heightTool) hover(s *Session, p Pointer, marks *overlay.List) {
	if at, err := s.paintSpot(p); err == nil {
		markHeightBrush(at, marks)
	}
}

func (t heightTool) hint(*Session) string {
	return map[Kind]string{
		Raise:   "Drag: raise tiles one step   Ctrl: lower",
		Lower:   "Drag: lower tiles one step   Ctrl: raise",
		Flatten: "Drag: bring tiles to the height of the first one",
		Smooth:  "Drag: even out heights",
	}[t.kind] + "   Shift: line   {tool.smaller} and {tool.larger}: size"
}
