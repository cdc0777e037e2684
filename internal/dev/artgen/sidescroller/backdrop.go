package sidescroller

import (
	"image"

	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/nature"
	"fio-editor/internal/dev/artgen/pix"
)

const (
	width  = 512
	height = kit.BackdropHeight
)

// around draws src on c, and again where it runs off either side.
func around(c, src *pix.Canvas, x, y int) {
	c.Draw(src, x, y).Draw(src, x-width, y).Draw(src, x+width, y)
}

// Sky draws bands that pale toward the horizon. Its top is the level's background colour.
func Sky() image.Image {
	const bands = "0123456"
	return pix.Shaded(64, height, func(x, y int) byte {
		return pix.Tone(bands, (y-44+[]int{0, 4, 2, 6}[y%2*2+(x+y)%2])/24)
	}).Image(kit.ColorTable{}.With(bands, 0x5fa8e4, 0x6db4e9, 0x7ec0ec, 0x92ccee, 0xa8d8ee, 0xbfe2ec, 0xd6ebe6))
}

// Clouds draws fair-weather clouds on a clear ground.
func Clouds() image.Image {
	c := pix.New(width, height)
	for i, at := range []struct{ x, y, w int }{{0, 48, 92}, {140, 22, 52}, {196, 52, 112}, {372, 20, 72}, {440, 80, 56}, {118, 90, 44}} {
		around(c, cloud(at.w, i), at.x, at.y)
	}
	return c.Image(kit.ColorTable{}.With("012", 0xbcd9f2, 0xe2f0fa, 0xffffff))
}

// cloud heaps round puffs on a flat base, each over the shade of the one behind.
func cloud(w, seed int) *pix.Canvas {
	h := w/3 + 2
	c := pix.New(w, h)
	for _, puff := range []struct{ middle, rise, size int }{ // in hundredths of the cloud
		{42, 100, 32}, {63, 78, 26}, {23, 62, 24}, {80, 48, 20}, {10, 32, 19}, {50, 50, 28}, {91, 24, 17}, {31, 34, 22}, {69, 30, 20},
	} {
		d := w * puff.size / 100
		x, y := w*puff.middle/100-d/2, h-h*puff.rise/100+kit.Hash(seed, puff.middle)%3
		c.Draw(pix.Oval(d, d, '1'), x, y).Draw(pix.Oval(d*5/6, d*3/4, '2'), x+1, y)
	}
	c = pix.If(seed%2 == 0, c, c.Mirrored())
	return pix.Shaded(w, h, func(x, y int) byte {
		return pix.If(c.At(x, y) != pix.Clear && y >= h-2-pix.Noise(x, 0, 8, width, seed)/90, '0', c.At(x, y))
	})
}

// Mountains draws a snowy range above a haze.
func Mountains() image.Image {
	c := pix.New(width, height)
	for i, peak := range []image.Point{{150, 144}, {400, 136}, {60, 116}, {270, 104}, {470, 158}, {340, 164}, {190, 178}} {
		around(c, mountain(height-peak.Y, peak.Y, i), peak.X-width/2, peak.Y)
	}
	return c.Image(kit.ColorTable{}.With("012345", 0x7c9ccc, 0x96b6dc, 0xbfd3ee, 0xf2f7fc, 0x9dbfdd, 0xa9cbe1))
}

func mountain(h, top, seed int) *pix.Canvas {
	rough := func(t, size, amount, salt int) int {
		return (pix.Noise(t, 0, size, width, seed*8+salt) - 128) * amount / 128
	}
	return pix.Shaded(width, h, func(x, y int) byte {
		off := x - width/2
		slope := pix.Abs(off)*5/6 + min(pix.Abs(off), 16)*(rough(x, 16, 6, 0)+rough(x, 4, 2, 1))/16
		haze := top + y + rough(x, 32, 4, 5) + (x+y)%2*3
		switch {
		case y < slope:
			return pix.Clear
		case haze > 222:
			return pix.If[byte](haze > 236, '5', '4')
		}
		lit := off < y/5+min(y, 16)*rough(y, 8, 7, 2)/16
		if gully := pix.Noise(off*2+pix.If(lit, y, -y)*3/2, y/3, 16, width, seed); y > slope+4 && gully > 205 {
			lit = !lit
		}
		snow := top+y < 148+rough(x, 4, 7, 3)-pix.Abs(off)/5
		return pix.If(snow, "23", "01")[pix.If(lit, 1, 0)]
	})
}

// Forest draws three wooded ridges, the nearer ones darker.
func Forest() image.Image {
	c := pix.New(width, height)
	for i, ridge := range []struct {
		y, size int
		inks    string
	}{{232, 12, "00011"}, {250, 14, "44400"}, {276, 22, "22233"}} {
		ground := func(x int) int { return ridge.y - pix.Noise(x, 0, 64, width, i+3)/9 }
		for x := 0; x < width; x += ridge.size/3 + kit.Hash(x, i)%ridge.size/2 {
			tall := ridge.size*3/2 + kit.Hash(x, 9)%ridge.size*2/3
			tree := nature.Pine(ridge.size, tall, 3+i/2).Recolored("EFGHIabcd", ridge.inks+ridge.inks[:1]+ridge.inks[:3])
			around(c, tree, x-ridge.size/2, ground(x)-tall+8)
		}
		for x := range width {
			c.Rect(x, ground(x)+1, 1, height, ridge.inks[0])
		}
	}
	return c.Image(kit.ColorTable{}.With("01234", 0x7cb0bc, 0x8ec0c4, 0x4b8a8c, 0x5c9e92, 0x669fa8))
}
