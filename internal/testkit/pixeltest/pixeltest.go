// Package pixeltest compares colours and pictures for tests. Processors and
// drivers round differently, so each channel may be one step off.
package pixeltest

import (
	"image"
	"image/color"
)

// Slack is how far a channel may be off.
const Slack = 1

// Near reports whether two colours are the same but for rounding.
func Near(a, b color.Color) bool {
	const step = 0x101 // of 8 bits, in 16
	near := func(p, q uint32) bool { return max(p, q)-min(p, q) <= Slack*step }
	ar, ag, ab, aa := a.RGBA()
	br, bg, bb, ba := b.RGBA()
	return near(ar, br) && near(ag, bg) && near(ab, bb) && near(aa, ba)
}

// Alike reports whether two pictures have the same bounds, and all their pixels are [Near].
func Alike(a, b image.Image) bool {
	r := a.Bounds()
	if r != b.Bounds() {
		return false
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if !Near(a.At(x, y), b.At(x, y)) {
				return false
			}
		}
	}
	return true
}
