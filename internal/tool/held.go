package tool

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
)

// heldStamp is a stamp, with what is asked of it at each edit and each move of
// the pointer. A pasted one may have millions of cells.
type heldStamp struct {
	edit.Pattern
	// preview is the pattern, or of a large one the cells around the pointer.
	preview edit.Pattern
	// kinds has a cell for each different tile.
	kinds []document.Cell
}

// previewBox holds previewLimit cells.
var previewBox = image.Rect(-64, -64, 64, 64)

func hold(p edit.Pattern) heldStamp {
	h, large := heldStamp{Pattern: p, preview: p}, len(p.Cells) > previewLimit
	if large {
		h.preview.Cells = nil
	}
	seen := map[document.Cell]bool{}
	for _, c := range p.Cells {
		if large && c.At.In(previewBox) {
			h.preview.Cells = append(h.preview.Cells, c)
		}
		if art := c.Cell.Art(); !c.Cell.IsValue() && !seen[art] {
			h.kinds, seen[art] = append(h.kinds, art), true
		}
	}
	return h
}

func (s *Session) held() *heldStamp {
	if l := s.Layer(); l != nil && l.Kind == document.ValueLayer {
		return &s.values
	}
	return &s.tiles
}

// Stamp returns what painting puts on the active layer.
func (s *Session) Stamp() edit.Pattern { return s.held().Pattern }

// StampTiles returns the different tiles of [Session.Stamp], in the order in which they first come.
func (s *Session) StampTiles() []document.Cell { return s.held().kinds }
