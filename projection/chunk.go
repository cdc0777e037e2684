package projection

import (
	"image"

	"fio-editor/document"
)

// ChunkCells is the number of cells in a chunk.
const ChunkCells = document.ChunkSide * document.ChunkSide

// Chunk shares the level's cells, which nobody writes to, and adds what drawing
// derives from them. That is worked out when first asked for, so a chunk that
// is never seen costs next to nothing.
type Chunk struct {
	*document.Chunk
	At document.ChunkPos

	survey     Survey
	surveyedAt uint64
	depths     *[ChunkCells]uint64
	keyedAt    uint64
}

// Survey is what decides how a chunk is drawn.
type Survey struct {
	Used  image.Rectangle
	Tiles int
	// Overlaps is set when some tile does not cover exactly its own square.
	Overlaps bool
}

// replace swaps in edited cells, and keys again only those whose height differs.
func (c *Chunk) replace(l *Layer, cells *document.Chunk) {
	if c.depths != nil && c.keyedAt == l.Stamp {
		for i, cell := range &cells.Cells {
			if cell.Height() != c.Cells[i].Height() {
				c.depths[i] = DepthKey(l.Grid, c.At.Cell(i), cell.Height())
			}
		}
	}
	c.Chunk, c.surveyedAt = cells, 0
}

// Depths returns the [DepthKey] of each cell of a chunk of l.
func (c *Chunk) Depths(l *Layer) *[ChunkCells]uint64 {
	if c.depths == nil {
		c.depths = new([ChunkCells]uint64)
	}
	if c.keyedAt != l.Stamp {
		for i, cell := range &c.Cells {
			c.depths[i] = DepthKey(l.Grid, c.At.Cell(i), cell.Height())
		}
		c.keyedAt = l.Stamp
	}
	return c.depths
}

// The fields of a depth key, from the least significant.
const (
	columnBits = 26
	heightBits = 11
	rowShift   = columnBits + heightBits
)

// DepthKey orders the cells of a layer for painting: nearer rows cover farther
// ones, and within a row higher cells cover lower ones.
func DepthKey(g document.Grid, p image.Point, height int) uint64 {
	row, column := p.Y, p.X
	switch {
	case g.Kind == document.Isometric:
		row += p.X
	case g.Kind == document.Orthogonal:
		if g.Order == document.RightUp || g.Order == document.LeftUp {
			row = -row
		}
		if g.Order == document.LeftDown || g.Order == document.LeftUp {
			column = -column
		}
	case g.StaggerX:
		row *= 2
		if (p.X&1 == 0) == g.StaggerEven {
			row++
		}
	}
	height = min(max(height+1<<(heightBits-1), 0), 1<<heightBits-1)
	return uint64(row+1<<(63-rowShift))<<rowShift | uint64(height)<<columnBits | uint64(column+1<<(columnBits-1))&(1<<columnBits-1)
}

// StandingKey returns the depth key of something that stands on cell p: it
// covers p's whole row, and the next row covers it.
func StandingKey(g document.Grid, p image.Point) uint64 { return DepthKey(g, p, 0) | (1<<rowShift - 1) }

// Survey examines a chunk of l.
func (t *TileTable) Survey(l *Layer, c *Chunk) Survey {
	stamp := max(l.Stamp, t.art.SheetStamp)
	if c.surveyedAt == stamp {
		return c.survey
	}
	s := Survey{Tiles: len(c.Loose), Overlaps: len(c.Loose) > 0 || l.Grid.Kind != document.Orthogonal || l.Grid.Oblique()}
	lo, hi := image.Pt(document.ChunkSide, document.ChunkSide), image.Point{}
	note := func(i int) {
		x, y := i%document.ChunkSide, i/document.ChunkSide
		lo, hi = image.Pt(min(lo.X, x), min(lo.Y, y)), image.Pt(max(hi.X, x+1), max(hi.Y, y+1))
	}
	size := l.Grid.Size()
	for i, cell := range &c.Cells {
		if cell != 0 {
			note(i)
			s.Tiles++
			s.Overlaps = s.Overlaps || !cell.IsValue() && !t.art.Regions[t.art.RegionOf(cell)].fills(size, cell.Orient())
		}
	}
	for _, loose := range c.Loose {
		note(loose.Index)
	}
	if s.Tiles > 0 {
		s.Used = image.Rectangle{Min: lo, Max: hi}.Add(c.At.Cell(0))
	}
	c.survey, c.surveyedAt = s, stamp
	return s
}
