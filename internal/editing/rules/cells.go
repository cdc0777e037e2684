package rules

import (
	"cmp"
	"image"
	"maps"
	"math/bits"
	"slices"

	"fio-editor/document"
	"fio-editor/undo"
)

// cellSet is a set of cells, by chunk.
type cellSet map[document.ChunkPos]*document.CellMask

func (s cellSet) addRect(r image.Rectangle) {
	for at := range chunksOver(r) {
		if s[at] == nil {
			s[at] = new(document.CellMask)
		}
		mask, part := s[at], r.Intersect(at.Rect()).Sub(at.Rect().Min)
		for y := part.Min.Y; y < part.Max.Y; y++ {
			mask[y] |= uint32(1<<part.Max.X - 1<<part.Min.X)
		}
	}
}

// addAround adds the cells within reach of those that a mask has in a chunk.
func (s cellSet) addAround(at document.ChunkPos, mask document.CellMask, reach int) {
	for y, row := range mask {
		for row != 0 {
			from := bits.TrailingZeros32(row)
			to := from + bits.TrailingZeros32(^(row >> from))
			s.addRect(image.Rect(from, y, to, y+1).Add(at.Rect().Min).Inset(-reach))
			row &^= uint32(uint64(1)<<to - 1)
		}
	}
}

func (s cellSet) has(p image.Point) bool {
	at, i := document.Locate(p)
	return s[at] != nil && s[at].Has(i)
}

func (s cellSet) positions() []document.ChunkPos {
	return slices.SortedFunc(maps.Keys(s), document.ChunkPos.Compare)
}

// extent returns the smallest range that holds the set's cells in one chunk.
func (s cellSet) extent(at document.ChunkPos) (r image.Rectangle) {
	for y, row := range s[at] {
		if row != 0 {
			r = r.Union(image.Rect(bits.TrailingZeros32(row), y, bits.Len32(row), y+1))
		}
	}
	return r.Add(at.Rect().Min)
}

var emptyChunk document.Chunk

// differing returns the cells whose own or stacked tiles are not the same in two chunks.
func differing(a, b *document.Chunk) (mask document.CellMask) {
	a, b = cmp.Or(a, &emptyChunk), cmp.Or(b, &emptyChunk)
	for i := range a.Cells {
		if a.Cells[i] != b.Cells[i] {
			mask.Set(i, true)
		}
	}
	if slices.Equal(a.Loose, b.Loose) {
		return mask
	}
	stacksA, stacksB := stacks(a), stacks(b)
	for _, t := range slices.Concat(a.Loose, b.Loose) {
		if !slices.Equal(stacksA[t.Index], stacksB[t.Index]) {
			mask.Set(t.Index, true)
		}
	}
	return mask
}

func stacks(c *document.Chunk) map[int][]document.LooseTile {
	byCell := map[int][]document.LooseTile{}
	for _, t := range c.Loose {
		byCell[t.Index] = append(byCell[t.Index], t)
	}
	return byCell
}

// copyOf returns a chunk that may be written.
func copyOf(c *document.Chunk) *document.Chunk {
	out := *cmp.Or(c, &emptyChunk)
	out.Loose = slices.Clone(out.Loose)
	return &out
}

// allCells returns every cell that the layer has something on, or may get something on.
func (e *Engine) allCells() cellSet {
	all := cellSet{}
	for _, at := range slices.Concat(e.chunksIn(everywhere, e.Reach()), e.level.ChunkPositions(e.layer.ID)) {
		all.addRect(at.Rect())
	}
	return all
}

// painter writes what an engine gives into its layer. It keeps its buffers from chunk to chunk.
type painter struct {
	matches []Match
	order   []uint64
	tiles   []Placed
}

// paint computes the cells of a set afresh, but for those that are pinned.
func (p *painter) paint(tx *undo.Tx, e *Engine, cells cellSet) {
	for _, at := range cells.positions() {
		old := tx.Level().Chunk(e.layer.ID, at)
		chunk, open := copyOf(old), *cells[at]
		for y := range open {
			open[y] &^= chunk.Pinned[y]
		}
		p.place(e, cells.extent(at).Inset(-e.program.spread))
		fill(chunk, at, open, p.tiles)
		if !chunk.Equal(old) {
			tx.SetChunk(e.layer.ID, at, chunk)
		}
	}
}

// place lists the tiles of the matches in a range, in drawing order, each on the cell where it is stored.
func (p *painter) place(e *Engine, r image.Rectangle) {
	p.matches = e.appendMatches(p.matches[:0], e.program, r)
	p.order = drawingOrder(p.order, p.matches)
	p.tiles = p.tiles[:0]
	for _, i := range p.order {
		m := &p.matches[uint32(i)]
		fade := Fade(m.Rule.Opacity)
		e.program.draw(m, func(c document.Cell, offset image.Point) {
			p.tiles = append(p.tiles, Placed{Cell: c, At: m.At, Offset: offset, Fade: fade})
		})
	}
	Stack(e.layer.Grid, e.bounds(), p.tiles)
}

// fill gives the open cells of a chunk the tiles that belong on them, and nothing else.
func fill(chunk *document.Chunk, at document.ChunkPos, open document.CellMask, tiles []Placed) {
	for i := range chunk.Cells {
		if open.Has(i) {
			chunk.Cells[i] = 0
		}
	}
	chunk.Loose = slices.DeleteFunc(chunk.Loose, func(t document.LooseTile) bool { return open.Has(t.Index) })
	var begun document.CellMask
	for _, t := range tiles {
		in, i := document.Locate(t.At)
		if in != at || !open.Has(i) {
			continue
		}
		if t.Plain() && !begun.Has(i) {
			chunk.Cells[i] = t.Cell
		} else {
			offset := document.Vec2{float64(t.Offset.X), float64(t.Offset.Y)}
			chunk.Loose = append(chunk.Loose, document.LooseTile{Index: i, Offset: offset, Cell: t.Cell, Fade: t.Fade})
		}
		begun.Set(i, true)
	}
	slices.SortStableFunc(chunk.Loose, func(a, b document.LooseTile) int { return cmp.Compare(a.Index, b.Index) })
	if len(chunk.Loose) == 0 {
		chunk.Loose = nil
	}
}
