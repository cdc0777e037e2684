package nature

import "fio-editor/internal/dev/artgen/pix"

// Rock returns a boulder of 14×11.
func Rock() *pix.Canvas {
	return pix.Parse(`
		...jlllj....
		..jllljjji..
		.jlljjjjjih.
		.jjjjjjjiih.
		ijjjjjiiihhi
		iijjiiiihijh
		hiiiiihhgiih
		hhiihhhhghhh
		.hhhhhggghh.`).Outlined('K')
}

// Mushrooms returns a pair of toadstools.
func Mushrooms() *pix.Canvas {
	return pix.Parse(`
		.tuut......
		tuwtts.....
		ttttws.....
		swssss..ut.
		..fe...twts
		..fe...ssss
		..fe....fe.`).Outlined('a')
}

// Flower returns a blossom of 3×4 in the given ink.
func Flower(petal byte) *pix.Canvas {
	return pix.Parse(".w. wyw .w. .A.").Recolored("wy", string([]byte{petal, pix.If[byte](petal == 'y', 't', 'y')}))
}

// Tulips returns three flowers on stems.
func Tulips() *pix.Canvas {
	return pix.Parse(`
		.....y.y.....
		.....yyy.....
		t.t..xyx.....
		tut...3...V.V
		sts...3.4.vVv
		.3..4.34..zvz
		.3.4.43....3.
		434...3..4.3.
		.3....3...434`)
}

// Flame returns frame n of a fire of 6×8.
func Flame(n int) *pix.Canvas {
	c := pix.Parse([]string{
		"..t... ..tt.. .tut.. .tuut. tuyuut tuyyut tuywut .tyyt.",
		"....u. .t.... .tt.t. .tutt. tuuyut tuyyut tuwyut .tyyt.",
	}[n%2])
	return pix.If(n < 2, c, c.Mirrored())
}

// Crate returns a wooden box with sides of the given length.
func Crate(side int) *pix.Canvas {
	last := side - 1
	return pix.Shaded(side, side, func(x, y int) byte {
		edge, brace := min(x, y, last-x, last-y), x+y-last
		switch {
		case edge == 0:
			return 'a'
		case edge == 1 && x+y < last:
			return 'e'
		case edge < 3 || pix.Abs(brace) < 2:
			return pix.If[byte](edge == 1, 'c', 'd')
		case x == 3 || y == 3 || brace == 2 || x%3 == 0:
			return 'b'
		}
		return 'c'
	})
}

// Sign returns a signpost that points right.
func Sign() *pix.Canvas {
	return pix.Parse(`
		....dc......
		eeeeeeeeee..
		edddddddddd.
		edbbdbbbdddd
		edddddddddc.
		cccccccccc..
		....bb......
		....dc......
		....dc......
		....dc......`).Outlined('a')
}
