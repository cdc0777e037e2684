package rules

import (
	"image"
	"math"

	"fio-editor/document"
)

// random returns a number from 0 to n−1 for a seed and a cell. It is LDtk's hash, whose
// second product is rounded as a float64; an exact product would choose other tiles.
func random(seed int, p image.Point, n int) int {
	if n <= 1 {
		return 0
	}
	a := int32(seed + 374761393*p.X + 668265263*p.Y)
	b := int32(int64(float64(a^a>>13) * 1274126177.0))
	return int(b^b>>16) % n
}

// noiseAt returns a smooth noise around zero: the sum of octaves, each twice as fine and half as strong as the last.
func noiseAt(seed int, n document.Noise, p image.Point) (sum float64) {
	for i := range max(n.Octaves, 1) {
		scale := math.Ldexp(n.Scale, i)
		sum += math.Ldexp(gradientNoise(seed+n.Seed+i, float64(float64(p.X)*scale), float64(float64(p.Y)*scale)), -i)
	}
	return sum
}

// gradients point in twelve directions, none along an axis, where the noise would be zero along whole lines.
var gradients = [...][2]float64{{3, 1}, {2, 2}, {1, 3}, {-1, 3}, {-2, 2}, {-3, 1}, {-3, -1}, {-2, -2}, {-1, -3}, {1, -3}, {2, -2}, {3, -1}}

// gradientNoise converts each product to float64, which keeps processors from fusing it
// with a sum, so that all of them give the same level.
func gradientNoise(seed int, x, y float64) float64 {
	const far = 1 << 40
	if !(math.Abs(x) < far && math.Abs(y) < far) {
		return 0
	}
	left, top := math.Floor(x), math.Floor(y)
	x, y = x-left, y-top
	corner := func(dx, dy int) float64 {
		g := gradients[random(seed, image.Pt(int(left)+dx, int(top)+dy), len(gradients))]
		return float64(g[0]*(x-float64(dx))) + float64(g[1]*(y-float64(dy)))
	}
	blend := func(a, b, t float64) float64 { return a + float64((b-a)*t*t*(3-float64(2*t))) }
	return blend(blend(corner(0, 0), corner(1, 0), x), blend(corner(0, 1), corner(1, 1), x), y)
}
