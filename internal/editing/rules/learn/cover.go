package learn

import (
	"image"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/rules/assist"
)

// unlimited is a budget that no rules exceed.
const unlimited = math.MaxFloat64

// coverer writes rules until every sample that has a tile is drawn.
type coverer struct {
	samples []*sample
	offsets []image.Point
	// conditions are all that a test may ask.
	conditions []document.Condition
	targets    []*target
	// exposed is the samples that a further rule could draw on, and pending those of them that want one.
	exposed, pending bitset
	fits             map[test]bitset
}

// target is a class, as sets of samples.
type target struct {
	*class
	// own is its samples, and allowed also those of other classes that its tiles would suit.
	own, allowed bitset
	// images has the target whose tiles are this one's mirrored or turned, for each orientation that has one.
	images map[document.Orient]*target
	// interior is set for a fill, which is left for last so that it also draws what the example lacks.
	interior bool
}

// cover returns the rules for some classes, and their length in bits. It reports false if they exceed the budget or [MaxRules].
func cover(classes []*class, reach int, square bool, budget float64) (drafts []draft, bits float64, ok bool) {
	c := newCoverer(classes, reach, square)
	for c.pending.len() > 0 {
		d := c.take(c.best())
		drafts = append(drafts, d)
		bits += d.bits()
		if bits >= budget || len(drafts) > MaxRules {
			return nil, 0, false
		}
	}
	return drafts, bits, true
}

func newCoverer(classes []*class, reach int, square bool) *coverer {
	c := &coverer{offsets: offsets(reach), fits: map[test]bitset{}}
	for _, cl := range classes {
		c.samples = append(c.samples, cl.samples()...)
	}
	c.exposed, c.pending = newBitset(len(c.samples)), newBitset(len(c.samples))
	c.conditions = []document.Condition{{Kind: document.IsFilled}, {Kind: document.IsFilled, Not: true}}
	known := map[document.Cell]bool{0: true}
	for i, s := range c.samples {
		c.exposed.add(i)
		for _, v := range s.around {
			if !known[v] {
				known[v] = true
				c.conditions = append(c.conditions, exactly(v), document.Condition{Kind: document.IsValue, Not: true, Value: v.Value()})
			}
		}
	}
	for _, cl := range classes {
		if !cl.blank() {
			t := c.newTarget(cl, classes)
			c.targets = append(c.targets, t)
			c.pending = c.pending.or(t.own)
		}
	}
	if square {
		c.findImages()
	}
	return c
}

func (c *coverer) newTarget(cl *class, classes []*class) *target {
	t := &target{class: cl, own: newBitset(len(c.samples)), allowed: newBitset(len(c.samples))}
	t.images = map[document.Orient]*target{0: t}
	i := 0
	for _, other := range classes {
		for _, x := range other.contexts {
			suited := other == cl || !other.random() && cl.resembles(x)
			for _, s := range x.samples {
				if other == cl {
					t.own.add(i)
					t.interior = t.interior || s.interior()
				}
				if suited {
					t.allowed.add(i)
				}
				i++
			}
		}
	}
	return t
}

func (c *coverer) findImages() {
	for _, t := range c.targets {
		for o := range document.Orient(8) {
			labels := t.counts.labels()
			for i := range labels {
				labels[i] = labels[i].oriented(o)
			}
			slices.SortFunc(labels, compareLabels)
			if i := slices.IndexFunc(c.targets, func(u *target) bool { return slices.Equal(u.counts.labels(), labels) }); o != 0 && i >= 0 {
				t.images[o] = c.targets[i]
			}
		}
	}
}

// fitting returns the samples on which a test holds when its pattern is mirrored or turned.
func (c *coverer) fitting(t test, o document.Orient) bitset {
	t.offset = assist.Orient(t.offset, o)
	set, ok := c.fits[t]
	if !ok {
		set = newBitset(len(c.samples))
		for i, s := range c.samples {
			if t.holds(s) {
				set.add(i)
			}
		}
		c.fits[t] = set
	}
	return set
}

// best returns the rule that finishes most of a tile, with its mirrors and turns, by the fewest tests.
func (c *coverer) best() (best draft) {
	bestScore := 0.0
	for _, t := range c.targets {
		seed := t.own.and(c.pending).first()
		if seed < 0 {
			continue
		}
		family := t.own
		for _, other := range t.images {
			family = family.or(other.own)
		}
		family = family.and(c.pending)
		for _, sym := range symmetries {
			d, ok := c.grow(t, sym, c.samples[seed])
			if !ok {
				continue
			}
			drawn, cost := 0, 1.0
			for _, set := range d.drawn {
				drawn += set.shared(family)
			}
			for _, test := range d.tests[1:] {
				cost += test.cost(c.samples[seed].at(image.Point{}))
			}
			score := float64(drawn) / float64(family.len()) / cost
			if t.interior {
				score /= 1000
			}
			if score > bestScore*1.001 {
				best, bestScore = d, score
			}
		}
	}
	return best
}

// take sets aside what a rule draws, and counts its tiles.
func (c *coverer) take(d draft) draft {
	d.counts = histogram{}
	upright := map[document.Orient]document.Orient{assist.Clockwise: assist.Counterclockwise, assist.Counterclockwise: assist.Clockwise}
	for k, o := range d.symmetry.orients {
		back, ok := upright[o]
		if !ok {
			back = o
		}
		for i, s := range c.samples {
			if d.drawn[k].has(i) {
				d.matches = append(d.matches, match{s, o})
				d.counts[s.label.oriented(back)]++
			}
		}
		c.pending = c.pending.without(d.drawn[k])
	}
	// Where a rule leaves cells out by chance, later rules would draw in its place.
	if d.counts[label{}] == 0 {
		for _, set := range d.drawn {
			c.exposed = c.exposed.without(set)
		}
	}
	return d
}
