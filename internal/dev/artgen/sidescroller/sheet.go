// Package sidescroller draws the side-scroller's sheet and the landscape behind it.
package sidescroller

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/nature"
	"fio-editor/internal/dev/artgen/pix"
)

// Sheet draws the picture of [kit.SideScroller].
func Sheet() image.Image {
	s := pix.NewSheet(kit.SideScroller(""))
	drawGround(s)
	s.Put(kit.Platform, platform())
	s.Put(kit.LadderTop, ladder().Draw(platform().Part(unit, 0, unit, 6), 0, 0))
	s.Put(kit.Ladder, ladder())
	s.Put(kit.Box, nature.Crate(unit))
	s.Put(kit.Vine, vine)
	s.Put(kit.Depths, pix.Tile(func(int, int) byte { return 'o' }))
	s.Animate(kit.Waves, waves)
	s.Animate(kit.Torch, func(n int) *pix.Canvas {
		return pix.Parse("jiih .dc. .dc. .cb.").Outlined('k').Standing(unit, unit, 1).Draw(nature.Flame(n), 5, 2)
	})
	for tile, c := range map[document.TileID]*pix.Canvas{
		kit.Spikes: spikes, kit.Tuft: tuft, kit.Blooms: nature.Tulips(), kit.Crystals: crystals.Outlined('m'),
		kit.Ferns: fern, kit.Beside(kit.Ferns, 1, 0): fern.Mirrored(),
	} {
		s.Put(tile, c.Standing(unit, unit, 0))
	}
	for tile, c := range map[document.TileID]*pix.Canvas{
		kit.Shrub: nature.Canopy(unit, 16, 2).Part(0, 0, unit, 13), kit.Boulder: nature.Rock(),
		kit.Toadstools: nature.Mushrooms(), kit.Signpost: nature.Sign(),
	} {
		s.Put(tile, pix.New(unit, unit).Draw(c.Standing(unit, unit, 0), 0, 1)) // the ground's own outline closes it
	}
	inks := kit.Inks().With(string(deepEarth), 0x4d3234)
	for _, letter := range []byte("op") { // water is drawn in front of what is in it
		c := inks[letter]
		c.A = 200
		inks[letter] = c
	}
	return s.Image(inks)
}

func platform() *pix.Canvas {
	plank := pix.Shaded(3*unit-2, 4, func(x, y int) byte {
		return pix.If((x+1)%unit == unit-1, "dbbb", pix.If((x+1)%unit%11 == 2, "febc", "fedc"))[y]
	})
	bracket := pix.Parse("dcb cb. b..").Outlined('a')
	return pix.New(3*unit, unit).Draw(bracket, 3, 4).Draw(bracket.Mirrored(), 3*unit-8, 4).Draw(plank.Outlined('a'), 0, 0)
}

func ladder() *pix.Canvas {
	rung := pix.Parse(".aeda......aeda. .aedaaaaaaaaeda. .aedfeeeeeeeeda. .aedcccccccceda. .aedaaaaaaaaeda.")
	return pix.Tile(func(x, y int) byte { return rung.At(x, pix.If(y%8 < 5, y%8, 0)) })
}

func waves(frame int) *pix.Canvas {
	return pix.Tile(func(x, y int) byte {
		return "\x00wqpppo"[min(max(y-int("3322233344555444"[(x+4*frame)%unit]-'0'), 0), 6)]
	})
}

var (
	spikes = pix.Parse(`
		..K....K.....K..
		.KwK..KwK...KwK.
		.KlK..KlK...KlK.
		.KlK..KlK...KlK.
		.KliK.KliK.KliK.
		KlliKKlliK.KliK.
		KljhKKljhKKlljhK
		KljhKKljhKKljihK
		KjihKKjihKKjihhK
		gggggggggggggggg`)
	tuft = pix.Parse(`
		...D..........
		D..C.......D..
		C.BC.D...D.C..
		BBCB.B...BBB.C`)
	vine = pix.Parse(`
		....23.....23...
		...543......3...
		....32.....453..
		.....345....32..
		.....332....3...
		...543.....43...
		...432.....2....
		.....3..........
		.....345........
		.....332........
		....43..........
		....32..........`)
	crystals = pix.Parse(`
		.....q......
		....qwq.....
		....qwn...q.
		q...qqn..qwn
		qq..qqn..qqn
		qwn.qqn.qqn.
		.qqnqqnnqnn.
		.qqnqnnqqn..`)
	fern = pix.Parse(`
		.......3........
		......32.....3..
		.3....321...32..
		.23..3321..321..
		..23..321.3321..
		..223.321.321...
		3..22332133211.3
		23.1223213211.32
		.231122122113321
		.122112112112211
		..1111111111111.`)
)
