// Package shadow works out where terrain hides the sun. It is free of GL.
//
// The shadow of a mountain is kilometres long, which a map of depths fitted to the level's objects cannot hold.
// So this map is seen from above instead. It has the height of the ground, and how far above that the sun
// begins, in nested squares around the eye. Its rows run with the light, so one pass along each fills it.
package shadow

import (
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/edits"
)

// The size of a [Map]. Each cascade has as many texels as the one before, and is Ratio times as wide.
const (
	Side     = 256
	Cascades = 5
	Ratio    = 4
)

// Caster is a terrain layer that casts a shadow.
type Caster struct {
	terrain.Rendering
	Streamer *terrain.Streamer
	Edits    edits.Drawn
}

// Texel is a place of a map. Both members are in units.
type Texel struct {
	// Ground is the height of the terrain. Depth is how far above that the shadow reaches, and is negative in the sun.
	Ground, Depth float32
}

// Map is the shadows around one eye. The zero Map has none yet.
type Map struct {
	// Along is the way that the light goes, as seen from above. The map's other axis is to the left of that.
	Along document.Vec2
	// Fall is how far the light descends in one unit along its way.
	Fall float64
	// Center is the place that the cascades surround, on the map's axes.
	Center   document.Vec2
	Cascades [Cascades]Cascade

	casters []Caster
}

// Cascade is one square of a map.
type Cascade struct {
	// Center is on the map's axes, and Radius is half of its side.
	Center document.Vec2
	Radius float64
	Texels []Texel

	// changedFrom and changedTo are the rows that have changed since [Cascade.TakeChanges].
	changedFrom, changedTo int
	heights                heights
}

// TakeChanges returns the range of the rows that have changed since the last call.
func (c *Cascade) TakeChanges() (from, to int) {
	from, to = c.changedFrom, c.changedTo
	c.changedFrom, c.changedTo = 0, 0
	return from, to
}

// ToAxes returns a place of the world on the map's axes.
func (m *Map) ToAxes(p document.Vec2) document.Vec2 {
	return document.Vec2{p.Dot(m.Along), p[1]*m.Along[0] - p[0]*m.Along[1]}
}

// Update brings the map up to date for a sun, around a place. The smallest cascade reaches at least
// so many units each way. It reports false if nothing can be in the terrain's shadow.
func (m *Map) Update(casters []Caster, toSun document.Vec3, center document.Vec2, reach float64) bool {
	level := toSun.Vec2().Len()
	if len(casters) == 0 || toSun[2] <= 0 || level < 0.01 {
		return false
	}
	along, fall := toSun.Vec2().Mul(-1/level), toSun[2]/level
	moved := along != m.Along || !slices.Equal(casters, m.casters)
	stale := fall != m.Fall
	m.Along, m.Fall = along, fall
	m.Center = m.ToAxes(center)
	m.casters = append(m.casters[:0], casters...)
	var outer *Cascade
	for i := Cascades - 1; i >= 0; i-- {
		c := &m.Cascades[i]
		// Steps in size and place keep a cascade good while the eye moves a little.
		radius := math.Exp2(math.Ceil(math.Log2(reach))) * math.Pow(Ratio, float64(i))
		middle := document.Vec2{math.Round(m.Center[0] / radius * 4), math.Round(m.Center[1] / radius * 4)}.Mul(radius / 4)
		if moved || radius != c.Radius || middle != c.Center {
			c.Center, c.Radius = middle, radius
			c.heights.forget()
		}
		stale = c.heights.update(m, c) || stale
		if stale {
			c.sweep(fall, outer)
		}
		outer = c
	}
	return true
}

func (c *Cascade) texelSize() float64 { return 2 * c.Radius / Side }

// place returns where a position in texels lies on the map's axes.
func (c *Cascade) place(x, y float64) document.Vec2 {
	return document.Vec2{c.Center[0] - c.Radius + x*c.texelSize(), c.Center[1] - c.Radius + y*c.texelSize()}
}

// sweep follows the light along each row, from the shadow that the next larger cascade has where the row starts.
func (c *Cascade) sweep(fall float64, outer *Cascade) {
	if c.Texels == nil {
		c.Texels = make([]Texel, Side*Side)
		c.changedTo = Side
	}
	size := float32(c.texelSize())
	drop := float32(fall) * size
	for y := range Side {
		top := noGround
		if outer != nil {
			top = outer.shadowTop(c.place(0.5, float64(y)+0.5), c.heights.ground[y*Side])
		}
		changed := false
		for x, ground := range c.heights.ground[y*Side:][:Side] {
			t := Texel{ground, max(top-ground, -drop)}
			switch {
			case ground != noGround:
			case top > noGround/2: // the shadow goes on past the edge of the terrain
				t = Texel{top - size, size}
			default:
				t = Texel{Depth: -drop}
			}
			changed = changed || t != c.Texels[y*Side+x]
			c.Texels[y*Side+x] = t
			top = max(top, ground) - drop
		}
		if changed && c.changedFrom == c.changedTo {
			c.changedFrom, c.changedTo = y, y+1
		} else if changed {
			c.changedFrom, c.changedTo = min(c.changedFrom, y), max(c.changedTo, y+1)
		}
	}
}

// shadowTop returns the height at which the sun begins at a place where a finer cascade has some ground.
func (c *Cascade) shadowTop(at document.Vec2, ground float32) float32 {
	t := c.At(at)
	if t.Depth <= 0 {
		return ground
	}
	return t.Ground + t.Depth
}

// At returns the blend of the four texels around a place on the map's axes.
func (c *Cascade) At(at document.Vec2) Texel {
	from := at.Sub(c.place(0.5, 0.5)).Mul(1 / c.texelSize())
	x, y := min(max(int(from[0]), 0), Side-2), min(max(int(from[1]), 0), Side-2)
	mix := func(a, b Texel, share float64) Texel {
		return Texel{a.Ground + (b.Ground-a.Ground)*float32(share), a.Depth + (b.Depth-a.Depth)*float32(share)}
	}
	row := func(y int) Texel { return mix(c.Texels[y*Side+x], c.Texels[y*Side+x+1], from[0]-float64(x)) }
	return mix(row(y), row(y+1), from[1]-float64(y))
}
