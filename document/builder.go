package document

import (
	"fmt"
	"image"
)

// Builder fills a level that nobody else holds yet. Readers and generators use
// it; it writes chunks in place and records no history.
type Builder struct {
	level *Level

	// The chunk last written to, since cells mostly arrive in runs.
	layer ID
	at    ChunkPos
	chunk *Chunk
}

// NewBuilder starts a level.
func NewBuilder(s *Settings) (*Builder, error) {
	l := NewLevel(s)
	return &Builder{level: l}, l.Admit(s)
}

// Level returns the level as built so far.
func (b *Builder) Level() *Level { return b.level }

// Add puts a new object after its siblings, setting its Order.
func (b *Builder) Add(o Object) error {
	n := o.Head()
	if b.level.objects[n.ID] != nil {
		return fmt.Errorf("the ID %s is used twice", n.ID)
	}
	n.Order = b.level.NextOrder(n.Parent)
	if err := b.level.Admit(o); err != nil {
		return err
	}
	b.level.swap(n.ID, o)
	return nil
}

// SetCell paints a cell. An empty c is ignored.
func (b *Builder) SetCell(layer ID, p image.Point, c Cell) {
	if c != 0 {
		at, i := Locate(p)
		b.open(layer, at).Cells[i] = c
	}
}

// AddLoose stacks a tile on the cell at p, moved by offset.
func (b *Builder) AddLoose(layer ID, p image.Point, offset Vec2, c Cell) {
	b.AddFaded(layer, p, offset, c, 0)
}

// AddFaded is [Builder.AddLoose] for a tile with a [LooseTile.Fade].
func (b *Builder) AddFaded(layer ID, p image.Point, offset Vec2, c Cell, fade uint8) {
	at, i := Locate(p)
	chunk := b.open(layer, at)
	chunk.Loose = append(chunk.Loose, LooseTile{Index: i, Offset: offset, Cell: c, Fade: fade})
}

// Pin keeps a layer's rules from the cell at p.
func (b *Builder) Pin(layer ID, p image.Point) {
	at, i := Locate(p)
	b.open(layer, at).Pinned.Set(i, true)
}

func (b *Builder) open(layer ID, at ChunkPos) *Chunk {
	if b.chunk != nil && at == b.at && layer == b.layer {
		return b.chunk
	}
	b.layer = layer
	b.at = at
	b.chunk = b.level.Chunk(layer, at)
	if b.chunk == nil {
		b.chunk = new(Chunk)
		b.level.swapChunk(layer, at, b.chunk)
	}
	return b.chunk
}
