package batch

import (
	"math/bits"
	"slices"
)

// item is something to draw, with the key that orders it.
type item struct {
	key   uint64
	index int32
}

// sorter is a stable radix sort that keeps its scratch memory.
type sorter struct {
	spare  []item
	starts [2][1 << digitBits]int32
}

const (
	digitBits = 11
	// fewItems are sorted by insertion, which is cheaper than counting digits.
	fewItems = 48
)

// sort orders items by key, a digit at a time, skipping bits in which all agree.
func (s *sorter) sort(items []item) {
	if len(items) <= fewItems {
		for i := 1; i < len(items); i++ {
			for j := i; j > 0 && items[j-1].key > items[j].key; j-- {
				items[j-1], items[j] = items[j], items[j-1]
			}
		}
		return
	}
	var differing, descents uint64
	for i, before := 1, items[0].key; i < len(items); i++ {
		key := items[i].key
		_, borrow := bits.Sub64(key, before, 0)
		differing |= key ^ before
		descents |= borrow
		before = key
	}
	if descents == 0 {
		return
	}
	s.spare = slices.Grow(s.spare[:0], len(items))
	from := items
	to := s.spare[:len(items)]
	starts := &s.starts[0]
	next := &s.starts[1]
	const mask = 1<<digitBits - 1
	shift := uint(bits.TrailingZeros64(differing)) & 63
	clear(starts[:])
	for i := range from {
		starts[from[i].key>>shift&mask]++
	}
	for differing != 0 { // each pass counts the digits of the next
		differing &^= mask << shift
		var total int32
		for i, n := range starts {
			starts[i], total = total, total+n
		}
		nextShift := uint(bits.TrailingZeros64(differing)) & 63
		clear(next[:])
		scatter(to, from, starts, next, shift, nextShift)
		from, to = to, from
		starts, next = next, starts
		shift = nextShift
	}
	if &from[0] != &items[0] {
		copy(items, from)
	}
}

func scatter(to, from []item, starts, next *[1 << digitBits]int32, shift, nextShift uint) {
	const mask = 1<<digitBits - 1
	for _, it := range from {
		at := &starts[it.key>>(shift&63)&mask]
		to[*at] = it
		*at++
		next[it.key>>(nextShift&63)&mask]++
	}
}

// run returns how many items at the start agree in their keys above shift.
func run(items []item, shift int) int {
	n := 1
	for n < len(items) && items[n].key>>shift == items[0].key>>shift {
		n++
	}
	return n
}
