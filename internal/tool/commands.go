package tool

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/prefab"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
)

// Duplicate copies the selected objects and selects the copies. They lie one grid
// step aside, or in place if they are about to be turned about a pivot.
func (s *Session) Duplicate() error {
	offset := s.sideStep()
	if s.kind == Rotate && s.pivot != nil {
		offset = document.Vec3{}
	}
	return s.restructure("Duplicate", func(tx *undo.Tx) []document.ID { return edit.Duplicate(tx, s.selection, offset) })
}

// Group ties the selected objects into a group.
func (s *Session) Group() error {
	return s.restructure("Group", func(tx *undo.Tx) []document.ID { return []document.ID{edit.Group(tx, s.selection)} })
}

// Own makes the selected brushes an entity of a class.
func (s *Session) Own(class string) error {
	return s.restructure("Make "+class+" of", func(tx *undo.Tx) []document.ID { return []document.ID{edit.Own(tx, s.selection, class)} })
}

// Ungroup dissolves the selected groups and brush entities.
func (s *Session) Ungroup() error {
	return s.restructure("Ungroup", func(tx *undo.Tx) (members []document.ID) {
		held := slices.ContainsFunc(s.selection, s.Level().HasChildren)
		for _, id := range edit.Roots(s.Level(), s.selection) {
			prefab.Unlink(tx, id)
			members = append(members, edit.Dissolve(tx, id)...)
		}
		if !held {
			tx.Fail(errors.New("select a group or a brush entity"))
		}
		return members
	})
}

// restructure runs an edit of the selection and selects what it returns. The pivot stays.
func (s *Session) restructure(verb string, change func(*undo.Tx) []document.ID) error {
	if s.Cancel(); len(s.selection) == 0 {
		return errNothingSelected
	}
	var result []document.ID
	err := s.Do(verb+" "+s.Describe(s.selection), func(tx *undo.Tx) { result = change(tx) })
	if err == nil {
		pivot := s.pivot
		s.Select(result...)
		s.pivot = pivot
	}
	return err
}

// Nudge moves the selected objects one grid step, or the selected cells one
// cell, to the right and up as a camera sees it; a third component is along the
// normal of the plane that they slide on.
func (s *Session) Nudge(cam camera.Camera, direction document.Vec3) error {
	if s.Cancel(); len(s.faces) > 0 {
		return s.nudgeMaterial(cam, direction)
	} else if s.regionApplies() {
		return s.nudgeCells(image.Pt(int(direction[0]), -int(direction[1])))
	}
	ids := slices.DeleteFunc(slices.Clone(s.selection), s.Level().Locked)
	if len(ids) == 0 {
		return errNothingSelected
	}
	right, _, _ := cam.Basis()
	normal := s.workNormal(cam)
	right = alongMainAxis(right.Sub(normal.Mul(right.Dot(normal)))).Normalize()
	d := right.Mul(direction[0]).Add(normal.Cross(right).Mul(direction[1])).Add(normal.Mul(direction[2])).Mul(s.step())
	if parts := s.picked(); len(parts) > 0 {
		return s.nudgeParts(parts, d)
	}
	s.pivot = nil
	return s.Do("Nudge "+s.Describe(ids), func(tx *undo.Tx) {
		tx.MergeAs(fmt.Sprint("nudge", ids[0], len(ids)))
		edit.Transform(tx, ids, translation(d), s.options.TextureLock)
	})
}

func (s *Session) nudgeCells(d image.Point) error {
	l, err := s.paintable()
	if err != nil {
		return err
	}
	moved := s.region.Shifted(l.Grid, d)
	if !l.Bounds.Empty() && !moved.Bounds().In(l.Bounds) {
		return errors.New("the selection is at the edge of the layer")
	}
	err = s.Do("Move tiles", func(tx *undo.Tx) { edit.MoveCells(tx, l, s.region, d, false) })
	if err == nil {
		s.SetRegion(moved)
	}
	return err
}

// SelectAll selects every cell of the active layer, or every object that can be clicked.
func (s *Session) SelectAll() error { return s.selectFrom(edit.Replace) }

// InvertSelection selects what is not selected.
func (s *Session) InvertSelection() error { return s.selectFrom(edit.Subtract) }

