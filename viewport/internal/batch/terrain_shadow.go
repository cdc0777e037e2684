package batch

import (
	"math"

	"fio-editor/document"
	terrainshadow "fio-editor/internal/terrain/shadow"
)

// terrainShadows is what a view keeps of the terrain's shadow.
type terrainShadows struct {
	shadow  terrainshadow.Map
	casters []terrainshadow.Caster
	// casts is whether the map held any shadow in the frame with the number used.
	casts bool
	used  uint64
}

// TerrainShadow is the terrain's shadow in one list. Map is nil if there is none.
type TerrainShadow struct {
	Map     *terrainshadow.Map
	Numbers TerrainShadowNumbers
}

// TerrainShadowNumbers is what light.frag calls uCascades. Lengths on the map's axes are in radii of the smallest cascade.
type TerrainShadowNumbers struct {
	// Axes takes a position to the map's axes, and then has where the eye is from the map's centre.
	Axes [4]float32
	// Heights has the eye's height, the size of the smallest texel, and how soft a shadow's edge is in texels.
	Heights [4]float32
	// Centers has where the middle of each cascade is from the map's centre.
	Centers [terrainshadow.Cascades][4]float32
}

// terrainShadow brings the map of the terrain's shadow up to date.
func (b *lightBuilder) terrainShadow() {
	s := &b.options.Shadows.terrain
	if frame := b.options.Shadows.frame; s.used != frame { // views through portals share the map of the first
		s.used = frame
		s.casters = s.casters[:0]
		for l := range b.view.TerrainLayers() {
			if !l.Land.Look.NoShadow && !b.options.MapOnly && b.Light.Sun != [3]float32{} {
				s.casters = append(s.casters, terrainshadow.Caster{Rendering: l.Land.Rendering, Streamer: l.Land.Streamer, Edits: l.Land.Drawn})
			}
		}
		center, reach := b.terrainShadowReach(s.casters)
		s.casts = s.shadow.Update(s.casters, b.view.Lighting.ToSun(), center, reach)
	}
	if !s.casts {
		return
	}
	m, n := &s.shadow, &b.TerrainShadow.Numbers
	scale := 1 / m.Cascades[0].Radius
	axis, eye := m.Along.Mul(scale), m.ToAxes(b.view.Eye.Vec2()).Sub(m.Center).Mul(scale)
	b.TerrainShadow.Map = m
	n.Axes = four(axis[0], axis[1], eye[0], eye[1])
	n.Heights = four(b.view.Eye[2], 2*m.Cascades[0].Radius/terrainshadow.Side, 0.15+0.6*m.Fall, 0)
	for i := range m.Cascades {
		center := m.Cascades[i].Center.Sub(m.Center).Mul(scale)
		n.Centers[i] = four(center[0], center[1], 0, 0)
	}
}

// terrainShadowReach returns the place around which the shadow is sharpest, and how far from it.
func (b *lightBuilder) terrainShadowReach(casters []terrainshadow.Caster) (center document.Vec2, reach float64) {
	const leastReach = 64 // metres
	v := &b.view
	if !v.Perspective {
		return v.Camera.Target.Vec2(), float64(max(v.Camera.Size.X, v.Camera.Size.Y)) / v.Camera.Zoom / 2
	}
	reach = math.Inf(1)
	for i := range casters {
		c := &casters[i]
		at := c.Place(v.Eye)
		height, ok := c.Streamer.HeightAt(at)
		if !ok {
			height = c.Datum
		}
		reach = min(reach, max(leastReach*c.UnitsPerMeter, 1.5*math.Abs(v.Eye[2]-c.ToWorld(at, height)[2])))
	}
	return v.Eye.Vec2(), reach
}
