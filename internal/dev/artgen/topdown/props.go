package topdown

import (
	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/nature"
	"fio-editor/internal/dev/artgen/pix"
)

func drawProps(s pix.Sheet) {
	for tile, c := range map[document.TileID]*pix.Canvas{
		kit.Bush: nature.Canopy(unit, 14, 2), kit.Berries: nature.Fruited(nature.Canopy(unit, 14, 6), 13),
		kit.Rock: nature.Rock(), kit.Stump: stump.Outlined('a'), kit.Barrel: barrel.Outlined('a'),
		kit.Crate: nature.Crate(13), kit.Sign: nature.Sign(), kit.Log: log.Outlined('a'), kit.Mushrooms: nature.Mushrooms(),
	} {
		s.Put(tile, c.Standing(unit, unit, 1).Shadowed(min(c.W+2, unit), 5))
	}
	s.Put(kit.Tulips, nature.Tulips().Standing(unit, unit, 3))
	s.Put(kit.Cabbage, bed().Draw(cabbage.Outlined('1'), 2, 2))
	s.Put(kit.Pumpkin, bed().Draw(pumpkin.Outlined('a'), 2, 2))
	s.Put(kit.Wheat, wheat())
	s.Put(kit.Lily, lily.Standing(unit, unit, 3))
	s.Put(kit.Reeds, reeds.Standing(unit, unit, 1))
	s.Put(kit.Boat, boat.Outlined('a').Standing(2*unit, unit, 2).Shadowed(30, 8))
	s.Put(kit.Bridge, bridge())
	s.Animate(kit.Campfire, func(n int) *pix.Canvas { return hearth.Standing(unit, unit, 1).Draw(nature.Flame(n), 5, 3) })
}

// bed is tilled soil that joins the beds on each side.
func bed() *pix.Canvas {
	return pix.Tile(func(x, y int) byte { return "cdccccccbcccccbb"[(y+kit.Hash(x/3)%2)%unit] })
}

func wheat() *pix.Canvas {
	c := bed()
	ear := pix.Parse(".f. fyx yex fyx .x. .x. .d. .d.")
	for i := range 8 {
		c.Draw(ear, i%4*4+i/4, i/4*7+kit.Hash(i)%2)
	}
	return c
}

// bridge is three tiles each way; its middle column repeats.
func bridge() *pix.Canvas {
	const w = 3 * unit
	deck := pix.Shaded(w-2, 30, func(x, y int) byte {
		x++
		plank := x / 4
		switch {
		case y > 27:
			return 'b'
		case x%4 == 3:
			return 'c'
		case (y == 6 || y == 22) && x%4 == 1:
			return 'b'
		}
		return pix.If[byte](x%4 == 0 || (y+plank%4*7)%19 < 4, 'e', 'd')
	})
	c := pix.New(w, w).Rect(6, 41, w-12, 3, kit.Shadow).Draw(deck.Outlined('a'), 0, 9).Rect(1, 10, w-2, 3, kit.Shadow)
	post := pix.Parse("ffe edc edc edc edc edc dcb dcb").Outlined('a')
	for _, y := range []int{3, 31} {
		c.Draw(pix.New(w-16, 2).Rect(0, 0, w-16, 1, 'f').Rect(0, 1, w-16, 1, 'd').Outlined('a'), 7, y+2)
		for x := 5; x < w; x += unit {
			c.Draw(post, x, y)
		}
	}
	return c
}

var (
	stump = pix.Parse(`
		..deeeed..
		.defddfed.
		.defeefed.
		.cdeeeedb.
		.dccccbbb.
		.dcdccbcb.
		dccbcccbbb
		cb..cb..bb`)
	barrel = pix.Parse(`
		..deeeed..
		.ebbbbbbd.
		.ecddddcd.
		dceeeeddcb
		jidcdccbhh
		djjiiiihhb
		dedcdccbcb
		dedcdccbcb
		jidcdccbhh
		.jjiiiihh.
		..dcccbb..`)
	log = pix.Parse(`
		.dddd4ddddeed.
		ddcd443cdefded
		cccccbcccedeed
		cbbccccbbdeedc
		.bbbbbbbbbddc.`)
	cabbage = pix.Parse(`
		...5555...
		.45666554.
		4456565543
		5345655435
		4434554343
		.44333343.
		..333333..`)
	pumpkin = pix.Parse(`
		.....34...
		..uu33ut..
		.uyutuutt.
		uyutuuutts
		uuutuuutts
		uuutuutsts
		.ttstttss.
		..ssssss..`)
	lily = pix.Parse(`
		...V.V.......
		..4VwV4......
		.55vVv54.....
		4555.5443....
		.444..33.....
		..nn..n..554.
		........54.43
		.........n.n.`)
	reeds = pix.Parse(`
		.....c......
		.....b......
		..c..b...c..
		..b..b...b..
		..b..4...b..
		..4..4.5.4..
		5.4..3.4.4.5
		4.3.53.4.3.4
		.43.43.3.34.
		.33.3333.33.
		..2..22..2..`)
	boat = pix.Parse(`
		..eeeeeeeeeeeeeeeeeee.......
		.ebbbbbedbbbbbbbedbbbeeee...
		.ebccccedbccccccedbccbbbbee.
		.ebccccedbccccccedbccccccbbe
		.ebccccedbccccccedbcccccceed
		.ebbbbbedbbbbbbbedbbbeeeeddc
		.deeeeeeeeeeeeeeeeeeeddddcc.
		.cdddddddddddddddddddcccc...
		..bbbbbbbbbbbbbbbbbbb.......`)
	hearth = pix.Parse(`
		...KKK..KKK...
		.KKjiKaaKjiKK.
		KjiKaaaaaaKjiK
		KihacdaadcaihK
		.KKabccccbaKK.
		.KljKKKKKKljK.
		.KihKljjiKihK.
		..KKKiihhKKK..
		.....KKKK.....`)
)
