package quickpng

import "encoding/binary"

// The filters, by their numbers in the PNG specification.
const (
	none = iota
	sub
	up
	average
	paeth
)

// unfilter turns a row of differences into colours, and reports whether the filter exists.
func unfilter(filter byte, row, above []byte) bool {
	load, store := binary.LittleEndian.Uint32, binary.LittleEndian.PutUint32
	var left uint32
	switch filter {
	case none:
	case sub:
		for ; len(row) >= 4; row = row[4:] {
			left = add(load(row), left)
			store(row, left)
		}
	case up:
		for ; len(row) >= 4; row, above = row[4:], above[4:] {
			store(row, add(load(row), load(above)))
		}
	case average:
		for ; len(row) >= 4; row, above = row[4:], above[4:] {
			over := load(above)
			left = add(load(row), left&over+(left^over)&0xfefefefe>>1)
			store(row, left)
		}
	case paeth:
		unpaeth(row, above)
	default:
		return false
	}
	return true
}

// add adds four pairs of bytes at once, with no carry between them.
func add(a, b uint32) uint32 { return (a&0x7f7f7f7f + b&0x7f7f7f7f) ^ (a^b)&0x80808080 }

// unpaeth works on a pixel's four channels at once, each in 16 bits, and without
// branches, which noise would defeat.
func unpaeth(row, above []byte) {
	const ones, bytes, signs = 0x0001_0001_0001_0001, 0x00ff_00ff_00ff_00ff, 0x8000_8000_8000_8000
	spread := func(pixel []byte) uint64 {
		v := uint64(binary.LittleEndian.Uint32(pixel))
		return (v | v<<24) & bytes
	}
	// atLeast has the bits of a channel set where a is no less than b.
	atLeast := func(a, b uint64) uint64 { return ((a | signs) - b) >> 15 & ones * 0xffff }
	choose := func(mask, a, b uint64) uint64 { return b ^ (a^b)&mask }
	distance := func(a, b uint64) uint64 {
		swap := (a ^ b) & atLeast(a, b)
		return (b ^ swap) - (a ^ swap)
	}
	var left, corner uint64
	for ; len(row) >= 4 && len(above) >= 4; row, above = row[4:], above[4:] {
		over := spread(above)
		toLeft := distance(over, corner)
		toOver := distance(left, corner)
		toCorner := distance(left+over, 2*corner)
		overWins := atLeast(toCorner, toOver)
		guess := choose(atLeast(choose(overWins, toOver, toCorner), toLeft), left, choose(overWins, over, corner))
		left, corner = (spread(row)+guess)&bytes, over
		binary.LittleEndian.PutUint32(row, uint32(left|left>>24))
	}
}
