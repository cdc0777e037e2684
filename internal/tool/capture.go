package tool

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

// capture is the right button's gesture: it takes a stamp or a terrain from the
// map, or with the eraser clears a rectangle.
type capture struct{ span }

func beginCapture(s *Session, p Pointer) (gesture, error) {
	at, err := s.spotOn(p)
	if err == nil && s.kind == Eraser {
		err = s.editable(at.layer)
	}
	return &capture{span{at, at.cell}}, err
}

func (c *capture) mark(marks *overlay.List, _ bool) {
	role := overlay.Hover
	if c.at.s.kind == Eraser {
		role = overlay.Danger
	}
	c.at.markRange(marks, role, c.rect(), true)
}

func (c *capture) end() error {
	s := c.at.s
	if err := checkArea(c.rect()); err != nil {
		return err
	}
	region := edit.RegionIn(c.rect())
	switch s.kind {
	case Terrain:
		return c.at.pickTerrain()
	case Eraser:
		if !s.region.Empty() {
			region = region.Combined(edit.Intersect, s.region)
		}
		return s.Do("Erase", func(tx *undo.Tx) { edit.Erase(tx, c.at.layer.ID, region) })
	}
	pattern := edit.Cutout{Level: s.Level(), Layer: c.at.layer, Region: region}.Pattern()
	if pattern.Empty() {
		pattern = c.fromVisibleLayer(region)
	}
	if !pattern.Empty() {
		s.SetStamp(withOwnRelief(pattern))
	}
	return nil
}

// fromVisibleLayer serves a capture where the active layer is empty: it takes
// what the user sees there.
func (c *capture) fromVisibleLayer(region *edit.Region) edit.Pattern {
	level := c.at.s.Level()
	for _, l := range slices.Backward(edit.Stack(level, c.at.layer)) {
		if p := (edit.Cutout{Level: level, Layer: l, Region: region}).Pattern(); !p.Empty() && l.Kind == c.at.layer.Kind {
			return p
		}
	}
	return edit.Pattern{}
}

// withOwnRelief makes a pattern bring its heights only if they differ: level
// tiles are meant to be painted on whatever ground they land on.
func withOwnRelief(p edit.Pattern) edit.Pattern {
	p.Heights = slices.ContainsFunc(p.Cells, func(c document.PlacedCell) bool { return c.Cell.Height() != p.Cells[0].Cell.Height() })
	return p
}
