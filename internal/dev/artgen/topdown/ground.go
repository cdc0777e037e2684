package topdown

import (
	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/nature"
	"fio-editor/internal/dev/artgen/pix"
)

const unit = kit.Unit

func drawGround(s pix.Sheet) {
	tuft := pix.Parse("B...B .B.B. .BBB.")
	blade := pix.Parse("B.B .B.")
	glint := pix.Parse("D.D .D.")
	tall := pix.Parse("..D... D.C..D B.B.B. .BBBB.")
	s.Put(kit.Grass, flat('C'),
		flat('C').Draw(tuft, 2, 3).Draw(glint, 10, 10),
		flat('C').Draw(blade, 11, 3).Draw(blade, 4, 11).Draw(glint, 3, 5),
		flat('C').Draw(tall, 6, 8).Draw(glint, 9, 2))
	for i, petal := range []byte("wyVq") {
		bed := flat('C').Draw(blade, 2+i, 12).Draw(nature.Flower(petal), 2+i%2*2, 2+i).Draw(nature.Flower(petal), 10, 9-2*i)
		s.Put(kit.Beside(kit.Flowers, i, 0), bed.Draw(pix.If(i%2 == 1, nature.Flower('w'), glint), 8, 11))
	}
	pebble := pix.Parse(".ff. feed .dd.")
	s.Put(kit.Dirt, pix.Tile(dirt).Draw(pebble, 8, 4), pix.Tile(dirt).Draw(pebble, 2, 9).Draw(pix.Parse("lj ii"), 10, 3))
	s.Put(kit.Upland, flat('J').Draw(tuft.Recolored("B", "C"), 3, 9),
		flat('J').Draw(blade.Recolored("B", "C"), 10, 3).Draw(glint.Recolored("D", "L"), 4, 11))
	s.Put(kit.Moss, flat('B').Draw(tuft.Recolored("B", "A"), 8, 4),
		flat('B').Draw(blade.Recolored("B", "A"), 3, 10).Draw(glint.Recolored("D", "C"), 11, 2))
	s.Put(kit.Cliff, pix.Tile(rockFace))
	s.Put(kit.Stairs, stairs())

	for first, ink := range map[document.TileID]func(patch, int, int) byte{
		kit.PathBlock: path, kit.PaveBlock: paving, kit.HillBlock: hill, kit.WoodBlock: woodland,
	} {
		for _, m := range kit.CornerBlock(first) {
			s.Put(m.Tile, pix.Tile(func(x, y int) byte { return ink(patch(m.Wang), x, y) }))
		}
	}
	for frame := range kit.Frames {
		for _, m := range kit.CornerBlock(kit.Beside(kit.WaterBlock, 4*frame, 0)) {
			s.Put(m.Tile, pix.Tile(func(x, y int) byte { return water(patch(m.Wang), x, y, frame) }))
		}
	}
	s.Animate(kit.Ripples, func(n int) *pix.Canvas { return flat('o').Draw(ripple(n), 1, 3).Draw(ripple(n+2), 8, 11) })
	s.Animate(kit.Beside(kit.Ripples, kit.Frames, 0), func(n int) *pix.Canvas { return flat('o').Draw(ripple(n+1), 6, 6) })
	for _, m := range kit.EdgeBlock(kit.FenceBlock) {
		s.Put(m.Tile, fence(m.Wang))
	}
}

func flat(ink byte) *pix.Canvas { return pix.New(unit, unit).Rect(0, 0, unit, unit, ink) }

func ripple(frame int) *pix.Canvas {
	return pix.Parse([]string{"....... ..pp...", "..ppp.. .p...p.", "..qqp.. pp...pp", "....... .pp.pp."}[frame%kit.Frames])
}

// patch is the part of a corner tile that its second terrain covers.
type patch document.Wang

// holds reports whether a pixel is in the patch. Its border meets each edge of
// the tile squarely, so pixels beyond the tile agree with whatever lies there.
func (p patch) holds(x, y int) bool {
	corner := func(i int) int { return 256 * int(p[i]-1) }
	u, v := pix.Ease(x, unit), pix.Ease(y, unit)
	cover := pix.Mix(pix.Mix(corner(7), corner(1), u), pix.Mix(corner(5), corner(3), u), v)
	return cover+(pix.Noise(x, y, 4, unit, 7)-128)/3 > 120
}

func (p patch) lacks(x, y int) bool { return !p.holds(x, y) }

func dirt(x, y int) byte {
	switch [2]int{x &^ 1, y} {
	case [2]int{2, 3}, [2]int{12, 13}:
		return 'd'
	case [2]int{6, 12}, [2]int{12, 7}:
		return 'f'
	}
	return 'e'
}

