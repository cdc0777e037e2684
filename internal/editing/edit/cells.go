package edit

import (
	"errors"
	"image"
	"maps"
	"slices"

	"fio-editor/document"
	"fio-editor/undo"
)

// chunkPainter paints a layer as [undo.Tx.SetCell] does, but on its own copies of the
// chunks, which for millions of cells is several times quicker.
type chunkPainter struct {
	tx     *undo.Tx
	layer  *document.Layer
	limit  image.Rectangle
	values bool
	// chunks has nil for one that is erased.
	chunks map[document.ChunkPos]*document.Chunk
	lastAt document.ChunkPos
	last   *document.Chunk
	// spare is a chunk that turned out not to be needed, or nil.
	spare *document.Chunk
}

// paintChunks gives paint a chunkPainter for a layer, and then swaps in the chunks that it changed.
func paintChunks(tx *undo.Tx, layer document.ID, paint func(*chunkPainter)) {
	l := tx.Level().Layer(layer)
	if l == nil || !l.Kind.HasCells() {
		tx.Fail(errors.New("only tile and value layers can be painted"))
		return
	}
	d := &chunkPainter{
		tx: tx, layer: l, limit: l.Bounds, values: l.Kind == document.ValueLayer, chunks: map[document.ChunkPos]*document.Chunk{},
	}
	if most := document.MaxCoordinate; d.limit.Empty() {
		d.limit = image.Rect(-most, -most, most+1, most+1)
	}
	paint(d)
	for _, at := range slices.SortedFunc(maps.Keys(d.chunks), document.ChunkPos.Compare) {
		if chunk := d.chunks[at]; !chunk.Equal(tx.Level().Chunk(layer, at)) {
			tx.SetChunk(layer, at, chunk)
		}
	}
}

func (d *chunkPainter) chunk(at document.ChunkPos) *document.Chunk {
	var touched bool
	d.lastAt = at
	d.last, touched = d.chunks[at]
	if d.last == nil {
		d.last, d.spare = d.spare, nil
		if d.last == nil {
			d.last = new(document.Chunk)
		} else {
			*d.last = document.Chunk{}
		}
		if old := d.tx.Level().Chunk(d.layer.ID, at); old != nil && !touched {
			*d.last = *old
			d.last.Loose = slices.Clone(old.Loose)
		}
		d.chunks[at] = d.last
	}
	return d.last
}

// shareLast lets the chunk that was last painted be the same as another if they are equal, and returns the
// one that it now is. Neither may be painted again.
func (d *chunkPainter) shareLast(other *document.Chunk) *document.Chunk {
	last := d.last
	d.last = nil
	if last == nil || other == nil || !last.Equal(other) {
		return last
	}
	d.chunks[d.lastAt], d.spare = other, last
	return other
}

// covers reports whether copying all of a chunk to the same place would leave there what it holds itself.
func (d *chunkPainter) covers(at document.ChunkPos, chunk *document.Chunk, convert func(document.Cell) document.Cell) bool {
	old := d.tx.Level().Chunk(d.layer.ID, at)
	if _, touched := d.chunks[at]; touched || !at.Rect().In(d.limit) || len(chunk.Loose) > 0 || old != nil && len(old.Loose) > 0 {
		return false
	}
	if hasPins(chunk) || hasPins(old) {
		return false
	}
	for i, c := range &chunk.Cells {
		if c.Empty() && old != nil && !old.Cells[i].Empty() || !c.Empty() && (c.IsValue() != d.values || convert(c) != c) {
			return false
		}
	}
	return true
}

// set paints a cell that is not empty.
func (d *chunkPainter) set(p image.Point, c document.Cell) {
	if !p.In(d.limit) {
		return
	}
	if c.IsValue() != d.values {
		d.tx.SetCell(d.layer.ID, p, c) // which says why not
		return
	}
	at, i := document.Locate(p)
	if d.last == nil || d.lastAt != at {
		d.chunk(at)
	}
	d.last.Cells[i] = c
}

func (d *chunkPainter) erase(region *Region) {
	for at, cells := range region.chunks() {
		if d.tx.Level().Chunk(d.layer.ID, at) == nil {
			continue
		}
		if *cells == wholeBlock && !hasPins(d.tx.Level().Chunk(d.layer.ID, at)) {
			d.chunks[at] = nil
			continue
		}
		chunk := d.chunk(at)
		for i := range cells.all() {
			chunk.Cells[i] = 0
		}
		chunk.Loose = slices.DeleteFunc(chunk.Loose, func(t document.LooseTile) bool { return cells.has(t.Index) })
	}
}

