// Package autotile chooses the tiles of an autotile set so that neighbours join.
// It reads a level and returns cells; it changes nothing.
//
// It works in lattice coordinates, where every grid is a square one. On
// isometric, staggered and hexagonal grids a tile's top edge is therefore the
// one at its top right, as in Tiled, and hexagons join by their slanted edges.
package autotile

import (
	"image"
	"math"

	"fio-editor/document"
)

// Brush paints one autotile of one set on a layer.
type Brush struct {
	Level *document.Level
	Layer *document.Layer
	Sheet document.SheetKey
	Set   int // index in the tileset's Terrains
	// Autotile counts from 1, as in a [document.Wang]; 0 erases autotile.
	Autotile uint8
	// Seed, with a cell's position, decides among tiles that fit equally well.
	Seed uint64
}

// Spot is a corner or an edge of a cell, or all of them.
type Spot struct {
	Cell  image.Point
	Index int // 0 to 7 as in a [document.Wang], or WholeCell
}

// WholeCell is the index of a [Spot] that covers its cell.
const WholeCell = -1

// steps leads from a cell to its neighbour past each position of a Wang.
var steps = [8]image.Point{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}

// SpotAt returns the spot nearest to a point of the layer's picture, among
// those that the set marks. A blob set has only whole cells.
func (b Brush) SpotAt(picture document.Vec2, wholeCell bool) Spot {
	g := b.Layer.Grid
	spot := Spot{g.CellAt(picture), WholeCell}
	s := b.index()
	if wholeCell || s == nil || s.owners != nil {
		return spot
	}
	nearest := math.Inf(1)
	for i := range steps {
		at := b.Position(Spot{spot.Cell, i})
		// Measured in cell sizes, so that a flat diamond is shared out as a square is.
		d := math.Hypot((at[0]-picture[0])/g.Size()[0], (at[1]-picture[1])/g.Size()[1])
		if s.kind.Uses(i) && d < nearest {
			spot.Index, nearest = i, d
		}
	}
	return spot
}

// Position returns the middle of a spot in the layer's picture.
func (b Brush) Position(spot Spot) document.Vec2 {
	g := b.Layer.Grid
	if spot.Index < 0 || spot.Index >= len(steps) {
		return g.Center(spot.Cell)
	}
	return g.Center(spot.Cell).Add(g.Center(g.Step(spot.Cell, steps[spot.Index]))).Mul(0.5)
}

// Result is what a stroke does.
type Result struct {
	// Cells are those to set, row by row. Those that stay as they are are left out.
	Cells []document.PlacedCell
	Gaps  []Gap
}

// Paint works out the cells that make the spots show the brush's autotile and
// their neighbours join them. The same level, brush and spots always give the
// same result.
//
// Only cells that touch a spot change, and those around them where that closes
// every seam: to put in the autotiles that lie between two that have no tile in
// common, or to avoid one shape that the set lacks. Any other cell that no tile
// fits gets the closest, is never emptied, and is listed as a gap. Tiles of other
// sets are replaced only where they touch a spot.
func (b Brush) Paint(spots []Spot) Result { return b.Continue(spots, nil) }

// Continue is [Brush.Paint] for the next spots of a stroke that has left gaps. A
// gap counts as the shape that it needs, not as the tile that stands in for it.
// Those that these spots do not close are among the gaps of the result.
func (b Brush) Continue(spots []Spot, earlier []Gap) Result {
	s := b.index()
	if s == nil {
		return Result{}
	}
	c := &canvas{Brush: b, set: s, cells: make(map[image.Point]*cell, len(spots))}
	switch {
	case b.Autotile != 0 && !s.shows(b.Autotile):
		var full document.Wang
		for i := range full {
			if s.kind.Uses(i) {
				full[i] = b.Autotile
			}
		}
		for _, spot := range spots {
			c.gaps = append(c.gaps, Gap{At: spot.Cell, Wang: full})
		}
	case s.owners != nil:
		c.paintBlob(spots)
	default:
		newSolver(c).paint(spots, earlier)
	}
	for _, gap := range earlier {
		if !c.cell(b.Layer.Grid.ToLattice(gap.At)).visited {
			c.gaps = append(c.gaps, gap)
		}
	}
	return Result{Cells: c.changes(), Gaps: c.gaps}
}

// Icon returns the tile that shows the most of the autotile, or an empty cell if
// none shows it.
func (b Brush) Icon() document.Cell {
	s := b.index()
	if s == nil || b.Autotile == 0 {
		return 0
	}
	var icon document.Cell
	most, heaviest := 0, 0.0
	for _, p := range s.patterns {
		n := count(p.wang, b.Autotile)
		for _, t := range p.tiles {
			if n > most || n == most && n > 0 && t.weight > heaviest {
				icon = document.TileCell(b.Sheet, t.id)
				most = n
				heaviest = t.weight
			}
		}
	}
	return icon
}
