package sprites

import (
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/dev/artgen/pix"
)

// floating centres finished frames in a cell, each raised by its own number of texels of a 16-texel cell.
func floating(cell int, frames []*pix.Canvas, lifts ...int) []*pix.Canvas {
	for i, f := range frames {
		room := cell - f.H
		frames[i] = f.Standing(cell, cell, min(room/2+lifts[i%len(lifts)]*max(cell/16, 1), room))
	}
	return frames
}

func coinClips(cell int) []clip {
	texts := pix.If(cell == 8, [3]string{".yy. ywyx ywyx yyyx .xx.", "yy wx wx yx xx", "y w w y x"}, coin)
	c := parsed(texts[:]...)
	return []clip{{idle, 140, floating(cell, finish(cell, c[0], c[0], c[1], c[2], c[1].Mirrored()), 0)}}
}

func healthClips(cell int) []clip {
	c := pix.Parse(pix.If(cell == 8, "tt.ts wttts .tts. ..s..", heart))
	return []clip{{idle, 400, floating(cell, finish(cell, c, c), 0, 1)}}
}

func keyClips(cell int) []clip {
	c := pix.Parse(pix.If(cell == 8, "wyy... y.yyyy xxx.x.", key))
	return []clip{{idle, 400, floating(cell, finish(cell, c, c), 0, 1)}}
}

func pouchClips(cell int) []clip {
	c := pix.Parse(pix.If(cell == 8, "p.p.o .yyx. pqpoo ppoon .onn.", `..pp.po... ..opoon... ...yyx.... ..ppyoon.. .pqpoxoon. pqpooooonn
		ppoooooonn pooooooonn .ooooonnn. ..nnnnnm..`))
	return []clip{{idle, 400, floating(cell, finish(cell, c, c), 0, 1)}}
}

// banner returns a pole with its cloth, which hangs limp and grey for frame -1.
func banner(cell, frame int) *pix.Canvas {
	w, h := pix.If(cell == 8, 6, 12), pix.If(cell == 8, 6, 14)
	pole := w / 6
	c := pix.New(w, h).Rect(pole, 0, 1, h, 'l').Rect(pole, 0, 1, 1, 'y').Rect(0, h-1, 2*pole+1, 1, 'h')
	if frame < 0 {
		return c.Draw(pix.Parse(pix.If(cell == 8, "ji ih i.", "jj.. jji. jjih jiih jiih iih. ih.. h...")), pole+1, 1)
	}
	length, depth := w-pole-1, h/2
	for x := range length {
		wave := []int{0, 0, 1, 1}[pix.Mod(x*6/w-frame, 4)] * min(x, 1)
		taper := x * (depth / 2) / length
		c.Rect(pole+1+x, h/14+wave+taper, 1, depth-2*taper, pix.If[byte](wave == 0, '5', '4'))
	}
	return c
}

func checkpointClips(cell int) []clip {
	return []clip{
		{idle, 100, finish(cell, banner(cell, -1))},
		{behavior.ReachedLook, 140, finish(cell, banner(cell, 0), banner(cell, 1), banner(cell, 2), banner(cell, 3))},
	}
}

func buttonClips(cell int) []clip {
	up, down := "...uuuuuuut... ..uwutttttts.. ..uttttttsss.. ..ssssssssss..", "..6655555554.."
	base := " jlljjjjjjjjjji ihhhhhhhhhhhhg"
	if cell == 8 {
		up, down, base = ".uutt. .ttss.", ".6554.", " jjjjih"
	}
	return []clip{
		{idle, 100, finish(cell, pix.Parse(up+base))}, {behavior.PressedLook, 100, finish(cell, pix.Parse(down+base))},
	}
}

// framed returns a slab with a dark edge and a bevel within that, in a ramp of three inks from dark to light.
func framed(w, h int, ramp string, inside func(x, y int) byte) *pix.Canvas {
	bevel := max(w/16, 1)
	return pix.Shaded(w, h, func(x, y int) byte {
		switch {
		case min(x, y, w-1-x, h-1-y) == 0:
			return 'k'
		case y <= bevel, x <= bevel && w > 8:
			return ramp[2]
		case y >= h-1-bevel, x >= w-1-bevel && w > 8:
			return ramp[0]
		}
		return inside(x, y)
	})
}

// door draws planks with two bands. All but its outer quarter of a cell repeats both ways.
func door(cell int, locked bool) *pix.Canvas {
	plank, band := max(cell/4, 2), max(cell/8, 1)
	metal := pix.If(locked, "dxy", "hij")
	c := framed(cell, 2*cell, "bce", func(x, y int) byte {
		for _, top := range []int{cell / 4, cell * 11 / 8} {
			switch row := y - top; {
			case row == band && cell > 8:
				return 'b'
			case row >= 0 && row < band:
				return pix.If(x%plank == plank/2 && row == band/2 && cell > 8, 'w', metal[pix.If(row == 0, 2, 1)])
			}
		}
		if x%plank == plank-1 {
			return pix.If[byte](cell == 8, 'c', 'b')
		}
		return pix.If[byte](x%plank == 0 || cell == 8, 'd', 'c')
	})
	mark := pix.Parse(pix.If(cell == 8, "l h", ".jj. j..i j..i .ih."))
	if locked {
		mark = pix.Parse(pix.If(cell == 8, "yyyx ykkx ykkx xxxx", ".yyyy. ywkkyx yykkyx yyykyx yyykyx .xxxx."))
	}
	if cell == 32 {
		mark = mark.Doubled()
	}
	return c.Draw(mark, (cell-mark.W)/2, cell*11/16)
}

// platform draws a riveted girder under a striped deck.
func platform(cell int) *pix.Canvas {
	edge, period := cell/4, cell/2
	return framed(cell, cell, "ghl", func(x, y int) byte {
		u, v := pix.Mod(x-edge, period), y-edge
		switch {
		case y < edge || y == edge && cell == 8:
			return pix.If[byte](pix.Mod(x+y, period) < period/2, 'y', 'K')
		case y == edge:
			return 'g'
		case cell == 8:
			return pix.If[byte](u == 1 && v == 2, 'j', 'h')
		}
		switch dx, dy := 2*u+1-period, 2*v+1-period-cell/8; {
		case dx*dx+dy*dy <= cell*cell/48:
			return pix.If[byte](dx+dy < 0, 'w', 'j')
		case (dx-2)*(dx-2)+(dy-2)*(dy-2) <= cell*cell/48:
			return 'g'
		}
		return pix.If[byte](y < cell-edge, 'i', 'h')
	})
}
