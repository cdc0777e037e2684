package document

import (
	"fmt"
	"image"
	"math"
)

// The limits and the unit of a [GroundChunk].
const (
	// GroundMaterials is how many materials can be painted on one terrain.
	GroundMaterials = 8
	// OffsetsPerMeter is how many steps of an offset make a metre of height.
	OffsetsPerMeter = 1024
	// MaxOffset is the farthest that the ground can be raised or lowered, in those steps.
	MaxOffset = 16000 * OffsetsPerMeter
	// MaxGroundNode is how far from node 0, 0 a terrain can be edited, in nodes.
	MaxGroundNode = 1 << 24
)

// GroundGrid is where the nodes of a terrain's edits lie, in metres east and north of the layer's
// origin. It is chosen at the first edit, and stays when the source changes. The zero grid has no nodes.
type GroundGrid struct {
	// Corner is node 0, 0. From there, X counts nodes to the east and Y to the south.
	Corner Vec2
	// Step is the distance from one node to the next.
	Step float64
}

// Place returns where a node lies.
func (g GroundGrid) Place(node image.Point) Vec2 {
	// Each product is rounded on its own, so that no processor fuses it with the sum.
	return Vec2{g.Corner[0] + float64(float64(node.X)*g.Step), g.Corner[1] - float64(float64(node.Y)*g.Step)}
}

// Locate returns the node at the north-west corner of the cell that holds a place,
// and the share of the way across and down that cell.
func (g GroundGrid) Locate(at Vec2) (node image.Point, across, down float64) {
	const far = 2 * MaxGroundNode
	x := min(max((at[0]-g.Corner[0])/g.Step, -far), far)
	y := min(max((g.Corner[1]-at[1])/g.Step, -far), far)
	column, row := math.Floor(x), math.Floor(y)
	return image.Pt(int(column), int(row)), x - column, y - row
}

func (g GroundGrid) check() error {
	if g != (GroundGrid{}) && !(g.Step >= 1e-4 && g.Step <= 1e5 && g.Corner.Len() <= 1e8) {
		return fmt.Errorf("its edits cannot lie on a grid of %g m at %g, %g", g.Step, g.Corner[0], g.Corner[1])
	}
	return nil
}

// GroundWeights says how much each material covers the ground, from 0 to 255. They add
// up to 255 at most, and the rest shows what lies beneath the paint.
type GroundWeights [GroundMaterials]uint8

// GroundChunk is the edits of a square of nodes of a [GroundGrid], row by row from the
// north-west: see [Locate]. One that is in a level is never written to, so a changed
// chunk has another address.
type GroundChunk struct {
	// Offsets are added to the heights of the source, in steps of 1/[OffsetsPerMeter] m.
	Offsets [ChunkSide * ChunkSide]int32
	Weights [ChunkSide * ChunkSide]GroundWeights
	// Holes marks the nodes whose cell, to the south-east of them, has no ground.
	Holes CellMask
}

// Empty reports whether g leaves the ground as it is. A nil chunk does.
func (g *GroundChunk) Empty() bool { return g == nil || *g == GroundChunk{} }

// Equal reports whether both hold the same edits.
func (g *GroundChunk) Equal(o *GroundChunk) bool {
	if g == nil || o == nil {
		return g.Empty() && o.Empty()
	}
	return g == o || *g == *o
}

// Ground returns the edits of a chunk of a terrain layer, or nil where it has none.
func (l *Level) Ground(layer ID, at ChunkPos) *GroundChunk {
	if c := l.chunks[layer][at]; c != nil {
		return c.Ground
	}
	return nil
}
