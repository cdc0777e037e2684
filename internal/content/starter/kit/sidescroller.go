package kit

import (
	"image"
	"slices"

	"fio-editor/document"
)

// The tiles of [SideScroller].
var (
	GroundBlock = document.TileAt(0, 0)
	SlopeUp     = document.TileAt(0, 4) // rises to the right
	SlopeDown   = document.TileAt(1, 4)
	UnderUp     = document.TileAt(0, 5) // goes beneath SlopeUp
	UnderDown   = document.TileAt(1, 5)
	Platform    = document.TileAt(2, 4) // a run of 3
	LadderTop   = document.TileAt(5, 4)
	Ladder      = document.TileAt(5, 5)
	Spikes      = document.TileAt(6, 4)
	Box         = document.TileAt(7, 4)
	Torch       = document.TileAt(8, 4) // animated
	Bedrock     = document.TileAt(2, 5) // a run of 3
	CaveWall    = document.TileAt(6, 5)
	Depths      = document.TileAt(7, 5)
	Waves       = document.TileAt(8, 5) // animated
	Tuft        = document.TileAt(0, 6)
	Blooms      = document.TileAt(1, 6)
	Shrub       = document.TileAt(2, 6)
	Boulder     = document.TileAt(3, 6)
	Toadstools  = document.TileAt(4, 6)
	Signpost    = document.TileAt(5, 6)
	Vine        = document.TileAt(6, 6)
	Crystals    = document.TileAt(7, 6)
	Ferns       = document.TileAt(8, 6) // a run of 2
	// Deep is the dark earth far from any surface, with a run of 3 more that have stones. The others
	// lead into it: they are deep at the bottom right corner, at the bottom, and at all but the top left.
	Deep       = document.TileAt(0, 7)
	DeepCorner = document.TileAt(4, 7)
	DeepEdge   = document.TileAt(5, 7)
	DeepNotch  = document.TileAt(6, 7)
)

// GroundSet is the autotile set of [SideScroller].
const GroundSet = "Ground"

// The pictures behind a side-scroller, farthest first. Each repeats sideways.
const (
	SkyImage       = "sky.png"
	CloudsImage    = "clouds.png"
	MountainsImage = "mountains.png"
	ForestImage    = "forest.png"
)

// BackdropHeight is the height of each of those pictures.
const BackdropHeight = 320

// SideScroller returns the tileset of ground, platforms and plants seen from the side.
func SideScroller(dir document.Path) *document.Tileset {
	s := newSheet(dir.Resolve("sidescroller.png"), image.Pt(Unit, Unit), 12, 8)
	marks := append(BlobBlock(GroundBlock), marked(document.Wang{1, 1, 1, 1, 1, 1, 1, 1}, run(Bedrock, 3)...)...)
	s.addAutotileSet(GroundSet, document.MixedAutotile, marks, autotileType("Ground", 'c'))
	s.setWeight(0.1, run(Bedrock, 3)...)
	s.collide(document.SolidTile, slices.Concat(tilesOf(marks), run(UnderUp, 2), run(Box, 1), run(Deep, 7))...)
	s.collide(document.OneWay, append(run(Platform, 3), LadderTop)...)
	for i, slope := range run(SlopeUp, 2) {
		peak := document.Vec2{float64(Unit * (1 - i)), 0}
		s.edit(func(t *document.Tile) {
			t.Collision = document.ShapedSolid
			t.Shapes = []document.TileShape{{Shape: document.Shape{
				Kind: document.PolygonShape, Points: []document.Vec2{peak, {Unit, Unit}, {0, Unit}},
			}}}
		}, slope)
	}
	s.classify("ladder", LadderTop, Ladder)
	s.classify("hazard", Spikes)
	s.classify("water", Waves, Depths)
	s.animate(8, 1, Torch)
	s.animate(12, 1, Waves)
	return s.Tileset
}
