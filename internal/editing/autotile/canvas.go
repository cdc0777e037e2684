package autotile

import (
	"cmp"
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"fio-editor/document"
)

// canvas is the layer as one call of Paint sees and changes it, in lattice coordinates.
type canvas struct {
	Brush
	set   *set
	cells map[image.Point]*cell
	gaps  []Gap
	best  []*pattern // scratch
}

type cell struct {
	at       image.Point // on the layer
	inBounds bool
	was, now document.Cell
	// marked is set while the cell shows a tile of the set, and wang is then its
	// mark as it lies on the map.
	marked bool
	wang   document.Wang
	owner  uint8 // in a blob set
	queued bool
	// visited is set once its tile has been chosen anew, even if it is the same.
	visited bool
	// ring counts the cells between it and those that touch a spot.
	ring int
}

func (c *canvas) cell(p image.Point) *cell {
	if known := c.cells[p]; known != nil {
		return known
	}
	found := &cell{at: c.Layer.Grid.FromLattice(p), ring: math.MaxInt}
	found.inBounds = c.Layer.Holds(found.at)
	if found.inBounds {
		found.was = c.Level.Cell(c.Layer.ID, found.at)
	}
	found.now = found.was
	if !found.was.Empty() && found.was.Sheet() == c.Sheet {
		found.wang, found.marked = c.set.byTile[found.was.Tile()]
		found.wang, found.owner = oriented(found.wang, found.was.Orient(), c.Layer.Grid.Kind), c.set.owners[found.was.Tile()]
	}
	c.cells[p] = found
	return found
}

// show gives a cell one of the patterns' tiles, unless it has one already.
func (c *canvas) show(target *cell, patterns []*pattern) {
	target.visited = true
	if target.marked && slices.ContainsFunc(patterns, func(p *pattern) bool { return p.wang == target.wang }) {
		return
	}
	var random rand.PCG
	random.Seed(c.Seed, uint64(uint32(target.at.X))<<32|uint64(uint32(target.at.Y)))
	random.Uint64() // the first number of nearby seeds is too alike
	tile, wang := pick(patterns, float64(random.Uint64()>>11)/(1<<53))
	target.now = target.was.WithTile(c.Sheet, tile.id).WithOrient(tile.orient)
	target.wang = wang
	target.marked = true
}

// erase empties a cell that shows a tile of the set.
func (target *cell) erase() {
	target.visited = true
	if target.marked {
		target.now = 0
		target.wang = document.Wang{}
		target.marked = false
	}
}

func (c *canvas) changes() []document.PlacedCell {
	var list []document.PlacedCell
	for _, changed := range c.cells {
		if changed.now != changed.was {
			list = append(list, document.PlacedCell{At: changed.at, Cell: changed.now})
		}
	}
	slices.SortFunc(list, func(a, b document.PlacedCell) int {
		return cmp.Or(cmp.Compare(a.At.Y, b.At.Y), cmp.Compare(a.At.X, b.At.X))
	})
	return list
}
