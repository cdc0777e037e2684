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
// corners or edges of the cell nearer to the painted terrain, and gives the
// cells that share them new tiles too. A repair reaches only as many cells
// further as it takes transitions to get from the painted terrain to the one
// that it replaces, and it is kept only if every cell that it touches has a tile.
type solver struct {
	*canvas
	// sites holds the corners and edges that this stroke has set. The one at
	// position i of cell p is at 2p+steps[i], whichever cell it is seen from.
	sites map[image.Point]site

	// undo takes back the repair under way, last first; tries is what it may still spend.
	undo  []func()
	tries int
}

type site struct {
	terrain uint8
	painted bool
}

// maxTries bounds the search for one repair.
const maxTries = 256

func newSolver(c *canvas) *solver { return &solver{canvas: c, sites: map[image.Point]site{}} }

func siteOf(p image.Point, i int) image.Point { return p.Mul(2).Add(steps[i]) }

// sharing yields the cells that touch a site, with its position in each.
func sharing(at image.Point) iter.Seq2[image.Point, int] {
	return func(yield func(image.Point, int) bool) {
		for i, step := range steps {
			if twice := at.Sub(step); (twice.X|twice.Y)&1 == 0 && !yield(twice.Div(2), i) {
				return
			}
		}
	}
}

func (s *solver) paint(spots []Spot) {
	touched := s.paintSites(spots)
	var unfit []image.Point
	for _, p := range touched {
		s.undo, s.tries = s.undo[:0], maxTries
		target := s.cell(p)
		target.queued = false
		if !s.settle(p) {
			target.queued = true // so that later repairs do not wait for it
			unfit = append(unfit, p)
		}
	}
	for _, p := range unfit {
		s.approximate(p)
	}
	if s.Terrain != 0 || s.set.kind != document.EdgeAutotile {
		return
	}
	// The all-zero tile of an edge set is a lone post or patch of road, and must go too.
	for _, spot := range spots {
		if target := s.cell(s.Layer.Grid.ToLattice(spot.Cell)); spot.Index == WholeCell && target.wang == (document.Wang{}) {
			target.erase()
		}
	}
}

// paintSites gives the spots the brush's terrain, and queues the cells that touch them.
func (s *solver) paintSites(spots []Spot) (touched []image.Point) {
	for _, spot := range spots {
		p := s.Layer.Grid.ToLattice(spot.Cell)
		if spot.Index == WholeCell && !s.cell(p).inBounds {
			continue
		}
		for i := range steps {
			at := siteOf(p, i)
			if !s.set.kind.Uses(i) || spot.Index != i && spot.Index != WholeCell || s.sites[at].painted {
				continue
			}
			s.sites[at] = site{terrain: s.Terrain, painted: true}
			for toucher := range sharing(at) {
				if target := s.cell(toucher); target.inBounds && !target.queued {
					target.queued, target.ring = true, 0
					touched = append(touched, toucher)
				}
			}
		}
	}
	return touched
}

// wish returns the mark that a cell should have, and which of its positions are
// painted. A site is as the stroke has set it, or else as the cell shows it, or
// else as its neighbours do.
func (s *solver) wish(p image.Point) (wang document.Wang, painted [8]bool) {
	target := s.cell(p)
	for i := range steps {
		if !s.set.kind.Uses(i) {
			continue
		}
		switch site, known := s.sites[siteOf(p, i)]; {
		case known:
			wang[i], painted[i] = site.terrain, site.painted
		case target.marked:
			wang[i] = target.wang[i]
		default:
			for toucher, position := range sharing(siteOf(p, i)) {
				wang[i] = cmp.Or(wang[i], s.cell(toucher).wang[position])
			}
		}
	}
	return wang, painted
}

// showExactly gives a cell the tile with a mark, and reports whether there is one.
func (s *solver) showExactly(target *cell, wish document.Wang) bool {
	exact := s.set.byWang[wish]
	switch {
	case wish == document.Wang{} && (exact == nil || !target.marked):
		target.erase()
	case exact != nil:
		s.best = append(s.best[:0], exact)
		s.show(target, s.best)
	default:
		return false
	}
	return true
}

