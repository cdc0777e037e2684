package learn

import (
	"image"
	"math"
	"slices"
)

// growth is the samples that a growing pattern still fits, for each orientation of its symmetry.
type growth struct{ wanted, unwanted []bitset }

// grow finds a short pattern that fits the seed and draws a target's tiles on no wrong sample.
// It always succeeds without a symmetry, since the seed's surroundings differ from those of every other class.
func (c *coverer) grow(t *target, sym symmetry, seed *sample) (draft, bool) {
	g, ok := c.startGrowth(t, sym)
	if !ok {
		return draft{}, false
	}
	d := draft{symmetry: sym}
	for next := (test{condition: exactly(seed.at(image.Point{}))}); ; {
		d.tests = append(d.tests, next)
		for k, o := range sym.orients {
			g.wanted[k] = g.wanted[k].and(c.fitting(next, o))
			g.unwanted[k] = g.unwanted[k].and(c.fitting(next, o))
		}
		if count(g.unwanted) == 0 {
			break
		}
		next, ok = c.bestTest(g, d, seed)
		if !ok {
			return c.spellOut(t, d, seed)
		}
	}
	return c.prune(t, d)
}

// open returns the samples that a further rule may draw a target's tiles on.
func (c *coverer) open(t *target) bitset { return t.allowed.without(t.own.without(c.pending)) }

func count(sets []bitset) (n int) {
	for _, set := range sets {
		n += set.len()
	}
	return n
}

// startGrowth reports false if the example does not show the symmetry.
func (c *coverer) startGrowth(t *target, sym symmetry) (g growth, ok bool) {
	shown := 0
	unwanted := c.exposed
	for _, o := range sym.orients {
		wanted := newBitset(len(c.samples))
		if other := t.images[o]; other != nil {
			wanted = other.own.and(c.pending)
			// What this orientation may draw is out of the later ones' way.
			unwanted = unwanted.without(c.open(other))
		}
		if wanted.len() > 0 {
			shown++
		}
		g.wanted = append(g.wanted, wanted)
		g.unwanted = append(g.unwanted, unwanted)
	}
	return g, shown > len(sym.orients)/2
}

// bestTest returns the test that gains most information for its cost, of those that hold at the seed.
func (c *coverer) bestTest(g growth, d draft, seed *sample) (best test, ok bool) {
	wanted, unwanted := count(g.wanted), count(g.unwanted)
	before := math.Log2(float64(wanted) / float64(wanted+unwanted))
	bestGain := math.Inf(-1)
	for _, offset := range c.offsets {
		if slices.ContainsFunc(d.tests, func(t test) bool { return t.offset == offset }) {
			continue
		}
		for _, condition := range c.conditions {
			t := test{offset, condition}
			if !t.holds(seed) {
				continue
			}
			kept, wrong := 0, 0
			for k, o := range d.symmetry.orients {
				fitting := c.fitting(t, o)
				kept += g.wanted[k].shared(fitting)
				wrong += g.unwanted[k].shared(fitting)
			}
			// A test that loses wanted samples costs a further rule, so the share that it keeps counts twice.
			share := float64(kept) / float64(wanted)
			gain := share * share * (math.Log2(float64(kept)/float64(kept+wrong)) - before) / t.cost(seed.at(image.Point{}))
			if wrong < unwanted && gain > bestGain {
				best, bestGain, ok = t, gain, true
			}
		}
	}
	return best, ok
}

// spellOut starts from the seed's whole surroundings. It is for when a loose test has taken the place of a strict one.
func (c *coverer) spellOut(t *target, d draft, seed *sample) (draft, bool) {
	d.tests = d.tests[:1]
	for _, offset := range c.offsets {
		d.tests = append(d.tests, test{offset, exactly(seed.at(offset))})
	}
	return c.prune(t, d)
}

// prune drops the tests that a rule can do without. It reports false if the rule draws a wrong tile even with them all.
func (c *coverer) prune(t *target, d draft) (draft, bool) {
	var ok bool
	d.drawn, ok = c.try(t, d.symmetry, d.tests)
	if !ok {
		return d, false
	}
	for i := len(d.tests) - 1; i > 0; i-- {
		fewer := slices.Delete(slices.Clone(d.tests), i, i+1)
		if drawn, ok := c.try(t, d.symmetry, fewer); ok {
			d.tests, d.drawn = fewer, drawn
		}
	}
	return d, true
}

// try runs a pattern as the engine would. It returns what each orientation draws, or false if one draws a wrong tile.
func (c *coverer) try(t *target, sym symmetry, tests []test) (drawn []bitset, ok bool) {
	left := c.exposed
	for _, o := range sym.orients {
		fitting := left
		for _, test := range tests {
			fitting = fitting.and(c.fitting(test, o))
		}
		if other := t.images[o]; fitting.len() > 0 && (other == nil || fitting.without(c.open(other)).len() > 0) {
			return nil, false
		}
		drawn = append(drawn, fitting)
		left = left.without(fitting)
	}
	return drawn, true
}
