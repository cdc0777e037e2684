package undercroft

import (
	"image"

	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/pix"
)

const (
	grass    = "....C.....C. .C..B..C..B. .B.CB..B.CB. .BABA.AB.BA."
	fern     = "...C.....C... ..CB..C..BC.. .C.BA.B.AB.C. ...CBABABC... .CB.ABBBA.BC. ...BAABAAB... .....ABA....."
	flower   = ".Y..... YZY..Y. .Y..YZY .B...Y. CB...B. .BA.CB. .BA.AB."
	toadcap  = "..YYYY.. .YZZYYY. YYYYYZYX XXXXXXXX ...l5... ...l4... ...l4..."
	buttons  = ".YZ..... YYYX.... .l5..YZ. .l4.XYYX .l4..l4."
	shard    = "....Z.... ...ZYX... ...ZYX... ...ZYX..Z Z..ZYX.ZX YX.ZYXZYX YYXYYXYX. .YXYXXYX."
	splinter = ".Z... ZYX.. ZYX.Z YYXZX"
	rubble   = "...443.... ..44332... .4433322.43 3333222.322"
	tapers   = ".y..... .w..... .a...y. lwj..w. llj..a. llj.lwj llj.llj ljj.ljj"
	urn      = ".54443. ..432.. .54332. 5443322 YYYYXXX 4433322 .43322. ..322.."
	vine     = "AB.BA .B.B. CB.BC .B.A. .BC.. .B... CA... .B... .BC.. .A..."
	drip     = "3443221 .34321. .34321. ..432.. ..432.. ..42... ..42... ...2..."
	cobweb   = "3333333333 .2..2..2.. ..22222... ...2.2.... ....2..... ....2..... ....3....."
)

var sprouts = map[growth][4]string{
	ferns:     {grass, fern, flower, grass},
	mushrooms: {grass, toadcap, buttons, fern},
	crystals:  {rubble, shard, splinter, splinter},
	candles:   {rubble, tapers, urn, tapers},
}

var hangers = map[growth][2]string{ferns: {vine, vine}, mushrooms: {vine, drip}, crystals: {drip, drip}, candles: {cobweb, cobweb}}

func (m *mood) drawOrnaments(s pix.Sheet) {
	for i, text := range sprouts[m.growth] {
		c := pix.Parse(text).Standing(unit, unit, 0)
		s.Put(kit.Beside(sprout, i, 0), pix.If(i == 3, c.Mirrored(), c))
	}
	for i, text := range hangers[m.growth] {
		c := pix.Parse(text)
		s.Put(kit.Beside(hanger, 2*i, 0), pix.New(unit, unit).Draw(c, 2+i, 0), pix.New(unit, unit).Draw(c.Mirrored(), 6, -2-i))
	}
	shaft := func() *pix.Canvas {
		return pix.Tile(func(x, y int) byte {
			return pix.If(x < 2 || x > 13, pix.Clear, pix.If(y == 15, '1', "..134332322121.."[x]))
		})
	}
	slab := pix.Parse("4444444443333332 3333333332222221 1111111111111111 .33333332222221. .11111111111111.")
	s.Put(pillar, shaft().Draw(slab, 0, 0), shaft(), shaft().Draw(slab, 0, 11).Draw(slab.Part(0, 0, unit, 2), 0, 14))
	cloth := pix.Shaded(unit, 2*unit, func(x, y int) byte {
		switch fromMiddle := pix.Abs(2*x-15) / 2; {
		case y < 2:
			return pix.If(fromMiddle < 7, "xb"[y], pix.Clear)
		case fromMiddle > 5 || y > 24+fromMiddle:
			return pix.Clear
		case fromMiddle+pix.Abs(y-13) == 4 || fromMiddle+pix.Abs(y-13) < 2 || y == 24+fromMiddle:
			return 'x'
		}
		return pix.If[byte](x > 10 || y == 2, 'X', 'Y')
	})
	tall := m.tallGrowth()
	s.Put(banner, cloth.Part(0, 0, unit, unit), cloth.Part(0, unit, unit, unit), tall.Part(0, 0, unit, unit), tall.Part(0, unit, unit, unit))
}

