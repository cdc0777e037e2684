package sheet

import (
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
)

// Selection is the tiles that are picked on a view, in the order of picking.
type Selection struct {
	// Tiles may be read; use [Selection.Set] to change it.
	Tiles []document.TileID

	view    *View
	has     map[document.TileID]bool
	changed func()
}

// Select makes a view highlight a new selection, and pick by [Selection.Press].
// The pointer's changes to it are followed by a call to changed.
func Select(v *View, changed func()) *Selection {
	s := &Selection{view: v, changed: changed}
	v.OnPress, v.Selected = s.Press, s.Has
	return s
}

// Has reports whether the tile in a slot is picked.
func (s *Selection) Has(slot image.Point) bool {
	id, ok := s.view.Model().Tile(slot)
	return ok && s.has[id]
}

// Set picks those of the tiles that the view shows, once each.
func (s *Selection) Set(tiles ...document.TileID) {
	s.Tiles, s.has = nil, map[document.TileID]bool{}
	if s.view.Model() == nil {
		return
	}
	for _, id := range tiles {
		if _, ok := s.view.Model().SlotOf(id); ok && !s.has[id] {
			s.Tiles, s.has[id] = append(s.Tiles, id), true
		}
	}
}

// Press picks the block of tiles that is dragged over. Ctrl and Shift add it,
// and Ctrl on a picked tile takes it away.
func (s *Selection) Press(p Press) (moved func(Spot), released func()) {
	if p.Secondary {
		return nil, nil
	}
	var kept []document.TileID
	if p.Add || p.Range {
		kept = s.Tiles
	}
	removing := p.Add && s.Has(p.Slot)
	moved = func(to Spot) {
		before, block := s.Tiles, s.view.Model().TilesIn(edit.Span(p.Slot, to.Slot))
		if removing {
			s.Set(block...)
			s.Set(slices.DeleteFunc(slices.Clone(kept), func(id document.TileID) bool { return s.has[id] })...)
		} else {
			s.Set(slices.Concat(kept, block)...)
		}
		if !slices.Equal(before, s.Tiles) {
			s.changed()
		}
	}
	moved(p.Spot)
	return moved, nil
}

// TilesIn lists the tiles in a range of slots, row by row.
func (m *Model) TilesIn(slots image.Rectangle) (tiles []document.TileID) {
	for slot := range edit.Rectangle(slots) {
		if id, ok := m.Tile(slot); ok {
			tiles = append(tiles, id)
		}
	}
	return tiles
}
