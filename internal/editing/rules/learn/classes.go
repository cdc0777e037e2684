package learn

import (
	"slices"
)

// mergeBits is how much less certain the tiles of two sets of cells may become, for the sets to count as one kind of place.
const mergeBits = 8

// context is the samples that a view cannot tell apart.
type context struct {
	samples []*sample
	counts  histogram
}

// class is the contexts that one rule could draw: all with one tile, or with the same random variants.
type class struct {
	contexts []context
	counts   histogram
}

func (c *class) add(x context) {
	c.contexts = append(c.contexts, x)
	c.counts = c.counts.plus(x.counts)
}

func (c *class) random() bool { return len(c.counts) > 1 }

// blank reports whether nothing is drawn on the class.
func (c *class) blank() bool { return !c.random() && c.counts[label{}] > 0 }

// resembles reports whether a context's tiles could have been drawn at random from the class's.
func (c *class) resembles(x context) bool {
	// A small example has too little open air to prove by numbers that nothing floats in it.
	if s := x.samples[0]; len(x.counts) == 1 && !s.label.drawn && s.interior() {
		return false
	}
	shared := slices.ContainsFunc(x.counts.labels(), func(l label) bool { return c.counts[l] > 0 && (l.drawn || len(x.counts) == 1) })
	return c.random() && shared && c.counts.plus(x.counts).bits()-c.counts.bits()-x.counts.bits() < mergeBits
}

func (c *class) samples() (all []*sample) {
	for _, x := range c.contexts {
		all = append(all, x.samples...)
	}
	return all
}

// contextsOf groups samples by what a view sees of them, the largest group first.
func contextsOf(samples []*sample, v view) (contexts []context) {
	index := map[surroundings]int{}
	for _, s := range samples {
		seen := v.of(s)
		i, ok := index[seen]
		if !ok {
			i = len(contexts)
			index[seen] = i
			contexts = append(contexts, context{counts: histogram{}})
		}
		contexts[i].samples = append(contexts[i].samples, s)
		contexts[i].counts[s.label]++
	}
	slices.SortStableFunc(contexts, func(a, b context) int { return len(b.samples) - len(a.samples) })
	return contexts
}

// classify sorts samples into classes. Tiles are variants of each other only if some
// context has them both. A tile that is such a variant is taken for one in other contexts
// too, unless one of those has it alone too often for chance.
func classify(samples []*sample, v view) (classes []*class) {
	contexts := contextsOf(samples, v)
	resembled := func(x context) int { return slices.IndexFunc(classes, func(c *class) bool { return c.resembles(x) }) }
	for _, x := range contexts {
		if len(x.counts) == 1 {
			continue
		}
		if resembled(x) < 0 {
			classes = append(classes, &class{contexts: []context{x}, counts: x.counts})
		} else {
			classes[resembled(x)].add(x)
		}
	}
	alone := map[label]*class{}
	for _, x := range contexts {
		l := x.samples[0].label
		switch {
		case len(x.counts) > 1:
		case alone[l] != nil:
			alone[l].add(x)
		case l.drawn && resembled(x) >= 0:
			classes[resembled(x)].add(x)
		default:
			alone[l] = &class{contexts: []context{x}, counts: x.counts}
			classes = append(classes, alone[l])
		}
	}
	return classes
}

// refine looks at each random class through wider and wider views, and splits it where that
// makes the whole shorter to describe. It returns the classes, and the reach that tells them apart.
func refine(classes []*class, from view, square, exact bool) (refined []*class, reach int) {
	reach = from.reach()
	for v := from + 1; v <= maxReach; v++ {
		var next []*class
		for _, c := range classes {
			if !c.random() {
				next = append(next, c)
				continue
			}
			parts := classify(c.samples(), v)
			if len(parts) > 1 && (exact || shorter(parts, c, v, square)) {
				next = append(next, parts...)
				reach = v.reach()
			} else {
				next = append(next, c)
			}
		}
		classes = next
	}
	return joinEqual(classes), reach
}

func shorter(parts []*class, whole *class, v view, square bool) bool {
	_, _, ok := cover(parts, v.reach(), square, whole.counts.bits()+ruleBits)
	return ok
}

// joinEqual makes one class of those with the same tiles, and puts upright tiles first.
func joinEqual(classes []*class) (joined []*class) {
	for _, c := range classes {
		i := slices.IndexFunc(joined, func(other *class) bool { return slices.Equal(other.counts.labels(), c.counts.labels()) })
		if i < 0 {
			joined = append(joined, c)
			continue
		}
		for _, x := range c.contexts {
			joined[i].add(x)
		}
	}
	slices.SortStableFunc(joined, func(a, b *class) int { return compareLabels(a.counts.labels()[0], b.counts.labels()[0]) })
	return joined
}
