package undercroft

import (
	"image"

	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/pix"
)

// backdropSide is the width and height of a backdrop, which repeats both ways. It is the height of the smallest room.
const backdropSide = roomHeight * unit

// dither returns a threshold from 0 to 15 in an ordered pattern.
func dither(x, y int) int { return bayer[y%4][x%4] }

var bayer = [4][4]int{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}

func (m *mood) farImage() string  { return m.name + "-far.png" }
func (m *mood) nearImage() string { return m.name + "-near.png" }

func (m *mood) backdrops() (far, near image.Image) {
	switch {
	case m == &dusk:
		return eveningSky().Image(m.hazeInks().With("56", 0xfcd08a, 0xfff4d8)), towers().Image(m.hazeInks())
	case m.built:
		return windows().Image(m.hazeInks()), arcade().Image(m.hazeInks())
	}
	seed := len(m.name) + int(m.name[1])
	haze := pix.Shaded(backdropSide, backdropSide, func(x, y int) byte {
		return pix.Tone("2334", (pix.Noise(x, y, 96, backdropSide, seed)+dither(x, y)*2-16)/64)
	})
	return haze.Draw(columns(5, 5, seed, "223"), 0, 0).Image(m.hazeInks()), columns(2, 17, seed+9, "012").Image(m.hazeInks())
}

// columns draws pillars of rock that swell and thin, with ledges from which stalactites hang. The ramp is shade, face and rim.
func columns(count, girth, seed int, ramp string) *pix.Canvas {
	const side = backdropSide
	c := pix.New(side, side)
	for i := range count {
		middle := side*(2*i+1)/(2*count) + kit.Hash(seed, i)%13 - 6
		half := func(y int) int {
			swell := pix.Noise(0, y, 72, side, seed+i)
			return girth/2 + girth*swell*swell/24000 + pix.Noise(0, y, 8, side, seed+i)*girth/1000
		}
		for y := range side {
			at := middle + pix.Noise(0, y, 96, side, seed-i)/16 - 8
			for x := -half(y); x <= half(y); x++ {
				shade := x*16 > (pix.Noise(x*4+side, y, 12, side, seed)/16-6)*half(y)
				c.Set(pix.Mod(at+x, side), y, pix.If(x < 2-half(y), ramp[2], pix.If(shade, ramp[0], ramp[1])))
			}
			if y%6 == 0 && half(y) > half(y+12)+2 {
				hang(c, at+pix.If(y%12 == 0, half(y)-2, 2-half(y)), y, girth+kit.Hash(y, i)%(girth+8), pix.If(y%12 == 0, ramp[0], ramp[1]))
			}
		}
	}
	return c
}

// hang draws a stalactite on a canvas that repeats.
func hang(c *pix.Canvas, x, y, length int, ink byte) {
	for down := range length {
		for across := -(length - down) / 8; across <= (length-down)/8; across++ {
			c.Set(pix.Mod(x+across, c.W), pix.Mod(y+down, c.H), ink)
		}
	}
}

// inArch reports whether a point is under a pointed arch of a half width, whose sides end at y = 0 and rise with negative y.
func inArch(x, y, half int) bool {
	x = pix.Abs(x)
	return x < half && (y >= 0 || (x+half/2)*(x+half/2)+y*y < half*half*9/4)
}

func windows() *pix.Canvas {
	const bay = 96
	return pix.Shaded(bay, backdropSide, func(x, y int) byte {
		across, down := x-bay/2, y-112
		switch {
		case inArch(across, down, 13) && down < 70:
			if across == 0 || pix.Mod(down+across, 14) == 0 || pix.Mod(down-across, 14) == 0 {
				return '2'
			}
			return pix.If[byte](down+dither(x, y)*2 < 44, '4', '3')
		case inArch(across, down, 17) && down < 74:
			return pix.If[byte](inArch(across, down, 14) && down < 71, '0', '2')
		case down >= 74 && pix.Abs(across-(down-74)/3) < 14 && dither(x, y)*6 > down-74:
			return '2' // the light that falls through it
		}
		joint := y%8 == 7 || pix.Mod(x+y/8%2*8, 16) == 15
		return pix.If[byte](joint && kit.Hash(x/16, y/8)%3 > 0, '0', '1')
	})
}

func arcade() *pix.Canvas {
	const bay, opening, spring = 144, 60, 132
	return pix.Shaded(bay, backdropSide, func(x, y int) byte {
		across, down := x-bay/2, y-spring
		ledge := down >= 0 && down < 6 || y > 226 && y < 234
		switch fromPier := pix.Mod(x+bay/2, bay) - bay/2; {
		case ledge && pix.Abs(fromPier) < bay/2-opening+4:
			return pix.If[byte](down == 0 || y == 227, '3', '2')
		case inArch(across, down, opening):
			return pix.Clear
		case down > 0:
			return pix.Tone("23221211010", (fromPier+12)*11/25)
		case inArch(across, down, opening+7):
			return pix.If[byte](inArch(across, down, opening+1) || pix.Mod(y-pix.Abs(across), 12) == 0, '1', '2')
		}
		return '0'
	})
}

func eveningSky() *pix.Canvas {
	const width = 512
	c := pix.Shaded(width, backdropSide, func(x, y int) byte {
		return pix.Tone("012345", (y-44+dither(x, y)/2)/27)
	})
	for i := range 60 {
		c.Set(kit.Hash(i, 3)%width, kit.Hash(i, 4)%120, pix.If[byte](i%3 == 0, '6', '3'))
	}
	c.Draw(pix.Oval(40, 40, '6'), 318, 142)
	for i := range 12 { // streaks of cloud
		w, y := 50+kit.Hash(i, 5)%60, 104+i*6
		c.Draw(pix.Oval(w, 4, pix.Tone("1223", i/3)), kit.Hash(i, 6)%(width-w), y)
	}
	return c
}

// towers draws the skyline of a ruined town, in two rows.
func towers() *pix.Canvas {
	const width = 384
	c := pix.New(width, backdropSide)
	for row, ink := range []byte("21") {
		ground := 196 + 14*row
		c.Draw(pix.Shaded(width, backdropSide, func(x, y int) byte {
			return pix.If(y > ground-pix.Noise(x, 0, 48, width, row)/14, ink, pix.Clear)
		}), 0, 0)
		for i := range 5 {
			w, h := 14+kit.Hash(i, row)%14, 34+kit.Hash(i, row, 1)%40
			tower := pix.Shaded(w, h, func(x, y int) byte {
				top := pix.If(i%2 == 0, x/3%2*3, kit.Hash(x/3, i)%5+x*2/3)
				slit := y > 18 && inArch(x-w/2, y%22-5, 3) && y%22 < 10
				return pix.If(y < top || slit, pix.Clear, ink)
			})
			c.Draw(tower, i*72+row*34+kit.Hash(i, row, 2)%24, ground-h)
		}
	}
	return c
}
