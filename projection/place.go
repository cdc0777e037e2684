package projection

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
)

// ValueOpacity lets the tiles beneath a value layer show through.
const ValueOpacity = 0.82

// orients holds the matrix of each orientation: for squares, then for hexagons.
var orients = func() (m [2][16]mgl64.Mat2) {
	for o := range document.Orient(16) {
		m[0][o], m[1][o] = o.Matrix(false), o.Matrix(true)
	}
	return m
}()

// StandsIn reports whether a region is no tile of the level's, and has the shape of its cell.
func StandsIn(region int32) bool { return region < MarkerRegion }

// Place returns where a tile lies in its layer's picture, measured from the top
// left of its cell's bounding box.
func (a *Art) Place(g *document.Grid, region int32, orient document.Orient) Card {
	r, box := &a.Regions[region], g.Size()
	size, offset := a.Regions[r.Shown].Size, r.Offset
	if r.FitGrid {
		scale, fitted := document.Vec2{box[0] / size[0], box[1] / size[1]}, box
		if r.KeepAspect {
			least := min(scale[0], scale[1])
			scale, fitted = document.Vec2{least, least}, size.Mul(least)
		}
		size, offset = fitted, document.Vec2{offset[0]*scale[0] + (box[0]-fitted[0])/2, offset[1]*scale[1] - (box[1]-fitted[1])/2}
	}
	if StandsIn(region) {
		orient = 0
	}
	m, extent := &orients[0][orient], size
	switch {
	case g.Kind == document.Hexagonal:
		m = &orients[1][orient]
	case orient&document.FlipDiagonal != 0:
		extent = document.Vec2{size[1], size[0]}
	}
	u, v := document.Vec2{m[0] * size[0], m[1] * size[0]}, document.Vec2{m[2] * size[1], m[3] * size[1]}
	return Card{document.Vec2{offset[0] + (extent[0]-u[0]-v[0])/2, offset[1] + box[1] - (extent[1]+u[1]+v[1])/2}, u, v}
}

// ColumnSide returns the region for the sides of a column under a tile. A tile with
// holes and no side of its own, such as a flower, only rides on the ground and has none.
func (a *Art) ColumnSide(region int32) int32 {
	if side := a.Regions[region].Side; side != NoRegion || !a.Opaque(region) {
		return side
	}
	return region
}

// Edge returns the start and direction of the edge that an orthogonal cell shares
// with a neighbour, left to right as seen from that neighbour.
func Edge(g document.Grid, cell, toward image.Point) (start, along document.Vec2) {
	size := g.Size()
	out := document.Vec2{float64(toward.X) * size[0], float64(toward.Y) * size[1]}
	along = document.Vec2{float64(toward.Y) * size[0], -float64(toward.X) * size[1]}
	return g.Center(cell).Add(out.Sub(along).Mul(0.5)), along
}

// maxCliff bounds the side tiles beneath one lifted tile.
const maxCliff = 256

// CliffFoot returns the height at which the side tiles under a lifted cell start,
// on a grid that is not orthogonal: where the cells in front stop hiding them.
func (a *Art) CliffFoot(g document.Grid, p image.Point, height int, cellAt func(image.Point) document.Cell) int {
	front, n := [3]image.Point{{1, 0}, {0, 1}, {1, 1}}, 2
	if g.Kind == document.Hexagonal && g.StaggerX {
		n = 3
	}
	lowest := height
	for _, d := range front[:n] {
		other := cellAt(g.Step(p, d))
		lowest = min(lowest, other.Height())
		if a.Regions[a.RegionOf(other)].Side == NoRegion {
			lowest = min(lowest, 0)
		}
	}
	return max(lowest, height-maxCliff)
}

// Foot returns a point just inside the middle of a card's lower edge, which tells
// the cell that a sprite stands on.
func (c Card) Foot() document.Vec2 {
	return c.Corner.Add(document.Vec2{(c.U[0] + c.V[0]) / 2, max(c.U[1], 0) + max(c.V[1], 0) - 1e-3})
}

// Moves reports whether a region is animated.
func (a *Art) Moves(region int32) bool {
	n := a.Regions[region].animation
	return n != 0 && a.animations[n-1].moves
}
