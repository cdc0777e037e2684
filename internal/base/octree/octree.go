// Package octree indexes the boxes of a table's rows in a loose octree. Moving
// a box costs the same however many there are.
package octree

import (
	"math"

	"fio-editor/document"
)

const (
	// A node of level n is 2ⁿ units a side, and holds boxes no larger whose
	// middles are in it. The root also holds what fits nowhere.
	rootLevel, leafLevel = 25, 7
	none                 = -1
)

// Tree holds one box for each slot from zero on. The zero Tree is empty.
type Tree struct {
	nodes []node // the first is the root
	free  []int32
	items []item
}

type cell struct {
	at    [3]int32
	level int32
}

type node struct {
	cell
	child         [8]int32 // zero where there is none
	parent, first int32
}

type item struct {
	box              document.Box
	node, prev, next int32
}

func cellOf(b document.Box) cell {
	size, c := b.Size(), cell{level: leafLevel}
	for side := max(size[0], size[1], size[2]); c.level < rootLevel && !(side <= float64(int(1)<<c.level)); {
		c.level++
	}
	for i, v := range b.Center() {
		if !(math.Abs(v) < 1<<(rootLevel-1)) { // also for NaN
			return cell{level: rootLevel}
		}
		c.at[i] = int32(v+1<<(rootLevel-1)) >> c.level
	}
	return c
}

// reach returns the space that the boxes in and under a cell may fill.
func (c cell) reach() (b document.Box) {
	side := float64(int(1) << c.level)
	for i, v := range c.at {
		b.Min[i] = (float64(v)-0.5)*side - 1<<(rootLevel-1)
		b.Max[i] = b.Min[i] + 2*side
	}
	return b
}

func (c cell) octant() int32 { return c.at[0]&1 | c.at[1]&1<<1 | c.at[2]&1<<2 }

// Grow adds a slot that has no box yet.
func (t *Tree) Grow() { t.items = append(t.items, item{node: none}) }

// Put sets the box of a slot.
func (t *Tree) Put(slot int32, b document.Box) {
	it, c := &t.items[slot], cellOf(b)
	it.box = b
	if it.node != none && t.nodes[it.node].cell == c {
		return
	}
	t.unlink(slot)
	it.node = t.nodeOf(c)
	n := &t.nodes[it.node]
	it.prev = none
	it.next = n.first
	n.first = slot
	if it.next != none {
		t.items[it.next].prev = slot
	}
}

// Drop removes a slot by moving the last one into its place.
func (t *Tree) Drop(slot int32) {
	last := int32(len(t.items) - 1)
	t.unlink(slot)
	if slot != last && t.items[last].node != none {
		t.Put(slot, t.items[last].box)
		t.unlink(last)
	}
	t.items = t.items[:last]
}

func (t *Tree) nodeOf(c cell) int32 {
	if len(t.nodes) == 0 {
		t.nodes = append(t.nodes, node{cell: cell{level: rootLevel}, first: none})
	}
	var at int32
	for level := int32(rootLevel - 1); level >= c.level; level-- {
		up := level - c.level
		step := cell{[3]int32{c.at[0] >> up, c.at[1] >> up, c.at[2] >> up}, level}
		next := t.nodes[at].child[step.octant()]
		if next == 0 {
			if n := len(t.free); n > 0 {
				next, t.free = t.free[n-1], t.free[:n-1]
			} else {
				next, t.nodes = int32(len(t.nodes)), append(t.nodes, node{})
			}
			t.nodes[next], t.nodes[at].child[step.octant()] = node{cell: step, parent: at, first: none}, next
		}
		at = next
	}
	return at
}

func (t *Tree) unlink(slot int32) {
	it := &t.items[slot]
	at := it.node
	if at == none {
		return
	}
	it.node = none
	if it.prev == none {
		t.nodes[at].first = it.next
	} else {
		t.items[it.prev].next = it.next
	}
	if it.next != none {
		t.items[it.next].prev = it.prev
	}
	for n := &t.nodes[at]; at != 0 && n.first == none && n.child == [8]int32{}; n = &t.nodes[at] {
		t.nodes[n.parent].child[n.octant()], t.free = 0, append(t.free, at)
		at = n.parent
	}
}

// Search appends the slots whose boxes pass a test, in no set order. The test
// must also pass every box that holds one that passes.
func (t *Tree) Search(to []int32, test func(document.Box) bool) []int32 {
	if len(t.nodes) == 0 {
		return to
	}
	return t.search(to, 0, test)
}

func (t *Tree) search(to []int32, at int32, test func(document.Box) bool) []int32 {
	n := &t.nodes[at]
	for slot := n.first; slot != none; slot = t.items[slot].next {
		if test(t.items[slot].box) {
			to = append(to, slot)
		}
	}
	for _, child := range &n.child {
		if child != 0 && test(t.nodes[child].reach()) {
			to = t.search(to, child, test)
		}
	}
	return to
}
