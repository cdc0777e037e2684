package brushmesh_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/drawtest"
	"fio-editor/internal/testkit/leveltest"
)

// heaps each give the lowest corner of the i-th of some cubes of 256 units, which all overlap.
var heaps = map[string]func(i int, random func() float64) vec{
	"heap":  func(_ int, random func() float64) vec { return vec{random(), random(), random()} },
	"flush": func(_ int, random func() float64) vec { return vec{random(), random(), 0} },
	"twins": func(int, func() float64) vec { return vec{} },
	"steps": func(i int, _ func() float64) vec { return vec{1, 1, 1}.Mul(float64(i) / 32) },
}

func heap(t testing.TB, kind string, n int) *drawtest.Stage {
	s, random := drawtest.New(t), rand.New(rand.NewPCG(1, 2))
	layer := s.Layer(document.ObjectLayer).ID
	for i := range n {
		corner := heaps[kind](i, func() float64 { return float64(random.IntN(256)) })
		s.Box(layer, "red", corner, corner.Add(vec{256, 256, 256}))
	}
	return s
}

func TestOverlappingBrushesCostTheirNumber(t *testing.T) {
	for name := range heaps {
		leveltest.WantLinear(t, "bytes allocated for "+name, 60, func(n int) int {
			s := heap(t, name, n)
			return leveltest.Allocated(func() { build(t, s) })
		})
	}
}

func BenchmarkOverlappingBrushes(b *testing.B) {
	for name := range heaps {
		for _, n := range []int{500, 5000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				s := heap(b, name, n)
				for b.Loop() {
					build(b, s)
				}
			})
		}
	}
}
