package edit

import (
	"image"

	"fio-editor/document"
	"fio-editor/undo"
)

// rules returns what the copy of a rule layer follows: the copies of its source and mask if they
// are copied with it. In another level it gets its rule set too, or no rules if it comes without its source.
func (a *Importer) rules(link *document.LayerRules, renamed map[document.ID]document.ID) *document.LayerRules {
	if link == nil {
		return nil
	}
	out, level := *link, a.tx.Level()
	if source, copied := renamed[link.Source]; copied {
		out.Source = source
	} else if a.from != level && level.Layer(link.Source) == nil {
		return nil
	}
	if mask, copied := renamed[link.Mask]; copied {
		out.Mask = mask
	}
	if set := document.Find[*document.RuleSet](a.from, link.Set); set != nil && level.Object(set.ID) == nil {
		set = document.Copy(set)
		if sheet := document.Find[*document.Sheet](a.from, set.Sheet); sheet != nil {
			if own := level.Sheet(a.sheet(sheet.Key)); own != nil {
				set.Sheet = own.ID
			}
		}
		a.tx.Add(set)
	}
	return &out
}

// copyPins gives a layer the pins that it has in another level, moved by d cells.
func copyPins(tx *undo.Tx, from *document.Level, layer document.ID, d image.Point) {
	paintChunks(tx, layer, func(to *chunkPainter) {
		for _, at := range from.ChunkPositions(layer) {
			for i := range from.Chunk(layer, at).Pinned.All() {
				moved, index := document.Locate(at.Cell(i).Add(d))
				to.chunk(moved).Pinned.Set(index, true)
			}
		}
	})
}

// hasPins reports whether any cell of a chunk, which may be nil, is pinned.
func hasPins(c *document.Chunk) bool { return c != nil && c.Pinned != document.CellMask{} }
