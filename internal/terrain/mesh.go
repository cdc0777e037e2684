package terrain

import "fio-editor/document"

// MeshHeight waits for the tile at a place, and returns the height of its finest mesh there.
func (g *Heightfield) MeshHeight(at document.Vec2) (height float64, ok bool) {
	if !g.Extent.Holds(at) {
		return 0, false
	}
	// A place on the border of two tiles belongs to the one that [Heightfield.Node] takes, despite rounding.
	near := g.Width(g.Zoom) / (1 << 24)
	_, key, ok := g.Cover(g.Zoom, Around(at, document.Vec2{near, near}))
	if !ok {
		return 0, false
	}
	t := g.Tile(key)
	if t == nil {
		return 0, false
	}
	x, y := g.share(t.Zoom, at)
	return t.drawn(min(max(x-float64(t.X), 0), 1), min(max(y-float64(t.Y), 0), 1)), true
}

// MeshHeight returns the height at a place of the finest mesh of the finest resident tile.
func (s *Streamer) MeshHeight(at document.Vec2) (height float64, ok bool) {
	return s.finestHeight(at, (*Tile).drawn)
}

// Heightfield returns the dataset's heights as play has them, for edits that must not depend on what
// the views have loaded. It is nil while the source is being opened, and if that has failed.
func (s *Streamer) Heightfield() *Heightfield {
	if s.pyramid == nil {
		return nil
	}
	if s.heightfield == nil {
		s.heightfield = NewHeightfield(s.pyramid)
	}
	return s.heightfield
}
