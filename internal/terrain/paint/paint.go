// Package paint gives the ground of a terrain layer its colour: from the imagery or the colour ramp, under the
// materials that rules and strokes put there. ground.frag does the same on the GPU. The package is free of GL.
package paint

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/terrain"
)

// Colors is all that the colour of a layer's ground depends on, beside the ground itself.
type Colors struct {
	document.TerrainLook
	// Shore and Peak are the heights of the sea's edge and of the snow in the built-in colours.
	Shore, Peak float64
	// Means has the mean colour of the picture of each material, by slot.
	Means [document.GroundMaterials]document.Color
}

// Spot is a place on the ground.
type Spot struct {
	// Height is in metres, and Slope is the sine of the slope's angle.
	Height, Slope float64
	// Imagery is the colour of the source's picture there, unless its alpha is 0.
	Imagery document.Color
	// Weights says how much of each material is painted there, from 0 to 1, by slot.
	Weights [document.GroundMaterials]float64
}

// At returns the colour of a spot as it is seen from so far away that each material has one colour.
func (c *Colors) At(s Spot) document.Color {
	var under document.Vec3
	switch {
	case s.Imagery.A != 0:
		under = channels(s.Imagery)
	case len(c.Ramp.Stops) > 0:
		under = rampColor(c.Ramp, s.Height, s.Slope)
	default:
		under = terrain.Color((s.Height-c.Shore)/cmp.Or(c.Peak-c.Shore, 1), s.Slope)
	}
	// Weights count by their squares, which keeps the edge of a stroke crisp.
	var painted document.Vec3
	total, bare := 0.0, 1.0
	degrees := mgl64.RadToDeg(math.Asin(min(s.Slope, 1)))
	for _, m := range c.Materials {
		color, tint := channels(c.Means[m.Slot]), Tint(m)
		color = document.Vec3{color[0] * tint[0], color[1] * tint[1], color[2] * tint[2]}
		under = mix(under, color, EdgesOf(m.Rule).Cover(s.Height, degrees))
		weight := s.Weights[m.Slot]
		painted = painted.Add(color.Mul(weight * weight))
		total += weight * weight
		bare -= weight
	}
	return opaque(painted.Add(under.Mul(bare * bare)).Mul(1 / (total + bare*bare)))
}

// Tint returns what the picture of a material is multiplied by.
func Tint(m document.TerrainMaterial) document.Vec3 {
	if m.Tint.A == 0 {
		return document.Vec3{1, 1, 1}
	}
	return channels(m.Tint)
}

// Edges is a rule in the form that ground.frag reads. Each edge is a line that rises from 0 to 1 as a value comes
// into a range: the height at the first two edges, and the slope in degrees at the others.
type Edges struct{ Scale, Bias [4]float64 }

// EdgesOf returns those of a rule. One that is off covers nothing.
func EdgesOf(r document.TerrainRule) (e Edges) {
	if !r.On {
		return e
	}
	for i, at := range [4]float64{r.Heights[0], r.Heights[1], r.Slopes[0], r.Slopes[1]} {
		width := max([2]float64{r.HeightBlend, r.SlopeBlend}[i/2], 0.1)
		e.Scale[i] = [2]float64{1, -1}[i%2] / width
		e.Bias[i] = 0.5 - at*e.Scale[i]
	}
	// No ground lies beyond level and upright, so there is nothing to fade into.
	if r.Slopes[0] <= 0 {
		e.Scale[2], e.Bias[2] = 0, 1
	}
	if r.Slopes[1] >= 90 {
		e.Scale[3], e.Bias[3] = 0, 1
	}
	return e
}

// Cover returns how much of the ground the rule covers, from 0 to 1.
func (e Edges) Cover(height, degrees float64) float64 {
	cover := 1.0
	for i, value := range [4]float64{height, height, degrees, degrees} {
		cover *= ease(value*e.Scale[i] + e.Bias[i])
	}
	return cover
}

// MayCover reports whether a rule covers any ground between two heights, however ragged its edges are drawn.
func MayCover(r document.TerrainRule, low, high float64) bool {
	margin := 2*r.HeightBlend + 1
	return r.On && high > r.Heights[0]-margin && low < r.Heights[1]+margin
}

func ease(t float64) float64 {
	t = min(max(t, 0), 1)
	return t * t * (3 - 2*t)
}

func mix(a, b document.Vec3, share float64) document.Vec3 { return a.Add(b.Sub(a).Mul(share)) }

func channels(c document.Color) document.Vec3 {
	return document.Vec3{float64(c.R), float64(c.G), float64(c.B)}.Mul(1.0 / 255)
}

func opaque(c document.Vec3) document.Color {
	return document.Color{R: uint8(255*c[0] + 0.5), G: uint8(255*c[1] + 0.5), B: uint8(255*c[2] + 0.5), A: 255}
}
