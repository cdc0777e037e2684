package edits

import (
	"iter"
	"maps"
	"slices"

	"fio-editor/document"
)

// Table is a copy of a layer's edits for the views, which never touch the level. A nil Table is empty.
type Table struct {
	chunks    map[document.ChunkPos]*document.GroundChunk
	low, high int32
	levels    pyramid
}

// Ground implements [Chunks].
func (t *Table) Ground(at document.ChunkPos) *document.GroundChunk {
	if t == nil {
		return nil
	}
	return t.chunks[at]
}

// Set swaps a chunk; nil removes it.
func (t *Table) Set(at document.ChunkPos, c *document.GroundChunk) {
	t.levels.set(at, c)
	if c == nil {
		delete(t.chunks, at)
		if len(t.chunks) == 0 {
			t.low, t.high = 0, 0
		}
		return
	}
	if t.chunks == nil {
		t.chunks = map[document.ChunkPos]*document.GroundChunk{}
	}
	t.chunks[at] = c
	t.low = min(t.low, slices.Min(c.Offsets[:]))
	t.high = max(t.high, slices.Max(c.Offsets[:]))
}

// All yields the chunks in no order.
func (t *Table) All() iter.Seq2[document.ChunkPos, *document.GroundChunk] {
	if t == nil {
		t = &Table{}
	}
	return maps.All(t.chunks)
}

// Range returns metres between which all offsets lie, zero included. It may be wider than need be.
func (t *Table) Range() (low, high float64) {
	if t == nil {
		return 0, 0
	}
	return float64(t.low) / document.OffsetsPerMeter, float64(t.high) / document.OffsetsPerMeter
}
