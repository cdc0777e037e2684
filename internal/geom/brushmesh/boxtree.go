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

// search finds, of the items that touch a box and that accept takes, the one with the
// lowest cost. Of two that cost the same, it is the one with the greater index, unless both cover all.
type search struct {
	box document.Box
	// byCover makes an item's cost the share of the box that it leaves uncovered. Otherwise
	// that is the square of the distance between their middles.
	byCover bool
	// accept is asked only about an item that would be the best so far.
	accept func(index int) bool
	// found is the best so far, or -1.
	found int
	cost  float64
}

// nearestSearch looks for the item whose middle is nearest to that of a box.
func nearestSearch(box document.Box, accept func(index int) bool) search {
	return search{box: box, accept: accept, found: -1, cost: math.Inf(1)}
}

// coverSearch looks for the item that covers most of a box, and at least half of it.
func coverSearch(box document.Box, accept func(index int) bool) search {
	return search{box: box, byCover: true, accept: accept, found: -1, cost: 0.5}
}

// run goes on with the items of one more tree.
func (s *search) run(t *boxTree) {
	if t == nil || !touch(&t.box, &s.box) {
		return
	}
	if t.items != nil {
		s.tryAll(t.items)
		return
	}
	children := t.children
	least := [2]float64{s.leastCost(&children[0].box, &children[0].middles), s.leastCost(&children[1].box, &children[1].middles)}
	first := 0
	if least[1] < least[0] || least[1] == least[0] && children[1].last > children[0].last {
		first = 1
	}
	for _, i := range [2]int{first, 1 - first} {
		if s.improves(least[i], children[i].last) {
			s.run(children[i])
		}
	}
}

func (s *search) tryAll(items []boxItem) {
	for i := range items {
		item := &items[i]
		if !touch(&item.box, &s.box) {
			continue
		}
		middle := item.box.Center()
		cost := s.leastCost(&item.box, &document.Box{Min: middle, Max: middle})
		if s.improves(cost, item.index) && s.accept(item.index) {
			s.found, s.cost = item.index, cost
		}
	}
}

func (s *search) improves(cost float64, index int) bool {
	if s.byCover && s.cost == 0 {
		return false // any that covers all will do
	}
	return cost < s.cost || cost == s.cost && index > s.found
}

// leastCost returns the least that an item can cost which lies in one box and has its middle in another.
func (s *search) leastCost(box, middles *document.Box) float64 {
	if s.byCover {
		share := 1.0
		for i := range 3 {
			if side := s.box.Max[i] - s.box.Min[i]; side > epsilon {
				share *= max(min(box.Max[i], s.box.Max[i])-max(box.Min[i], s.box.Min[i]), 0) / side
			}
		}
		return 1 - share
	}
	var gap document.Vec3
	for i := range gap {
		middle := (s.box.Min[i] + s.box.Max[i]) / 2
		if middle < middles.Min[i] {
			gap[i] = middles.Min[i] - middle
		} else if middle > middles.Max[i] {
			gap[i] = middle - middles.Max[i]
		}
	}
	return gap.LenSqr()
}
