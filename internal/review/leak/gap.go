package leak

import (
	"math"

	"fio-editor/document"
)

const (
	// sight is the length of a ray that counts as reaching the void.
	sight = 1 << 20
	// mostSamples bounds the points of a way that are examined, which are otherwise sampleStep apart.
	mostSamples = 20_000
	sampleStep  = 0.5
	// nearMouth is how far before and after the last opening of a way a slanted one is looked for.
	nearMouth = 32
	// beyondGap is how far the way is kept past the gap.
	beyondGap = 96
)

// The planes in which openings are looked for, each as two directions at right angles.
var (
	squarePlanes  = [][2]vec{{{0, 1, 0}, {0, 0, 1}}, {{0, 0, 1}, {1, 0, 0}}, {{1, 0, 0}, {0, 1, 0}}}
	slantedPlanes = [][2]vec{
		{{1, 0, 0}, {0, 1, 1}}, {{1, 0, 0}, {0, 1, -1}},
		{{0, 1, 0}, {1, 0, 1}}, {{0, 1, 0}, {1, 0, -1}},
		{{0, 0, 1}, {1, 1, 0}}, {{0, 0, 1}, {1, -1, 0}},
	}
)

// opening is a flat ring of solid around a point of a way.
type opening struct {
	box document.Box
	// area is infinite if there is no ring.
	area float64
}

func noOpening() opening { return opening{document.EmptyBox(), math.Inf(1)} }

// findGap returns the last of the narrowest openings on a way from which the void can
// be seen, or else the last opening, and the way as far as a little beyond it.
func (t tree) findGap(way []vec) ([]vec, document.Box) {
	const rounding = 1e-3
	length := Length(way)
	gap, gapAt := noOpening(), 0.0
	least, mouth := math.Inf(1), 0.0
	for along, step := 0.0, max(sampleStep, length/mostSamples); along < length; along += step {
		p := pointAlong(way, along)
		here := t.openingAt(p, squarePlanes)
		if here.box.Empty() {
			continue
		}
		mouth = along
		if here.area > least+rounding {
			continue
		}
		if t.seesVoid(p) {
			least = here.area
		} else if !math.IsInf(least, 1) {
			continue
		}
		gap, gapAt = here, along
	}
	// A gap between the edges of two walls has no depth, so the last square opening is the whole room.
	// Slanted ones are not tried further in, where any corner of a room would pass for a gap.
	for along := max(mouth-nearMouth, 0); !gap.box.Empty() && along < min(mouth+nearMouth, length); along += sampleStep {
		here := t.openingAt(pointAlong(way, along), slantedPlanes)
		if here.area < gap.area {
			gap, gapAt = here, along
		}
	}
	return Shortened(way, gapAt+beyondGap), gap.box
}

func pointAlong(way []vec, length float64) vec {
	before := Shortened(way, length)
	return before[len(before)-1]
}

// openingAt returns the smallest ring around a point in any of some planes.
func (t tree) openingAt(p vec, planes [][2]vec) opening {
	smallest := noOpening()
	if t.leafAt(p) == nil {
		return smallest
	}
	for _, plane := range planes {
		if ring := t.ring(p, plane[0], plane[1]); ring.area < smallest.area {
			smallest = ring
		}
	}
	return smallest
}

// ring casts rays all round a point, in the plane of two directions. The box is that
// of the rays along those directions. There is no opening if any ray escapes.
func (t tree) ring(p, u, v vec) opening {
	var ends [8]vec
	for i, way := range [8][2]float64{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		step := u.Mul(way[0]).Add(v.Mul(way[1])).Mul(sight)
		share, hit := t.trace(p, p.Add(step))
		if !hit {
			return noOpening()
		}
		ends[i] = p.Add(step.Mul(share))
	}
	return opening{
		box:  document.EmptyBox().Add(ends[0]).Add(ends[1]).Add(ends[2]).Add(ends[3]),
		area: ends[0].Sub(ends[1]).Len() * ends[2].Sub(ends[3]).Len(),
	}
}

// seesVoid reports whether any of 26 rays from a point meets nothing.
func (t tree) seesVoid(p vec) bool {
	for i := range 27 {
		step := vec{float64(i%3 - 1), float64(i/3%3 - 1), float64(i/9 - 1)}.Mul(sight)
		if _, hit := t.trace(p, p.Add(step)); !hit && step != (vec{}) {
			return true
		}
	}
	return false
}
