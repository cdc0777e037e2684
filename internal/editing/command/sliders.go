package command

import (
	"errors"
	"image"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/undo"
)

// StartMoving makes a new mover of a 2D level run from the start, so that it is seen to work without a wire.
func StartMoving(level *document.Level, e *document.Entity) {
	if r := classes.Read(level, e); r.Has(behavior.Platform) && e.Class == r.Behavior() {
		e.Fields = e.Fields.With("start_on", document.Value{Kind: document.BoolValue, Bool: true})
	}
}

// TilesToEntity replaces the tiles in a region of a layer by an entity of a class that is made of them.
func TilesToEntity(s *session.Session, layer document.ID, region *edit.Region, class string) error {
	l, err := s.PaintableLayer(layer)
	if err != nil {
		return err
	}
	if l.Kind != document.TileLayer || l.Grid.Kind != document.Orthogonal {
		return errors.New("choose a tile layer with a square grid")
	}
	level := s.Level()
	var block image.Rectangle
	for p, cell := range level.Cells(l.ID) {
		if region.Has(p) && !cell.Empty() {
			block = block.Union(document.CellRect(p))
		}
	}
	if block.Empty() {
		return errors.New("select some painted cells first")
	}
	corner := l.Grid.Corner(block.Min)
	e := &document.Entity{
		Node: document.Node{ID: document.NewID()}, Class: class, Pos: level.Placement(l).ToWorld(corner),
		Shape: document.Shape{Kind: document.RectShape, Size: l.Grid.Corner(block.Max).Sub(corner)},
	}
	edit.TravelOwnSize(level, e, edit.RectSize(e.Shape.Size, l.Plane))
	StartMoving(level, e)
	e.Fields = s.FieldsForNew(e)
	err = edit.MakeOfTiles(level, e, block.Size(), func(at image.Point) document.Cell {
		if p := block.Min.Add(at); region.Has(p) {
			return level.Cell(l.ID, p)
		}
		return 0
	})
	if err != nil {
		return err
	}
	err = s.Do("Make "+class+" of tiles", func(tx *undo.Tx) {
		edit.Erase(tx, l.ID, region)
		e.Parent = s.ParentForNew(tx)
		tx.Add(e)
	})
	if err == nil {
		s.Selection.SetRegion(nil)
		s.Selection.Set(e.ID)
	}
	return err
}
