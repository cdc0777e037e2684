package autotile

import (
	"cmp"
	"image"
	"iter"
	"math"
	"slices"

	"fio-editor/document"
)

// solver paints corners and edges. Each cell that touches a painted one takes
// the tile with the mark that results.
//
// Where the set has no such tile, the solver tries a repair: it brings other
// corners or edges of the cell nearer to the painted autotile, and gives the
// cells that share them new tiles too. A repair reaches only as many cells
// further as it takes transitions to get from the painted autotile to the one
// that it replaces, and it is kept only if every cell that it touches has a tile.
type solver struct {
	*canvas
	// points holds the corners and edges that this stroke has set. The one at
	// position i of cell p is at 2p+steps[i], whichever cell it is seen from.
	points map[image.Point]point

	// undo takes back the repair under way, last first; tries is what it may still spend.
	undo  []func()
	tries int
}

type point struct {
	autotile uint8
	painted  bool
}

// maxTries bounds the search for one repair.
const maxTries = 256

func newSolver(c *canvas) *solver { return &solver{canvas: c, points: map[image.Point]point{}} }

func pointOf(p image.Point, i int) image.Point { return p.Mul(2).Add(steps[i]) }

// sharing yields the cells that touch a point, with its position in each.
func sharing(at image.Point) iter.Seq2[image.Point, int] {
	return func(yield func(image.Point, int) bool) {
		for i, step := range steps {
			if twice := at.Sub(step); (twice.X|twice.Y)&1 == 0 && !yield(twice.Div(2), i) {
				return
			}
		}
	}
}

func (s *solver) paint(spots []Spot, earlier []Gap) {
	for _, gap := range earlier {
		for i, autotile := range gap.Wang {
			s.points[pointOf(s.Layer.Grid.ToLattice(gap.At), i)] = point{autotile: autotile}
		}
	}
	touched := s.paintPoints(spots)
	var unsolved []image.Point
	for _, p := range touched {
		s.undo, s.tries = s.undo[:0], maxTries
		target := s.cell(p)
		target.queued = false
		if !s.solve(p) {
			target.queued = true // so that later repairs do not wait for it
			unsolved = append(unsolved, p)
		}
	}
	for _, p := range unsolved {
		s.approximate(p)
	}
	if s.Autotile != 0 || s.set.kind != document.EdgeAutotile {
		return
	}
	// The all-zero tile of an edge set is a lone post or patch of road, and must go too.
	for _, spot := range spots {
		if target := s.cell(s.Layer.Grid.ToLattice(spot.Cell)); spot.Index == WholeCell && target.wang == (document.Wang{}) {
			target.erase()
		}
	}
}

// paintPoints gives the spots the brush's autotile, and queues the cells that touch them.
func (s *solver) paintPoints(spots []Spot) (touched []image.Point) {
	for _, spot := range spots {
		p := s.Layer.Grid.ToLattice(spot.Cell)
		if spot.Index == WholeCell && !s.cell(p).inBounds {
			continue
		}
		for i := range steps {
			at := pointOf(p, i)
			if !s.set.kind.Uses(i) || spot.Index != i && spot.Index != WholeCell || s.points[at].painted {
				continue
			}
			s.points[at] = point{autotile: s.Autotile, painted: true}
			for adjacent := range sharing(at) {
				if target := s.cell(adjacent); target.inBounds && !target.queued {
					target.queued, target.ring = true, 0
					touched = append(touched, adjacent)
				}
			}
		}
	}
	return touched
}

// wantedMark returns the mark that a cell should have, and which of its positions are
// painted. A point is as the stroke has set it, or else as the cell shows it, or
// else as its neighbours do.
func (s *solver) wantedMark(p image.Point) (wang document.Wang, painted [8]bool) {
	target := s.cell(p)
	for i := range steps {
		if !s.set.kind.Uses(i) {
			continue
		}
		switch point, known := s.points[pointOf(p, i)]; {
		case known:
			wang[i], painted[i] = point.autotile, point.painted
		case target.marked:
			wang[i] = target.wang[i]
		default:
			for adjacent, position := range sharing(pointOf(p, i)) {
				wang[i] = cmp.Or(wang[i], s.cell(adjacent).wang[position])
			}
		}
	}
	return wang, painted
}

// showExactly gives a cell the tile with a mark, and reports whether there is one.
func (s *solver) showExactly(target *cell, wanted document.Wang) bool {
	exact := s.set.byWang[wanted]
	switch {
	case wanted == document.Wang{} && (exact == nil || !target.marked):
		target.erase()
	case exact != nil:
		s.best = append(s.best[:0], exact)
		s.show(target, s.best)
	default:
		return false
	}
	return true
}

