package edit

import (
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/undo"
)

// UnlinkMap makes a layer's cells its own, so that they can be painted, and returns the layer.
func UnlinkMap(tx *undo.Tx, layer document.ID) document.ID {
	Change(tx, layer, func(l *document.Layer) { l.MapImage, l.MapCatalog = "", "" })
	return layer
}

// RedrawMap gives a linked layer these cells, row by row from cell 0,0, and no
// others. Bounds grow to hold them, and new values are named.
func RedrawMap(tx *undo.Tx, layer document.ID, size image.Point, cells []document.Cell, values []document.NamedValue) {
	level, area := tx.Level(), image.Rectangle{Max: size}
	linked := document.Copy(level.Layer(layer))
	if !linked.Bounds.Empty() {
		linked.Bounds = linked.Bounds.Union(area)
	}
	for _, v := range values {
		if !slices.ContainsFunc(linked.Values, func(own document.NamedValue) bool { return own.Value == v.Value }) {
			linked.Values = append(slices.Clip(linked.Values), v)
		}
	}
	tx.Put(linked)
	UnlinkMap(tx, layer)
	var outside []image.Point
	for at := range level.Cells(layer) {
		if !at.In(area) {
			outside = append(outside, at)
		}
	}
	for _, at := range outside {
		tx.SetCell(layer, at, 0)
	}
	for i, c := range cells {
		tx.SetCell(layer, image.Pt(i%size.X, i/size.X), c)
	}
	tx.Put(linked)
}
