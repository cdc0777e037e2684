package projection

import (
	"image"
	"image/color"
	"math"

	"fio-editor/internal/base/asset"
)

// The pictures that every level has, in the order of builtinPictures.
const (
	missingPicture int32 = iota
	SolidPicture         // plain white
	checkerPicture
	markerPicture
	pinPicture
)

func builtinPictures() []*image.NRGBA {
	diamond := func(x, y float64) float64 { return (math.Abs(x) + math.Abs(y) - 29) / math.Sqrt2 }
	pin := func(x, y float64) float64 {
		head, tip := math.Hypot(x, y+10)-20, math.Abs(x)*0.873+(y-31)*0.488
		if y > 0 {
			return tip
		}
		return head
	}
	return []*image.NRGBA{
		asset.Placeholder(image.Pt(16, 16)),
		paint(1, func(int, int) color.NRGBA { return gray(1, 1) }),
		paint(32, func(x, y int) color.NRGBA { return gray(0.66+0.07*float64((x/16+y/16)&1), 1) }),
		badge(diamond, 0),
		badge(pin, -10),
	}
}

// badge draws a white figure with a dark rim and a dark dot at dotY. distance
// is measured from the figure's edge, about the middle of a 64-texel square.
func badge(distance func(x, y float64) float64, dotY float64) *image.NRGBA {
	step := func(d float64) float64 { return min(max(0.5-d, 0), 1) }
	return paint(64, func(column, row int) color.NRGBA {
		x, y := float64(column)-31.5, float64(row)-31.5
		d := distance(x, y)
		return gray(0.12+0.88*step(max(d+3.5, 6.5-math.Hypot(x, y-dotY))), step(d))
	})
}

func gray(level, alpha float64) color.NRGBA {
	v := uint8(level*255 + 0.5)
	return color.NRGBA{R: v, G: v, B: v, A: uint8(alpha*255 + 0.5)}
}

func paint(side int, at func(x, y int) color.NRGBA) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		m.SetNRGBA(i%side, i/side, at(i%side, i/side))
	}
	return m
}
