package edit

import (
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/undo"
)

// FieldCell is a cell of a pattern that has fields of its own.
type FieldCell struct {
	document.PlacedCell
	Fields document.Fields
}

// ChangeCellFields replaces the own fields of each cell of a region that is not empty.
func ChangeCellFields(tx *undo.Tx, id document.ID, region *Region, change func(at image.Point, own document.Fields) document.Fields) {
	level, layer := tx.Level(), tx.Level().Layer(id)
	if layer == nil {
		return
	}
	var changed []document.CellFields
	for p := range region.All() {
		if !level.Cell(id, p).Empty() {
			changed = append(changed, document.CellFields{At: p, Fields: change(p, layer.FieldsAt(p))})
		}
	}
	replaceCellFields(tx, id, region.Has, changed)
}

// replaceCellFields drops the fields of the cells of a layer that gone accepts, and then gives
// cells those of added. Cells that are empty get none.
func replaceCellFields(tx *undo.Tx, id document.ID, gone func(image.Point) bool, added []document.CellFields) {
	level, layer := tx.Level(), tx.Level().Layer(id)
	if layer == nil || len(layer.CellFields)+len(added) == 0 {
		return
	}
	added = slices.DeleteFunc(added, func(c document.CellFields) bool { return len(c.Fields) == 0 || level.Cell(id, c.At).Empty() })
	kept := slices.DeleteFunc(slices.Clone(layer.CellFields), func(c document.CellFields) bool { return gone(c.At) })
	if len(added) == 0 && len(kept) == len(layer.CellFields) {
		return
	}
	all := slices.Concat(added, kept)
	slices.SortStableFunc(all, document.CellFields.Compare)
	all = slices.CompactFunc(all, func(a, b document.CellFields) bool { return a.At == b.At })
	Change(tx, id, func(l *document.Layer) { l.CellFields = all })
}

// carryCellFields returns the function to call once the cells that a layer of source has in a region
// have been painted on another layer, where a stride takes them. It gives them their fields, in the
// place of any that the cells beneath had. An empty region is the whole layer. With vacate, the cells
// were moved within their own layer, and leave no fields behind.
func carryCellFields(tx *undo.Tx, source *document.Level, from, to document.ID, region *Region, by stride, vacate bool) (finish func()) {
	origin, target := source.Layer(from), tx.Level().Layer(to)
	if origin == nil || target == nil {
		return func() {}
	}
	var carried []document.CellFields
	for _, c := range origin.CellFields {
		if region.Allows(c.At) {
			carried = append(carried, document.CellFields{At: by.from(c.At), Fields: c.Fields})
		}
	}
	gone := map[image.Point]bool{}
	for _, c := range target.CellFields {
		start, reached := by.origin(c.At)
		covered := reached && region.Allows(start) && !source.Cell(from, start).Empty()
		gone[c.At] = covered || vacate && region.Allows(c.At)
	}
	return func() { replaceCellFields(tx, to, func(p image.Point) bool { return gone[p] }, carried) }
}

// origin returns the cell that s takes to p.
func (s *stride) origin(p image.Point) (image.Point, bool) {
	for _, d := range [...]image.Point{s[0][0], s[0][1], s[1][0], s[1][1]} {
		if start := p.Sub(d); s.from(start) == p {
			return start, true
		}
	}
	return image.Point{}, false
}

// fieldCells returns the cells of c that have fields, placed as those of [Cutout.Pattern] are.
func (c Cutout) fieldCells() (cells []FieldCell) {
	grid := c.Layer.Grid
	origin := grid.ToLattice(c.Center())
	for _, own := range c.Layer.CellFields {
		if c.Region.Has(own.At) {
			placed := document.PlacedCell{At: grid.ToLattice(own.At).Sub(origin), Cell: c.Level.Cell(c.Layer.ID, own.At)}
			cells = append(cells, FieldCell{placed, own.Fields})
		}
	}
	return cells
}

// StampPattern returns what a saved stamp paints.
func StampPattern(s *document.Stamp) Pattern {
	p, fields := Pattern{Cells: s.Cells}, fieldMapOf(s.CellFields)
	for _, c := range s.Cells {
		if own := fields[c.At]; len(own) > 0 {
			p.Fields = append(p.Fields, FieldCell{c, own})
		}
	}
	return p
}

// cellFields lists the fields of p's cells as a saved stamp has them.
func (p Pattern) cellFields() []document.CellFields {
	fields := fieldMap{}
	for _, c := range p.Fields {
		fields[c.At] = c.Fields
	}
	return fields.list()
}

// PasteFields gives the cells that p has painted their fields, the pointer being on a cell. It keeps within a region, unless that is empty.
func (p Pattern) PasteFields(tx *undo.Tx, layer *document.Layer, pointer image.Point, within *Region) {
	var added []document.CellFields
	for _, c := range p.Fields {
		if at := layer.Grid.Step(pointer, c.At); within.Allows(at) {
			added = append(added, document.CellFields{At: at, Fields: c.Fields})
		}
	}
	if len(added) > 0 {
		replaceCellFields(tx, layer.ID, func(image.Point) bool { return false }, added)
	}
}

// DropFieldsOfErasedCells takes the fields off the cells that some changes have emptied. It is for [undo.History.Derive].
func DropFieldsOfErasedCells(tx *undo.Tx, changes document.ChangeSet) {
	level := tx.Level()
	var done []document.ID
	for _, c := range changes.Chunks {
		if !slices.Contains(done, c.Layer) {
			done = append(done, c.Layer)
			replaceCellFields(tx, c.Layer, func(p image.Point) bool { return level.Cell(c.Layer, p).Empty() }, nil)
		}
	}
}
