// Package slab allocates the chunks of a large layer many at a time. Faulting in fresh
// memory page by page would take longer than filling it.
package slab

import "fio-editor/document"

const (
	// So many chunks must have been filled, and be expected, for a slab: a file's stated size may be untrue.
	least = 256
	// most bounds what a layer that is nearly empty wastes, at 16 MiB of untouched memory.
	most = 2048
)

// Chunks hands out empty chunks. The zero value is ready.
type Chunks struct {
	spare          []document.Chunk
	expected, made int
}

// Expect says that up to count more chunks will be asked for.
func (c *Chunks) Expect(count int) { c.expected = count }

// New returns an empty chunk.
func (c *Chunks) New() *document.Chunk {
	c.made++
	c.expected--
	if len(c.spare) == 0 {
		if c.made < least || c.expected < least {
			return new(document.Chunk)
		}
		c.spare = make([]document.Chunk, min(c.expected, most))
		useHugePages(c.spare)
	}
	chunk := &c.spare[0]
	c.spare = c.spare[1:]
	return chunk
}
