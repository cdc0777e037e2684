package edit

import (
	"image"
	"iter"
	"maps"
	"math/bits"
	"slices"

	"fio-editor/document"
)

// Region is a set of cells. The zero Region, and a nil one, is empty.
type Region struct {
	blocks map[document.ChunkPos]*block

	// The block last looked at, since neighbours mostly share one.
	lastAt document.ChunkPos
	last   *block
}

// block has one bit for each cell of a chunk, a word a row.
type block [document.ChunkSide]uint32

var wholeBlock = filledBlock(document.ChunkPos{}, document.ChunkPos{}.Rect())

// filledBlock returns the cells of a chunk that are in a range.
func filledBlock(at document.ChunkPos, r image.Rectangle) (b block) {
	r = r.Intersect(at.Rect())
	if !r.Empty() {
		r = r.Sub(at.Cell(0))
		for y := r.Min.Y; y < r.Max.Y; y++ {
			b[y] = (1<<r.Dx() - 1) << r.Min.X
		}
	}
	return b
}

func (b *block) has(i int) bool { return b[i/document.ChunkSide]>>(i%document.ChunkSide)&1 == 1 }

// all yields the indices of b's cells in their chunk.
func (b *block) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for y, row := range b {
			for ; row != 0; row &= row - 1 {
				if !yield(y*document.ChunkSide + bits.TrailingZeros32(row)) {
					return
				}
			}
		}
	}
}

// chunks yields the blocks of r, in no order.
func (r *Region) chunks() iter.Seq2[document.ChunkPos, *block] {
	if r == nil {
		r = &Region{}
	}
	return maps.All(r.blocks)
}

// positions lists the chunks that r touches, row by row.
func (r *Region) positions() []document.ChunkPos {
	if r == nil {
		return nil
	}
	return slices.SortedFunc(maps.Keys(r.blocks), document.ChunkPos.Compare)
}

// keep takes from b what other does not have.
func (b *block) keep(other block) {
	for y := range b {
		b[y] &= other[y]
	}
}

// allowed is [Region.Allows] for a whole chunk.
func (r *Region) allowed(at document.ChunkPos) block {
	if r.Empty() {
		return wholeBlock
	} else if b := r.blocks[at]; b != nil {
		return *b
	}
	return block{}
}

// RegionIn returns the region that holds a range.
func RegionIn(cells image.Rectangle) *Region {
	r := &Region{blocks: map[document.ChunkPos]*block{}}
	if cells.Empty() {
		return r
	}
	first, _ := document.Locate(cells.Min)
	last, _ := document.Locate(cells.Max.Sub(image.Pt(1, 1)))
	for at := first; at.Y <= last.Y; at.Y++ {
		for at.X = first.X; at.X <= last.X; at.X++ {
			r.blocks[at] = new(filledBlock(at, cells))
		}
	}
	return r
}

// RegionOf returns the region that holds the cells yielded.
func RegionOf(cells iter.Seq[image.Point]) *Region {
	r := &Region{}
	for p := range cells {
		r.Add(p)
	}
	return r
}

func (r *Region) block(at document.ChunkPos) *block {
	if r.last == nil || r.lastAt != at {
		r.lastAt, r.last = at, r.blocks[at]
	}
	return r.last
}

// Empty reports whether r holds no cell.
func (r *Region) Empty() bool { return r == nil || len(r.blocks) == 0 }

// Has reports whether r holds p.
func (r *Region) Has(p image.Point) bool {
	if r == nil {
		return false
	}
	at, i := document.Locate(p)
	b := r.block(at)
	return b != nil && b.has(i)
}

// Allows reports whether painting may touch p: an empty selection allows all.
func (r *Region) Allows(p image.Point) bool { return r.Empty() || r.Has(p) }

// Add puts p into r.
func (r *Region) Add(p image.Point) { r.addRun(p, 1) }

// addRun puts a piece of a row into r.
func (r *Region) addRun(first image.Point, length int) {
	for length > 0 {
		at, i := document.Locate(first)
		b := r.block(at)
		if b == nil {
			b = new(block)
			if r.blocks == nil {
				r.blocks = map[document.ChunkPos]*block{}
			}
			r.blocks[at] = b
		}
		x := i % document.ChunkSide
		n := min(length, document.ChunkSide-x)
		b[i/document.ChunkSide] |= (1<<n - 1) << x
		first.X, length = first.X+n, length-n
	}
}

// Len returns the number of cells in r.
func (r *Region) Len() int {
	n := 0
	for _, b := range r.chunks() {
		for _, row := range b {
			n += bits.OnesCount32(row)
		}
	}
	return n
}

// Runs yields r as pieces of rows, in a fixed order.
func (r *Region) Runs() iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		for _, at := range r.positions() {
			for y, row := range r.blocks[at] {
				for row != 0 {
					x := bits.TrailingZeros32(row)
					length := bits.TrailingZeros32(^(row >> x))
					row &^= (1<<length - 1) << x
					first := at.Cell(y*document.ChunkSide + x)
					if !yield(image.Rectangle{Min: first, Max: first.Add(image.Pt(length, 1))}) {
						return
					}
				}
			}
		}
	}
}

// All yields the cells of r, in a fixed order.
func (r *Region) All() iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for run := range r.Runs() {
			for p := run.Min; p.X < run.Max.X; p.X++ {
				if !yield(p) {
					return
				}
			}
		}
	}
}

// Bounds returns the smallest range that holds r.
func (r *Region) Bounds() image.Rectangle {
	var bounds image.Rectangle
	for run := range r.Runs() {
		bounds = bounds.Union(run)
	}
	return bounds
}

// Combination says how a new selection joins the old one.
type Combination uint8

// The combinations.
const (
	Replace Combination = iota
	Unite
	Subtract
	Intersect
)

// Combined returns a new region made of r and other.
func (r *Region) Combined(how Combination, other *Region) *Region {
	out := &Region{blocks: map[document.ChunkPos]*block{}}
	rows := func(x *Region, at document.ChunkPos) block {
		if x == nil || x.blocks[at] == nil {
			return block{}
		}
		return *x.blocks[at]
	}
	for _, source := range [2]*Region{r, other} {
		if source == nil {
			continue
		}
		for at := range source.blocks {
			a, b := rows(r, at), rows(other, at)
			for y := range a {
				a[y] = [...]uint32{Replace: b[y], Unite: a[y] | b[y], Subtract: a[y] &^ b[y], Intersect: a[y] & b[y]}[how]
			}
			if a != (block{}) {
				out.blocks[at] = &a
			}
		}
	}
	return out
}

// Shifted returns r moved by the lattice displacement d.
func (r *Region) Shifted(g document.Grid, d image.Point) *Region {
	out, by := &Region{}, latticeStride(g, d)
	for run := range r.Runs() {
		if first := by.from(run.Min); by[0][0] == by[0][1] { // the run stays in one piece
			out.addRun(first, run.Dx())
			continue
		}
		for p := run.Min; p.X < run.Max.X; p.X++ {
			out.Add(by.from(p))
		}
	}
	return out
}
