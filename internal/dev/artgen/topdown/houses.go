package topdown

import (
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/pix"
)

// The rows of a house's picture. Its patterns repeat with each tile, so that
// bays can be left out or doubled.
const (
	houseWidth = 5 * unit
	ridge      = 7
	eaves      = 38
	footing    = 62
)

func drawHouses(s pix.Sheet) {
	s.Put(kit.Houses, house(shingles("rstu"), timbered, "nop"))
	s.Put(kit.Beside(kit.Houses, 5, 0), house(shingles("mnop"), masonry, "stu"))
	s.Put(kit.Beside(kit.Houses, 10, 0), house(thatch, logs, "234"))
}

func house(roofing, walling func(x, y int) byte, paint string) *pix.Canvas {
	c := pix.New(houseWidth, 4*unit).Rect(6, eaves+4, houseWidth-7, footing-eaves-2, kit.Shadow)
	wall := pix.Shaded(houseWidth-10, footing-eaves-1, func(x, y int) byte {
		if y >= footing-eaves-4 {
			return pix.If[byte]((x+5)%8 == 0, 'g', "jih"[y-(footing-eaves-4)])
		}
		return walling(x+5, y)
	})
	c.Draw(wall.Outlined('a'), 4, eaves-1)
	for _, x := range []int{unit, 3 * unit} {
		c.Draw(window(paint), x+1, eaves+5)
	}
	c.Draw(door(), 2*unit+1, footing-18)
	c.Rect(5, eaves, houseWidth-10, 4, kit.Shadow)
	c.Draw(roof(roofing).Outlined('K'), 0, ridge-1)
	c.Draw(dormer(roofing), 2*unit, 17)
	return c.Draw(pix.Parse(`
		KKKKKKKKK
		KllllljjK
		KlKKKKKiK
		KjjjjjiiK
		KKKKKKKKK
		.KiihihK_
		.KjjijhK__
		.KihiihK__
		.KjijjhK__
		.KiihihK__
		.KKKKKKK__
		..________`), unit+3, 2)
}

// roof is hipped: the left end catches the light and the right is in shade.
func roof(roofing func(x, y int) byte) *pix.Canvas {
	const w, h = houseWidth - 2, eaves - ridge
	return pix.Shaded(w, h, func(x, y int) byte {
		fromEnd, hip := min(x, w-1-x), 12*(h-y)/h
		ink := roofing(x+1, y)
		switch {
		case fromEnd < 12-y*3/2:
			return pix.Clear
		case y == h-1:
			return pix.Darker(pix.Darker(roofing(0, -1)))
		case y < 2 || fromEnd == hip:
			return roofing(0, -1)
		case y == 2 || fromEnd < hip && x > w/2 || fromEnd == hip+1 && x < w/2:
			return pix.Darker(ink)
		}
		return ink
	})
}

// shingles returns a roofing; as with all of them, above the roof is its lightest ink.
func shingles(ramp string) func(x, y int) byte {
	return func(x, y int) byte {
		if y < 0 {
			return ramp[3]
		}
		row := y / 5
		x += row % 2 * 2
		step := int([]string{"1111", "2222", "2221", "2221", "1210"}[y%5][x%4] - '0')
		if luck := kit.Hash(x/4%4, row) % 5; step == 2 && (luck == 0 || luck == 1 && y%5 == 3) {
			step++
		}
		return ramp[step]
	}
}

func thatch(x, y int) byte {
	if y < 0 {
		return 'f'
	}
	y += kit.Hash(x%unit/2, 3) % 3
	straw := kit.Hash(x%unit, y/8) % 4
	return []string{"cddeeeee", "cddddeee", "ddeeefff", "cdeeeeff"}[straw][y%8]
}

func timbered(x, y int) byte {
	switch {
	case x < 7 || x >= houseWidth-7 || x%unit == 0 || x%unit == unit-1 || y == 19:
		return pix.If[byte](x%2 == 1, 'c', 'b')
	case min(x, houseWidth-1-x) < unit && pix.Abs(min(x, houseWidth-1-x)*2-y-11) < 2:
		return 'c'
	}
	return pix.If[byte](y < 16+x%5/3, 'w', 'f')
}

func masonry(x, y int) byte {
	x += y / 4 % 2 * 4
	if y%4 == 3 || x%8 == 0 {
		return 'i'
	}
	return pix.If[byte](y%4 == 0 || kit.Hash(x/8%2, y/4)%3 == 0, 'l', 'j')
}

func logs(x, y int) byte {
	if end := min(x-5, houseWidth-6-x); end < 4 {
		return []string{"bddb", "dfed", "deed", "bccb"}[y%4][end]
	}
	return "dccb"[y%4]
}

func window(paint string) *pix.Canvas {
	return pix.Parse(`
		...aaaaaaaa...
		998aqqwcqpa998
		887aqppcpoa887
		998acccccca998
		887appocooa887
		998apoocona998
		777aaaaaaaa777
		..4v43y44v34..
		..3434434433..
		..addddddcca..
		..aaaaaaaaaa..`).Recolored("789", paint)
}

func door() *pix.Canvas {
	return pix.Parse(`
		....aaaaaa....
		..aabbbbbbaa..
		.abbcbccbcbba.
		.abdcbdcbdcba.
		.abdcbdcbdcba.
		.agggggcbdcba.
		.abdcbdcbdcba.
		.abdcbdcbdcba.
		.abdcbdcbyxba.
		.abdcbdcbxcba.
		.abdcbdcbdcba.
		.agggggcbdcba.
		.abdcbdcbdcba.
		.abdcbdcbdcba.
		.abccbccbccba.
		.aaaaaaaaaaaa.
		KlllllllllljjK
		KjjjjjjjjjjiiK
		KiiiiiiiiiihhK
		.KKKKKKKKKKKK.`)
}

func dormer(roofing func(x, y int) byte) *pix.Canvas {
	light := roofing(0, -1)
	return pix.Parse(`
		.......KK.......
		.....KK98KK.....
		...KK998877KK...
		.KK9988KK7777KK.
		K9988KKeeKK7777K
		K88KKeeeeeeKK77K
		KKKeffaaaaffeKKK
		..KffaqqppaffK__
		..KffaqppoaffK__
		..KffappooaffK__
		..KffaaaaaaffK__
		..KKKKKKKKKKKK__
		...____________.`).Recolored("987", string([]byte{light, pix.Darker(light), pix.Darker(pix.Darker(light))}))
}
