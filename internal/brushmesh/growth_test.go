package brushmesh_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/drawtest"
	"fio-editor/internal/leveltest"
)

// heaps says how far apart the corners of cubes of 256 units lie, which therefore all overlap.
var heaps = map[string]vec{"heap": {256, 256, 256}, "flush": {256, 256, 0}, "twins": {}}

func heap(t testing.TB, spread vec, n int) *drawtest.Stage {
	s, random := drawtest.New(t), rand.New(rand.NewPCG(1, 2))
	layer := s.Layer(document.ObjectLayer).ID
	for range n {
		var corner vec
		for i := range corner {
			corner[i] = float64(int(random.Float64() * spread[i]))
		}
		s.Box(layer, "red", corner, corner.Add(vec{256, 256, 256}))
	}
	return s
}

func TestOverlappingBrushesCostTheirNumber(t *testing.T) {
	for name, spread := range heaps {
		leveltest.WantLinear(t, "bytes allocated for "+name, 60, func(n int) int {
			s := heap(t, spread, n)
			return leveltest.Allocated(func() { build(t, s) })
		})
	}
}

func BenchmarkOverlappingBrushes(b *testing.B) {
	for name, spread := range heaps {
		for _, n := range []int{500, 5000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				s := heap(b, spread, n)
				for b.Loop() {
					build(b, s)
				}
			})
		}
	}
}
