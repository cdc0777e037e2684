package undercroft

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/pix"
)

const unit = kit.Unit

// The sides of a wall's cell that are open, as bits. The first two rows of a sheet have a tile for each set of them.
const (
	openAbove = 1 << iota
	openRight
	openBelow
	openLeft
)

func wallTile(open int) document.TileID { return document.TileAt(open%8, open/8) }

// corners lists the steps to the diagonal neighbours, in the order of the tiles from innerCorner.
var corners = [4]image.Point{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}

// The other tiles of a mood's sheet. Several stand for a run of tiles to their right.
var (
	innerCorner = document.TileAt(0, 2) // 4
	buried      = document.TileAt(4, 2) // 4
	platform    = document.TileAt(0, 3) // left, middle, right
	ladderTop   = document.TileAt(3, 3)
	ladder      = document.TileAt(4, 3)
	spikes      = document.TileAt(5, 3)
	depths      = document.TileAt(6, 3)
	chain       = document.TileAt(7, 3)
	waves       = document.TileAt(0, 4) // animated
	torch       = document.TileAt(4, 4) // animated
	sprout      = document.TileAt(0, 5) // 4
	hanger      = document.TileAt(4, 5) // 4
	pillar      = document.TileAt(0, 6) // top, shaft, foot
	banner      = document.TileAt(3, 6) // top, tail
	landmark    = document.TileAt(5, 6) // top, foot
)

func (m *mood) tileset(art document.Path) *document.Tileset {
	set := &document.Tileset{Image: art.Resolve(m.name + ".png"), TileSize: image.Pt(unit, unit), ImageSize: image.Pt(8*unit, 7*unit)}
	top := set.Tile(ladderTop)
	top.Collision = document.OneWay
	set = set.WithTile(top)
	for _, first := range []document.TileID{waves, torch} {
		const ticks = 9
		tile := set.Tile(first)
		tile.Animation.FrameTicks = ticks
		for i := range kit.Frames {
			frame := document.Frame{Tile: kit.Beside(first, i, 0), Millis: ticks * 1000 / document.TicksPerSecond}
			tile.Animation.Frames = append(tile.Animation.Frames, frame)
		}
		set = set.WithTile(tile)
	}
	return set
}

func (m *mood) sheet() image.Image {
	s := pix.NewSheet(m.tileset(""))
	m.drawWalls(s)
	m.drawFittings(s)
	m.drawOrnaments(s)
	inks := m.inks()
	if !m.lava { // what swims shows through water
		for _, letter := range []byte("mn") {
			ink := inks[letter]
			ink.A = 190
			inks[letter] = ink
		}
	}
	return s.Image(inks)
}

func (m *mood) drawWalls(s pix.Sheet) {
	for open := range 16 {
		s.Put(wallTile(open), m.wall(func(cell image.Point) bool {
			return open&openAbove != 0 && cell.Y < 0 || open&openRight != 0 && cell.X > 0 ||
				open&openBelow != 0 && cell.Y > 0 || open&openLeft != 0 && cell.X < 0
		}))
	}
	for i, corner := range corners {
		s.Put(kit.Beside(innerCorner, i, 0), m.wall(func(cell image.Point) bool { return cell == corner }))
		s.Put(kit.Beside(buried, i, 0), pix.Tile(func(x, y int) byte {
			centre, facet := m.stoneAt(x, y)
			whole := centre.In(image.Rect(3, 2, 14, 14))
			return pix.If[byte](whole && facet != pix.Joint && kit.Hash(centre.X, centre.Y, i)%3 != 0, '1', '0')
		}))
	}
}

// stoneAt returns the middle of the stone or the brick that holds a pixel, and what the pixel shows of it.
func (m *mood) stoneAt(x, y int) (image.Point, pix.Facet) {
	if !m.built {
		return pix.Cobbles().Center(x, y), pix.Cobbles().Facet(x, y)
	}
	const width, height = 8, 4
	across, down := pix.Mod(x+y/height%2*width/2, width), y%height
	centre := image.Pt(x-across+width/2, y-down+height/2)
	switch {
	case across == width-1 || down == height-1:
		return centre, pix.Joint
	case down == 0:
		return centre, pix.Crown
	}
	return centre, pix.Face
}