func path(p patch, x, y int) byte {
	switch {
	case p.lacks(x, y):
		return pix.If[byte](pix.Depth(p.lacks, x, y, 2) == 1, 'B', 'C')
	case p.lacks(x, y-1) || p.lacks(x-1, y):
		return 'd'
	}
	return dirt(x, y)
}

// paving lays whole stones, so that its border is ragged as a real one is.
func paving(p patch, x, y int) byte {
	stones := pix.Cobbles()
	c := stones.Center(x, y)
	if p.lacks(c.X, c.Y) {
		return dirt(x, y)
	}
	if stones.Facet(x, y) == pix.Joint && pix.Depth(p.holds, x, y, 4) < 4 {
		return 'd'
	}
	return pix.If(kit.Hash(pix.Mod(c.X, unit), pix.Mod(c.Y, unit))%3 == 0, "ijll", "ijjl")[stones.Facet(x, y)]
}

func rockFace(x, y int) byte { return "bccd"[pix.Cobbles().Facet(y, x)] }

// hill shows a grassy top, a rocky rim, and the face beneath its southern edge.
func hill(p patch, x, y int) byte {
	const drop = 12
	top := func(x, y int) bool { return p.holds(x, y+5) }
	foot := func(x, y int) bool { return pix.Beneath(top, x, y, drop) < drop }
	below := pix.Beneath(top, x, y, drop)
	rim := pix.Depth(func(x, y int) bool { return !top(x, y) }, x, y, 5)
	switch {
	case below == 0:
		return pix.Tone("CCLJ", pix.Depth(top, x, y, 3))
	case rim == 1:
		return pix.If[byte](below == 1 && x%4 == 0, 'b', 'A')
	case below == 2 || below == drop-1:
		return pix.If[byte](below > 2 && x%5 < 2, 'A', 'a')
	case below < drop:
		return pix.If(below > drop-4 || below == 3, pix.Darker(rockFace(x, y)), rockFace(x, y))
	case rim < 4:
		return rockFace(x, y)
	case rim == 4:
		return 'b'
	case foot(x, y-2) || top(x-6, y):
		return 'B'
	}
	return 'C'
}

// woodland frays into the grass in blades.
func woodland(p patch, x, y int) byte {
	return pix.If[byte](p.holds(x+kit.Hash(y/2)%3-1, y+x%2*2-1), 'B', 'C')
}

func stairs() *pix.Canvas {
	return pix.Tile(func(x, y int) byte {
		switch {
		case y < 2:
			return 'J'
		case x == 0 || x == unit-1:
			return 'K'
		}
		ink := "ihlj"[y%4]
		return pix.If(x == 1 || x == unit-2, pix.Darker(ink), ink)
	})
}

// water shows the earth of its northern bank, and foam that laps in and out.
func water(p patch, x, y, frame int) byte {
	if p.lacks(x, y) {
		return pix.Tone("AADC", pix.Depth(p.lacks, x, y, 3))
	}
	if below := pix.Beneath(p.lacks, x, y, 4); below < 4 {
		return pix.If(x%4 == 1, "bbbb", "bbcc")[below]
	}
	open := func(x, y int) bool { return p.holds(x, y) && p.holds(x, y-3) }
	depth, swell := pix.Depth(open, x, y, 5), []int{0, 1, 2, 1}[frame]
	switch {
	case depth == 1:
		return pix.If[byte](swell == 2, 'p', 'q')
	case depth == 1+swell && pix.Noise(x, y, 2, unit, 3) > 50*swell:
		return 'q'
	case depth < 4+swell/2:
		return 'p'
	}
	return 'o'
}

func fence(w document.Wang) *pix.Canvas {
	c := pix.New(unit, unit)
	rails := pix.Parse("aaaaaaaa eeeeeeee cccccccc aaaaaaaa dddddddd aaaaaaaa ........ ________")
	for side, x := range map[int]int{6: 0, 2: 8} {
		if w[side] != 0 {
			c.Draw(rails, x, 5)
		}
	}
	rail := pix.Parse("aeca aeca aeca aeca")
	if w[0] != 0 {
		c.Draw(rail, 6, 0)
	}
	c.Draw(pix.Parse(".aaaa. affeea aeddca aeddca aedcca aeddca aeddca aeddca adccba adccba _aaaa_ .____."), 5, 2)
	if w[4] != 0 {
		c.Draw(rail, 6, 8).Draw(rail, 6, 12)
	}
	return c
}
