package collide

import (
	"cmp"
	"image"
	"slices"

	"fio-editor/document"
)

// CellEdit is a cell that a running game has changed.
type CellEdit struct {
	Layer document.ID
	At    image.Point
	Cell  document.Cell
}

// CellEdits is the cells that differ from a level's, by layer, row and column. It never changes, so copies of a game share it.
type CellEdits []CellEdit

func compareEdits(a, b CellEdit) int {
	return cmp.Or(a.Layer.Compare(b.Layer), a.At.Y-b.At.Y, a.At.X-b.At.X)
}

// SortedEdits sorts a list, which it keeps. Of two edits of one cell, the first counts.
func SortedEdits(list []CellEdit) CellEdits {
	slices.SortStableFunc(list, compareEdits)
	return slices.CompactFunc(list, func(a, b CellEdit) bool { return compareEdits(a, b) == 0 })
}

func (edits CellEdits) search(layer document.ID, at image.Point) (int, bool) {
	return slices.BinarySearchFunc(edits, CellEdit{Layer: layer, At: at}, compareEdits)
}

// Cell returns a cell of a level as the edits have left it.
func (edits CellEdits) Cell(level *document.Level, layer document.ID, at image.Point) document.Cell {
	if len(edits) > 0 {
		if i, found := edits.search(layer, at); found {
			return edits[i].Cell
		}
	}
	return level.Cell(layer, at)
}

// With returns the edits of a level after one more.
func (edits CellEdits) With(level *document.Level, e CellEdit) CellEdits {
	i, found := edits.search(e.Layer, e.At)
	rest := edits[i:]
	if found {
		rest = rest[1:]
	}
	if level.Cell(e.Layer, e.At) == e.Cell {
		return slices.Concat(edits[:i], rest)
	}
	return slices.Concat(edits[:i], CellEdits{e}, rest)
}

// SetEdits has some cells differ from those of the level that [World.SetCells] gives.
func (w *World) SetEdits(edits CellEdits) { w.cells.edits = edits }
