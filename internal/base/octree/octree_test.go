package octree

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
)

func anyBox(t *rapid.T) (b document.Box) {
	scale := rapid.SampledFrom([]float64{1, 100, 1e4, 1e8}).Draw(t, "scale")
	for i := range 3 {
		b.Min[i] = scale * rapid.Float64Range(-10, 10).Draw(t, "at")
		b.Max[i] = b.Min[i] + scale*rapid.Float64Range(0, 4).Draw(t, "size")
	}
	return b
}

func TestASearchFindsWhatAScanFinds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var tree Tree
		var boxes []document.Box
		for range 40 {
			switch slot := rapid.IntRange(0, len(boxes)).Draw(t, "slot"); {
			case slot == len(boxes):
				tree.Grow()
				boxes = append(boxes, anyBox(t))
				tree.Put(int32(slot), boxes[slot])
			case rapid.IntRange(0, 3).Draw(t, "action") == 0:
				tree.Drop(int32(slot))
				boxes[slot] = boxes[len(boxes)-1]
				boxes = boxes[:len(boxes)-1]
			default:
				boxes[slot] = anyBox(t)
				tree.Put(int32(slot), boxes[slot])
			}
			area := anyBox(t)
			touches := func(b document.Box) bool {
				return min(b.Max[0]-area.Min[0], b.Max[1]-area.Min[1], area.Max[0]-b.Min[0], area.Max[2]-b.Min[2]) >= 0
			}
			var want []int32
			for slot, b := range boxes {
				if touches(b) {
					want = append(want, int32(slot))
				}
			}
			if got := slices.Sorted(slices.Values(tree.Search(nil, touches))); !slices.Equal(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}

func TestASearchLooksAtFewBoxesAndMovingLeavesNoNodesBehind(t *testing.T) {
	var tree Tree
	cube := func(x, y int32) document.Box {
		at := document.Vec3{float64(64 * x), float64(64 * y), 0}
		return document.Box{Min: at, Max: at.Add(document.Vec3{32, 32, 32})}
	}
	for slot := range int32(10_000) {
		tree.Grow()
		tree.Put(slot, cube(slot%100, slot/100))
	}
	tests, nodes := 0, len(tree.nodes)
	found := tree.Search(nil, func(b document.Box) bool {
		tests++
		return max(b.Min[0], b.Min[1]) <= 650 && min(b.Max[0], b.Max[1]) >= 650
	})
	for x := range int32(5000) {
		tree.Put(0, cube(-x, x))
	}
	if !slices.Equal(found, []int32{1010}) || tests > 200 || len(tree.nodes) > nodes+rootLevel {
		t.Errorf("found %v in %d tests; %d nodes became %d", found, tests, nodes, len(tree.nodes))
	}
}
