package art

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/pix"
)

// Cell is the side of a floor tile.
const Cell = 32

// FloorSize is that of the sheet of floor tiles.
var FloorSize = image.Pt(8*Cell, 3*Cell)

// The tiles of the sheet's last row. The two rows above it are those of [Paving].
var (
	Flowers    = document.TileAt(0, 2)
	Daisies    = document.TileAt(1, 2)
	Worn       = document.TileAt(2, 2)
	Marble     = document.TileAt(3, 2)
	CarpetWest = document.TileAt(4, 2)
	CarpetEast = document.TileAt(5, 2)
	Slab       = document.TileAt(6, 2)
	Drain      = document.TileAt(7, 2)
)

// Paving returns the tile that is paved at some corners and grass at the others.
// Bits 0 to 3 are the top left, top right, bottom left and bottom right.
func Paving(corners int) document.TileID { return document.TileAt(corners%8, corners/8) }

var setts = func() pix.Stones {
	s := pix.Stones{Period: Cell}
	for i := range 9 {
		s.Centers = append(s.Centers, image.Pt(i%3*11+i/3%2*4+kit.Hash(i, 5)%4, i/3*11+kit.Hash(i, 6)%4))
	}
	return s
}()

func floor(x, y int) document.Color {
	tile := document.TileAt(x/Cell, y/Cell)
	u := x % Cell
	v := y % Cell
	switch tile {
	case Flowers, Daisies:
		return flowers(u, v, tile == Daisies)
	case Worn:
		if c := setts.Center(u, v); c.In(image.Rect(8, 8, 20, 24)) {
			return turf.at(blades(u, v) - 1)
		}
		return paving(u, v, 15)
	case Marble:
		return pix.If(u/16 == v/16, limestone, granite).at(pix.If(u%16 == 15 || v%16 == 15, 1, 3+blotch(2*u, 2*v, 8, 1)))
	case CarpetWest:
		return carpet(u, v)
	case CarpetEast:
		return carpet(Cell-1-u, v)
	case Slab:
		return limestone.at(pix.If(max(u, v) == Cell-1, 0, pix.If(min(u, v) == 0, 4, 2+min(blotch(2*u, 2*v, 8, 2), 0))))
	case Drain:
		if edge := min(u, v, Cell-1-u, Cell-1-v); edge >= 7 {
			return pix.If(edge > 8 && u%4 > 1, oak.at(0), granite.at(1))
		}
		return paving(u, v, 15)
	}
	return paving(u, v, x/Cell+y/Cell*8)
}

// paving lays whole stones where their middles are nearer to paved corners.
func paving(u, v, corners int) document.Color {
	c := setts.Center(u, v)
	across, down := min(max(c.X, 0), Cell)*256/Cell, min(max(c.Y, 0), Cell)*256/Cell
	corner := func(bit int) int { return corners >> bit & 1 * 256 }
	if pix.Mix(pix.Mix(corner(0), corner(1), across), pix.Mix(corner(2), corner(3), across), down) < 128 {
		return turf.at(blades(u, v))
	}
	stone := ramp{0x5c5654, 0x78706a, 0x8c847a, 0x988f84, 0xa49b8e, 0xb4ab9c}
	return stone.at([]int{0, 1, 2, 3}[setts.Facet(u, v)] + kit.Hash(pix.Mod(c.X, Cell), pix.Mod(c.Y, Cell))%3)
}

func flowers(u, v int, white bool) document.Color {
	seed := pix.If(white, 1, 2)
	for i := range 5 {
		switch pix.Abs(u-3-kit.Hash(i, seed)%26) + pix.Abs(v-3-kit.Hash(seed, i, 1)%26) {
		case 0:
			return gold.at(2)
		case 1:
			return kit.RGB(pix.If[uint32](white, 0xf8f4e8, 0xe878a0))
		}
	}
	return turf.at(blades(u, v))
}

// carpet is the west half of a runner.
func carpet(u, v int) document.Color {
	if diamond := Cell - 1 - u + pix.Abs(v-16); u == 3 || u == 4 || diamond == 11 || diamond < 3 {
		return gold.at(1)
	}
	return cloth.at(pix.If(u < 3, 1, 2+(u+v)%2))
}