// solve gives a cell a tile that joins all its neighbours, by a repair if need
// be. If it cannot, it changes nothing and returns false.
func (s *solver) solve(p image.Point) bool {
	target := s.cell(p)
	wanted, painted := s.wantedMark(p)
	before := *target
	if s.showExactly(target, wanted) {
		if len(s.undo) > 0 {
			s.undo = append(s.undo, func() { *target = before })
		}
		return true
	}
	cost := func(wang document.Wang) int { return s.repairCost(wanted, wang, painted, target.ring) }
	var failed []document.Wang
	for ; s.tries > 0; s.tries-- {
		options := s.set.cheapest(nil, func(wang document.Wang) int {
			if slices.Contains(failed, wang) {
				return math.MaxInt
			}
			return cost(wang)
		})
		if len(options) == 0 {
			break
		}
		start := len(s.undo)
		s.undo = append(s.undo, func() { *target = before })
		s.show(target, options)
		chosen := target.wang
		if s.propagate(p, wanted, chosen) {
			return true
		}
		for _, undo := range slices.Backward(s.undo[start:]) {
			undo()
		}
		s.undo = s.undo[:start]
		failed = append(failed, chosen)
	}
	return false
}

// repairCost returns how much a repair changes to turn the wanted mark into another, or
// math.MaxInt if a cell in that ring may not.
func (s *solver) repairCost(wanted, wang document.Wang, painted [8]bool, ring int) int {
	total := 0
	for i, was := range wanted {
		if wang[i] == was {
			continue
		}
		far := s.set.distance(s.Autotile, was)
		if painted[i] || far == unreachable || ring >= far || s.set.distance(s.Autotile, wang[i]) >= far {
			return math.MaxInt
		}
		total += s.set.distance(was, wang[i])
	}
	return total
}

// propagate sets the points in which a cell's new mark differs from the wanted one, and
// reports whether all the cells that share them could be solved.
func (s *solver) propagate(p image.Point, wanted, wang document.Wang) bool {
	var neighbors []image.Point
	for i, autotile := range wang {
		if autotile == wanted[i] {
			continue
		}
		at := pointOf(p, i)
		s.setPoint(at, autotile)
		for adjacent := range sharing(at) {
			other := s.cell(adjacent)
			foreign := !other.marked && !other.now.Empty()
			if adjacent != p && other.inBounds && !other.queued && !foreign {
				before := other.ring
				s.undo = append(s.undo, func() { other.ring = before })
				other.ring = min(other.ring, s.cell(p).ring+1)
				neighbors = append(neighbors, adjacent)
			}
		}
	}
	return !slices.ContainsFunc(neighbors, func(q image.Point) bool { return !s.solve(q) })
}

func (s *solver) setPoint(at image.Point, autotile uint8) {
	before, known := s.points[at]
	s.undo = append(s.undo, func() {
		if known {
			s.points[at] = before
		} else {
			delete(s.points, at)
		}
	})
	s.points[at] = point{autotile: autotile}
}

// approximate gives a cell that could not be solved the closest tile, and notes the gap.
func (s *solver) approximate(p image.Point) {
	target := s.cell(p)
	wanted, painted := s.wantedMark(p)
	if s.showExactly(target, wanted) {
		return // a later repair has changed the mark that it needs
	}
	s.best = s.set.cheapest(s.best[:0], func(wang document.Wang) int { return s.mismatch(wanted, wang, painted) })
	if len(s.best) > 0 {
		s.show(target, s.best)
	}
	// A set that is meant to cover the whole layer has no ends, and lacks nothing at the rim of a patch.
	if s.set.meetsNothing() || !slices.Contains(s.set.used(wanted), 0) {
		s.gaps = append(s.gaps, Gap{At: target.at, Wang: wanted})
	}
}

// mismatch returns how far a mark is from the wanted one. Going against what was painted
// counts for more than all else.
func (s *solver) mismatch(wanted, wang document.Wang, painted [8]bool) int {
	const paintedCost, seamCost = 1 << 20, 1 << 10
	total := 0
	for i, autotile := range wang {
		switch d := s.set.distance(wanted[i], autotile); {
		case d == 0:
		case painted[i]:
			total += paintedCost * d
		case d == unreachable:
			// Nothing can join here, so the painted autotile is the best guess.
			total += seamCost + s.set.distance(s.Autotile, autotile)
		default:
			total += d
		}
	}
	return total
}
