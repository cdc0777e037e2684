// Package art draws the keep's materials and floor tiles. A material repeats
// without a seam, and one texel of it is one unit.
package art

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/pix"
)

const size = 64

// ramp is colours from dark to light.
type ramp []uint32

func (r ramp) at(step int) document.Color { return kit.RGB(r[min(max(step, 0), len(r)-1)]) }

var (
	sandstone = ramp{0x6a5c54, 0x8c7c6c, 0xa4947e, 0xb2a288, 0xbeae92, 0xcabb9e, 0xdacdb0}
	limestone = ramp{0x8a8078, 0xb0a898, 0xcac2b0, 0xd4cdba, 0xdcd6c4, 0xe4dfce, 0xf2eee0}
	granite   = ramp{0x3e3c48, 0x585662, 0x6c6a74, 0x78767e, 0x84828a, 0x929096, 0xa6a4a6}
	slates    = ramp{0x1e2c54, 0x2a4078, 0x345494, 0x3c62a6, 0x4670b4, 0x5684c4, 0x74a0d8}
	earth     = ramp{0x3c3038, 0x544446, 0x665450, 0x746058, 0x806c60, 0x8e7a6a, 0xa28e78}
	turf      = ramp{0x35663c, 0x427a40, 0x4e8a44, 0x569248, 0x5e9a4a, 0x6ea850, 0x8cbc5c}
	oak       = ramp{0x34222a, 0x54362c, 0x6e4832, 0x7e5438, 0x8e603e, 0xa07048, 0xb88858}
	cloth     = ramp{0x4c1828, 0x70202e, 0x8e2834, 0xa03038, 0xb03a3e, 0xc44c46}
	gold      = ramp{0xa86c28, 0xd89c38, 0xf4c850, 0xffe890}
	// pale is for models, whose own colours tint it.
	pale = ramp{0x8c8c8c, 0xa8a8a8, 0xc4c4c4, 0xd8d8d8, 0xe8e8e8, 0xf4f4f4, 0xffffff}
)

// Pictures draws every image, by its name without an extension.
func Pictures() map[string]*image.Paletted {
	square := func(r ramp, pattern func(x, y int) int) *image.Paletted {
		return draw(size, size, func(x, y int) document.Color { return r.at(pattern(x, y)) })
	}
	return map[string]*image.Paletted{
		"wall":      square(sandstone, masonry(8, 16, 1)),
		"trim":      square(limestone, masonry(16, 32, 2)),
		"footing":   square(granite, masonry(16, 21, 3)),
		"slate":     square(slates, shingles),
		"rock":      square(earth, strata),
		"grass":     square(turf, blades),
		"boards":    square(oak, boards),
		"water":     square(ramp{0x2a6a94, 0x2f78a2, 0x3584ac, 0x4c9cc0, 0x8ccce0}, ripples),
		"embers":    square(ramp{0xb02c18, 0xe85820, 0xff9030, 0xffc858, 0xfff0a0}, func(x, y int) int { return 2 + 2*blotch(x, y, 4, 9) }),
		"speckle":   draw(32, 32, func(x, y int) document.Color { return pale.at(4 + blotch(2*x, 2*y, 8, 5) + blotch(2*x, 2*y, 4, 6)) }),
		"leaves":    square(pale, foliage),
		"lamplight": draw(16, 16, func(x, y int) document.Color { return gold.at(pix.If(x%4 == 0 || y%8 == 0, 1, 2+x/4%2)) }),
		"door":      draw(80, 104, door),
		"banner":    draw(32, 80, banner),
		"glass":     draw(32, 32, stainedGlass),
		"floor":     draw(FloorSize.X, FloorSize.Y, floor),
	}
}

// PNG encodes a picture without compression, so that its bytes do not depend on
// the compressor's version.
func PNG(m *image.Paletted) []byte {
	var data bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&data, m) // a buffer takes every write
	return data.Bytes()
}

func draw(w, h int, at func(x, y int) document.Color) *image.Paletted {
	m := image.NewPaletted(image.Rect(0, 0, w, h), nil)
	for i := range m.Pix {
		c := color.Color(at(i%w, i/w))
		if !slices.Contains(m.Palette, c) {
			m.Palette = append(m.Palette, c)
		}
		m.Pix[i] = uint8(slices.Index(m.Palette, c))
	}
	return m
}

// blotch returns -1, 0 or 1 in patches of about the given width.
func blotch(x, y, width, seed int) int { return (pix.Noise(x, y, width, size, seed)+20)/99 - 1 }

