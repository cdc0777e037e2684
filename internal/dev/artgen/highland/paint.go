package highland

import (
	"image"
	"image/color"
	"math"

	"fio-editor/document"
	"fio-editor/internal/terrain"
)

type rgb = document.Vec3

var (
	meadow, pasture, heath = rgb{92, 132, 66}, rgb{130, 150, 80}, rgb{142, 138, 88}
	forest, earth, sand    = rgb{42, 84, 58}, rgb{158, 130, 94}, rgb{176, 168, 132}
	darkRock, paleRock     = rgb{96, 92, 96}, rgb{156, 146, 134}
	snow, deep, shallow    = rgb{244, 246, 252}, rgb{40, 98, 142}, rgb{76, 150, 166}
)

func blend(under, over rgb, share float64) rgb { return under.Add(over.Sub(under).Mul(share)) }

// sample is the ground under a pixel. Its hollow is positive in gullies, and negative on crests.
type sample struct {
	at                           vec
	pixel, height, slope, hollow float64
}

// picture paints an area, unlit, with so many pixels a side.
func picture(area terrain.Area, side int) *image.RGBA {
	const rim = 3
	pixel, row := (area.Max[0]-area.Min[0])/float64(side), side+2*rim
	place := func(i int) vec {
		return vec{area.Min[0] + (float64(i%row-rim)+0.5)*pixel, area.Max[1] - (float64(i/row-rim)+0.5)*pixel}
	}
	h := make([]float64, row*row)
	for i := range h {
		h[i] = Height(place(i), pixel)
	}
	m := image.NewRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			i := (y+rim)*row + x + rim
			around := (h[i-rim] + h[i+rim] + h[i-rim*row] + h[i+rim*row]) / 4
			c := sample{
				place(i), pixel, h[i], math.Hypot(h[i+1]-h[i-1], h[i+row]-h[i-row]) / (2 * pixel), (around - h[i]) / (rim * pixel),
			}.color()
			m.SetRGBA(x, y, color.RGBA{R: uint8(min(c[0], 255)), G: uint8(min(c[1], 255)), B: uint8(min(c[2], 255)), A: 255})
		}
	}
	return m
}

// grain is noise down to the size of a pixel.
func (s sample) grain(longest, share float64) float64 {
	return clouds(s.at, longest, max(1.2*s.pixel, longest/64), share)
}

func (s sample) color() rgb {
	if s.height <= lake {
		return blend(deep, shallow, ease(-0.6, 1, s.grain(500, 0.4)+8*s.hollow))
	}
	patches, speckle := s.grain(420, 0.62), s.grain(6*s.pixel, 0.9)
	c := blend(meadow, pasture, ease(-0.9, 0.9, s.grain(26, 0.7)+patches/2))
	c = blend(c, heath, ease(1500, 1800, s.height+90*patches))
	wooded := ease(-0.25, 0.05, patches+0.35*s.grain(30, 0.8)+s.slope-0.35-ease(1450, 1720, s.height)*2-3*ease(190, 70, s.at.Len()))
	c = blend(c, forest.Mul(1+0.3*s.grain(11, 0.6)), wooded)
	c = blend(c, sand, ease(lake+2.5, lake+0.5, s.height))
	c = blend(c, shallow, ease(9+s.pixel/2, 5, math.Abs(fromRiver(s.at)))*ease(3200, 2400, s.at[1]))

	strata := noise(vec{s.height / 38, patches})
	rock := blend(darkRock, paleRock, ease(-1.2, 1.2, 0.7*strata+s.grain(60, 0.7)))
	c = blend(c, rock, ease(0.72, 0.95, s.slope+0.1*speckle-0.6*s.hollow+0.75*ease(1600, 2050, s.height)))
	c = blend(c, snow, ease(2060, 2140, s.height+110*patches+600*s.hollow-330*ease(0.6, 1.4, s.slope)))

	if s.at.Len() < 130 {
		worn := min(FromTrail(s.at)-1.1, (s.at.Len()-8)/3) + 0.45*s.grain(3, 0.7)
		c = blend(c, earth.Mul(1+0.07*s.grain(1.5, 0.8)), ease(0.3+s.pixel/2, -0.3, worn))
	}
	return c.Mul((1 + 0.06*speckle) * (1 - min(max(0.9*s.hollow, -0.08), 0.16)))
}