// selectFrom selects all there is, less what is selected if how is Subtract.
func (s *Session) selectFrom(how edit.Combination) error {
	level := s.Level()
	if l, err := s.cellLayer(); err == nil {
		bounds := l.Bounds
		if bounds.Empty() {
			bounds = level.UsedBounds(l.ID)
		}
		if err := checkArea(bounds); err != nil {
			return err
		}
		all := edit.RegionIn(bounds)
		if how == edit.Subtract {
			all = all.Combined(how, s.region)
		}
		s.SetRegion(all)
		return nil
	}
	skip := map[document.ID]bool{}
	if how == edit.Subtract {
		for _, id := range s.selection {
			skip[id] = true
		}
	}
	var ids []document.ID
	holders := []document.ID{s.open}
	if s.open.IsZero() {
		holders = nil
		for _, l := range level.Layers() {
			if l.Kind == document.ObjectLayer {
				holders = append(holders, l.ID)
			}
		}
	}
	for _, holder := range holders {
		for _, id := range level.Children(holder) {
			if !skip[id] && s.reachable(id) {
				ids = append(ids, id)
			}
		}
	}
	s.Select(ids...)
	return nil
}

// SelectNone clears the selection of objects and of cells.
func (s *Session) SelectNone() {
	s.Select()
	s.SetRegion(nil)
}

// Escape backs out one step: of a gesture, the tool's points, the tool, the
// open group, or the selection.
func (s *Session) Escape() {
	switch {
	case s.Cancel():
	case len(s.knife.points) > 0 || len(s.picked()) > 0:
		s.SetTool(s.kind)
	case s.kind != Select && !s.kind.OnCells():
		s.SetTool(Select)
	case s.Opened() != nil:
		s.CloseGroup()
	default:
		s.SelectNone()
	}
}

// SelectionBounds returns the box around the selected objects or cells; it is
// empty if there are none.
func (s *Session) SelectionBounds() document.Box {
	if len(s.faces) > 0 {
		box := document.EmptyBox()
		for _, f := range s.faces {
			for _, corner := range s.polygon(f) {
				box = box.Add(corner)
			}
		}
		return box
	}
	if !s.regionApplies() {
		return s.Tables.BoundsOf(s.Level(), s.selection)
	}
	lo, hi := s.Layer().Grid.Extent(s.region.Bounds())
	place := s.Level().Placement(s.Layer())
	return document.EmptyBox().Add(place.ToWorld(lo)).Add(place.ToWorld(hi))
}

func (s *Session) stampGrid() document.Grid {
	if l := s.Layer(); l != nil {
		return l.Grid
	}
	return s.Level().Settings().Grid
}

// FlipStamp mirrors the stamp; flip is FlipX or FlipY.
func (s *Session) FlipStamp(flip document.Orient) {
	s.SetStamp(s.Stamp().Mirrored(s.stampGrid(), flip))
}

// TurnStamp rotates the stamp by one step.
func (s *Session) TurnStamp(clockwise bool) { s.SetStamp(s.Stamp().Turned(s.stampGrid(), clockwise)) }

// SaveStamp keeps the stamp in the level under one of the keys 1 to 9.
func (s *Session) SaveStamp(slot int) error {
	if s.Stamp().Empty() {
		return errNoStamp
	}
	return s.Do(fmt.Sprintf("Save stamp %d", slot), func(tx *undo.Tx) { edit.SaveStamp(tx, slot, s.Stamp()) })
}

// RecallStamp takes up the stamp kept under a key.
func (s *Session) RecallStamp(slot int) error {
	saved := edit.StampIn(s.Level(), slot)
	if saved == nil || len(saved.Cells) == 0 {
		return fmt.Errorf("no stamp is saved under %d; save the present one there first", slot)
	}
	s.TakeUp(withOwnRelief(edit.Pattern{Cells: saved.Cells}))
	return nil
}

// UsePalette colours the stamp, and the tiles picked from now on, with a palette.
func (s *Session) UsePalette(key document.PaletteKey) {
	s.tiles = hold(s.tiles.Map(func(c document.PlacedCell) document.PlacedCell {
		c.Cell = c.Cell.WithPalette(key)
		return c
	}))
	s.SetOptions(func(o *Options) { o.Palette = key })
}

// Recolor gives the selected cells, or without a selection the whole active
// layer, the palette in use.
func (s *Session) Recolor() error {
	l, err := s.paintable()
	if err != nil {
		return err
	}
	return s.Do("Apply palette", func(tx *undo.Tx) {
		changed := false
		for p, c := range s.Level().Cells(l.ID) {
			if !c.IsValue() && s.region.Allows(p) && c.Palette() != s.options.Palette {
				tx.SetCell(l.ID, p, c.WithPalette(s.options.Palette))
				changed = true
			}
		}
		if !changed {
			tx.Fail(errors.New("these tiles have that palette already; choose another under the sheet in the Tiles panel"))
		}
	})
}

// PickedTile returns the first tile of the stamp, flat.
func (s *Session) PickedTile() (document.Cell, error) {
	if len(s.tiles.Cells) == 0 {
		return 0, errNoStamp
	}
	return s.tiles.Cells[0].Cell.WithHeight(0), nil
}
