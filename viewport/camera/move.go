package camera

import (
	"math"

	"fio-editor/document"
)

// The range of zoom, in pixels a unit, and of a Perspective view's distance.
const (
	MinZoom     = 1.0 / 8192
	MaxZoom     = 256.0
	minDistance = 4.0
	maxDistance = 1 << 23
)

// Pan slides the view so that what is at Target follows a pointer moved by d pixels.
func (c *Camera) Pan(d document.Vec2) {
	right, up, _ := c.Basis()
	c.Target = c.Target.Add(up.Mul(d[1]).Sub(right.Mul(d[0])).Mul(1 / c.PixelsPerUnit(c.Target)))
}

// ZoomAt magnifies the view by factor, keeping what is under pixel in its place.
func (c *Camera) ZoomAt(pixel document.Vec2, factor float64) {
	d := c.middle().Sub(pixel)
	c.Pan(d)
	if c.Kind == Perspective {
		c.Distance = min(max(c.Distance/factor, minDistance), maxDistance)
	} else {
		c.Zoom = min(max(c.Zoom*factor, MinZoom), MaxZoom)
	}
	c.Pan(d.Mul(-1))
}

// StepZoom returns the factor that takes the view so many steps in, or out when
// negative. Flat views stop at zooms where texels are whole pixels.
func (c Camera) StepZoom(steps int) float64 {
	if !c.Kind.Flat() {
		return math.Pow(1.2, float64(steps))
	}
	zoom := c.Zoom
	for ; steps > 0; steps-- {
		zoom = zoomStop(zoom*1.001, true)
	}
	for ; steps < 0; steps++ {
		zoom = zoomStop(zoom/1.001, false)
	}
	return zoom / c.Zoom
}

// zoomStop returns the nearest of …, 0.75, 1, 1.5, 2, 3, 4, 6, … above or below zoom.
func zoomStop(zoom float64, above bool) float64 {
	octave := math.Exp2(math.Floor(math.Log2(zoom)))
	lo, hi := octave, octave*1.5
	if zoom >= hi {
		lo, hi = hi, octave*2
	}
	if above {
		return hi
	}
	return lo
}

// Look turns the view by so many degrees to the left and up, about the eye.
func (c *Camera) Look(yaw, pitch float64) { c.Orbit(c.Eye(), yaw, pitch) }

// Orbit turns the view by so many degrees about pivot, which keeps its place on the screen.
func (c *Camera) Orbit(pivot document.Vec3, yaw, pitch float64) {
	if c.Kind.Flat() {
		return
	}
	right, up, forward := c.Basis()
	d := c.Target.Sub(pivot)
	local := document.Vec3{d.Dot(right), d.Dot(up), d.Dot(forward)}
	c.Yaw, c.Pitch = math.Mod(c.Yaw+yaw, 360), min(max(c.Pitch+pitch, -89.9), 89.9)
	right, up, forward = c.Basis()
	c.Target = pivot.Add(right.Mul(local[0])).Add(up.Mul(local[1])).Add(forward.Mul(local[2]))
}

// Fly moves the eye by so many units to its right, along its gaze, and up in the world.
func (c *Camera) Fly(toRight, ahead, upward float64) {
	right, _, forward := c.Basis()
	c.Target = c.Target.Add(right.Mul(toRight)).Add(forward.Mul(ahead)).Add(document.Vec3{0, 0, upward})
}

// Frame moves the view so that it shows all of b, with a margin.
func (c *Camera) Frame(b document.Box) {
	if b.Empty() {
		return
	}
	const fill = 0.94
	c.Target = b.Center()
	right, up, forward := c.Basis()
	room := c.middle().Mul(fill)
	zoom, distance := 16*c.Scale, 8*minDistance
	for i := range 8 {
		d := b.Corner(i).Sub(c.Target)
		need := max(math.Abs(d.Dot(right))/max(room[0], 1), math.Abs(d.Dot(up))/max(room[1], 1)) // units a pixel
		zoom, distance = min(zoom, 1/need), max(distance, need*c.Focal()-d.Dot(forward))
	}
	if c.Kind.Flat() && zoom >= 1 {
		zoom = zoomStop(zoom, false)
	}
	c.Zoom, c.Distance = max(zoom, MinZoom), min(distance, maxDistance)
}