// masonry lays courses of a height, in stones of about a length.
func masonry(height, length, seed int) func(x, y int) int {
	count := size / length
	return func(x, y int) int {
		course, v := y/height, y%height
		u := (x + course*length/2 + kit.Hash(course, seed)%(length/3)) % size
		stone := u * count / size
		tone := 2 + kit.Hash(stone, course, seed)%3
		switch {
		case v == height-1 || (u+1)*count/size != stone:
			return pix.If(blotch(x, y, 8, seed) > 0, 0, 1)
		case v == 0:
			return tone + 2
		}
		return tone + max(blotch(x, y, 4, seed+stone), 0)
	}
}

func shingles(x, y int) int {
	row, v := y/8, y%8
	u := (x + row%2*4) % size
	if edge := u%8 == 0 || u%8 == 7; v == 7 && edge || u%8 == 0 {
		return 1
	}
	return []int{1, 2, 3, 3, 3, 3, 4, 4}[v] + kit.Hash(u/8, row)%5/2
}

func strata(x, y int) int {
	y += pix.Noise(x, y, 16, size, 1) / 24
	band := y / 16 % 4
	if y%16 == 15 || (x+band*23+y%16/5)%32 == 0 {
		return 1
	}
	return 3 + kit.Hash((x+band*23+y%16/5)/32%2, band)%2 + pix.If(y%16 < 2, 2, blotch(x, y, 8, band))
}

// blades repeats every tile, so that the floor's grass matches the banks'.
func blades(x, y int) int {
	x, y = x%Cell, y%Cell
	switch {
	case kit.Hash(x, y, 7)%29 == 0 || kit.Hash(x, (y+1)%Cell, 7)%29 == 0:
		return 5
	case kit.Hash(x, (y+Cell-1)%Cell, 7)%29 == 0:
		return 1
	}
	return 3 + blotch(2*x, 2*y, 8, 2)
}

func boards(x, y int) int {
	if x%8 == 0 {
		return 1
	}
	return 3 + kit.Hash(x/8)%2 + blotch(x*8, y, 16, x/8)
}

func ripples(x, y int) int {
	crest := pix.Abs(pix.Noise(x, 2*y, 16, size, 4) - 128)
	return pix.If(crest < 5, 3+max(blotch(x, y, 8, 1), 0), 1+blotch(x, 2*y, 32, 3))
}

func foliage(x, y int) int {
	stones := pix.Cobbles()
	return []int{2, 3, 4, 6}[stones.Facet(x, y)] + min(blotch(x, y, 8, 8), 0)
}

func door(x, y int) document.Color {
	lockX, lockY := pix.Abs(2*x-79), y-66
	switch band := (y + 12) % 32; {
	case lockX < 4 && lockY >= -3 && lockY < 1, lockX < 2 && lockY >= 0 && lockY < 5:
		return oak.at(0)
	case lockX+2*pix.Abs(lockY) < 24 && lockX < 16:
		return gold.at(pix.If(lockX+2*pix.Abs(lockY) < 20 && lockX < 13, 2, 0))
	case band < 6:
		return granite.at(pix.If(x%8 == 4 && band/2 == 1, 6, pix.If(band == 0, 2, 0)))
	}
	return oak.at(boards(x, y))
}

// banner has a golden tower on it, and a swallow's tail.
func banner(x, y int) document.Color {
	out := pix.Abs(2*x-31) / 2
	hem := 68 + out*3/4 - y
	tower := y >= 20 && y < 48 && out < pix.If(y < 29 || y > 44, 8, 6)
	switch gap := y < 24 && (out == 2 || out == 3 || out == 4) || y > 38 && out < 2 || y > 30 && y < 35 && out < 1; {
	case hem < 0:
		return document.Color{}
	case tower && !gap, out == 13 && y > 5 && hem > 2, y == 5 && out < 14, hem/2 == 1 && out < 14:
		return gold.at(pix.If(x < 16, 2, 1))
	}
	return cloth.at([]int{3, 4, 4, 3, 2}[x/2%5])
}

func stainedGlass(x, y int) document.Color {
	a, b := x+y, x-y+32
	if a%8 == 0 && b%2 == 0 || b%8 == 0 {
		return granite.at(0)
	}
	return ramp{0xffd060, 0x58a8f0, 0xffe8a8, 0xf06858}.at(a/8%2*2 + b/8%2)
}
