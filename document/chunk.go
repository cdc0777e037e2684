package document

import (
	"cmp"
	"image"
	"iter"
	"maps"
	"math/bits"
	"slices"
)

// ChunkSide is the width and height of a chunk, in cells.
const ChunkSide = 1 << chunkShift

const chunkShift = 5

// ChunkPos names a chunk: cell coordinates divided by [ChunkSide], rounded down.
type ChunkPos struct{ X, Y int32 }

// Locate returns the chunk that holds cell p, and p's index in [Chunk.Cells].
func Locate(p image.Point) (ChunkPos, int) {
	return ChunkPos{int32(p.X >> chunkShift), int32(p.Y >> chunkShift)}, p.Y&(ChunkSide-1)<<chunkShift | p.X&(ChunkSide-1)
}

// Cell is the inverse of [Locate].
func (c ChunkPos) Cell(index int) image.Point {
	return image.Pt(int(c.X)<<chunkShift|index&(ChunkSide-1), int(c.Y)<<chunkShift|index>>chunkShift)
}

// Rect returns the cells of the chunk.
func (c ChunkPos) Rect() image.Rectangle {
	first := c.Cell(0)
	return image.Rectangle{Min: first, Max: first.Add(image.Pt(ChunkSide, ChunkSide))}
}

// Compare orders chunks row by row.
func (c ChunkPos) Compare(o ChunkPos) int {
	return cmp.Or(cmp.Compare(c.Y, o.Y), cmp.Compare(c.X, o.X))
}

// Chunk is a square of cells. A level holds no empty chunk.
type Chunk struct {
	// Loose lists tiles stacked on a cell or set off the grid, in drawing order.
	// It, Ground and Scattered come first so that the garbage collector need not scan the cells.
	Loose []LooseTile
	// Ground is the edits of a terrain layer, whose chunks hold nothing else.
	Ground *GroundChunk
	// Scattered is the things of an object layer, whose chunks hold nothing else and are
	// [ScatterSquare] units a side. They are in the order of [Scattered.Compare], each once.
	Scattered []Scattered
	Cells     [ChunkSide * ChunkSide]Cell // row by row
	// Pinned marks the cells of a rule layer that the rules leave alone: see [LayerRules].
	Pinned CellMask
}

// CellMask has a bit for each cell of a chunk: a row to a word, with the leftmost cell lowest.
type CellMask [ChunkSide]uint32

// Has reports whether the cell with an index in [Chunk.Cells] is marked.
func (m *CellMask) Has(index int) bool { return m[index>>chunkShift]>>(index&(ChunkSide-1))&1 == 1 }

// Set marks a cell, or takes its mark away.
func (m *CellMask) Set(index int, on bool) {
	bit := uint32(1) << (index & (ChunkSide - 1))
	m[index>>chunkShift] &^= bit
	if on {
		m[index>>chunkShift] |= bit
	}
}

// All yields the indexes of the marked cells in order.
func (m *CellMask) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for y, row := range m {
			for ; row != 0; row &= row - 1 {
				if !yield(y<<chunkShift | bits.TrailingZeros32(row)) {
					return
				}
			}
		}
	}
}

// LooseTile is a tile drawn over the one in its cell.
type LooseTile struct {
	Index  int  // of the cell in the chunk
	Offset Vec2 // from where the cell would put it
	Cell   Cell
	// Fade is how far it is see-through, from 0 for not at all to 255 for wholly.
	Fade uint8
}

// Opacity returns how solid t is drawn, from 0 to 1.
func (t LooseTile) Opacity() float64 { return 1 - float64(t.Fade)/255 }

// Empty reports whether c holds nothing. A nil chunk is empty.
func (c *Chunk) Empty() bool {
	return c == nil ||
		len(c.Loose)+len(c.Scattered) == 0 && c.Cells == [ChunkSide * ChunkSide]Cell{} && c.Pinned == CellMask{} && c.Ground.Empty()
}

// Equal reports whether both hold the same tiles, pins, ground and things.
func (c *Chunk) Equal(o *Chunk) bool {
	if c == nil || o == nil {
		return c.Empty() && o.Empty()
	}
	return c.Cells == o.Cells && c.Pinned == o.Pinned && slices.Equal(c.Loose, o.Loose) && c.Ground.Equal(o.Ground) &&
		slices.Equal(c.Scattered, o.Scattered)
}

// Chunk returns a chunk of a layer, or nil where the layer is empty.
func (l *Level) Chunk(layer ID, at ChunkPos) *Chunk { return l.chunks[layer][at] }

// ChunkPositions lists the chunks of a layer, row by row.
func (l *Level) ChunkPositions(layer ID) []ChunkPos {
	return slices.SortedFunc(maps.Keys(l.chunks[layer]), ChunkPos.Compare)
}

// Cell returns one cell of a layer.
func (l *Level) Cell(layer ID, p image.Point) Cell {
	at, i := Locate(p)
	if c := l.chunks[layer][at]; c != nil {
		return c.Cells[i]
	}
	return 0
}

// Cells yields the cells of a layer that are not empty, chunk by chunk.
func (l *Level) Cells(layer ID) iter.Seq2[image.Point, Cell] {
	return func(yield func(image.Point, Cell) bool) {
		for _, at := range l.ChunkPositions(layer) {
			chunk := l.Chunk(layer, at)
			if chunk == nil {
				continue // emptied by the loop's own body
			}
			for i, c := range &chunk.Cells {
				if c != 0 && !yield(at.Cell(i), c) {
					return
				}
			}
		}
	}
}

// UsedBounds returns the smallest range that holds everything painted on a layer.
func (l *Level) UsedBounds(layer ID) image.Rectangle {
	var outer, r image.Rectangle
	for at := range l.chunks[layer] {
		outer = outer.Union(at.Rect())
	}
	for at, chunk := range l.chunks[layer] {
		if at.Rect().In(outer.Inset(ChunkSide)) {
			continue // only the outermost chunks can hold an extreme
		}
		for i, c := range &chunk.Cells {
			if c != 0 {
				r = r.Union(CellRect(at.Cell(i)))
			}
		}
		for _, t := range chunk.Loose {
			r = r.Union(CellRect(at.Cell(t.Index)))
		}
	}
	return r
}
