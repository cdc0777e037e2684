// Package edits reads what has been sculpted, painted and cut out of a terrain layer. It is free of GL.
//
// The edits lie on the nodes of a [document.GroundGrid]. Places are metres east and north of the layer's
// origin. The height of the ground is that of the source's finest mesh plus [Field.Offset]. Both
// are flat within the two triangles of a cell, which is split from north-west to south-east, and a grid
// from [GridFor] divides that mesh by a power of two. So a mesh with a vertex at each node is
// the ground exactly, and where nothing is edited it has the source's own shape.
package edits

import (
	"image"

	"fio-editor/document"
)

// Chunks is where a [Field] finds its edits.
type Chunks interface {
	// Ground returns nil where there are none.
	Ground(at document.ChunkPos) *document.GroundChunk
}

// Field is the edits of one layer. The zero Field has none.
type Field struct {
	Grid   document.GroundGrid
	Chunks Chunks
}

type layerChunks struct {
	level *document.Level
	layer document.ID
}

func (c layerChunks) Ground(at document.ChunkPos) *document.GroundChunk {
	return c.level.Ground(c.layer, at)
}

// Of returns the edits of a terrain layer. They follow the level as its chunks change.
func Of(level *document.Level, layer *document.Layer) Field {
	return Field{layer.Land.EditGrid, layerChunks{level, layer.ID}}
}

// Edited reports whether the layer has a grid, without which it has no edits.
func (f Field) Edited() bool { return f.Grid.Step > 0 && f.Chunks != nil }

// Node is the edits at one node.
type Node struct {
	// Offset is in the steps of [document.GroundChunk.Offsets].
	Offset  int32
	Weights document.GroundWeights
	// Hole is set if the cell to the south-east has no ground.
	Hole bool
}

// NodeOf returns the node with an index in a chunk, which may be nil.
func NodeOf(c *document.GroundChunk, index int) Node {
	if c == nil {
		return Node{}
	}
	return Node{c.Offsets[index], c.Weights[index], c.Holes.Has(index)}
}

// Store writes n into a chunk that is in no level yet.
func (n Node) Store(c *document.GroundChunk, index int) {
	c.Offsets[index] = n.Offset
	c.Weights[index] = n.Weights
	c.Holes.Set(index, n.Hole)
}

// Meters returns the offset in metres.
func (n Node) Meters() float64 { return float64(n.Offset) / document.OffsetsPerMeter }

// Node returns the edits at a node.
func (f Field) Node(p image.Point) Node {
	if !f.Edited() {
		return Node{}
	}
	at, index := document.Locate(p)
	return NodeOf(f.Chunks.Ground(at), index)
}

// Offset returns the metres by which the ground at a place has been raised.
func (f Field) Offset(at document.Vec2) float64 {
	if !f.Edited() {
		return 0
	}
	p, across, down := f.Grid.Locate(at)
	side := image.Pt(1, 0)
	if down > across {
		side = image.Pt(0, 1)
		across, down = down, across
	}
	first, between, last := f.Node(p).Meters(), f.Node(p.Add(side)).Meters(), f.Node(p.Add(image.Pt(1, 1))).Meters()
	// Each product is rounded on its own, so that no processor fuses it with the sum.
	return first + float64((between-first)*across) + float64((last-between)*down)
}

// Hole reports whether the ground at a place has been cut out.
func (f Field) Hole(at document.Vec2) bool {
	if !f.Edited() {
		return false
	}
	p, _, _ := f.Grid.Locate(at)
	return f.Node(p).Hole
}

// Weights returns how much each painted material covers a place, from 0 to 1, blended between the four nodes around it.
func (f Field) Weights(at document.Vec2) (weights [document.GroundMaterials]float64) {
	if !f.Edited() {
		return weights
	}
	p, across, down := f.Grid.Locate(at)
	shares := [4]float64{(1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down}
	for corner, share := range shares {
		for i, weight := range f.Node(p.Add(image.Pt(corner&1, corner>>1))).Weights {
			weights[i] += share * float64(weight) / 255
		}
	}
	return weights
}
