// Package nature draws the plants, rocks and fire that several sheets share.
package nature

import (
	"image"

	"fio-editor/internal/content/starter/kit"
	"fio-editor/internal/dev/artgen/pix"
)

// leaves is one clump: + is a step lighter than the clump's tone and - a step darker.
var leaves = pix.Parse(`
	..+++..
	.++o+o.
	o+ooooo
	ooooooo
	-oo-oo-
	.--.--.`)

// Canopy returns a ball of leaves, lit from the top left, w×h with its outline.
func Canopy(w, h, seed int) *pix.Canvas {
	const ramp = "223456"
	c := pix.New(w-2, h-2).Draw(pix.Oval(w-6, h-6, '2'), 2, 2)
	spanX, spanY := c.W-leaves.W, c.H-leaves.H
	rows := max(spanY/3, 1)
	for row := rows; row >= 0; row-- { // upper clumps hang over lower ones
		v := 200*row/rows - 100
		reach := spanX * (100 - v*v/pix.If(v < 0, 125, 150)) / 100
		count := max((reach+2)/5, 1)
		for i := 0; i <= count; i++ {
			x := (spanX-reach)/2 + reach*i/count
			y := min(max(spanY*row/rows+kit.Hash(row, i, seed)%3-1, 0), spanY)
			if i > 0 && i < count {
				x += kit.Hash(i, row, seed)%3 - 1
			}
			u := 200*x/max(spanX, 1) - 100
			tone := min(max(4-((u+35)*(u+35)/2+(v+70)*(v+70))/7000-kit.Hash(seed, i, row)%5/4, 1), 4)
			c.Draw(leaves.Recolored("-o+", ramp[tone-1:tone+2]), x, y)
		}
	}
	return c.Outlined('1')
}

var trunk = pix.Parse(`
	..abbbba..
	..abbbba..
	..abbbba..
	..acbbba..
	..acccba..
	..adccba..
	..adcbba..
	..adccba..
	.acdccbba.
	acdcbccbba
	.aaa.aaaa.`)

// Broadleaf returns a tree of w×h on the given length of bare trunk.
func Broadleaf(w, h, bare, seed int) *pix.Canvas {
	return trunk.Standing(w, h, 0).Draw(Canopy(w, h-bare, seed), 0, 0)
}

// Fruited returns c with berries in its upper h rows.
func Fruited(c *pix.Canvas, h int) *pix.Canvas {
	berry := pix.Parse("ut ts")
	for _, p := range []image.Point{{25, 35}, {55, 20}, {70, 48}, {42, 58}} {
		c.Draw(berry, c.W*p.X/100, h*p.Y/100)
	}
	return c
}

// Pine returns a conifer of w×h.
func Pine(w, h, tiers int) *pix.Canvas {
	c := pix.Parse(".abba. .abba. .acba. .acba. adcbba .aaaa.").Standing(w, h, 0)
	crown := pix.New(w-2, h-6)
	for tier := tiers; tier >= 1; tier-- {
		width := (crown.W*(2*tier+1)/(2*tiers+1) + 1) &^ 1
		foot := crown.H * (2*tier + 1) / (2*tiers + 1)
		b := bough(width, min(foot, crown.H*3/(2*tiers+1)+tier))
		x := (crown.W - b.W) / 2
		// Its shadow on the tier below.
		crown.Draw(b.Recolored("GHI", "FFF").Part(2, 0, b.W-4, b.H), x+2, foot-b.H+pix.If(tier < tiers, 2, 0))
		crown.Draw(b, x, foot-b.H)
	}
	return c.Draw(crown.Outlined('E'), 0, 0)
}

// bough is one tier of a pine: a cone with a ragged hem.
func bough(w, h int) *pix.Canvas {
	return pix.Shaded(w, h, func(x, y int) byte {
		side := 2*x + 1 - w
		off := pix.Abs(side)
		hem := h - 1 - []int{0, 1, 2, 1}[off/2%4] - off*off*2/(w*w)
		if off*(h-2) > w*(y+1) || y > hem {
			return pix.Clear
		}
		across := side*100*h/(w*(y+2)) + []int{0, 25, -20, 10}[(x+y/3)%4]
		switch {
		case across < -35 && y < hem-1:
			return 'I'
		case across < 10 && y < hem:
			return 'H'
		case across < 60:
			return 'G'
		}
		return 'F'
	})
}
