// Package isometric draws the indexed sheet of isometric blocks.
package isometric

import (
	"image"

	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/nature"
	"fio-editor/internal/dev/artgen/pix"
)

// A tile is w×h, and the diamond of its block begins at row top.
const (
	w, h = 32, 48
	top  = h - 16 - kit.IsoStep
)

// Sheet draws the picture of [kit.Isometric].
func Sheet() image.Image {
	s := pix.NewSheet(kit.Isometric(""))
	blade, glint := pix.Parse("B.B .B."), pix.Parse("D.D .D.")
	on := func(c *pix.Canvas) *pix.Canvas { // stands c on the middle of a grass block
		return grass(soil).Draw(pix.Oval(min(c.W, 18), 8, kit.Shadow).Standing(w, h, 11), 0, 0).Draw(c.Standing(w, h, 13), 0, 0)
	}
	s.Put(kit.IsoGrass, grass(soil), grass(soil).Draw(blade, 9, top+6).Draw(glint, 18, top+8),
		grass(soil).Draw(blade, 17, top+4).Draw(blade, 13, top+10))
	s.Put(kit.IsoFlowers, grass(soil).Draw(nature.Flower('w'), 9, top+5).
		Draw(nature.Flower('y'), 15, top+9).Draw(nature.Flower('V'), 19, top+4))
	s.Put(kit.IsoPath, block(speckled("deef"), soil))
	s.Put(kit.IsoSand, block(speckled("effw"), func(x, y int) byte { return pix.If(y < 3+x%3/2, 'e', soil(x, y)) }))
	s.Put(kit.IsoDirt, block(speckled("cdde"), soil))
	s.Put(kit.IsoStone, block(speckled("ijjl"), rock))
	s.Put(kit.IsoOak, on(nature.Broadleaf(26, 31, 7, 1)), on(nature.Broadleaf(22, 27, 7, 4)))
	s.Put(kit.IsoPine, on(nature.Pine(22, 35, 4)), on(nature.Pine(18, 28, 3)))
	s.Put(kit.IsoBush, on(nature.Canopy(16, 13, 2)))
	s.Put(kit.IsoRock, on(nature.Rock()))
	s.Put(kit.IsoHut, grass(soil).Draw(hut().Outlined('K').Standing(w, h, 9), 0, 0))
	s.Put(kit.IsoPillar, block(paving, rock).Draw(pillar.Outlined('K').Standing(w, h, 12), 0, 0))
	s.Animate(kit.IsoWater, water)
	s.Put(kit.IsoCalm, calm())
	s.Put(kit.IsoSnag, grass(rock).Draw(nature.Pine(20, 32, 3).Standing(w, h, 13), 0, 0))
	s.Put(kit.IsoPlanks, block(planks, func(x, y int) byte { return pix.If(y < 2 || x%16/2 == 3, "cb"[min(y/2, 1)], 'o') }))
	s.Put(kit.IsoPaving, block(paving, rock))
	s.Put(kit.IsoCrag, grass(rock))
	field := block(speckled("cccd"), soil)
	for i := range 9 {
		u, v := i%3, i/3
		field.Draw(pix.Parse(".f. fyx yex .x. .d. .d."), 15+(u-v)*5, top-2+(u+v)*5/2)
	}
	s.Put(kit.IsoWheat, field)
	return s.Indexed()
}

// block draws a diamond over two sides, the right one in shade. face is given
// places on the diamond from 0 to 31 along the grid's axes, and side places from
// the top left of the sides.
func block(face, side func(u, v int) byte) *pix.Canvas {
	return pix.Shaded(w, h, func(x, y int) byte {
		y -= top
		reach := (min(x, w-1-x) + 1) / 2 // half the diamond's height in this column
		switch {
		case y < 8-reach || y >= 8+reach+kit.IsoStep:
			return pix.Clear
		case y < 8+reach:
			return face(min(max(2*y+x-15, 0), 31), min(max(2*y-x+16, 0), 31))
		}
		ink := side(x, y-8-reach)
		return pix.If(x < w/2, ink, pix.Darker(ink))
	})
}

