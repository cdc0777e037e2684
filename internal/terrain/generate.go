package terrain

import (
	"image"
	"image/color"
	"math"

	"fio-editor/document"
)

// flatGrey is the grey of generated ground without hills: a fifth of the way from black to white.
const flatGrey = math.MaxUint16 / 5

// Generate returns the heightmap of a dataset that has no source. Levels store only
// the numbers that it is made from, so its pixels must stay the same in every release.
func Generate(dataset document.TerrainDataset) *image.Gray16 {
	g := dataset.Generated
	m := image.NewGray16(image.Rect(0, 0, g.Side, g.Side))
	for y := range g.Side {
		for x := range g.Side {
			grey := uint16(flatGrey)
			if g.HillWidth > 0 {
				// Counted from the middle, so that a larger terrain has the same hills there.
				at := document.Vec2{float64(x - g.Side/2), float64(y - g.Side/2)}.Mul(dataset.Spacing / g.HillWidth)
				grey = uint16(math.Round(math.MaxUint16 * min(max(0.5+float64(0.7*Noise(uint64(g.Seed), at, 5)), 0), 1)))
			}
			m.SetGray16(x, y, color.Gray16{Y: grey})
		}
	}
	return m
}

// Noise returns fractal value noise between -1 and 1, whose largest features are about 1 wide.
// Each further octave is twice as fine and less than half as strong. It is the same on every processor.
func Noise(seed uint64, at document.Vec2, octaves int) float64 {
	sum, total, strength := 0.0, 0.0, 1.0
	for octave := range uint64(octaves) {
		sum += float64(strength * valueNoise(seed<<8|octave, at))
		total += strength
		strength = float64(strength * 0.42)
		// Each octave is turned, so that the lattices do not line up.
		at = document.Vec2{float64(1.6*at[0]) - float64(1.2*at[1]), float64(1.2*at[0]) + float64(1.6*at[1])}
	}
	return sum / total
}

func valueNoise(seed uint64, at document.Vec2) float64 {
	column, row := math.Floor(at[0]), math.Floor(at[1])
	corner := func(dx, dy int64) float64 {
		h := seed*0x9e3779b97f4a7c15 ^ uint64(int64(column)+dx)*0xbf58476d1ce4e5b9 ^ uint64(int64(row)+dy)*0x94d049bb133111eb
		h = (h ^ h>>31) * 0xd6e8feb86659fd93
		h = (h ^ h>>32) * 0xd6e8feb86659fd93
		return float64(int32(h>>32)) / (1 << 31)
	}
	// Each product is rounded on its own, so that no processor fuses it with the sum.
	mix := func(a, b, t float64) float64 { return a + float64((b-a)*t*t*(3-float64(2*t))) }
	across, down := at[0]-column, at[1]-row
	return mix(mix(corner(0, 0), corner(1, 0), across), mix(corner(0, 1), corner(1, 1), across), down)
}
