package learn

import "math/bits"

// bitset is a set of samples, by their index. All that meet have the same length, and none is changed once it is shared.
type bitset []uint64

func newBitset(samples int) bitset { return make(bitset, (samples+63)/64) }

func (b bitset) add(i int) { b[i/64] |= 1 << (i % 64) }

func (b bitset) has(i int) bool { return b[i/64]>>(i%64)&1 != 0 }

func (b bitset) combined(other bitset, op func(a, b uint64) uint64) bitset {
	out := make(bitset, len(b))
	for i := range out {
		out[i] = op(b[i], other[i])
	}
	return out
}

func (b bitset) and(other bitset) bitset {
	return b.combined(other, func(a, b uint64) uint64 { return a & b })
}

func (b bitset) or(other bitset) bitset {
	return b.combined(other, func(a, b uint64) uint64 { return a | b })
}

func (b bitset) without(other bitset) bitset {
	return b.combined(other, func(a, b uint64) uint64 { return a &^ b })
}

// shared counts the samples that are in both sets.
func (b bitset) shared(other bitset) (n int) {
	for i, word := range b {
		n += bits.OnesCount64(word & other[i])
	}
	return n
}

func (b bitset) len() int { return b.shared(b) }

// first returns the lowest index in the set, or -1.
func (b bitset) first() int {
	for i, word := range b {
		if word != 0 {
			return 64*i + bits.TrailingZeros64(word)
		}
	}
	return -1
}