// rimmed darkens a diamond's far edges and lightens its near ones, so that a
// step shows even between blocks of one colour.
func rimmed(ramp string, u, v int, middle byte) byte {
	switch {
	case min(u, v) < 2:
		return ramp[0]
	case max(u, v) > 29:
		return ramp[len(ramp)-1]
	}
	return middle
}

func grass(beneath func(x, y int) byte) *pix.Canvas {
	return block(func(u, v int) byte { return rimmed("BC", u, v, 'C') }, func(x, y int) byte {
		turf := int("2332234322333223"[x%16] - '0')
		if y == turf {
			return pix.Darker(beneath(x, y))
		}
		return pix.If(y < turf, 'B', beneath(x, y))
	})
}

func speckled(ramp string) func(u, v int) byte {
	return func(u, v int) byte {
		return rimmed(ramp[:2], u, v, ramp[[]int{0, 3, 1}[min(kit.Hash(u/3, v/2)%22, 2)]])
	}
}

func soil(x, y int) byte {
	return []string{"dddddddddddddddd", "ddeeddddddddccdd", "dddccddddddddddd", "ddddddddeeeddddd",
		"dddddddddcccdddd", "deedddddddddddee", "cdcccddcccdddccc", "cccccccccccccccc"}[y][x%16]
}

func rock(x, y int) byte {
	return []string{"jjjjjjihjjjjjjji", "jiiiiiihjiiiiiih", "iiiiiiihiiiiiiih", "hhhhhiihhhhhhhhh",
		"jjihhhhjjjjihjjj", "iiihjjjiiiiihjii", "iiihiiiiiiiihiii", "hhhhhhhhhhhhhhhh"}[y][x%16]
}

func paving(u, v int) byte { return rimmed("il", u%16*2, v%16*2, 'j') }

func planks(u, _ int) byte { return "cceeeedd"[u%8] }

func water(frame int) *pix.Canvas {
	ripple := []*pix.Canvas{pix.Parse("..pp."), pix.Parse(".ppp."), pix.Parse("ppqpp"), pix.Parse("p...p")}
	return calm().Draw(ripple[frame], 8, top+6).Draw(ripple[(frame+2)%kit.Frames], 17, top+10)
}

// calm is water whose sides are streaked, so that a stack of it is a fall.
func calm() *pix.Canvas {
	return block(func(int, int) byte { return 'o' }, func(x, y int) byte {
		return pix.If[byte](x%3 == 1 && (y+kit.Hash(x))%kit.IsoStep < 3, 'q', 'p')
	})
}

// hut draws plastered walls under a pyramid of tiles.
func hut() *pix.Canvas {
	const size = 28
	return pix.Shaded(size, 33, func(x, y int) byte {
		off := pix.Abs(2*x+1-size) / 2
		eaves, foot := 20-off/2, 32-off/2
		var ink byte
		switch {
		case y < off:
			return pix.Clear
		case y <= eaves:
			ink = pix.If[byte]((eaves-y)%3 == 0 || (off+(eaves-y)/3*2)%5 == 4, 't', 'u')
		case off > 11 || y > foot:
			return pix.Clear
		case off == 0 || off == 11 || y == foot || y == eaves+1:
			ink = 'c'
		case x < size/2 && off >= 4 && off <= 7 && y > eaves+3:
			ink = pix.If[byte](off == 4 && y == foot-4, 'y', 'b')
		case off >= 4 && off <= 7 && y > eaves+3 && y < foot-3:
			return pix.If[byte](y == eaves+4 || off == 4, 'n', 'q')
		default:
			return pix.If[byte](x < size/2, 'w', 'e')
		}
		return pix.If(x < size/2, ink, pix.Darker(ink))
	})
}

var pillar = pix.Parse(`
		...llll...
		.llwwllll.
		jlllllllli
		jjjlllliih
		.jjjjiiih.
		..ihhhhg..
		..ljjiih..
		..ljliih..
		..ljliih..
		..ljlihh..
		..ljjiih..
		..lhliih..
		..ljhiih..
		..ljliih..
		..4jliih..
		.l43liihj.
		jl3ljiijji
		jjjlljjiih
		.jjjjiiih.
		...jjih...`)
