package bundle

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// The limits of a JSON file. Every item of a list takes memory, however few bytes it has.
const (
	maxDepth   = 600
	maxObjects = 1 << 23
)

func (b *Bundle) decode(file, format string, into any) error {
	data, err := b.ReadFile(file)
	if err != nil {
		return fmt.Errorf("%s: %s: %w", b.name, file, bare(err))
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	var h Header
	err = measure(data)
	if err == nil {
		err = json.Unmarshal(data, &h)
	}
	switch {
	case err != nil:
	case h.Format != format || h.Version < 1:
		err = fmt.Errorf(`it lacks "format": %q and its "version"`, format)
	case h.Version > Version:
		err = fmt.Errorf("it is in version %d of the format, and this program reads up to version %d", h.Version, Version)
	default:
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		return fmt.Errorf("%s: %s%s: %w", b.name, file, lineOf(err, data), explain(err))
	}
	return nil
}

// measure holds a JSON text to the limits before any of it is decoded.
func measure(data []byte) error {
	depth := 0
	objects := 0
	inText := false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '"':
			inText = !inText
		case inText && c == '\\':
			i++
		case inText:
		case c == '{' || c == '[':
			depth++
			if depth > maxDepth {
				return fmt.Errorf("its lists and objects nest more than %d deep", maxDepth)
			}
			if c == '{' {
				objects++
			}
		case c == '}' || c == ']':
			depth--
		case c == 'n': // null, which decodes as an empty object does
			objects++
		}
	}
	if objects > maxObjects {
		return fmt.Errorf("it has %d objects, and the limit is %d", objects, maxObjects)
	}
	return nil
}

// checker finds what would make a game that trusts a level panic.
type checker struct {
	bundle *Bundle
	level  *Level
	found  map[string]bool
	err    error
}

func (c *checker) need(holds bool, fault string) {
	if !holds && c.err == nil {
		c.err = errors.New(fault)
	}
}

func (c *checker) file(name string) {
	if c.err == nil && !c.found[name] {
		c.found[name], c.err = true, c.bundle.has(name)
	}
}

func (c *checker) check() error {
	for i := range c.level.Layers {
		c.layer(&c.level.Layers[i])
		if c.err != nil {
			return fmt.Errorf("the layer %.80q: %w", c.level.Layers[i].Name, c.err)
		}
	}
	for _, e := range c.level.Spawns {
		c.entity(&e)
	}
	return c.err
}

func (c *checker) layer(l *Layer) {
	c.sprite(l.Image)
	c.body(l.Body)
	c.terrain(l.Terrain)
	for _, t := range l.Tiles {
		c.sprite(t.Sprite)
		c.sprite(t.Side)
	}
	for i, chunk := range l.Chunks {
		c.need(len(chunk.Cells) == ChunkSide*ChunkSide, "a chunk does not have 32×32 cells")
		c.need(chunk.Column%ChunkSide == 0 && chunk.Row%ChunkSide == 0, "a chunk does not start at a multiple of 32")
		c.need(i == 0 || l.Chunks[i-1].compare(chunk) < 0, "its chunks are not in order, row by row")
		for _, n := range chunk.Cells {
			c.need(int64(n) <= int64(len(l.Tiles)), "a cell names a tile that the layer does not list")
		}
	}
	for _, s := range l.Stacked {
		c.need(s.Tile > 0 && int64(s.Tile) <= int64(len(l.Tiles)), "a stacked tile is one that the layer does not list")
	}
	for i := range l.Entities {
		c.entity(&l.Entities[i])
	}
	for _, s := range l.Scatter {
		c.file(s.Model)
		c.sprite(s.Sprite)
	}
}

func (c *checker) entity(e *Entity) {
	c.sprite(e.Sprite)
	for _, look := range e.Looks {
		c.sprite(&look)
	}
	c.file(e.Model)
	c.file(e.Script)
	c.body(e.Body)
	for _, w := range e.Wires {
		_, listed := c.level.Names[w.TargetName]
		c.need(w.TargetName == "" || listed, "a wire leads to a name that the level does not list")
	}
}

func (c *checker) sprite(s *Sprite) {
	if s == nil {
		return
	}
	c.picture(s.Picture)
	for _, f := range s.Frames {
		c.picture(f.Picture)
	}
	for i := range s.Pieces {
		c.sprite(&s.Pieces[i])
	}
}

func (c *checker) picture(p Picture) {
	c.file(p.Image)
	c.need(p.Palette >= 0 && p.Palette <= len(c.level.Palettes), "a picture names a palette that the level does not list")
}

func (c *checker) body(b Body) {
	for _, m := range b.Meshes {
		c.file(m.Image)
		count := len(m.Positions) / 3
		c.need(len(m.Positions) == 3*count && len(m.Normals) == 3*count && len(m.UVs) == 2*count,
			"a mesh's positions, normals and UVs differ in number")
		c.need(len(m.Indices)%3 == 0, "a mesh's indices do not make whole triangles")
		for _, i := range m.Indices {
			c.need(int64(i) < int64(count), "a mesh's index is out of range")
		}
	}
	for _, s := range b.Colliders {
		for _, face := range s.Faces {
			for _, i := range face {
				c.need(i >= 0 && i < len(s.Points), "a collider's face names a point that it does not have")
			}
		}
	}
}
