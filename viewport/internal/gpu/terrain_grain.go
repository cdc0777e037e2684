package gpu

import (
	"image"
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// bindGrain binds a noise that repeats, and averages one half.
func (g *terrainResources) bindGrain(coarse bool) {
	if g.grain == 0 {
		const side = 128
		m := image.NewRGBA(image.Rect(0, 0, side, side))
		for i := range side * side {
			sum := 0.5
			for period, weight := 8, 0.36; period <= side; period, weight = 2*period, 0.85*weight {
				sum += weight * noise(float64(i%side*period)/side, float64(i/side*period)/side, period)
			}
			m.Pix[4*i] = uint8(255 * min(max(sum, 0), 1))
		}
		g.grain = newMipmapped(m, gl.LINEAR)
		if coarse {
			gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST)
		}
	}
	bind(grainUnit, gl.TEXTURE_2D, g.grain)
}

// noise is smooth, lies between -0.5 and 0.5, and repeats after period.
func noise(x, y float64, period int) float64 {
	lattice := func(x, y int) float64 {
		h := uint32(x%period+period*(y%period+period)) * 0x9e3779b1
		h = (h ^ h>>15) * 0x85ebca6b
		return float64((h^h>>13)*0xc2b2ae35)/math.MaxUint32 - 0.5
	}
	mix := func(a, b, t float64) float64 { return a + (b-a)*t*t*(3-2*t) }
	i, j := int(x), int(y)
	row := func(j int) float64 { return mix(lattice(i, j), lattice(i+1, j), x-float64(i)) }
	return mix(row(j), row(j+1), y-float64(j))
}
