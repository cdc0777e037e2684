package undo

import (
	"errors"
	"image"
	"maps"
	"slices"

	"fio-editor/document"
)

// writableChunk is a chunk of a layer that a transaction may write in place.
type writableChunk struct {
	layer *document.Layer
	at    document.ChunkPos
	chunk *document.Chunk
}

func (t *Tx) paintable(layer document.ID) *document.Layer {
	l := t.Level().Layer(layer)
	if l == nil || !l.Kind.HasCells() {
		t.Fail(errors.New("only tile and value layers can be painted"))
	} else if l.MapImage != "" {
		t.Fail(errors.New(document.Describe(l) + " is linked to " + l.MapImage.Base() + "; unlink it to change its cells"))
	}
	if !t.writable() {
		return nil
	}
	return l
}

// SetChunk swaps a whole chunk of a layer; nil empties it. That of a terrain layer holds
// only its ground, and that of an object layer only its scattered things.
func (t *Tx) SetChunk(layer document.ID, at document.ChunkPos, c *document.Chunk) {
	if c.Empty() {
		c = nil
	}
	if l := t.Level().Layer(layer); l != nil && l.Kind == document.TerrainLayer {
		t.setGround(l, at, c)
		return
	}
	if l := t.Level().Layer(layer); l != nil && l.Kind == document.ObjectLayer {
		t.setScattered(layer, at, c)
		return
	}
	if c != nil && len(c.Scattered) > 0 {
		t.Fail(errors.New("things can be scattered only on object layers"))
	}
	if c != nil && c.Ground != nil {
		t.Fail(errors.New("only a terrain layer has ground to edit"))
	}
	if t.paintable(layer) == nil {
		return
	}
	delete(t.shared.own, chunkKey{layer, at})
	// A chunk that is now in two places can no longer be written in place.
	maps.DeleteFunc(t.shared.own, func(_ chunkKey, own *document.Chunk) bool { return own == c })
	t.swapChunk(layer, at, c)
}

func (t *Tx) setGround(layer *document.Layer, at document.ChunkPos, c *document.Chunk) {
	switch {
	case c == nil:
	case !c.Equal(&document.Chunk{Ground: c.Ground}):
		t.Fail(errors.New("only tile and value layers can be painted"))
	case layer.Land.EditGrid.Step == 0:
		t.Fail(errors.New(document.Describe(layer) + " has no grid for its edits"))
	}
	if t.writable() {
		t.swapChunk(layer.ID, at, c)
	}
}

func (t *Tx) setScattered(layer document.ID, at document.ChunkPos, c *document.Chunk) {
	switch {
	case c == nil:
	case !c.Equal(&document.Chunk{Scattered: c.Scattered}):
		t.Fail(errors.New("only tile and value layers can be painted"))
	case !slices.IsSortedFunc(c.Scattered, document.Scattered.Compare):
		t.Fail(errors.New("the scattered things of a chunk are out of order"))
	}
	if t.writable() {
		t.swapChunk(layer, at, c)
	}
}

func (t *Tx) swapChunk(layer document.ID, at document.ChunkPos, c *document.Chunk) {
	t.apply(document.ChangeSet{Chunks: []document.ChunkChange{{Layer: layer, At: at, Old: t.Level().Chunk(layer, at), New: c}}})
}

// SetCell paints one cell; emptying it also removes the tiles stacked on it.
// Paint outside the layer's bounds does not stick.
func (t *Tx) SetCell(layer document.ID, p image.Point, c document.Cell) {
	at, i := document.Locate(p)
	l, chunk := t.shared.last.layer, t.shared.last.chunk
	if l == nil || l.ID != layer || t.shared.last.at != at || !t.writable() {
		l, chunk = t.paintable(layer), nil
	}
	if l == nil || !c.Empty() && !l.Holds(p) {
		return
	}
	if !c.Empty() && c.IsValue() != (l.Kind == document.ValueLayer) {
		t.Fail(errors.New("tiles go on tile layers and values on value layers"))
		return
	}
	if chunk == nil {
		if old := t.Level().Chunk(layer, at); old == nil && c.Empty() || old != nil && old.Cells[i] == c && len(old.Loose) == 0 {
			return
		}
		chunk = t.ownChunk(layer, at)
		t.shared.last = writableChunk{l, at, chunk}
	}
	chunk.Cells[i] = c
	if c.Empty() && len(chunk.Loose) > 0 {
		chunk.Loose = slices.DeleteFunc(chunk.Loose, func(x document.LooseTile) bool { return x.Index == i })
	}
}

// AddLoose stacks a tile on the cell at p, moved by offset.
func (t *Tx) AddLoose(layer document.ID, p image.Point, offset document.Vec2, c document.Cell) {
	t.AddFaded(layer, p, offset, c, 0)
}

// AddFaded is [Tx.AddLoose] for a tile with a [document.LooseTile.Fade].
func (t *Tx) AddFaded(layer document.ID, p image.Point, offset document.Vec2, c document.Cell, fade uint8) {
	if l := t.paintable(layer); l != nil && l.Holds(p) && !c.Empty() {
		at, i := document.Locate(p)
		chunk := t.ownChunk(layer, at)
		chunk.Loose = append(chunk.Loose, document.LooseTile{Index: i, Offset: offset, Cell: c, Fade: fade})
	}
}

func (t *Tx) ownChunk(layer document.ID, at document.ChunkPos) *document.Chunk {
	key := chunkKey{layer, at}
	if t.shared.own[key] == nil {
		chunk := new(document.Chunk)
		if old := t.Level().Chunk(layer, at); old != nil {
			*chunk = *old
			chunk.Loose = slices.Clone(old.Loose)
		}
		t.shared.own[key] = chunk
		t.swapChunk(layer, at, chunk)
	}
	return t.shared.own[key]
}

// sealChunks ends the writing of chunks in place, since others are about to see them.
func (t *Tx) sealChunks() {
	for key, chunk := range t.shared.own {
		if chunk.Empty() {
			t.swapChunk(key.layer, key.at, nil)
		}
	}
	clear(t.shared.own)
	t.shared.last = writableChunk{}
}
