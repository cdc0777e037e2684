package command

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/undo"
)

// MaxArea is the most cells that one rectangle, ellipse or selection may cover.
const MaxArea = 1 << 25

// CheckArea refuses a range of more than [MaxArea] cells.
func CheckArea(r image.Rectangle) error {
	if r.Dx()*r.Dy() > MaxArea {
		return fmt.Errorf("%d × %d is more than the %d cells that one step can cover", r.Dx(), r.Dy(), MaxArea)
	}
	return nil
}

// EraseCells empties a region of a layer; verb names the step.
func EraseCells(s *session.Session, layer document.ID, region *edit.Region, verb string) error {
	if _, err := s.PaintableLayer(layer); err != nil {
		return err
	}
	return s.Do(verb+" tiles", func(tx *undo.Tx) { edit.Erase(tx, layer, region) })
}

// MoveCells moves what a region of a layer holds, and selects the cells where it lands.
func MoveCells(s *session.Session, layer document.ID, region *edit.Region, d image.Point) error {
	l, err := s.PaintableLayer(layer)
	if err != nil {
		return err
	}
	moved := region.Shifted(l.Grid, d)
	if !l.Bounds.Empty() && !moved.Bounds().In(l.Bounds) {
		return errors.New("the selection is at the edge of the layer")
	}
	return s.DoLong("Move tiles", session.Cost(region.Len()), func(tx *undo.Tx) { edit.MoveCells(tx, l, region, d, false) }, func() {
		s.Selection.SetRegion(moved)
	})
}

// Recolor gives a region of a layer a palette. An empty region stands for the whole layer.
func Recolor(s *session.Session, layer document.ID, region *edit.Region, palette document.PaletteKey) error {
	l, err := s.PaintableLayer(layer)
	if err != nil {
		return err
	}
	return s.Do("Apply palette", func(tx *undo.Tx) {
		changed := false
		for p, c := range s.Level().Cells(l.ID) {
			if !c.IsValue() && region.Allows(p) && c.Palette() != palette {
				tx.SetCell(l.ID, p, c.WithPalette(palette))
				changed = true
			}
		}
		if !changed {
			tx.Fail(errors.New("these tiles have that palette already; choose another under the sheet in the Tiles panel"))
		}
	})
}

// RecolorSelection gives the selected cells of the active layer, or all of it, the stamp's palette.
func RecolorSelection(s *session.Session) error {
	return Recolor(s, s.LayerID(), s.Selection.Region(), s.Stamp.Palette())
}

// RemoveTileset takes a tileset out of the level, and erases all its tiles.
func RemoveTileset(s *session.Session, key document.SheetKey) error {
	sheet := s.Level().Sheet(key)
	if sheet == nil {
		return fmt.Errorf("the level has no tileset %d", key)
	}
	return s.Do("Remove tileset "+session.Title(sheet), func(tx *undo.Tx) { edit.RemoveSheet(tx, key) })
}

// TilesToBrushes replaces a region of a layer by a group of brushes in its shape.
// An empty region stands for the whole layer.
func TilesToBrushes(s *session.Session, layer document.ID, region *edit.Region, material document.Path) error {
	l, err := s.CellLayer(layer)
	if err != nil {
		return err
	}
	group := document.NewID()
	err = s.Do("Tiles to brushes", func(tx *undo.Tx) {
		tx.Add(&document.Group{Node: document.Node{ID: group, Parent: s.ParentForNew(tx), Name: l.Name}})
		edit.Extrude(tx, l, region, group, material)
		tx.Fail(s.CheckEditable(l))
		for p := range s.Level().Cells(l.ID) {
			if region.Allows(p) {
				tx.SetCell(l.ID, p, 0)
			}
		}
	})
	if err == nil {
		s.Selection.SetRegion(nil)
		s.Selection.Set(group)
	}
	return err
}

// SaveStamp keeps a pattern in the level under one of the keys 1 to 9.
func SaveStamp(s *session.Session, slot int, stamp edit.Pattern) error {
	if stamp.Empty() {
		return session.ErrNoStamp
	}
	return s.Do(fmt.Sprintf("Save stamp %d", slot), func(tx *undo.Tx) { edit.SaveStamp(tx, slot, stamp) })
}

// SavedStamp returns the pattern that a level keeps under a key.
func SavedStamp(level *document.Level, slot int) (edit.Pattern, error) {
	saved := edit.StampIn(level, slot)
	if saved == nil || len(saved.Cells) == 0 {
		return edit.Pattern{}, fmt.Errorf("no stamp is saved under %d; save the present one there first", slot)
	}
	return WithOwnHeights(edit.StampPattern(saved)), nil
}

// WithOwnHeights makes a pattern bring its heights only if they differ: level
// tiles are meant to be painted on whatever ground they land on.
func WithOwnHeights(p edit.Pattern) edit.Pattern {
	p.Heights = slices.ContainsFunc(p.Cells, func(c document.PlacedCell) bool { return c.Cell.Height() != p.Cells[0].Cell.Height() })
	return p
}

// ChangeTiles edits tiles of a sheet as a step of the history that the sheet belongs to,
// which for a shared tileset is not that of a level.
func ChangeTiles(history *undo.History, sheet document.ID, ids []document.TileID, step string, change func(*document.Tile)) error {
	return history.Do(step, func(tx *undo.Tx) error {
		edit.ChangeTileset(tx, sheet, func(set *document.Tileset) { edit.ChangeTiles(set, ids, change) })
		return nil
	})
}