// tallGrowth draws what glows in a room, two cells high.
func (m *mood) tallGrowth() *pix.Canvas {
	c := pix.New(unit, 2*unit)
	switch m.growth {
	case crystals:
		return c.Draw(prism(5, 17), 0, 15).Draw(prism(5, 21), 11, 11).Draw(prism(8, 30), 4, 2).Draw(pix.Parse(rubble), 2, 28)
	case candles:
		c.Rect(7, 14, 1, 16, 'y').Rect(8, 14, 1, 16, 'x').Draw(pix.Parse("..yyxx.. yyyxxxcc"), 4, 30)
		c.Draw(pix.Parse("yx...yx...yx yx...yx...yx .yyyyyxxxxx."), 2, 14)
		for _, at := range []image.Point{{2, 8}, {7, 6}, {12, 8}} {
			c.Draw(pix.Parse("y. wy a. wj lj lj lj lj").Part(0, 0, 2, 14-at.Y), at.X, at.Y)
		}
		return c
	case ferns, mushrooms:
	}
	for y := 14; y < 2*unit; y++ {
		c.Draw(pix.Parse("l54"), 6+(y-14)/7%2, y)
	}
	dome := pix.Oval(unit, 16, 'Y').Part(0, 0, unit, 9).Rect(0, 8, unit, 1, 'X').Rect(2, 9, 12, 1, 'X')
	return c.Draw(dome, 0, 6).Draw(pix.Parse("..ZZ....... .ZZZ....Z.. ........ZZ. Z....Z....."), 2, 8).Draw(pix.Parse(buttons), 8, 27)
}

func prism(w, h int) *pix.Canvas {
	return pix.Shaded(w, h, func(x, y int) byte {
		if pix.Abs(2*x+1-w) > y+1 {
			return pix.Clear
		}
		return pix.Tone("ZYYXX", x*5/w+pix.If((y+x)%9 == 0 || y < w/2+1, -1, 0))
	})
}

// The pictures of the things that every room shares.
const (
	shrineImage    = "shrine.png"
	litShrineImage = "shrine-lit.png"
	leverImage     = "lever.png"
	pulledImage    = "lever-pulled.png"
	sealImage      = "seal.png"
	hatchImage     = "hatch.png"
	glowImage      = "glow.png"
	motesImage     = "motes.png"
)

// glowCells is the side of the light around a lamp, in cells.
const glowCells = 7

func things() map[string]image.Image {
	shrine := func(flame string) *pix.Canvas {
		bowl := pix.Parse(`.llllljjjjii. .jiiiiihhhhg. ..jiiihhhhg.. ....ghhgg.... .....jih..... .....jih..... ....ljiih.... .....joh.....
			.....joh..... .....jih..... ...lljjiih... ..jjiiihhhg.. .lljjjjiiihh. .iiiihhhhggg.`).Outlined('k')
		return pix.Parse(flame).Standing(unit, 28, 14).Draw(bowl, 0, 13)
	}
	lever := pix.Parse(`.ts......... tuts........ stsr........ .srj........ ...ji....... ....ji...... ....hjih.... ..jjiiihhg.. .jiiihhhggg.`).
		Outlined('k').Standing(unit, unit, -1)
	seal := pix.Shaded(unit, 3*unit, func(x, y int) byte {
		return pix.If(x == 0 || x == unit-1, 'k', pix.If(y%12 < 2, "yx"[y%2], ".xhiihhgihhggxc."[x]))
	}).Draw(pix.Oval(12, 12, 'y').Draw(pix.Oval(8, 8, 'x'), 2, 2).Outlined('k'), 1, 23).Draw(pix.Parse(".kk. kkkk .kk. .kk. .kk."), 6, 28)
	hatch := pix.Shaded(3*unit, unit, func(x, y int) byte {
		return pix.If(y < 4, pix.Tone("ljig", y), pix.If(x%6 < 2 && y < 12 || y == 9, "ih"[x%2], pix.Clear))
	})
	inks := kit.Inks()
	return map[string]image.Image{
		shrineImage:    shrine(".ggKg. gKgggK").Image(inks),
		litShrineImage: shrine("...o... ...po.. ..opo.. ..oqpo. .opqpo. opqwqpo opwwwpo .pqwqp.").Image(inks),
		leverImage:     lever.Image(inks),
		pulledImage:    lever.Mirrored().Recolored("tusr", "5643").Image(inks),
		sealImage:      seal.Image(inks),
		hatchImage:     hatch.Image(inks),
		glowImage:      glow(),
		motesImage:     motes(),
	}
}

// glow draws rings of white that fade outwards, for a layer to tint and to add.
func glow() image.Image {
	const side, rings = glowCells * unit, "0123456"
	inks := kit.ColorTable{}
	for i, alpha := range [len(rings)]uint8{96, 66, 44, 28, 17, 9, 4} {
		ink := kit.RGB(0xffffff)
		ink.A = alpha
		inks[rings[i]] = ink
	}
	c := pix.New(side, side)
	for i := len(rings); i > 0; i-- {
		across := side * i / len(rings)
		c.Draw(pix.Oval(across, across, rings[i-1]), (side-across)/2, (side-across)/2)
	}
	return c.Image(inks)
}

func motes() image.Image {
	const side = 192
	c := pix.New(side, side)
	for i := range 14 {
		c.Rect(kit.Hash(i, 1)%(side-2), kit.Hash(i, 2)%(side-2), 1+i%4/3, 1+i%4/3, 'w')
	}
	return c.Image(kit.Inks())
}
