// Package highland makes the ground of the outpost example: a valley with a lake
// among mountains, and over it a hill with a level top. Places are metres east
// and north of that top.
package highland

import "math"

// Summit is the height of the hill's top, and lake that of the water.
const (
	Summit = 1280
	lake   = 1040
)

// Trail leads from a knoll to the middle of the hill's top.
var Trail = []vec{{38, -106}, {35, -95}, {28, -84}, {17, -75}, {7, -66}, {-2, -55}, {-7, -43}, {-6, -32}, {-1, -22}, {0, -12}, {0, 0}}

// FromTrail returns the distance to the trail.
func FromTrail(at vec) float64 {
	nearest := math.Inf(1)
	for i, to := range Trail[1:] {
		way, off := to.Sub(Trail[i]), at.Sub(Trail[i])
		nearest = min(nearest, off.Sub(way.Mul(min(max(off.Dot(way)/way.LenSqr(), 0), 1))).LenSqr())
	}
	return math.Sqrt(nearest)
}

// fromRiver returns about how far east of the valley's river a place is.
func fromRiver(at vec) float64 {
	y := at[1]
	return at[0] + 620 + 0.22*y + y*math.Abs(y)/14000 + 70*math.Sin(y/230) + 24*math.Sin(y/71)
}

// Height returns that of the ground, without what pixels of a size could not show.
func Height(at vec, pixel float64) float64 {
	shortest, spur := max(2*pixel, 1.5), min(at.Len(), at.Sub(Trail[0]).Len())
	switch share := ease(90, 520, spur); share {
	case 0:
		return hill(at, spur, shortest)
	case 1:
		return valley(at, shortest)
	default:
		return mix(hill(at, spur, shortest), valley(at, shortest), share)
	}
}

func valley(at vec, shortest float64) float64 {
	bent := at.Add(vec{noise(at.Mul(1.0 / 1100)), noise(vec{at[1], 7000 - at[0]}.Mul(1.0 / 1100))}.Mul(150))
	crests, side := ridges(bent.Add(vec{11800, 5200}), 3400, shortest), math.Abs(fromRiver(at))
	basin := ease(1300, 150, at.Sub(vec{-950, 1250}).Len())
	floor := lake + 22 + math.Abs(at[1]-1200)*0.02 - 85*basin + 14*clouds(at, 380, 60, 0.45)*ease(0, 200, side)
	return max(floor+ease(60, 1500, side)*110+
		ease(100, 2900, side+0.5*max(at[1]-1900, 0))*crests*1850*mix(0.25, 1, ease(200, 2000, at.Len())), lake)
}

// hill takes the distance to its top or to the knoll, whichever is nearer.
func hill(at vec, spur, shortest float64) float64 {
	top := at.Len()
	knoll := at.Sub(Trail[0].Add(vec{7, -20})).Len()
	aside := FromTrail(at)
	height := Summit - 19 + 19*ease(72, 19, top) + 19*ease(66, 0, knoll) - 0.42*max(aside-30, 0)*ease(30, 120, aside)
	rough := 2.2 * clouds(at, 44, shortest, 0.42) * ease(1, 26, aside)
	if spur > 45 {
		rough += 34 * (ridges(at, 260, shortest) - 0.5) * ease(45, 190, spur)
	}
	return height + rough*ease(19, 40, top)
}
