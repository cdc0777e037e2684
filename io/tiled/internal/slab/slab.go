// Package slab allocates the chunks of a large layer many at a time. Faulting in fresh
// memory page by page would take longer than filling it.
package slab

import "fio-editor/document"

const (
	// A layer with fewer chunks than least has each allocated by itself.
	least = 512
	// most bounds what a layer that is nearly empty wastes, at 16 MiB of untouched memory.
	most = 2048
)

// Chunks hands out empty chunks. The zero value is ready.
type Chunks struct {
	spare    []document.Chunk
	expected int
}

// Expect says that up to count more chunks will be asked for.
func (c *Chunks) Expect(count int) { c.expected = count }

// New returns an empty chunk.
func (c *Chunks) New() *document.Chunk {
	if len(c.spare) == 0 {
		if c.expected < least {
			return new(document.Chunk)
		}
		c.spare = make([]document.Chunk, min(c.expected, most))
		useHugePages(c.spare)
	}
	chunk := &c.spare[0]
	c.spare = c.spare[1:]
	c.expected--
	return chunk
}
