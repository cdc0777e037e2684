package fio

import (
	"bytes"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/io/internal/codec"
)

const (
	// runLength is how many cells of a row share a line. It divides a chunk's side.
	runLength = 16
	// maxChunks bounds the memory that a file can ask for: one short line can
	// cost a whole chunk.
	maxChunks = 1 << 18
	// maxPlace is how far from the origin a cell may lie. Bounds reach no farther.
	maxPlace = 4*document.MaxCoordinate + 2
)

// stacked is a [document.LooseTile] with its place in the layer.
type stacked struct {
	at     image.Point
	offset document.Vec2
	cell   document.Cell
	fade   uint8
}

// tiles maps everything that is painted on a layer.
func (s *schema) tiles(c *codec.Coder, layer *document.Layer) {
	if layer.Kind == document.TerrainLayer {
		s.ground(c, layer)
		return
	}
	if c.Reading() {
		s.readTiles(c, layer)
		s.scattered(c, layer)
		return
	}
	s.scattered(c, layer)
	positions := slices.DeleteFunc(s.level.ChunkPositions(layer.ID), func(at document.ChunkPos) bool {
		return len(s.level.Chunk(layer.ID, at).Scattered) > 0
	})
	s.countChunks(c, len(positions))
	var stack []stacked
	for _, at := range positions {
		for _, t := range s.level.Chunk(layer.ID, at).Loose {
			stack = append(stack, stacked{at.Cell(t.Index), t.Offset, t.Cell, t.Fade})
		}
	}
	codec.Lines(c, "stacked", &stack, stackedTile)
	pinned := pins(s.level, layer.ID, positions)
	codec.Lines(c, "pinned", &pinned, pinnedRun)
	c.Member("cells", layer.Kind.HasCells() || len(positions) > 0, func() {
		c.WriteLines(func() {
			for len(positions) > 0 {
				n := 1
				for n < len(positions) && positions[n].Y == positions[0].Y {
					n++
				}
				s.writeBand(c, layer.ID, positions[:n])
				positions = positions[n:]
			}
		})
	})
}

func (s *schema) countChunks(c *codec.Coder, n int) {
	s.chunks += n
	if s.chunks > maxChunks {
		c.Failf("the level's cells are spread over more than %d squares of %d×%[2]d", maxChunks, document.ChunkSide)
	}
}

func stackedTile(c *codec.Coder, t *stacked) {
	c.Object(func() {
		codec.Required(c, "at", &t.at, point)
		codec.Required(c, "tile", &t.cell, cell)
		codec.Optional(c, "offset", &t.offset, vec2)
		codec.Optional(c, "fade", &t.fade, codec.Between[uint8](0, 255))
	})
}

// writeBand writes a row of chunks, row of cells by row of cells.
func (s *schema) writeBand(c *codec.Coder, layer document.ID, band []document.ChunkPos) {
	chunks := make([]*document.Chunk, len(band))
	for i, at := range band {
		chunks[i] = s.level.Chunk(layer, at)
	}
	var line []byte
	for row := range document.ChunkSide {
		for i, chunk := range chunks {
			for first := row * document.ChunkSide; first < (row+1)*document.ChunkSide; first += runLength {
				run := chunk.Cells[first : first+runLength]
				for len(run) > 0 && run[len(run)-1].Empty() {
					run = run[:len(run)-1]
				}
				if len(run) == 0 {
					continue
				}
				p := band[i].Cell(first)
				if max(p.X, -p.X, p.Y, -p.Y) > maxPlace {
					c.Failf("the cell at %d, %d is too far from the origin", p.X, p.Y)
				}
				line = appendRun(line[:0], p, run)
				c.Line(func() { c.WritePlain(line) })
			}
		}
	}
}

func appendRun(out []byte, first image.Point, run []document.Cell) []byte {
	out = append(appendNumber(append(appendNumber(out, first.Y), ' '), first.X), ':')
	for len(run) > 0 {
		n := 1
		for n < len(run) && run[n] == run[0] {
			n++
		}
		out = appendCell(append(out, ' '), run[0])
		if n > 1 {
			out = appendNumber(append(out, '*'), n)
		}
		run = run[n:]
	}
	return out
}

func (s *schema) readTiles(c *codec.Coder, layer *document.Layer) {
	var stack []stacked
	c.Pass(0, 0, func() { codec.Lines(c, "stacked", &stack, stackedTile) })
	var pinned []pinRun
	c.Pass(0, 0, func() { codec.Lines(c, "pinned", &pinned, pinnedRun) })

	// Count the chunks before any is allocated.
	chunks := map[document.ChunkPos]bool{}
	touch := func(p image.Point) {
		if at, _ := document.Locate(p); !chunks[at] {
			chunks[at] = true
			s.countChunks(c, 1)
		}
	}
	for _, t := range stack {
		touch(t.at)
	}
	for _, run := range pinned {
		touch(run.at)
	}
	c.Member("cells", true, func() {
		c.Pass(0, 0, func() { c.Each(func() { touch(runStart(c, &scanner{text: c.Bytes()})) }) })
		c.Each(func() { s.readRun(c, layer) })
	})
	if !c.OK() {
		return
	}
	for _, t := range stack {
		s.builder.AddFaded(layer.ID, t.at, t.offset, t.cell, t.fade)
	}
	for _, run := range pinned {
		for x := range run.count {
			s.builder.Pin(layer.ID, run.at.Add(image.Pt(x, 0)))
		}
	}
}

// runStart reads the "row column:" that starts a line of cells.
func runStart(c *codec.Coder, line *scanner) (p image.Point) {
	line.spaces()
	p.Y = line.number(-maxPlace, maxPlace)
	line.spaces()
	p.X = line.number(-maxPlace, maxPlace)
	if line.bad || !line.take(':') {
		c.Failf(`%.40q does not start with "row column:", each at most %d from 0`, line.text, maxPlace)
	}
	line.spaces()
	return p
}

func (s *schema) readRun(c *codec.Coder, layer *document.Layer) {
	line := scanner{text: c.Bytes()}
	p := runStart(c, &line)
	at, index := document.Locate(p)
	before := s.level.Chunk(layer.ID, at)
	for room := runLength - p.X&(runLength-1); !line.done(); {
		start, n := line.at, 1
		v := line.cell()
		if line.take('*') {
			n = line.number(1, maxPlace)
		}
		if line.bad || !line.spaces() && !line.done() {
			token, _, _ := bytes.Cut(line.text[start:], []byte(" "))
			c.Failf("%w", notACell(token))
			return
		}
		room -= n
		if room < 0 {
			c.Failf("the line has too many cells: a new one must start at each column that is a multiple of %d", runLength)
			return
		}
		if v.Empty() {
			p.X, index = p.X+n, index+n
			continue
		}
		s.warnOfMissingArt(c, layer, v)
		for range n {
			if before != nil && before.Cells[index] != 0 && before.Cells[index] != v {
				c.Warnf("the cell at %d, %d is given twice; the later one counts", p.X, p.Y)
			}
			s.builder.SetCell(layer.ID, p, v)
			p.X, index = p.X+1, index+1
		}
	}
}

// warnOfMissingArt warns, once a sheet, of cells that have no art.
func (s *schema) warnOfMissingArt(c *codec.Coder, layer *document.Layer, v document.Cell) {
	if key := v.Sheet(); key >= 1 && key <= document.MaxSheetKey && !s.met[key] {
		s.met[key] = true
		if s.level.Sheet(key) == nil {
			c.Warnf("cells of %s name the tileset %q, which the level lacks; they are kept", document.Describe(layer), formatSheetKey(key))
		}
	}
}
