package edit

import (
	"errors"
	"image"

	"fio-editor/document"
	"fio-editor/undo"
)

// Cutout is what a layer holds in a region. It shares the level's chunks, so it
// costs nothing until it is pasted. The level must be a snapshot to be kept.
type Cutout struct {
	Level  *document.Level
	Layer  *document.Layer
	Region *Region
}

// Count returns the number of c's cells that are not empty, and of its stacked and off-grid tiles.
func (c Cutout) Count() (cells, loose int) {
	for at, within := range c.Region.chunks() {
		chunk := c.Level.Chunk(c.Layer.ID, at)
		if chunk == nil {
			continue
		}
		for i := range within.all() {
			if !chunk.Cells[i].Empty() {
				cells++
			}
		}
		for _, t := range chunk.Loose {
			if within.has(t.Index) {
				loose++
			}
		}
	}
	return cells, loose
}

// PasteInPlace paints c on the same cells of a layer of any level, and brings its tilesets and palettes along.
func (c Cutout) PasteInPlace(tx *undo.Tx, layer *document.Layer) {
	switch {
	case c.Region.Empty():
	case layer.Kind != c.Layer.Kind:
		tx.Fail(errors.New("tiles can be pasted only on a tile layer, and values only on a value layer"))
	default:
		defer carryCellFields(tx, c.Level, c.Layer.ID, layer.ID, c.Region, stride{}, false)()
		paintChunks(tx, layer.ID, func(d *chunkPainter) { d.copy(c.Level, c.Layer.ID, c.Region, stride{}, NewImporter(tx, c.Level).Cell) })
	}
}

// Center returns the cell that the displacements of [Cutout.Pattern] are measured from.
func (c Cutout) Center() image.Point {
	bounds := c.Region.Bounds()
	return bounds.Min.Add(bounds.Size().Div(2))
}

// Pattern returns c as a stamp.
func (c Cutout) Pattern() Pattern {
	out, grid := Pattern{Heights: true, Fields: c.fieldCells()}, c.Layer.Grid
	if cells, _ := c.Count(); cells > 0 {
		out.Cells = make([]document.PlacedCell, 0, cells)
	}
	origin := grid.ToLattice(c.Center())
	for _, at := range c.Region.positions() {
		chunk := c.Level.Chunk(c.Layer.ID, at)
		if chunk == nil {
			continue
		}
		for i := range c.Region.blocks[at].all() {
			d := grid.ToLattice(at.Cell(i)).Sub(origin)
			if cell := chunk.Cells[i]; !cell.Empty() {
				out.Cells = append(out.Cells, document.PlacedCell{At: d, Cell: cell})
			}
			for _, t := range chunk.Loose {
				if t.Index == i {
					out.Loose = append(out.Loose, LooseCell{document.PlacedCell{At: d, Cell: t.Cell}, t.Offset, t.Fade})
				}
			}
		}
	}
	return out
}
