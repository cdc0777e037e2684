package kit

import (
	"image"
	"slices"

	"fio-editor/document"
)

// The tiles of [Isometric]. What stands on a block is one tile with it, so that
// a single layer holds the land and hides things rightly.
var (
	IsoGrass   = document.TileAt(0, 0) // a run of 3
	IsoFlowers = document.TileAt(3, 0)
	IsoPath    = document.TileAt(4, 0)
	IsoSand    = document.TileAt(5, 0)
	IsoDirt    = document.TileAt(6, 0)
	IsoStone   = document.TileAt(7, 0)
	IsoOak     = document.TileAt(0, 1) // a run of 2
	IsoPine    = document.TileAt(2, 1) // a run of 2
	IsoBush    = document.TileAt(4, 1)
	IsoRock    = document.TileAt(5, 1)
	IsoHut     = document.TileAt(6, 1)
	IsoPillar  = document.TileAt(7, 1)
	IsoWater   = document.TileAt(0, 2) // animated
	IsoCalm    = document.TileAt(0, 3)
	IsoPlanks  = document.TileAt(4, 2)
	IsoPaving  = document.TileAt(5, 2)
	IsoCrag    = document.TileAt(6, 2) // grass on stone
	IsoSnag    = document.TileAt(1, 3) // a pine on stone
	IsoWheat   = document.TileAt(7, 2)
)

// IsoStep is the height of a block's sides, and so of one step of a layer's heights.
const IsoStep = 8

// Isometric returns the indexed tileset of blocks for a 32×16 grid.
func Isometric(dir document.Path) *document.Tileset {
	s := newSheet(dir.Resolve("isometric.png"), image.Pt(2*Unit, 3*Unit), 8, 4)
	s.Offset = document.Vec2{0, IsoStep} // a block's top fills the cell, and its sides hang below
	s.side(IsoDirt, slices.Concat(run(IsoGrass, 7), run(IsoOak, 7), run(IsoWheat, 1))...)
	s.side(IsoStone, IsoStone, IsoPillar, IsoPaving, IsoCrag, IsoSnag)
	s.side(IsoCalm, IsoWater, IsoCalm, IsoPlanks)
	s.setWeight(4, IsoGrass)
	s.setWeight(0.4, IsoFlowers)
	s.collide(document.SolidTile, append(run(IsoOak, 8), IsoWater, IsoCalm, IsoSnag)...)
	s.animate(18, 1, IsoWater)
	return s.Tileset
}