// settle gives a cell a tile that joins all its neighbours, by a repair if need
// be. If it cannot, it changes nothing and returns false.
func (s *solver) settle(p image.Point) bool {
	target := s.cell(p)
	wish, painted := s.wish(p)
	before := *target
	if s.showExactly(target, wish) {
		if len(s.undo) > 0 {
			s.undo = append(s.undo, func() { *target = before })
		}
		return true
	}
	cost := func(wang document.Wang) int { return s.repairCost(wish, wang, painted, target.ring) }
	var failed []document.Wang
	for ; s.tries > 0; s.tries-- {
		options, _ := s.set.cheapest(nil, func(wang document.Wang) int {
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
		if s.passOn(p, wish, chosen) {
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

// repairCost returns how much a repair changes to make a wish another mark, or
// math.MaxInt if a cell in that ring may not.
func (s *solver) repairCost(wish, wang document.Wang, painted [8]bool, ring int) int {
	total := 0
	for i, was := range wish {
		if wang[i] == was {
			continue
		}
		far := s.set.distance(s.Terrain, was)
		if painted[i] || far == unreachable || ring >= far || s.set.distance(s.Terrain, wang[i]) >= far {
			return math.MaxInt
		}
		total += s.set.distance(was, wang[i])
	}
	return total
}

// passOn sets the sites in which a cell's new mark differs from its wish, and
// reports whether all the cells that share them could be settled.
func (s *solver) passOn(p image.Point, wish, wang document.Wang) bool {
	var neighbors []image.Point
	for i, terrain := range wang {
		if terrain == wish[i] {
			continue
		}
		at := siteOf(p, i)
		s.setSite(at, terrain)
		for toucher := range sharing(at) {
			other := s.cell(toucher)
			foreign := !other.marked && !other.now.Empty()
			if toucher != p && other.inBounds && !other.queued && !foreign {
				before := other.ring
				s.undo = append(s.undo, func() { other.ring = before })
				other.ring = min(other.ring, s.cell(p).ring+1)
				neighbors = append(neighbors, toucher)
			}
		}
	}
	return !slices.ContainsFunc(neighbors, func(q image.Point) bool { return !s.settle(q) })
}

func (s *solver) setSite(at image.Point, terrain uint8) {
	before, known := s.sites[at]
	s.undo = append(s.undo, func() {
		if known {
			s.sites[at] = before
		} else {
			delete(s.sites, at)
		}
	})
	s.sites[at] = site{terrain: terrain}
}

// approximate gives a cell that could not be settled the closest tile, and notes the gap.
func (s *solver) approximate(p image.Point) {
	target := s.cell(p)
	wish, painted := s.wish(p)
	if s.showExactly(target, wish) {
		return // a later repair has changed its wish
	}
	s.best, _ = s.set.cheapest(s.best[:0], func(wang document.Wang) int { return s.mismatch(wish, wang, painted) })
	if len(s.best) > 0 {
		s.show(target, s.best)
	}
	// A set that is meant to cover the whole layer has no ends, and lacks nothing at the rim of a patch.
	if s.set.meetsNothing() || !slices.Contains(s.set.used(wish), 0) {
		s.gaps = append(s.gaps, Gap{At: target.at, Wang: wish})
	}
}

// mismatch returns how far a mark is from a wish. Going against what was painted
// counts for more than all else.
func (s *solver) mismatch(wish, wang document.Wang, painted [8]bool) int {
	const paintedCost, seamCost = 1 << 20, 1 << 10
	total := 0
	for i, terrain := range wang {
		switch d := s.set.distance(wish[i], terrain); {
		case d == 0:
		case painted[i]:
			total += paintedCost * d
		case d == unreachable:
			// Nothing can join here, so the painted terrain is the best guess.
			total += seamCost + s.set.distance(s.Terrain, terrain)
		default:
			total += d
		}
	}
	return total
}
