package command

import (
	"errors"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/undo"
)

// Copied is objects or cells, with a snapshot of their level, so that they can
// be pasted into any open level whatever has happened to that one.
type Copied struct {
	level   *document.Level
	objects []document.ID
	bounds  document.Box
	cells   edit.Cutout
}

// HasObjects reports whether objects were copied, and not cells.
func (c *Copied) HasObjects() bool { return len(c.objects) > 0 }

// Bounds returns the box around the copied objects.
func (c *Copied) Bounds() document.Box { return c.bounds }

// CopyObjects copies objects.
func CopyObjects(s *session.Session, ids []document.ID) (*Copied, error) {
	if len(ids) == 0 {
		return nil, session.ErrNothingSelected
	}
	return &Copied{level: s.Level().Snapshot(), objects: ids, bounds: s.Tables.BoundsOf(s.Level(), ids)}, nil
}

// CopyCells copies a region of a layer.
func CopyCells(s *session.Session, layer document.ID, region *edit.Region) (*Copied, error) {
	if _, err := s.CellLayer(layer); err != nil {
		return nil, err
	}
	level := s.Level().Snapshot()
	cutout := edit.Cutout{Level: level, Layer: level.Layer(layer), Region: region}
	if cells, loose := cutout.Count(); cells+loose == 0 {
		return nil, errors.New("the selected cells of this layer are empty")
	}
	return &Copied{level: level, cells: cutout}, nil
}

// CopySelection copies the selected objects, or the selected cells of the active layer.
func CopySelection(s *session.Session) (*Copied, error) {
	if s.Selection.IsCells() {
		return CopyCells(s, s.LayerID(), s.Selection.Region())
	}
	return CopyObjects(s, s.Selection.IDs())
}

// DeleteSelection removes the selected objects, or empties the selected cells; verb names the step.
func DeleteSelection(s *session.Session, verb string) error {
	s.Cancel()
	if s.Selection.IsCells() {
		return EraseCells(s, s.LayerID(), s.Selection.Region(), verb)
	}
	return Delete(s, s.Selection.IDs(), verb)
}

// PasteObjects adds copied objects at an offset from where they were.
func PasteObjects(s *session.Session, c *Copied, offset document.Vec3) error {
	if !c.HasObjects() {
		return errors.New("cells were copied, and no objects")
	}
	var pasted []document.ID
	err := s.Do("Paste", func(tx *undo.Tx) {
		pasted = edit.HoldLimits(tx, edit.CopyFrom(tx, c.level, c.objects, s.ParentForNew(tx), offset), s.Elsewhere())
	})
	if err == nil {
		s.Selection.Set(pasted...)
	}
	return err
}

var errNoCellsCopied = errors.New("objects were copied, and no cells")

// PasteCells puts copied cells on a layer, at the places where they were.
func PasteCells(s *session.Session, c *Copied, layer document.ID) error {
	if c.HasObjects() {
		return errNoCellsCopied
	}
	l, err := s.PaintableLayer(layer)
	if err != nil {
		return err
	}
	return s.DoLong("Paste tiles", session.Cost(c.cells.Region.Len()), func(tx *undo.Tx) { c.cells.PasteInPlace(tx, l) }, nil)
}

// PasteAsStamp makes copied cells the stamp, adds to the level the tilesets that they need, and then calls done.
func PasteAsStamp(s *session.Session, c *Copied, done func(edit.Pattern)) error {
	if c.HasObjects() {
		return errNoCellsCopied
	}
	var pattern edit.Pattern
	return s.Stamp.SetLong("Paste as the stamp", c.cells.Region.Len(), func(tx *undo.Tx) edit.Pattern {
		tx.Rename("Add pasted tilesets")
		pattern = c.cells.Pattern()
		art := edit.NewImporter(tx, c.level)
		for i, placed := range pattern.Cells {
			pattern.Cells[i].Cell = art.Cell(placed.Cell)
		}
		for i, loose := range pattern.Loose {
			pattern.Loose[i].Cell = art.Cell(loose.Cell)
		}
		pattern = WithOwnHeights(pattern)
		return pattern
	}, func() { done(pattern) })
}
