// Package scattered keeps the scattered things of a level ready to be drawn as instances. It is free of GL.
//
// A thing on terrain stores no height. A chunk therefore finds the heights of its things when a view
// first needs them, and again after the ground under it has been sculpted or has got other tiles.
package scattered

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/terrain"
)

// Kind is how the things of one kind of a layer are drawn.
type Kind struct {
	Layer int32 // its slot
	Key   uint32
	// Model and Proxy index the models of the art, and are negative for a sprite. The proxy stands for the model far away.
	Model, Proxy int32
	// Look is the picture of a sprite.
	Look uint32
	// Scale is the kind's own, and is not yet in the sizes that follow.
	Scale float64
	// Size is the width and height of a sprite.
	Size document.Vec2
	// A ball of Radius, Middle above a thing's foot, holds it.
	Middle, Radius float64
	// Distance is how far away it is drawn, or 0 for as far as it can be made out.
	Distance float64
}

// Instance is one thing, measured from the corner of its chunk. Cos and Sin are those of its yaw.
type Instance struct{ X, Y, Z, Cos, Sin, Scale float32 }

// Run is the things of one kind in a chunk.
type Run struct {
	Kind      int // in [Table.Kinds]
	Instances []Instance
	// Largest is the greatest scale among them.
	Largest float64
}

// Chunk is the things on a square of ground.
type Chunk struct {
	Layer  int32
	Corner document.Vec3
	// Runs, Feet and Stamp are good after [Table.Settle]. Feet is the box around the points that the things
	// stand on, and Stamp changes whenever they would be drawn differently.
	Runs  []Run
	Feet  document.Box
	Stamp uint64

	at        document.ChunkPos
	things    []document.Scattered
	instances []Instance
	largest   float64
	settled   bool
}

// Column returns the box above and below the chunk's square.
func (c *Chunk) Column() document.Box {
	const far = 2 * document.WorldLimit
	return document.Box{
		Min: document.Vec3{c.Corner[0], c.Corner[1], -far},
		Max: document.Vec3{c.Corner[0] + document.ScatterSquare, c.Corner[1] + document.ScatterSquare, far},
	}
}

// Largest returns the greatest scale of the chunk's things.
func (c *Chunk) Largest() float64 { return c.largest }

type chunkKey struct {
	layer int32
	at    document.ChunkPos
}

// Table is all the scattered things of a level. The zero Table is empty.
type Table struct {
	Kinds  []Kind
	Chunks []*Chunk
	// Reach is the farthest that a thing of any kind reaches from its foot, at a scale of 1.
	Reach float64

	index   map[chunkKey]int
	origins map[int32]document.Vec3
	stamp   uint64
	// tiles has the height tiles that were loaded at the last look, with the ground that each covers.
	tiles map[tileKey]loadedTile
	looks uint64
}

// tileKey has the origin of the terrain, since two layers may show one tile.
type tileKey struct {
	tile   *terrain.Tile
	origin document.Vec3
}

type loadedTile struct {
	area document.Box
	seen uint64
}

// SetLayers replaces the kinds, and the origin of each object layer by its slot. Chunks of other layers are dropped.
func (t *Table) SetLayers(kinds []Kind, origins map[int32]document.Vec3) {
	t.Kinds, t.origins = kinds, origins
	t.Reach = 0
	for _, k := range kinds {
		t.Reach = max(t.Reach, (math.Abs(k.Middle)+k.Radius)*k.Scale)
	}
	for i := len(t.Chunks) - 1; i >= 0; i-- {
		c := t.Chunks[i]
		if _, stays := origins[c.Layer]; stays {
			c.Corner, c.settled = t.corner(c.Layer, c.at), false
		} else {
			t.remove(chunkKey{c.Layer, c.at})
		}
	}
}

func (t *Table) corner(layer int32, at document.ChunkPos) document.Vec3 {
	return t.origins[layer].Add(document.Scattered{}.Place(at).Vec3(0))
}

// Set swaps a chunk of an object layer, which may be nil.
func (t *Table) Set(layer int32, at document.ChunkPos, from *document.Chunk) {
	key := chunkKey{layer, at}
	t.remove(key)
	if from == nil || len(from.Scattered) == 0 {
		return
	}
	size := int8(math.MinInt8)
	for _, thing := range from.Scattered {
		size = max(size, thing.Size)
	}
	if t.index == nil {
		t.index = map[chunkKey]int{}
	}
	t.index[key] = len(t.Chunks)
	t.Chunks = append(t.Chunks, &Chunk{
		Layer: layer, Corner: t.corner(layer, at), at: at, things: from.Scattered, largest: document.Scattered{Size: size}.Scale(),
	})
}

func (t *Table) remove(key chunkKey) {
	i, ok := t.index[key]
	if !ok {
		return
	}
	last := t.Chunks[len(t.Chunks)-1]
	t.Chunks[i], t.index[chunkKey{last.Layer, last.at}] = last, i
	t.Chunks[len(t.Chunks)-1] = nil
	t.Chunks = t.Chunks[:len(t.Chunks)-1]
	delete(t.index, key)
}
