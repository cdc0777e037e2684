package highland

import (
	"math"

	"fio-editor/document"
)

type vec = document.Vec2

// noise returns gradient noise from about -1 to 1.
func noise(p vec) float64 {
	x, y := math.Floor(p[0]), math.Floor(p[1])
	u, v := p[0]-x, p[1]-y
	i, j := uint32(int32(x)), uint32(int32(y))
	across := u * u * (3 - 2*u)
	return mix(mix(incline(i, j, u, v), incline(i+1, j, u-1, v), across),
		mix(incline(i, j+1, u, v-1), incline(i+1, j+1, u-1, v-1), across), v*v*(3-2*v))
}

// incline returns the height at u, v of a random plane through a node.
func incline(i, j uint32, u, v float64) float64 {
	h := i*0x9e3779b1 ^ j*0x85ebca6b
	h = (h ^ h>>15) * 0xc2b2ae35
	return (float64(int8(h>>24))*u + float64(int8(h>>16))*v) / 72
}

func mix(a, b, share float64) float64 { return a + (b-a)*share }

// ease runs smoothly from 0 to 1 as v goes from a to b.
func ease(a, b, v float64) float64 {
	t := min(max((v-a)/(b-a), 0), 1)
	return t * t * (3 - 2*t)
}

// octave returns p for the next octave: twice as fine, and turned so that no lattice shows.
func octave(p vec) vec { return vec{1.6*p[0] - 1.2*p[1] + 17.3, 1.2*p[0] + 1.6*p[1] + 5.9} }

// clouds sums octaves from one wavelength down to another, each a share of the one before.
func clouds(at vec, longest, shortest, share float64) (sum float64) {
	p, weight := at.Mul(1/longest), 1.0
	for wave := longest; wave > shortest; wave /= 2 {
		p = octave(p)
		sum, weight = sum+weight*noise(p.Mul(0.5))*ease(shortest, 2*shortest, wave), weight*share
	}
	return sum
}

// ridges returns crests from 0 to about 1, which are rough on high and smooth in their hollows.
func ridges(at vec, longest, shortest float64) (sum float64) {
	p := at.Mul(1 / longest)
	weight := 0.56
	above := 1.0
	for wave := longest; wave > shortest; wave /= 2 {
		crest := max(1-1.25*math.Abs(noise(p)), 0)
		crest *= crest
		sum += weight * above * crest * ease(shortest, 2*shortest, wave)
		p = octave(p)
		weight *= 0.48
		above = min(above*mix(0.55, 1.35, crest), 1)
	}
	return sum
}
