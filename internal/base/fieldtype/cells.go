package fieldtype

import (
	"slices"

	"fio-editor/document"
)

// MapCells returns a copy of a list of cells, with change applied to the fields of each.
func MapCells(cells []document.CellFields, change func(document.Fields) document.Fields) []document.CellFields {
	cells = slices.Clone(cells)
	for i := range cells {
		cells[i].Fields = change(cells[i].Fields)
	}
	return cells
}

// ChangeCells applies change to the fields of the cells of a layer, a stamp or a prefab's instance.
// The object must be a clone: it gets lists of its own.
func ChangeCells(o document.Object, change func(document.Fields) document.Fields) {
	switch o := o.(type) {
	case *document.Layer:
		o.CellFields = MapCells(o.CellFields, change)
	case *document.Stamp:
		o.CellFields = MapCells(o.CellFields, change)
	case *document.Group:
		if o.Instance == nil {
			return
		}
		o.Instance = new(*o.Instance)
		o.Instance.Tiles = slices.Clone(o.Instance.Tiles)
		for i := range o.Instance.Tiles {
			t := &o.Instance.Tiles[i]
			t.CellFields, t.Covered = MapCells(t.CellFields, change), MapCells(t.Covered, change)
		}
	case *document.Brush, *document.Catalog, *document.Class, *document.Entity, *document.Palette,
		*document.Patch, *document.RuleSet, *document.Settings, *document.Sheet:
		// These have no cells with fields.
	}
}
