package fio

import (
	"bytes"
	"image"

	"fio-editor/document"
	"fio-editor/io/internal/codec"
)

// groundCost is how many chunks of cells take the memory of one with ground.
const groundCost = 3

// groundList is one of the lists of a terrain layer's edits. A line has the nodes of one row of a chunk.
type groundList struct {
	key, example string
	// spell appends the token of a node, or nothing if the node has no such edit.
	spell func(out []byte, g *document.GroundChunk, index int) []byte
	// scan reads a token, and returns what gives it to a node.
	scan func(*scanner) func(g *document.GroundChunk, index int)
}

var groundLists = [...]groundList{
	{"offsets", `"-512" or "."`, appendOffset, scanOffset},
	{"paint", `"a200c55", whose numbers add up to 255 at most, or "."`, appendWeights, scanWeights},
	{"holes", `"o" or "."`, appendHole, scanHole},
}

func appendOffset(out []byte, g *document.GroundChunk, index int) []byte {
	if g.Offsets[index] == 0 {
		return out
	}
	return appendNumber(out, int(g.Offsets[index]))
}

func scanOffset(s *scanner) func(*document.GroundChunk, int) {
	offset := int32(s.number(-document.MaxOffset, document.MaxOffset))
	return func(g *document.GroundChunk, index int) { g.Offsets[index] = offset }
}

func appendWeights(out []byte, g *document.GroundChunk, index int) []byte {
	for material, weight := range g.Weights[index] {
		if weight != 0 {
			out = appendNumber(append(out, 'a'+byte(material)), int(weight))
		}
	}
	return out
}

func scanWeights(s *scanner) func(*document.GroundChunk, int) {
	var weights document.GroundWeights
	start, room := s.at, 255
	for material := range weights {
		if s.take('a' + byte(material)) {
			weights[material] = uint8(s.number(0, room))
			room -= int(weights[material])
		}
	}
	s.bad = s.bad || s.at == start
	return func(g *document.GroundChunk, index int) { g.Weights[index] = weights }
}

func appendHole(out []byte, g *document.GroundChunk, index int) []byte {
	if !g.Holes.Has(index) {
		return out
	}
	return append(out, 'o')
}

func scanHole(s *scanner) func(*document.GroundChunk, int) {
	s.bad = s.bad || !s.take('o')
	return func(g *document.GroundChunk, index int) { g.Holes.Set(index, true) }
}

// ground maps the edits of a terrain layer.
func (s *schema) ground(c *codec.Coder, layer *document.Layer) {
	if c.Reading() {
		s.readGround(c, layer)
		return
	}
	positions := s.level.ChunkPositions(layer.ID)
	s.countChunks(c, groundCost*len(positions))
	for _, list := range groundLists {
		var lines [][]byte
		for _, at := range positions {
			lines = list.appendLines(lines, at, s.level.Ground(layer.ID, at))
		}
		codec.Lines(c, list.key, &lines, func(c *codec.Coder, line *[]byte) { c.WritePlain(*line) })
	}
}

func (l groundList) appendLines(lines [][]byte, at document.ChunkPos, g *document.GroundChunk) [][]byte {
	var tokens [document.ChunkSide][]byte
	for first := 0; g != nil && first < len(g.Offsets); first += document.ChunkSide {
		for x := range tokens {
			tokens[x] = l.spell(tokens[x][:0], g, first+x)
		}
		run := tokens[:]
		for len(run) > 0 && len(run[len(run)-1]) == 0 {
			run = run[:len(run)-1]
		}
		if len(run) > 0 {
			lines = append(lines, groundLine(at.Cell(first), run))
		}
	}
	return lines
}

