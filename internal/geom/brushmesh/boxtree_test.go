package brushmesh

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
)

func TestTheTreeFindsWhatASearchOfAllBoxesDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		boxes := rapid.Custom(func(t *rapid.T) (b document.Box) {
			for i := range 3 {
				b.Min[i] = float64(rapid.IntRange(0, 4).Draw(t, "corner"))
				b.Max[i] = b.Min[i] + float64(rapid.IntRange(0, 4).Draw(t, "side"))
			}
			return b
		})
		all, box := rapid.SliceOfN(boxes, 10, 60).Draw(t, "all"), boxes.Draw(t, "box")
		accept := func(i int) bool { return i%3 != 0 }
		away := func(i int) float64 { return all[i].Center().Sub(box.Center()).LenSqr() }
		var items []boxItem
		var touching []int
		nearest := -1
		for i := range all {
			items = append(items, boxItem{all[i], i})
			if !touch(&all[i], &box) {
				continue
			}
			touching = append(touching, i)
			if accept(i) && (nearest < 0 || away(i) <= away(nearest)) {
				nearest = i
			}
		}
		tree, search := newBoxTree(items), nearestSearch(box, accept)
		search.run(tree)
		got := tree.appendTouching(nil, &box)
		slices.Sort(got)
		if search.found != nearest || !slices.Equal(got, touching) {
			t.Fatalf("it finds %d of %v, not %d of %v", search.found, got, nearest, touching)
		}
	})
}
