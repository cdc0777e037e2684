package terrain

import (
	"fmt"
	"math"

	"fio-editor/document"
)

// rgb has channels from 0 to 1.
type rgb = document.Vec3

// transition is the range of a value over which one colour gives way to the next.
type transition struct{ from, to float64 }

type colorStop struct {
	transition
	color rgb
}

// gradient starts with a colour, and blends to that of each stop in turn.
type gradient struct {
	start rgb
	stops []colorStop
}

// The colour ramp of terrain without imagery. Heights are 0 at the shore and 1 on the peaks.
var (
	soilByHeight = gradient{rgb{0.76, 0.71, 0.53}, []colorStop{
		{transition{0, 0.006}, rgb{0.38, 0.56, 0.27}},
		{transition{0.08, 0.36}, rgb{0.50, 0.57, 0.30}},
		{transition{0.36, 0.60}, rgb{0.68, 0.58, 0.39}},
		{transition{0.66, 0.86}, rgb{0.60, 0.56, 0.52}},
	}}
	rockByHeight = gradient{rgb{0.56, 0.46, 0.37}, []colorStop{{transition{0.5, 0.9}, rgb{0.50, 0.48, 0.48}}}}
	rockBySlope  = transition{0.38, 0.62}
	snow         = colorStop{transition{0.88, 0.94}, rgb{0.97, 0.98, 1}}
	shoreline    = transition{-0.0002, 0.0002}
	deepWater    = rgb{0.10, 0.24, 0.42}
	shallowWater = rgb{0.26, 0.52, 0.62}
)

const (
	// snowLineRise is how much higher the snow begins on a vertical slope.
	snowLineRise = 0.3
	// waterFalloff is how fast water darkens with depth.
	waterFalloff = 12.0
)

// Color returns the colour of terrain without imagery, with channels from 0 to 1.
// The height is 0 at the shore and 1 on the peaks, and slope is the sine of the slope's angle.
func Color(height, slope float64) document.Vec3 {
	c := rockBySlope.blend(soilByHeight.at(height), rockByHeight.at(height), slope)
	c = snow.blend(c, snow.color, height-snowLineRise*slope*slope*slope)
	water := mix(deepWater, shallowWater, math.Exp(min(height, 0)*waterFalloff))
	return shoreline.blend(water, c, height)
}

// ColorGLSL returns [Color] as a GLSL expression in the variables height and slope.
func ColorGLSL() string {
	c := rockBySlope.glsl(soilByHeight.glsl("height"), rockByHeight.glsl("height"), "slope")
	c = snow.glsl(c, glslColor(snow.color), fmt.Sprintf("height - %f * slope * slope * slope", snowLineRise))
	water := fmt.Sprintf("mix(%s, %s, exp(min(height, 0.0) * %f))", glslColor(deepWater), glslColor(shallowWater), waterFalloff)
	return shoreline.glsl(water, c, "height")
}

func mix(a, b rgb, share float64) rgb { return a.Add(b.Sub(a).Mul(share)) }

func glslColor(c rgb) string { return fmt.Sprintf("vec3(%f, %f, %f)", c[0], c[1], c[2]) }

func (t transition) blend(a, b rgb, value float64) rgb {
	s := min(max((value-t.from)/(t.to-t.from), 0), 1)
	return mix(a, b, s*s*(3-2*s))
}

func (t transition) glsl(a, b, value string) string {
	return fmt.Sprintf("mix(%s, %s, smoothstep(%f, %f, %s))", a, b, t.from, t.to, value)
}

func (g gradient) at(value float64) rgb {
	c := g.start
	for _, stop := range g.stops {
		c = stop.blend(c, stop.color, value)
	}
	return c
}

func (g gradient) glsl(value string) string {
	c := glslColor(g.start)
	for _, stop := range g.stops {
		c = stop.glsl(c, glslColor(stop.color), value)
	}
	return c
}
