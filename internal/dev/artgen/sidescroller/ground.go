package sidescroller

import (
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/pix"
)

const unit = kit.Unit

// deepEarth is an ink of this sheet alone, between the two darkest of earth.
const deepEarth = '%'

// mask says where there is earth, on a tile and a little way around it.
type mask = func(x, y int) bool

func drawGround(s pix.Sheet) {
	for _, m := range kit.BlobBlock(kit.GroundBlock) {
		s.Put(m.Tile, earth(blob(m.Wang)))
	}
	for row, tile := range []document.TileID{kit.SlopeUp, kit.UnderUp} {
		rise := func(x, y int) bool { return y+row*unit >= min(max(unit-1-x, 0), unit) }
		s.Put(tile, earth(rise), earth(func(x, y int) bool { return rise(unit-1-x, y) }))
	}
	deep := func() *pix.Canvas { return earth(func(int, int) bool { return true }) }
	pebble := pix.Parse(".ccc. cdccb ccbbb .aaa.")
	s.Put(kit.Bedrock,
		deep().Draw(pebble, 3, 3).Draw(pix.Parse("cc aa"), 11, 11),
		deep().Draw(pix.Parse("..iii.. .ijiih. iiiihhg hhhhhgg .aaaaa."), 5, 7),
		deep().Draw(pebble, 9, 2).Draw(pebble, 2, 10))
	drawDepths(s)
	s.Put(kit.CaveWall, pix.Tile(func(x, y int) byte { return "kKKK"[pix.Cobbles().Facet(x, y)] }))
}

// drawDepths draws the dark earth, and the tiles in which plain earth crumbles into it.
func drawDepths(s pix.Sheet) {
	dark := func() *pix.Canvas { return pix.Tile(func(int, int) byte { return deepEarth }) }
	pebble := pix.Parse(".bbb. bcbbb bbbba .aaa.")
	s.Put(kit.Deep, dark(),
		dark().Draw(pebble, 3, 3).Draw(pix.Parse("bb aa"), 11, 11),
		dark().Draw(pix.Parse("..hhh.. .hihhg. hhhhggK gggggKK .aaaaa."), 5, 7),
		dark().Draw(pebble, 9, 2).Draw(pebble, 2, 10))
	// Each is given how far inside the deep a point is, from the middle of the tile.
	crumbling := func(inside func(x, y float64) float64) *pix.Canvas {
		return pix.Tile(func(x, y int) byte {
			switch depth := inside(float64(x)-7.5, float64(y)-7.5); {
			case depth > 3, depth > 1 && (x%2 == 0 || y%2 == 0), depth > -1 && (x+y)%2 == 0, depth > -3 && x%2+y%2 == 0:
				return deepEarth
			}
			return 'b'
		})
	}
	s.Put(kit.DeepCorner, crumbling(func(x, y float64) float64 { return 8 - math.Hypot(x-8, y-8) }))
	s.Put(kit.DeepEdge, crumbling(func(_, y float64) float64 { return y }))
	s.Put(kit.DeepNotch, crumbling(func(x, y float64) float64 { return math.Hypot(x+8, y+8) - 8 }))
}

// blob returns the earth of a tile of the mixed set, with outer corners rounded.
func blob(w document.Wang) mask {
	filled := map[image.Point]bool{{}: true}
	for i, step := range kit.Around {
		filled[step] = w[i] != 0
	}
	return func(x, y int) bool {
		if cell := image.Pt((x+unit)/unit-1, (y+unit)/unit-1); cell != (image.Point{}) {
			return filled[cell]
		}
		toward := image.Pt(x/8*2-1, y/8*2-1)
		exposed := !filled[image.Pt(toward.X, 0)] && !filled[image.Pt(0, toward.Y)]
		return !exposed || min(x, unit-1-x)+min(y, unit-1-y) >= pix.If(y < 8, 2, 3)
	}
}

// earth has turf on top and a crust of stones around a dark, quiet middle.
func earth(solid mask) *pix.Canvas {
	air := func(x, y int) bool { return !solid(x, y) }
	stones := pix.Cobbles()
	return pix.Tile(func(x, y int) byte {
		if air(x, y) {
			return pix.Clear
		}
		depth, below := pix.Depth(solid, x, y, 2), pix.Beneath(air, x, y, 10)
		turf := int("5665445665456654"[x] - '0')
		switch {
		case below <= turf+1 && depth == 1:
			return '2'
		case below <= turf+1:
			return pix.If(below == turf+1, 'A', pix.Tone("DDDDCCB", below+(6-turf)/2))
		case depth == 1 || below == turf+2:
			return 'a'
		}
		c := stones.Center(x, y)
		switch crust := pix.Depth(solid, c.X, c.Y, 13); {
		case crust <= 4 || pix.Beneath(air, c.X, c.Y, 13) < 12:
			return "bcdd"[stones.Facet(x, y)]
		case crust <= 8:
			return "bbcc"[stones.Facet(x, y)]
		}
		return 'b'
	})
}
