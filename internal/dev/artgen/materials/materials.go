// Package materials draws the brush materials. Each tiles without a seam.
package materials

import (
	"image"

	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/pix"
)

const size = 64

// All draws every material, by name.
func All() map[string]image.Image {
	stone := ramp{0x3c4052, 0x565c70, 0x6c7486, 0x7c8494, 0x8c94a2, 0xa0a7b0, 0xb8bdc0}
	wood := ramp{0x3f2a2a, 0x66422f, 0x825836, 0x956840, 0xa67848, 0xb98c56, 0xd0a86c}
	return map[string]image.Image{
		"stone-brick": stone.draw(bricks(32, 16)),
		"red-brick":   ramp{0x54403e, 0x74362f, 0x8e4234, 0xa04e3a, 0xb05c42, 0xc0704e, 0xd08a62}.draw(bricks(16, 8)),
		"flagstone":   ramp{0x4c4648, 0x6c6660, 0x857e74, 0x938c80, 0xa19a8a, 0xb1a996, 0xc4bca6}.draw(flagstones()),
		"planks":      wood.draw(planks),
		"crate":       wood.draw(crate),
		"plaster":     ramp{0xa8987e, 0xbcad90, 0xd2c4a4, 0xdacdae, 0xe0d4b6, 0xe7ddc2, 0xf0e8d2}.draw(plaster),
		"grass":       ramp{0x2f6a40, 0x3d7f46, 0x4e964a, 0x5aa24d, 0x66ad50, 0x7cbc57, 0x98ce64}.draw(grass),
		"roof":        ramp{0x4e2030, 0x7a2c34, 0x9c3c38, 0xb0483a, 0xc0563e, 0xd26c48, 0xe48a58}.draw(roof),
		"metal":       ramp{0x232836, 0x38404f, 0x4c5666, 0x566272, 0x606d7c, 0x788694, 0x9eabb4}.draw(metal),
		"prototype":   ramp{0x3a3f4a, 0x4a505c, 0x555c69, 0x5c6471, 0x6d7684, 0x8993a2, 0xf0a040}.draw(prototype),
	}
}

// ramp is seven colours from dark to light, which a pattern indexes.
type ramp [7]uint32

func (r ramp) draw(pattern func(x, y int) int) image.Image {
	const letters = "0123456"
	c := pix.Shaded(size, size, func(x, y int) byte { return pix.Tone(letters, pattern(x, y)) })
	return c.Image(kit.ColorTable{}.With(letters, r[:]...))
}

// mottle returns -1, 0 or 1 in soft clusters.
func mottle(x, y, seed int) int {
	n := 2*pix.Noise(x, y, 8, size, seed) + pix.Noise(x, y, 2, size, seed)
	return pix.If(n < 240, -1, pix.If(n > 530, 1, 0))
}

// bevel is the light on the edges of a w×h slab whose last row and column are a joint.
func bevel(x, y, w, h int) int {
	switch {
	case x == w-1 || y == h-1:
		return -7
	case x == w-2 || y == h-2:
		return -2
	case x == 0 || y == 0:
		return 2
	}
	return 0
}

func bricks(w, h int) func(x, y int) int {
	return func(x, y int) int {
		row := y / h
		u := (x + row%2*w/2) % size
		if corner := min(u%w, w-2-u%w) + min(y%h, h-2-y%h); corner <= 0 {
			return 0
		}
		return 3 + kit.Hash(u/w, row, 4)%2 + bevel(u%w, y%h, w, h) + mottle(x, y, u/w+row*8)
	}
}

func flagstones() func(x, y int) int {
	stones := pix.Stones{Period: size}
	for i := range 9 {
		stones.Centers = append(stones.Centers, image.Pt(i%3*21+i/3%2*10+kit.Hash(i, 1)%11, i/3*21+kit.Hash(i, 2)%11))
	}
	return func(x, y int) int {
		c := stones.Center(x, y)
		stone := kit.Hash(pix.Mod(c.X, size), pix.Mod(c.Y, size))
		return 3 + stone%2 + []int{-7, -2, 0, 2}[stones.Facet(x, y)] + mottle(x, y, stone)
	}
}

func grain(along, across, seed int) int {
	return (pix.Noise(along, across*12, 16, size, seed)+40)/112 - 1
}

func planks(x, y int) int {
	row := y / 8
	u := (x + row*24) % size
	if (u == 3 || u == size-5) && y%8%3 == 2 {
		return 1
	}
	return 3 + kit.Hash(row)%2 + pix.If(y%8 == 7 || u == size-1, -7, bevel(u, y%8, size, 8)/2) + grain(x, y, row)
}

func crate(x, y int) int {
	const frame = 8
	edgeX := min(x, size-1-x)
	edgeY := min(y, size-1-y)
	brace := x + y - size + 1
	switch edge := min(edgeX, edgeY); {
	case edge == 0 || edge == frame || edgeX == 4 && edgeY == 4:
		return 0
	case edge == 1:
		return pix.If(brace < 0, 6, 2)
	case edgeY < frame:
		return 5 + min(grain(x, y, 1), 0)
	case edgeX < frame:
		return pix.If(edgeY == frame, 1, 5+min(grain(y, x, 2), 0))
	case pix.Abs(brace) <= 6:
		return []int{1, 6, 4, 5, 5, 4, 4, 5, 4, 4, 4, 3, 0}[brace+6]
	case x%8 == 0 || y < frame+3 || brace > 6 && brace < 10:
		return 1
	}
	return 3 + min(grain(y, x, x/8), 0)
}

func plaster(x, y int) int {
	return 4 + mottle(x, y, 11) - pix.If(kit.Hash(x/2, y)%97 == 0, 2, 0)
}

func grass(x, y int) int {
	tone := 3 + mottle(x, y, 5)
	for below, light := range []int{-2, 1, 2} { // a blade rises from each root
		if kit.Hash(x, (y+below)%size)%23 == 0 {
			return tone + light
		}
	}
	return tone
}

func roof(x, y int) int {
	row := y / 16
	column := x / 8
	u := x % 8
	v := y % 16
	hem := 15 - []int{2, 1, 0, 0, 0, 0, 1, 2}[u]
	switch {
	case v >= hem || u == 7:
		return 0
	case v < 2:
		return 1
	}
	return []int{3, 4, 5, 4, 3, 3, 2}[u] + kit.Hash(column, row)%3/2 + pix.If(v == hem-1, 1, 0) - pix.If(v < 4, 1, 0)
}

func metal(x, y int) int {
	u, v := x%32, y%32
	if ru, rv := (u+20)%22, (v+20)%22; u > 1 && v > 1 && ru < 4 && rv < 4 {
		return int([]string{"3553", "5642", "5421", "3211"}[rv][ru] - '0')
	}
	return 3 + bevel(u, v, 32, 32) + grain(x, y, x/32+y/32*2)
}

func prototype(x, y int) int {
	edgeX, edgeY := min(x, size-1-x), min(y, size-1-y)
	switch {
	case min(edgeX, edgeY) == 0:
		return pix.If(max(edgeX, edgeY) < 4, 6, 5)
	case x%16 == 0 || y%16 == 0:
		return 4
	}
	return 2 + (x/32+y/32)%2
}
