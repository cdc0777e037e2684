package edit

import (
	"image"
	"math/bits"

	"fio-editor/document"
)

// Flood returns the cells joined to start that look like it, within bounds and
// the selection. It stops once it has most cells, if most is above zero.
func Flood(level *document.Level, layer *document.Layer, start image.Point, bounds image.Rectangle, selection *Region, most int) *Region {
	cells := reader{level: level, layer: layer.ID}
	want := cells.at(start).WithHeight(0)
	if kind := layer.Grid.Kind; (most <= 0 || most > roundFlood) && (kind == document.Orthogonal || kind == document.Isometric) {
		return floodChunks(start, func(at document.ChunkPos) *block {
			open := alike(level.Chunk(layer.ID, at), want)
			open.keep(filledBlock(at, bounds))
			open.keep(selection.allowed(at))
			return &open
		}, most)
	}
	found, count := &Region{}, 0
	open := func(p image.Point) bool {
		return p.In(bounds) && !found.Has(p) && selection.Allows(p) && cells.at(p).WithHeight(0) == want
	}
	var queue, next, around []image.Point
	visit := func(p image.Point) {
		if open(p) {
			found.Add(p)
			next, count = append(next, p), count+1
		}
	}
	for visit(start); len(next) > 0 && (most <= 0 || count < most); {
		queue, next = next, queue[:0]
		for _, p := range queue {
			around = layer.Grid.AppendNeighbors(around[:0], p)
			for _, n := range around {
				visit(n)
			}
		}
	}
	return found
}

// roundFlood is the largest limit for which a flood spreads evenly around its start.
const roundFlood = 1 << 20

// floodChunks floods a square lattice a chunk at a time, and in it a row at a time.
func floodChunks(start image.Point, openIn func(document.ChunkPos) *block, most int) *Region {
	const last = document.ChunkSide - 1
	type chunkSeed struct {
		at   document.ChunkPos
		seed block
	}
	found, count := &Region{blocks: map[document.ChunkPos]*block{}}, 0
	remaining := map[document.ChunkPos]*block{} // the open cells that are not found yet
	at, i := document.Locate(start)
	queue := []chunkSeed{{at: at}}
	queue[0].seed[i/document.ChunkSide] = 1 << (i % document.ChunkSide)
	for ; len(queue) > 0 && (most <= 0 || count < most); queue = queue[1:] {
		at, reached := queue[0].at, queue[0].seed
		if remaining[at] == nil {
			remaining[at] = openIn(at)
		}
		open := remaining[at]
		reached.keep(*open)
		if reached == (block{}) {
			continue
		}
		reached.spread(open)
		if found.blocks[at] == nil {
			found.blocks[at] = new(block)
		}
		all := found.blocks[at]
		var west, east block
		for y, row := range reached {
			open[y] &^= row
			all[y] |= row
			count += bits.OnesCount32(row)
			west[y], east[y] = row<<last, row>>last
		}
		for _, s := range [...]chunkSeed{
			{document.ChunkPos{X: at.X - 1, Y: at.Y}, west}, {document.ChunkPos{X: at.X + 1, Y: at.Y}, east},
			{document.ChunkPos{X: at.X, Y: at.Y - 1}, block{last: reached[0]}},
			{document.ChunkPos{X: at.X, Y: at.Y + 1}, block{0: reached[last]}},
		} {
			if s.seed != (block{}) {
				queue = append(queue, s)
			}
		}
	}
	return found
}

// spread makes b the cells of open that are joined to one of its own.
func (b *block) spread(open *block) {
	for y := range b {
		if b[y] != 0 {
			b[y] = alongRow(b[y], open[y])
		}
	}
	for grew := true; grew; {
		grew = false
		pass := func(from, to int) {
			if more := b[from] & open[to] &^ b[to]; more != 0 {
				b[to], grew = b[to]|alongRow(more, open[to]), true
			}
		}
		for y := 1; y < len(b); y++ {
			pass(y-1, y)
		}
		for y := len(b) - 1; y > 0; y-- {
			pass(y, y-1)
		}
	}
}

// alongRow returns the runs of open that hold a seed. Each step doubles its reach.
func alongRow(seeds, open uint32) uint32 {
	up := seeds & open
	down := seeds & open
	openUp := open
	openDown := open
	for reach := 1; reach < document.ChunkSide; reach *= 2 {
		up, openUp = up|openUp&(up<<reach), openUp&(openUp<<reach)
		down, openDown = down|openDown&(down>>reach), openDown&(openDown>>reach)
	}
	return up | down
}

// alike returns the cells of a chunk, which may be nil, that are want but for their height.
func alike(chunk *document.Chunk, want document.Cell) (b block) {
	if chunk == nil {
		if want.Empty() {
			b = wholeBlock
		}
		return b
	}
	for i, c := range &chunk.Cells {
		if c.WithHeight(0) == want {
			b[i/document.ChunkSide] |= 1 << (i % document.ChunkSide)
		}
	}
	return b
}

// Same returns every cell within bounds that shows the same tile as the one at like.
func Same(level *document.Level, layer *document.Layer, like image.Point, bounds image.Rectangle) *Region {
	cells := reader{level: level, layer: layer.ID}
	want := cells.at(like).Art()
	if want.Empty() {
		return RegionOf(cellsWhere(bounds, func(p image.Point) bool { return cells.at(p).Empty() }))
	}
	found := &Region{}
	for p, c := range level.Cells(layer.ID) {
		if c.Art() == want {
			found.Add(p)
		}
	}
	return found
}

// reader reads cells of one layer, remembering the last chunk.
type reader struct {
	level *document.Level
	layer document.ID
	known bool
	pos   document.ChunkPos
	chunk *document.Chunk
}

func (r *reader) at(p image.Point) document.Cell {
	pos, i := document.Locate(p)
	if !r.known || pos != r.pos {
		r.known = true
		r.pos = pos
		r.chunk = r.level.Chunk(r.layer, pos)
	}
	if r.chunk == nil {
		return 0
	}
	return r.chunk.Cells[i]
}