// wall draws a crust of stones around a dark middle, given which cells around it are open.
func (m *mood) wall(open func(cell image.Point) bool) *pix.Canvas {
	solid := func(x, y int) bool {
		cell := image.Pt((x+unit)/unit-1, (y+unit)/unit-1)
		if cell != (image.Point{}) {
			return !open(cell)
		}
		exposed := open(image.Pt(x/8*2-1, 0)) && open(image.Pt(0, y/8*2-1))
		return !exposed || min(x, unit-1-x)+min(y, unit-1-y) >= pix.If(m.built, 1, 3)
	}
	air := func(x, y int) bool { return !solid(x, y) }
	return pix.Tile(func(x, y int) byte {
		depth, below := pix.Depth(solid, x, y, 2), pix.Beneath(air, x, y, 8)
		lip := int(pix.If(m.growth == candles, "3333333333333333", "3443223455432334")[x] - '0')
		switch {
		case air(x, y):
			return pix.Clear
		case below <= lip:
			return pix.If(below == lip || depth == 1 && below > 1, 'A', pix.Tone("CCB", below))
		case below == lip+1 || depth == 1:
			return '1'
		}
		centre, facet := m.stoneAt(x, y)
		crust := pix.Depth(solid, centre.X, centre.Y, 16) + kit.Hash(pix.Mod(centre.X, unit), pix.Mod(centre.Y, unit))%3
		if pix.Beneath(air, centre.X, centre.Y, 16) < 15 {
			crust -= 3 // the light comes from above
		}
		switch {
		case crust <= 6:
			return "2345"[facet]
		case crust <= 9:
			return "1233"[facet]
		case crust <= 12:
			return "0122"[facet]
		case crust <= 15:
			return "0111"[facet]
		}
		return '0'
	})
}

func (m *mood) drawFittings(s pix.Sheet) {
	plank := func() *pix.Canvas {
		return pix.Parse("eeeeeeeeeeeeeeed ddddcdddddddcddb cccccccccccccccb aaaaaaaaaaaaaaaa")
	}
	end := pix.New(unit, unit).Draw(plank(), 0, 0).Draw(pix.Parse("hjh hih hig .g."), 2, 1)
	s.Put(platform, end, plank(), end.Mirrored())
	rungs := func() *pix.Canvas {
		return pix.Tile(func(x, y int) byte {
			switch {
			case x == 2 || x == 12:
				return 'd'
			case x == 3 || x == 13:
				return 'b'
			case x > 3 && x < 12 && y%4 < 2:
				return "da"[y%4]
			}
			return pix.Clear
		})
	}
	s.Put(ladderTop, rungs().Draw(plank(), 0, 0), rungs())
	spike := pix.Parse("..w.. ..l.. ..lh. .wlh. .wjh. .ljh. .ljhg wljhg ljihg jihhg")
	s.Put(spikes, pix.New(unit, unit).Draw(spike, 0, 6).Draw(spike, 5, 8).Draw(spike, 11, 6))
	s.Put(depths, pix.Tile(func(x, y int) byte { return pix.If[byte](kit.Hash(x/2, y)%29 == 0, 'n', 'm') }))
	s.Put(chain, pix.New(unit, unit).Draw(pix.Parse(".32. 3..2 3..2 3..2 .42. .32. .32. .42. .32. 3..2 3..2 3..2 .42. .32. .32. .42."), 6, 0))
	s.Animate(waves, func(frame int) *pix.Canvas {
		return pix.Tile(func(x, y int) byte {
			under := y - int("3333444554443333"[(x+4*frame)%unit]-'0')
			return pix.If(under < 0, pix.Clear, pix.Tone("onnnnm", under-(x+y)%2*min(under/4, 1)))
		})
	})
	flames := [kit.Frames]string{
		"..t.. ..u.. .tut. tuyut tywyt .uyu.", ".t... .tu.. .uut. tuyut tywyt .uyu.",
		"..... ..t.. .tuu. tuyyt tywyt .uyu.", "...t. ..ut. .tuu. tuyut tywyt .uyu.",
	}
	s.Animate(torch, func(frame int) *pix.Canvas {
		return pix.New(unit, unit).Draw(pix.Parse("jiihg .ihg. ..c.. ..c.. .hbg. ..b.. ..a.."), 5, 8).Draw(pix.Parse(flames[frame]), 5, 2)
	})
}
