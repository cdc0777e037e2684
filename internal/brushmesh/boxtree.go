package brushmesh

import (
	"cmp"
	"math"
	"slices"

	"fio-editor/document"
)

// leafSize is the most items in a leaf of a [boxTree].
const leafSize = 4

// boxItem is the box of the thing with an index.
type boxItem struct {
	box   document.Box
	index int
}

// boxTree is a bounding volume hierarchy that never changes. It splits its items by
// their middles, so unlike an octree it also tells apart boxes that all overlap.
// A nil tree is empty.
type boxTree struct {
	// box holds the items' boxes and middles their middles. last is their greatest index.
	box, middles document.Box
	last         int
	// Either it has two children, or items.
	children [2]*boxTree
	items    []boxItem
}

// newBoxTree keeps items, and reorders them.
func newBoxTree(items []boxItem) *boxTree {
	if len(items) == 0 {
		return nil
	}
	t := &boxTree{box: document.EmptyBox(), middles: document.EmptyBox()}
	for _, item := range items {
		t.box = t.box.Union(item.box)
		t.middles = t.middles.Add(item.box.Center())
		t.last = max(t.last, item.index)
	}
	if len(items) <= leafSize {
		t.items = items
		return t
	}
	size := t.middles.Size()
	axis := slices.Index(size[:], slices.Max(size[:]))
	slices.SortFunc(items, func(a, b boxItem) int {
		return cmp.Or(cmp.Compare(a.box.Min[axis]+a.box.Max[axis], b.box.Min[axis]+b.box.Max[axis]), cmp.Compare(a.index, b.index))
	})
	half := len(items) / 2
	t.children = [2]*boxTree{newBoxTree(items[:half]), newBoxTree(items[half:])}
	return t
}

// appendTouching appends the indices of the items that touch a box, in no set order.
func (t *boxTree) appendTouching(to []int, box *document.Box) []int {
	if t == nil || !touch(&t.box, box) {
		return to
	}
	for i := range t.items {
		if touch(&t.items[i].box, box) {
			to = append(to, t.items[i].index)
		}
	}
	return t.children[1].appendTouching(t.children[0].appendTouching(to, box), box)
}

// nearestSearch finds, of the items that touch a box and that accept takes, the one whose
// middle is nearest to the box's. Of two that are as near, it is the one with the greater index.
type nearestSearch struct {
	box    document.Box
	middle document.Vec3
	// accept is asked only about an item that would be the best so far.
	accept func(index int) bool
	// found is the best so far, or -1, and distance the square of how far away it is.
	found    int
	distance float64
}

func newNearestSearch(box document.Box, accept func(index int) bool) nearestSearch {
	return nearestSearch{box: box, middle: box.Center(), accept: accept, found: -1, distance: math.Inf(1)}
}

// run goes on with the items of one more tree.
func (s *nearestSearch) run(t *boxTree) {
	if t != nil && touch(&t.box, &s.box) {
		s.descend(t)
	}
}

func (s *nearestSearch) descend(t *boxTree) {
	for i := range t.items {
		item := &t.items[i]
		distance := item.box.Center().Sub(s.middle).LenSqr()
		if s.improves(distance, item.index) && touch(&item.box, &s.box) && s.accept(item.index) {
			s.found, s.distance = item.index, distance
		}
	}
	if t.items != nil {
		return
	}
	children := t.children
	distances := [2]float64{s.distanceTo(children[0]), s.distanceTo(children[1])}
	first := 0
	if distances[1] <= distances[0] {
		first = 1
	}
	for _, i := range [2]int{first, 1 - first} {
		if s.improves(distances[i], children[i].last) {
			s.run(children[i])
		}
	}
}

func (s *nearestSearch) improves(distance float64, index int) bool {
	return distance < s.distance || distance == s.distance && index > s.found
}

// distanceTo returns the least that the distance of any item of t can be.
func (s *nearestSearch) distanceTo(t *boxTree) float64 {
	var gap document.Vec3
	for i, v := range s.middle {
		if v < t.middles.Min[i] {
			gap[i] = t.middles.Min[i] - v
		} else if v > t.middles.Max[i] {
			gap[i] = v - t.middles.Max[i]
		}
	}
	return gap.LenSqr()
}
