package learn

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/rules/assist"
)

const (
	side     = document.MaxPatternSize
	maxReach = side / 2
)

// label is what the example has on a cell. The zero label is no tile.
type label struct {
	document.RuleTile
	drawn bool
}

func (l label) oriented(o document.Orient) label {
	if l.drawn {
		l.RuleTile = assist.OrientTile(l.RuleTile, o)
	}
	return l
}

func compareLabels(a, b label) int {
	rank := func(l label) int {
		if !l.drawn {
			return -1
		}
		return int(l.Orient)<<24 | int(l.Tile)
	}
	return cmp.Compare(rank(a), rank(b))
}

// surroundings holds the values around a cell, as far as a pattern can see.
type surroundings [side * side]document.Cell

func indexOf(offset image.Point) int { return (offset.Y+maxReach)*side + offset.X + maxReach }

func distance(offset image.Point) int { return max(offset.X, -offset.X, offset.Y, -offset.Y) }

// offsets lists the cells within a reach, but for the middle one.
func offsets(reach int) (all []image.Point) {
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			if x != 0 || y != 0 {
				all = append(all, image.Pt(x, y))
			}
		}
	}
	return all
}

// sample is one cell of the example.
type sample struct {
	around surroundings
	label  label
}

func newSample(e *Example, c document.PlacedCell, outside document.Cell) *sample {
	s := &sample{}
	if !c.Cell.Empty() {
		s.label = label{document.RuleTile{Tile: c.Cell.Tile(), Orient: c.Cell.Orient()}, true}
	}
	if e.Value(c.At).Empty() { // or grass would grow on the level's border
		outside = 0
	}
	for i := range s.around {
		at := e.Grid.Step(c.At, image.Pt(i%side-maxReach, i/side-maxReach))
		s.around[i] = outside
		if e.Bounds.Empty() || at.In(e.Bounds) {
			s.around[i] = e.Value(at).Art()
		}
	}
	return s
}

func (s *sample) at(offset image.Point) document.Cell { return s.around[indexOf(offset)] }

// interior reports whether the eight neighbours hold what the cell does.
func (s *sample) interior() bool {
	return !slices.ContainsFunc(offsets(1), func(o image.Point) bool { return s.at(o) != s.at(image.Point{}) })
}

// view is how much of its surroundings tells a cell from others: from 1 on, all within that reach.
type view int

// blobView sees the four sides, and a diagonal only between two sides that are like the cell, as most art does.
const blobView view = 0

func (v view) reach() int { return max(int(v), 1) }

// of returns a sample's surroundings without what the view does not see.
func (v view) of(s *sample) (seen surroundings) {
	center := s.at(image.Point{})
	seen[indexOf(image.Point{})] = center
	for _, o := range offsets(v.reach()) {
		if v != blobView || o.X == 0 || o.Y == 0 || s.at(image.Pt(o.X, 0)) == center && s.at(image.Pt(0, o.Y)) == center {
			seen[indexOf(o)] = s.at(o)
		}
	}
	return seen
}

// histogram counts labels.
type histogram map[label]int

func (h histogram) labels() []label { return slices.SortedFunc(maps.Keys(h), compareLabels) }

func (h histogram) total() (n int) {
	for _, count := range h {
		n += count
	}
	return n
}

func (h histogram) plus(other histogram) histogram {
	sum := histogram{}
	maps.Copy(sum, h)
	for l, count := range other {
		sum[l] += count
	}
	return sum
}

// bits returns how much it takes to say which label each counted cell has.
func (h histogram) bits() (bits float64) {
	total := float64(h.total())
	for _, l := range h.labels() { // in a fixed order, so that rounding is the same each time
		bits += float64(h[l]) * math.Log2(total/float64(h[l]))
	}
	return bits
}

// variants returns the tiles, the most frequent first, and the share of cells that have one.
func (h histogram) variants() (variants []document.RuleVariant, chance float64) {
	divisor := 0
	for l, count := range h {
		for l.drawn && count != 0 {
			divisor, count = count, divisor%count
		}
	}
	for _, l := range h.labels() {
		if l.drawn {
			variants = append(variants, document.RuleVariant{Tiles: []document.RuleTile{l.RuleTile}, Weight: h[l] / divisor})
		}
	}
	slices.SortStableFunc(variants, func(a, b document.RuleVariant) int { return b.Weight - a.Weight })
	if h[label{}] == 0 {
		return variants, 1
	}
	percent := math.Round(100 * (1 - float64(h[label{}])/float64(h.total())))
	return variants, min(max(percent, 1), 99) / 100
}
