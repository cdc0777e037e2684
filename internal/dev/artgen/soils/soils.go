// Package soils draws the materials that are painted on terrain. Each tiles without a seam.
package soils

import (
	"image"
	"math"
)

// All draws every material, by name.
func All() map[string]image.Image {
	return map[string]image.Image{
		"grass":        turf(0x3c5226, 0x4c7430, 0x84a648, 1),
		"dry-grass":    turf(0x7a6a40, 0x948848, 0xccba78, 2),
		"forest-floor": forestFloor(),
		"dirt":         dirt(),
		"mud":          mud(),
		"sand":         sand(),
		"gravel":       gravel(),
		"rock":         rock(0x6c6a68, 0x9a968e, 6, 6),
		"red-rock":     rock(0x94502f, 0xc88454, 4, 10),
		"snow":         snow(),
		"paving":       paving(),
		"asphalt":      asphalt(),
	}
}

func turf(soil, dark, light uint32, seed int) image.Image {
	c := fill(func(_, _ float64) (rgb, float64) { return hex(soil), 0 })
	c.strew(9000, seed, func(a, b float64) lump {
		return lump{length: 2.5 + 3.5*b, width: 0.8, base: 2.5 * a, rise: 0.6, color: mix(hex(dark), hex(light), 0.7*a*a+0.3*b)}
	})
	for i, own := range c.colors {
		tuft := clouds(float64(i%side)/side, float64(i/side)/side, 8, 0.7, seed)
		c.colors[i] = rgb{own[0] * (1 + 0.22*tuft), own[1] * (1 + 0.13*tuft), own[2]}
	}
	return c.picture(0.55)
}

func soil(dark, light uint32, seed int) *canvas {
	return fill(func(u, v float64) (rgb, float64) {
		return mix(hex(dark), hex(light), 0.5+0.45*clouds(u, v, 8, 0.85, seed)), 2.5 * clouds(u, v, 16, 0.62, seed+1)
	})
}

func forestFloor() image.Image {
	c := soil(0x342c1e, 0x4c5028, 3)
	c.strew(1700, 4, func(a, b float64) lump {
		return lump{length: 3 + 2.5*b, width: 1.6 + b, base: 2 * a, rise: 0.5, color: mix(hex(0x4e3c22), hex(0x907038), a*b*1.4)}
	})
	c.strew(420, 5, func(a, b float64) lump {
		return lump{length: 5 + 8*a*a, width: 0.7, base: 1.5 + b, rise: 0.6, color: mix(hex(0x403020), hex(0x7c6844), b)}
	})
	c.strew(380, 6, func(a, b float64) lump {
		return lump{length: 2.5 + b, width: 1.5, base: 2 + a, rise: 0.5, color: mix(hex(0x3c5428), hex(0x5c7834), b)}
	})
	return c.picture(0.6)
}

func dirt() image.Image {
	c := soil(0x76583c, 0x9c7e58, 7)
	c.strew(520, 8, func(a, b float64) lump {
		size := 1 + 3*a*a*a*a
		return lump{length: 1.3 * size, width: size, base: -0.3, rise: 0.8 * size, color: mix(hex(0x7c6650), hex(0xac9a80), b)}
	})
	return c.picture(0.7)
}

func mud() image.Image {
	return fill(func(u, v float64) (rgb, float64) {
		height := clouds(u+0.04*noise(u, v, 8, 8, 9), v+0.04*noise(u, v, 8, 8, 10), 8, 0.55, 11)
		wet := ease(-0.12, -0.26, height)
		earth := mix(hex(0x4a3828), hex(0x68523a), 0.4+0.6*height+0.3*clouds(u, v, 64, 0.8, 12))
		return mix(earth, hex(0x463e36), wet), 9 * max(height, -0.2)
	}).picture(0.8)
}