func groundLine(first image.Point, tokens [][]byte) []byte {
	line := append(appendNumber(append(appendNumber(nil, first.Y), ' '), first.X), ':')
	for len(tokens) > 0 {
		n := 1
		for n < len(tokens) && bytes.Equal(tokens[n], tokens[0]) {
			n++
		}
		line = append(append(line, ' '), tokens[0]...)
		if len(tokens[0]) == 0 {
			line = append(line, '.')
		}
		if n > 1 {
			line = appendNumber(append(line, '*'), n)
		}
		tokens = tokens[n:]
	}
	return line
}

func (s *schema) readGround(c *codec.Coder, layer *document.Layer) {
	// Count the chunks before any is allocated.
	chunks := map[document.ChunkPos]*document.GroundChunk{}
	count := func() {
		at, _ := document.Locate(groundLineStart(c, &scanner{text: c.Bytes()}))
		if _, seen := chunks[at]; !seen {
			chunks[at] = nil
			s.countChunks(c, groundCost)
		}
		if layer.Land.EditGrid.Step == 0 {
			c.Failf(`%s has edits, but no "editGrid" that says where they lie`, document.Describe(layer))
		}
	}
	for _, list := range groundLists {
		c.Member(list.key, true, func() {
			c.Pass(0, 0, func() { c.Each(count) })
			c.Each(func() { list.readLine(c, chunks) })
		})
	}
	var changes document.ChangeSet
	for at, g := range chunks {
		if c.OK() && !g.Empty() {
			changes.Chunks = append(changes.Chunks, document.ChunkChange{Layer: layer.ID, At: at, New: &document.Chunk{Ground: g}})
		}
	}
	s.level.Apply(changes)
}

// groundLineStart reads the "row column:" that starts a line.
func groundLineStart(c *codec.Coder, line *scanner) (p image.Point) {
	const far = document.MaxGroundNode
	line.spaces()
	p.Y = line.number(-far, far)
	line.spaces()
	p.X = line.number(-far, far)
	if line.bad || !line.take(':') {
		c.Failf(`%.40q does not start with "row column:", each at most %d from 0`, line.text, far)
	}
	line.spaces()
	return p
}

func (l groundList) readLine(c *codec.Coder, chunks map[document.ChunkPos]*document.GroundChunk) {
	line := scanner{text: c.Bytes()}
	at, index := document.Locate(groundLineStart(c, &line))
	if !c.OK() {
		return
	}
	if chunks[at] == nil {
		chunks[at] = new(document.GroundChunk)
	}
	for room := document.ChunkSide - index%document.ChunkSide; !line.done(); {
		start, n := line.at, 1
		set := func(*document.GroundChunk, int) {}
		if !line.take('.') {
			set = l.scan(&line)
		}
		if line.take('*') {
			n = line.number(1, maxPlace)
		}
		if line.bad || !line.spaces() && !line.done() {
			token, _, _ := bytes.Cut(line.text[start:], []byte(" "))
			c.Failf("%.40q is not like %s", token, l.example)
			return
		}
		room -= n
		if room < 0 {
			c.Failf("the line has too many nodes: a new one must start at each column that is a multiple of %d", document.ChunkSide)
			return
		}
		for range n {
			set(chunks[at], index)
			index++
		}
	}
}

func groundGrid(c *codec.Coder, g *document.GroundGrid) {
	c.Object(func() {
		codec.Optional(c, "corner", &g.Corner, vec2)
		codec.Required(c, "step", &g.Step, codec.Float)
	})
}

func generatedHeights(c *codec.Coder, g *document.GeneratedHeights) {
	c.Object(func() {
		codec.Required(c, "side", &g.Side, integer)
		codec.Optional(c, "hillWidth", &g.HillWidth, codec.Float)
		codec.Optional(c, "seed", &g.Seed, integer)
	})
}

// shapesGround reports whether an object is a terrain layer that is generated or has been edited.
func shapesGround(o document.Object) bool {
	l, ok := o.(*document.Layer)
	return ok && (l.Land.EditGrid != document.GroundGrid{} || l.Land.Generated != document.GeneratedHeights{})
}
