package batch

import (
	"image"

	"fio-editor/document"
	"fio-editor/projection"
)

// keptQuads has the quads that each patch of a flat view was last given, in the order
// of drawing. While the camera rests, a stroke therefore places only the tiles of its own chunk.
type keptQuads struct {
	patches []keptPatch
	next    int
}

type keptPatch struct {
	key   patchKey
	quads []Quad
	// depths has the sort key of each quad.
	depths []uint64
}

// patchKey is all that the quads of a patch without heights depend on.
type patchKey struct {
	tables       *projection.Tables
	patch        patch
	sight        image.Rectangle
	grid         document.Grid
	plane        document.Plane
	anchor       document.Vec2
	tint         [4]float32
	cells, layer uint64
	art          [4]uint64
}

// take returns the place of the next patch, which has that of the last frame.
func (k *keptQuads) take() *keptPatch {
	if k.next == len(k.patches) {
		k.patches = append(k.patches, keptPatch{})
	}
	k.next++
	return &k.patches[k.next-1]
}

// restart begins a frame, and lets go of what the last one did not use.
func (k *keptQuads) restart() {
	clear(k.patches[k.next:])
	k.patches = k.patches[:k.next]
	k.next = 0
}

// keptTiles is [tileBuilder.tiles], from the last frame if nothing has changed.
func (b *tileBuilder) keptTiles(c *canvas, p *patch, sight image.Rectangle) {
	v := &b.view
	if !v.Flat || v.Tiles.Nodes[c.Root].Raised() { // the sides of a column depend on its neighbours
		b.tiles(c, p, sight)
		return
	}
	key := patchKey{
		tables: v.Tables, patch: *p, sight: sight, grid: c.Grid, plane: c.Plane, anchor: c.anchor, tint: c.tint,
		cells: v.Tiles.Nodes[p.node].Stamp, layer: c.Stamp,
		art: [4]uint64{v.Art.SheetStamp, v.Art.RegionStamp, v.Art.FrameStamp, v.Art.PaletteStamp},
	}
	kept, first := b.kept.take(), len(b.pending)
	if kept.key == key {
		b.pending = append(b.pending, kept.quads...)
		for i, depth := range kept.depths {
			b.items = append(b.items, item{depth, int32(first + i)})
		}
		return
	}
	firstItem := len(b.items)
	b.tiles(c, p, sight)
	kept.key = key
	kept.quads = append(kept.quads[:0], b.pending[first:]...)
	kept.depths = kept.depths[:0]
	for _, it := range b.items[firstItem:] {
		kept.depths = append(kept.depths, it.key)
	}
}
