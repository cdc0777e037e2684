package lightmap

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// flatTriangle is a triangle on the plane of its chart.
type flatTriangle [3]mgl64.Vec2

func (t flatTriangle) bounds() (lo, hi mgl64.Vec2) {
	for i := range 2 {
		lo[i], hi[i] = min(t[0][i], t[1][i], t[2][i]), max(t[0][i], t[1][i], t[2][i])
	}
	return lo, hi
}

// span returns how far t reaches along a direction.
func (t flatTriangle) span(along mgl64.Vec2) (lo, hi float64) {
	a, b, c := t[0].Dot(along), t[1].Dot(along), t[2].Dot(along)
	return min(a, b, c), max(a, b, c)
}

// separates reports whether the line of one of t's edges runs between t and another. They may touch.
func (t flatTriangle) separates(other flatTriangle) bool {
	const touching = 1e-5
	for i, p := range t {
		edge := t[(i+1)%3].Sub(p)
		across := mgl64.Vec2{-edge[1], edge[0]}
		lo, hi := t.span(across)
		otherLo, otherHi := other.span(across)
		if min(hi, otherHi)-max(lo, otherLo) <= touching*math.Hypot(edge[0], edge[1]) {
			return true
		}
	}
	return false
}

// overlapSearch marks the later of each two triangles that overlap.
type overlapSearch struct {
	flat    []flatTriangle
	removed []bool
}

// search halves a rectangle for as long as that parts the triangles in it, and then tries each pair.
func (s *overlapSearch) search(some []int, lo, hi mgl64.Vec2) {
	const few = 16
	axis := 0
	if hi[1]-lo[1] > hi[0]-lo[0] {
		axis = 1
	}
	for tries := 0; tries < 2 && len(some) > few; tries, axis = tries+1, 1-axis {
		middle := (lo[axis] + hi[axis]) / 2
		var before, after []int
		for _, i := range some {
			from, to := s.flat[i].bounds()
			if from[axis] < middle {
				before = append(before, i)
			}
			if to[axis] > middle {
				after = append(after, i)
			}
		}
		// Long triangles are in both halves, and halving pays only while few are.
		if len(before)+len(after) <= len(some)*4/3 && middle > lo[axis] && middle < hi[axis] {
			beforeHi, afterLo := hi, lo
			beforeHi[axis], afterLo[axis] = middle, middle
			s.search(before, lo, beforeHi)
			s.search(after, afterLo, hi)
			return
		}
	}
	for n, i := range some {
		s.removed[i] = s.removed[i] || slices.ContainsFunc(some[:n], func(j int) bool {
			return !s.removed[j] && !s.flat[i].separates(s.flat[j]) && !s.flat[j].separates(s.flat[i])
		})
	}
}
