package bundle

import (
	"cmp"
	"math"
	"slices"
)

// TerrainEdits is what has been sculpted, painted and cut out of a [Terrain]. It lies on the
// nodes of a square grid, whose columns count east and whose rows count south.
type TerrainEdits struct {
	// Corner is where node 0, 0 lies in the world, and Step the distance to the next.
	Corner Vec2    `json:"corner"`
	Step   float64 `json:"step"`
	// Rise is how far an offset of 1 raises the ground.
	Rise float64 `json:"rise"`
	// Chunks are in order, row by row.
	Chunks []TerrainChunk `json:"chunks"`
}

// TerrainChunk is a square of [ChunkSide] nodes each way. Its lists go row by row from the north-west.
type TerrainChunk struct {
	// Column and Row are those of its first node.
	Column int `json:"column"`
	Row    int `json:"row"`
	// Offsets has one for each node, or none.
	Offsets []int32        `json:"offsets,omitempty"`
	Paint   []TerrainPaint `json:"paint,omitempty"`
	// Holes lists, in order, the indexes of the nodes whose cell, to the south-east, has no ground.
	Holes []int `json:"holes,omitempty"`
}

// TerrainPaint says how much of one material is painted on each node of a chunk, from 0 to 255.
type TerrainPaint struct {
	Slot    int      `json:"slot"`
	Weights []uint16 `json:"weights"`
}

func (c TerrainChunk) compare(o TerrainChunk) int {
	return cmp.Or(cmp.Compare(c.Row, o.Row), cmp.Compare(c.Column, o.Column))
}

func (c *checker) terrainEdits(e *TerrainEdits) {
	if e == nil {
		return
	}
	const nodes = ChunkSide * ChunkSide
	c.need(e.Step > 0, "the edits of its terrain have no step")
	for i, chunk := range e.Chunks {
		c.need(chunk.Column%ChunkSide == 0 && chunk.Row%ChunkSide == 0, "a chunk of its terrain does not start at a multiple of 32")
		c.need(i == 0 || e.Chunks[i-1].compare(chunk) < 0, "the chunks of its terrain are not in order, row by row")
		c.need(len(chunk.Offsets) == 0 || len(chunk.Offsets) == nodes, "a chunk of its terrain does not have 32×32 offsets")
		c.need(slices.IsSorted(chunk.Holes), "the holes of its terrain are not in order")
		for _, paint := range chunk.Paint {
			c.need(len(paint.Weights) == nodes, "a chunk of its terrain does not have 32×32 weights")
		}
	}
}

// locate returns the node to the north-west of a point, and the share of the way across and down its cell.
func (e *TerrainEdits) locate(at Vec2) (column, row int, across, down float64) {
	x, y := (at[0]-e.Corner[0])/e.Step, (e.Corner[1]-at[1])/e.Step
	return int(math.Floor(x)), int(math.Floor(y)), x - math.Floor(x), y - math.Floor(y)
}

// node returns the chunk of a node, which is empty where there are no edits, and its index there.
func (e *TerrainEdits) node(column, row int) (chunk TerrainChunk, index int) {
	const within = ChunkSide - 1
	if i, found := slices.BinarySearchFunc(e.Chunks, TerrainChunk{Column: column &^ within, Row: row &^ within}, TerrainChunk.compare); found {
		chunk = e.Chunks[i]
	}
	return chunk, row&within*ChunkSide + column&within
}

// at returns how far the ground at a point has been raised, and whether it has been cut out. Nil has no edits.
func (e *TerrainEdits) at(p Vec2) (rise float64, hole bool) {
	if e == nil {
		return 0, false
	}
	column, row, across, down := e.locate(p)
	offset := func(dx, dy int) float64 {
		if chunk, index := e.node(column+dx, row+dy); len(chunk.Offsets) > 0 {
			return float64(chunk.Offsets[index])
		}
		return 0
	}
	first, between := offset(0, 0), offset(1, 0)
	if down > across {
		between = offset(0, 1)
		across, down = down, across
	}
	chunk, index := e.node(column, row)
	_, hole = slices.BinarySearch(chunk.Holes, index)
	return e.Rise * (first + (between-first)*across + (offset(1, 1)-between)*down), hole
}
