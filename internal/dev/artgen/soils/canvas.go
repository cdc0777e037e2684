package soils

import (
	"image"
	"image/color"
	"math"

	"fio-editor/document"
)

// side is that of every material, in pixels.
const side = 256

type rgb = document.Vec3

func hex(c uint32) rgb { return rgb{float64(c >> 16), float64(c >> 8 & 0xff), float64(c & 0xff)} }

func mix(a, b rgb, share float64) rgb { return a.Add(b.Sub(a).Mul(min(max(share, 0), 1))) }

// ease runs smoothly from 0 to 1 as v goes from a to b.
func ease(a, b, v float64) float64 {
	t := min(max((v-a)/(b-a), 0), 1)
	return t * t * (3 - 2*t)
}

// canvas is a square of colours and heights that wraps at its edges. Heights are in pixels.
type canvas struct {
	colors  [side * side]rgb
	heights [side * side]float64
}

func index(x, y int) int { return y&(side-1)*side + x&(side-1) }

// fill returns a canvas whose pixels are given by their share of the way across and down.
func fill(pixel func(u, v float64) (rgb, float64)) *canvas {
	c := new(canvas)
	for i := range c.colors {
		c.colors[i], c.heights[i] = pixel(float64(i%side)/side, float64(i/side)/side)
	}
	return c
}

// lump is a rounded thing that lies on the ground, such as a pebble, a leaf or a blade of grass.
type lump struct {
	// Length and width are half of each, in pixels. Its edge is at the height base, and its middle rise above that.
	length, width, base, rise float64
	color                     rgb
}

// strew puts lumps at random places and angles, wherever they are higher than what is there.
func (c *canvas) strew(count, seed int, shape func(a, b float64) lump) {
	for n := range count {
		l := shape(random(n, 0, seed), random(n, 1, seed))
		x, y := random(n, 2, seed)*side, random(n, 3, seed)*side
		sin, cos := math.Sincos(random(n, 4, seed) * math.Pi)
		for py := int(y - l.length - 1); py <= int(y+l.length+1); py++ {
			for px := int(x - l.length - 1); px <= int(x+l.length+1); px++ {
				dx, dy := float64(px)-x, float64(py)-y
				along, across := (dx*cos+dy*sin)/l.length, (dy*cos-dx*sin)/l.width
				inside := 1 - along*along - across*across
				if i := index(px, py); inside > 0 && l.base+l.rise*math.Sqrt(inside) > c.heights[i] {
					c.heights[i] = l.base + l.rise*math.Sqrt(inside)
					c.colors[i] = mix(c.colors[i], l.color, 0.35+inside*l.width)
				}
			}
		}
	}
}

// picture darkens the hollows and lights the bumps a little from the north-west, since the views give the ground no bumps of its own.
func (c *canvas) picture(relief float64) image.Image {
	m := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i, own := range c.colors {
		x, y := i%side, i/side
		at := func(dx, dy int) float64 { return c.heights[index(x+dx, y+dy)] }
		around := (at(-2, -1) + at(2, 1) + at(1, -2) + at(-1, 2) + at(3, 3) + at(-3, -3) + at(-3, 3) + at(3, -3)) / 8
		light := 1 + relief*(0.3*math.Tanh((at(1, 1)-at(-1, -1))/3)+0.4*math.Tanh((at(0, 0)-around)/3))
		// Steps of four keep the files small, and do not show in so much grain.
		channel := func(i int) uint8 { return uint8(min(max(own[i]*light+2, 0), 255)) &^ 3 }
		m.SetNRGBA(x, y, color.NRGBA{R: channel(0), G: channel(1), B: channel(2), A: 255})
	}
	return m
}

// random returns a number from 0 to 1 for a node of a lattice.
func random(x, y, seed int) float64 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca6b ^ uint32(seed)*0x27d4eb2f
	h = (h ^ h>>15) * 0xc2b2ae35
	h = (h ^ h>>13) * 0x85ebca6b
	return float64(h^h>>16) / (1 << 32)
}

func wrap(n, period int) int { return (n%period + period) % period }

// noise is smooth, lies between -0.5 and 0.5, and has so many waves across and down the canvas.
func noise(u, v float64, across, down, seed int) float64 {
	x, y := u*float64(across), v*float64(down)
	column, row := math.Floor(x), math.Floor(y)
	at := func(dx, dy int) float64 { return random(wrap(int(column)+dx, across), wrap(int(row)+dy, down), seed) }
	s, t := ease(0, 1, x-column), ease(0, 1, y-row)
	return (at(0, 0)*(1-s)+at(1, 0)*s)*(1-t) + (at(0, 1)*(1-s)+at(1, 1)*s)*t - 0.5
}

// clouds sums octaves of noise, from a number of waves down to single pixels, each a share of the one before.
func clouds(u, v float64, waves int, share float64, seed int) (sum float64) {
	for weight := 1.0; waves <= side; waves, weight = 2*waves, weight*share {
		sum += weight * noise(u+0.37*weight, v+0.61*weight, waves, waves, seed+waves)
	}
	return sum
}

// cell is the part of a Voronoi pattern that holds a place.
type cell struct {
	// edge is the distance to its border, and from the way from its middle. Both are in cells.
	edge float64
	from document.Vec2
	// a and b are two random numbers of its own.
	a, b float64
}

// cells cuts the canvas into so many cells each way, whose middles stray by a share of their size.
func cells(u, v float64, across, down int, stray float64, seed int) cell {
	x, y := u*float64(across), v*float64(down)
	var best cell
	nearest, second := math.Inf(1), math.Inf(1)
	for n := range 9 {
		column, row := int(math.Floor(x))+n%3-1, int(math.Floor(y))+n/3-1
		own := func(k int) float64 { return random(wrap(column, across), wrap(row, down), seed+k) }
		from := document.Vec2{
			x - float64(column) - 0.5*float64(row&1) - 0.25 - stray*(own(0)-0.5), y - float64(row) - 0.5 - stray*(own(1)-0.5),
		}
		d := from.Len()
		second = min(second, max(d, nearest))
		if d < nearest {
			nearest, best = d, cell{from: from, a: own(2), b: own(3)}
		}
	}
	best.edge = (second - nearest) / 2
	return best
}
