package rules

import (
	"cmp"
	"image"
	"iter"
	"slices"

	"fio-editor/document"
	"fio-editor/undo"
)

func pinsOf(c *document.Chunk) *document.CellMask { return &cmp.Or(c, &emptyChunk).Pinned }

// Pinned reports whether the rules leave a cell of a layer alone.
func Pinned(level *document.Level, layer *document.Layer, p image.Point) bool {
	if layer.Kind == document.ObjectLayer {
		return layer.Rules != nil && pinnedObjects(layer, p)
	}
	at, i := document.Locate(p)
	return pinsOf(level.Chunk(layer.ID, at)).Has(i)
}

func pinnedObjects(layer *document.Layer, p image.Point) bool {
	return slices.Contains(layer.Rules.Pinned, p)
}

// Pins lists the pinned cells of a layer.
func Pins(level *document.Level, layer *document.Layer) (cells []image.Point) {
	if layer.Kind == document.ObjectLayer && layer.Rules != nil {
		return slices.Clone(layer.Rules.Pinned)
	}
	for _, at := range level.ChunkPositions(layer.ID) {
		for i := range level.Chunk(layer.ID, at).Pinned.All() {
			cells = append(cells, at.Cell(i))
		}
	}
	return cells
}

// SetPinned pins cells of a rule layer as they are, or gives them back to the rules.
// A [Deriver] then computes the unpinned ones afresh.
func SetPinned(tx *undo.Tx, layer *document.Layer, cells iter.Seq[image.Point], pinned bool) {
	if layer.Kind == document.ObjectLayer {
		setPinnedObjects(tx, layer.ID, slices.Collect(cells), pinned)
		return
	}
	chosen := cellSet{}
	for p := range cells {
		if layer.Holds(p) {
			chosen.addRect(document.CellRect(p))
		}
	}
	for _, at := range chosen.positions() {
		old := tx.Level().Chunk(layer.ID, at)
		chunk := copyOf(old)
		for i := range chosen[at].All() {
			chunk.Pinned.Set(i, pinned)
		}
		if !chunk.Equal(old) {
			tx.SetChunk(layer.ID, at, chunk)
		}
	}
}

func setPinnedObjects(tx *undo.Tx, layer document.ID, cells []image.Point, pinned bool) {
	slices.SortFunc(cells, rowOrder)
	ChangeLink(tx, layer, func(link *document.LayerRules) {
		list := slices.DeleteFunc(slices.Clone(link.Pinned), func(p image.Point) bool {
			_, chosen := slices.BinarySearchFunc(cells, p, rowOrder)
			return chosen
		})
		if pinned {
			list = append(list, cells...)
		}
		link.Pinned = slices.Compact(slices.SortedFunc(slices.Values(list), rowOrder))
	})
}

// pinHandEdits pins what somebody has changed on a rule layer.
func pinHandEdits(tx *undo.Tx, layer *document.Layer, b *batch) {
	if was := b.before.layer(layer.ID); was == nil || was.Bounds != layer.Bounds || was.Origin != layer.Origin {
		return
	}
	if layer.Kind == document.ObjectLayer {
		pinEditedObjects(tx, layer, b.objects[layer.ID])
		return
	}
	for at, c := range b.chunks[layer.ID] {
		painted := differing(c.Old, c.New)
		if painted == (document.CellMask{}) {
			continue
		}
		chunk, old := copyOf(c.New), cmp.Or(c.Old, &emptyChunk)
		for i := range painted.All() {
			chunk.Pinned.Set(i, true)
		}
		// What the rules had stacked on a cell would hide the tile that is painted there.
		chunk.Loose = slices.DeleteFunc(chunk.Loose, func(t document.LooseTile) bool {
			return chunk.Cells[t.Index] != old.Cells[t.Index] && !old.Pinned.Has(t.Index) && slices.Contains(old.Loose, t)
		})
		tx.SetChunk(layer.ID, at, chunk)
	}
}
