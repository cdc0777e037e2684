package kit

import (
	"image"
	"slices"

	"fio-editor/document"
)

// The tiles of [TopDown]. A run or a block is named by its first tile.
var (
	Grass      = document.TileAt(0, 0) // a run of 4
	Flowers    = document.TileAt(4, 0) // a run of 4
	Dirt       = document.TileAt(8, 0) // a run of 2
	Cliff      = document.TileAt(10, 0)
	Stairs     = document.TileAt(11, 0)
	Campfire   = document.TileAt(12, 0) // animated
	PathBlock  = document.TileAt(0, 1)
	PaveBlock  = document.TileAt(4, 1)
	HillBlock  = document.TileAt(8, 1)
	FenceBlock = document.TileAt(12, 1)
	Houses     = document.TileAt(0, 5) // three, each HouseSize
	Bush       = document.TileAt(0, 9)
	Berries    = document.TileAt(1, 9)
	Rock       = document.TileAt(2, 9)
	Stump      = document.TileAt(3, 9)
	Barrel     = document.TileAt(4, 9)
	Crate      = document.TileAt(5, 9)
	Sign       = document.TileAt(6, 9)
	Log        = document.TileAt(7, 9)
	Cabbage    = document.TileAt(0, 10)
	Wheat      = document.TileAt(1, 10)
	Pumpkin    = document.TileAt(2, 10)
	Lily       = document.TileAt(3, 10)
	Reeds      = document.TileAt(4, 10)
	Mushrooms  = document.TileAt(5, 10)
	Tulips     = document.TileAt(6, 10)
	Upland     = document.TileAt(8, 11)  // a run of 2
	Moss       = document.TileAt(10, 11) // a run of 2
	WoodBlock  = document.TileAt(0, 16)
	Boat       = document.TileAt(8, 9)  // a run of 2
	Bridge     = document.TileAt(13, 9) // 3×3
	Ripples    = document.TileAt(0, 11) // two animations, one after the other
	WaterBlock = document.TileAt(0, 12) // animated, a block to a frame
)

// HouseSize is the size of a house on the sheet. Its columns are the left end,
// a bay with a chimney, the door, a plain bay and the right end; the middle ones
// go together in any order.
var HouseSize = image.Pt(5, 4)

// The autotile sets of [TopDown].
const (
	PathSet  = "Path"
	WaterSet = "Water"
	PaveSet  = "Paving"
	HillSet  = "Hill"
	WoodSet  = "Woodland"
	FenceSet = "Fence"
)

// TopDown returns the tileset of ground, houses and props seen from above.
func TopDown(dir document.Path) *document.Tileset {
	s := newSheet(dir.Resolve("topdown.png"), image.Pt(Unit, Unit), 16, 20)
	s.setWeight(6, Grass)
	s.setWeight(2, run(Beside(Grass, 1, 0), 3)...)
	s.setWeight(0.2, run(Flowers, 4)...)
	s.setWeight(0.5, run(Dirt, 2)...)

	all := func(inside bool) document.Wang { return Corners(func(image.Point) bool { return inside }) }
	meadow := run(Grass, 8)
	dirt := run(Dirt, 2)
	ripples := []document.TileID{Ripples, Beside(Ripples, Frames, 0)}
	ground := func(name string, first document.TileID, outer, inner []document.TileID, types ...document.Autotile) {
		marks := slices.Concat(CornerBlock(first), marked(all(false), outer...), marked(all(true), inner...))
		s.side(Cliff, tilesOf(marks)...)
		s.addAutotileSet(name, document.CornerAutotile, marks, types...)
	}
	grass := autotileType("Grass", 'C')
	ground(PathSet, PathBlock, meadow, dirt, grass, autotileType("Dirt", 'e'))
	ground(WaterSet, WaterBlock, meadow, ripples, grass, autotileType("Water", 'o'))
	ground(PaveSet, PaveBlock, dirt, nil, autotileType("Dirt", 'e'), autotileType("Cobbles", 'j'))
	ground(HillSet, HillBlock, meadow, run(Upland, 2), grass, autotileType("Hill", 'c'))
	ground(WoodSet, WoodBlock, meadow, run(Moss, 2), grass, autotileType("Undergrowth", 'A'))
	s.side(Cliff, Stairs)
	s.addAutotileSet(FenceSet, document.EdgeAutotile, EdgeBlock(FenceBlock), autotileType("Fence", 'd'))

	for _, m := range CornerBlock(WaterBlock) {
		if m.Wang != all(false) {
			s.animate(18, 4, m.Tile)
		}
	}
	s.animate(18, 1, ripples...)
	s.setWeight(0.5, ripples...)
	s.animate(8, 1, Campfire)

	s.collide(document.SolidTile, slices.Concat(tilesOf(EdgeBlock(FenceBlock)), run(Bush, 8), run(Campfire, 1))...)
	for row := 1; row < HouseSize.Y; row++ { // one can walk behind the ridge
		s.collide(document.SolidTile, run(Beside(Houses, 0, row), 3*HouseSize.X)...)
	}
	return s.Tileset
}

// The tiles of [Scenery].
var (
	Oak     = document.TileAt(0, 0) // a run of 2
	Apple   = document.TileAt(2, 0)
	Cherry  = document.TileAt(3, 0)
	Pine    = document.TileAt(4, 0) // a run of 2
	Well    = document.TileAt(0, 1)
	Stall   = document.TileAt(1, 1) // a run of 2
	Lamp    = document.TileAt(3, 1)
	Menhir  = document.TileAt(4, 1)
	Skyline = document.TileAt(0, 2) // the trees again, without shadows, for side views
	Tent    = document.TileAt(5, 1)
)

// Scenery returns the tileset of trees and other tall things. Each stands on
// one cell and reaches over its neighbours.
func Scenery(dir document.Path) *document.Tileset {
	s := newSheet(dir.Resolve("scenery.png"), image.Pt(2*Unit, 3*Unit), 6, 3)
	s.Offset = document.Vec2{-Unit / 2, 0}
	s.collide(document.SolidTile, slices.Concat(run(Oak, 6), run(Well, 6))...)
	return s.Tileset
}