// copy paints the cells that a layer has in a region where a stride takes them,
// each as convert makes it. An empty region is the whole layer.
func (d *chunkPainter) copy(
	source *document.Level, from document.ID, region *Region, by stride, convert func(document.Cell) document.Cell,
) {
	positions := region.positions()
	if region.Empty() {
		positions = source.ChunkPositions(from)
	}
	for n, at := range positions {
		chunk, cells := source.Chunk(from, at), region.allowed(at)
		switch {
		case !d.tx.Progress(n, len(positions)):
			return
		case chunk == nil:
			continue
		case by == stride{} && cells == wholeBlock && d.covers(at, chunk, convert):
			d.chunks[at] = chunk
			continue
		}
		for i := range cells.all() {
			if c := chunk.Cells[i]; !c.Empty() {
				d.set(by.from(at.Cell(i)), convert(c))
			}
		}
		for _, t := range chunk.Loose {
			if p := by.from(at.Cell(t.Index)); cells.has(t.Index) && p.In(d.limit) {
				var to document.ChunkPos
				to, t.Index = document.Locate(p)
				t.Cell = convert(t.Cell)
				target := d.chunk(to)
				target.Loose = append(target.Loose, t)
			}
		}
	}
}

func unchanged(c document.Cell) document.Cell { return c }

// stride is one displacement, in cells. On a zigzag grid it differs between the
// even and the odd lines, so it is kept by the parity of row and column.
type stride [2][2]image.Point

// latticeStride returns the stride of [document.Grid.Step].
func latticeStride(g document.Grid, d image.Point) (s stride) {
	for p := range Rectangle(image.Rect(0, 0, 2, 2)) {
		s[p.Y][p.X] = g.Step(p, d).Sub(p)
	}
	return s
}

func (s *stride) from(p image.Point) image.Point { return p.Add(s[p.Y&1][p.X&1]) }

// Erase empties the cells of a region.
func Erase(tx *undo.Tx, layer document.ID, region *Region) {
	paintChunks(tx, layer, func(d *chunkPainter) { d.erase(region) })
}

// Fill paints a region at the height of the ground.
func Fill(tx *undo.Tx, layer *document.Layer, region *Region, filler Filler) {
	stack := beneath(tx.Level(), layer)
	paintChunks(tx, layer.ID, func(d *chunkPainter) {
		var previous *document.Chunk // a fill mostly repeats it, and then takes no more memory
		positions := region.positions()
		for n, at := range positions {
			if !tx.Progress(n, len(positions)) {
				return
			}
			cells := region.blocks[at]
			var ground [document.ChunkSide * document.ChunkSide]document.Cell
			for _, id := range stack {
				if chunk := tx.Level().Chunk(id, at); chunk != nil {
					for i := range cells.all() {
						if c := chunk.Cells[i]; !c.Empty() {
							ground[i] = c
						}
					}
				}
			}
			for i := range cells.all() {
				p := at.Cell(i)
				if c := filler(p); !c.Empty() {
					d.set(p, c.WithHeight(ground[i].Height()))
				}
			}
			previous = d.shareLast(previous)
		}
	})
}

// MoveCells takes what a layer holds in a region along by the lattice displacement
// d. With keep, it stays where it was too.
func MoveCells(tx *undo.Tx, layer *document.Layer, region *Region, d image.Point, keep bool) {
	if region.Empty() {
		return
	}
	defer carryCellFields(tx, tx.Level(), layer.ID, layer.ID, region, latticeStride(layer.Grid, d), !keep)()
	paintChunks(tx, layer.ID, func(to *chunkPainter) {
		if !keep {
			to.erase(region)
		}
		to.copy(tx.Level(), layer.ID, region, latticeStride(layer.Grid, d), unchanged)
	})
}

// copyCells paints all of a layer of source on another, moved by d cells.
func copyCells(tx *undo.Tx, source *document.Level, from, to document.ID, d image.Point) {
	defer carryCellFields(tx, source, from, to, nil, stride{{d, d}, {d, d}}, from == to)()
	paintChunks(tx, to, func(target *chunkPainter) { target.copy(source, from, nil, stride{{d, d}, {d, d}}, unchanged) })
}
