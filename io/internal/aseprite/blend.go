package aseprite

import (
	"image/color"
	"math"
)

// rgb is red, green and blue from 0 to 1.
type rgb [3]float64

// The first and last of the modes that work on a colour as a whole.
const hueBlend, luminosityBlend = 12, 15

// blends has the modes by their numbers in the file. The formulas are those of
// the W3C's Compositing and Blending.
var blends = [...]func(under, over rgb) rgb{
	func(_, over rgb) rgb { return over },
	each(func(u, o float64) float64 { return u * o }),
	each(screen),
	each(func(u, o float64) float64 { return hardLight(o, u) }),
	each(math.Min),
	each(math.Max),
	each(func(u, o float64) float64 { return divide(u, 1-o) }),
	each(func(u, o float64) float64 { return 1 - divide(1-u, o) }),
	each(hardLight),
	each(softLight),
	each(func(u, o float64) float64 { return math.Abs(u - o) }),
	each(func(u, o float64) float64 { return u + o - 2*u*o }),
	func(u, o rgb) rgb { return o.withSaturationOf(u).withLuminosityOf(u) },
	func(u, o rgb) rgb { return u.withSaturationOf(o).withLuminosityOf(u) },
	func(u, o rgb) rgb { return o.withLuminosityOf(u) },
	func(u, o rgb) rgb { return u.withLuminosityOf(o) },
	each(func(u, o float64) float64 { return min(u+o, 1) }),
	each(func(u, o float64) float64 { return max(u-o, 0) }),
	each(divide),
}

// mix lays one colour over another.
func mix(under, over color.NRGBA, opacity float64, blend int) color.NRGBA {
	below, above := float64(under.A)/255, float64(over.A)/255*opacity
	if above == 0 {
		return under
	} else if above == 1 && blend == 0 {
		return over
	}
	u, o := rgbOf(under), rgbOf(over)
	blended, alpha := blends[blend](u, o), above+below*(1-above)
	// Over a translucent colour, Aseprite lets the mode count for more than the W3C does.
	weight := below + (1-below)*below*above
	channel := func(i int) byte {
		return byte((above*(o[i]+weight*(blended[i]-o[i]))+(1-above)*below*u[i])/alpha*255 + 0.5)
	}
	return color.NRGBA{R: channel(0), G: channel(1), B: channel(2), A: byte(alpha*255 + 0.5)}
}

func rgbOf(c color.NRGBA) rgb {
	return rgb{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255}
}

func each(f func(under, over float64) float64) func(under, over rgb) rgb {
	return func(u, o rgb) rgb { return rgb{f(u[0], o[0]), f(u[1], o[1]), f(u[2], o[2])} }
}

func screen(u, o float64) float64 { return u + o - u*o }

func divide(u, o float64) float64 {
	if u == 0 {
		return 0
	}
	return u / max(o, u)
}

func hardLight(u, o float64) float64 {
	if o <= 0.5 {
		return 2 * u * o
	}
	return screen(u, 2*o-1)
}

func softLight(u, o float64) float64 {
	switch {
	case o <= 0.5:
		return u - (1-2*o)*u*(1-u)
	case u <= 0.25:
		return u + (2*o-1)*(((16*u-12)*u+4)*u-u)
	}
	return u + (2*o-1)*(math.Sqrt(u)-u)
}

func (s rgb) light() float64         { return 0.3*s[0] + 0.59*s[1] + 0.11*s[2] }
func (s rgb) span() (lo, hi float64) { return min(s[0], s[1], s[2]), max(s[0], s[1], s[2]) }

func (s rgb) withSaturationOf(other rgb) rgb {
	lo, hi := s.span()
	least, most := other.span()
	for i := range s {
		s[i] = divide(s[i]-lo, hi-lo) * (most - least)
	}
	return s
}

// withLuminosityOf gives up as much saturation as it must to stay a colour.
func (s rgb) withLuminosityOf(other rgb) rgb {
	lo, hi := s.span()
	own := s.light()
	light := other.light()
	keep := 1.0
	if own-lo > light {
		keep = light / (own - lo)
	} else if hi-own > 1-light {
		keep = (1 - light) / (hi - own)
	}
	for i := range s {
		s[i] = light + (s[i]-own)*keep
	}
	return s
}