func sand() image.Image {
	return fill(func(u, v float64) (rgb, float64) {
		ripple := math.Sin(2 * math.Pi * (14*v + 3*u + 1.9*noise(u, v, 4, 4, 13) + 0.7*noise(u, v, 10, 10, 14)))
		strength := 0.8 + noise(u, v, 5, 5, 15)
		return mix(hex(0xc8ac78), hex(0xe2cc9c), 0.5+0.3*clouds(u, v, 16, 1.15, 16)), 1.1 * ripple * strength
	}).picture(0.32)
}

func gravel() image.Image {
	c := soil(0x5a5248, 0x766c5e, 17)
	c.strew(3400, 18, func(a, b float64) lump {
		size := 1.6 + 2.8*a*a
		stone := mix(mix(hex(0x74726e), hex(0x94826c), math.Mod(7*b, 1)), hex(0xc0baac), b*b)
		return lump{length: 1.35 * size, width: size, base: math.Mod(13*a, 1.5), rise: 0.7 * size, color: stone}
	})
	return c.picture(0.8)
}

// rock is broken into so many slabs across and down, each of which leans its own way.
func rock(dark, light uint32, across, down int) image.Image {
	return fill(func(u, v float64) (rgb, float64) {
		bentU, bentV := u+0.07*clouds(u, v, 4, 0.5, 19), v+0.05*clouds(u, v, 4, 0.5, 20)
		slab, chip := cells(bentU, bentV, across, down, 0.8, 21), cells(bentU, bentV, 3*across, 3*down, 0.8, 25)
		open := ease(-0.15, 0.25, noise(u, v, 7, 7, 29))
		crack := open * ease(0.035, 0, slab.edge)
		height := 9*(slab.from[0]*(slab.a-0.5)+slab.from[1]*(slab.b-0.5)) + 3*chip.from[0]*(chip.a-0.5) + 2.4*chip.from[1]*(chip.b-0.5)
		shade := 0.5 + 0.3*(slab.a-0.5) + 0.2*(chip.b-0.5) + 0.4*clouds(u, v, 8, 0.85, 30)
		return mix(hex(dark), hex(light), shade).Mul(1 - 0.25*crack), height + 3*clouds(u, v, 16, 0.6, 31) - 2*crack
	}).picture(0.62)
}

func snow() image.Image {
	return fill(func(u, v float64) (rgb, float64) {
		drift := clouds(u+0.05*noise(u, v, 4, 4, 32), v, 8, 0.55, 33)
		return mix(hex(0xdce4f0), hex(0xf6f8fc), 0.6+0.5*drift+0.25*noise(u, v, side, side, 34)), 7 * drift
	}).picture(0.16)
}

func paving() image.Image {
	return fill(func(u, v float64) (rgb, float64) {
		stone := cells(u+0.008*noise(u, v, 24, 24, 35), v+0.008*noise(u, v, 24, 24, 36), 8, 10, 0.5, 37)
		grain := clouds(u, v, 32, 0.85, 41)
		top := mix(mix(hex(0x827e78), hex(0x98866e), stone.b), hex(0xb4aea2), 0.7*stone.a+0.3*grain)
		joint := mix(hex(0x504838), hex(0x566038), 0.4+2*noise(u, v, 6, 6, 42))
		return mix(joint, top, ease(0.015, 0.05, stone.edge)), 3.2*ease(0.01, 0.14, stone.edge) + 0.7*grain
	}).picture(0.65)
}

func asphalt() image.Image {
	c := fill(func(u, v float64) (rgb, float64) {
		return mix(hex(0x444548), hex(0x5a5b5c), 0.5+0.25*clouds(u, v, 8, 1.1, 43)), 0.6 * noise(u, v, side, side, 44)
	})
	c.strew(2400, 45, func(a, b float64) lump {
		return lump{length: 0.8 + 0.6*a, width: 0.8, rise: 0.5, color: mix(hex(0x38383a), hex(0x8c8a86), b*b)}
	})
	return c.picture(0.5)
}
