package rules

import (
	"image"
	"math"
	"slices"

	"fio-editor/document"
)

// coreCells is the size of the core: the cell that is tried and the eight around it.
const coreCells = 9

// program is the rules of a layer, made ready to run.
type program struct {
	grid  document.Grid
	sheet document.SheetKey
	// tries has each rule in each of its orientations, in the order of trying.
	tries []try
	core  [coreCells]step // row by row
	// reach is how many cells a pattern looks around it, and spread how many a tile can be stored from its match.
	reach, spread int
	// offGrid is set if a tile can lie across cells.
	offGrid bool

	// named holds the values that the rules tell apart, each with its class once it has been met.
	named                map[uint32]*class
	empty, other, beyond *class
	groups               map[uint32][]uint32
}

type compiledRule struct {
	*document.Rule
	group   *document.RuleGroup
	rank    int // in the order of trying
	seed    int
	palette document.PaletteKey
	// needsPaint keeps a rule that could match in empty space to within so many cells of a value, unless it is negative.
	needsPaint int
	variants   []variant
	weight     int // of all the variants
}

// try is a rule in one orientation.
type try struct {
	rule   *compiledRule
	orient document.Orient
	core   [coreCells]document.Condition
	rest   []farCondition
}

// farCondition is a condition outside the core.
type farCondition struct {
	document.Condition
	step step
}

// class is cells that no rule tells apart.
type class struct {
	filled, beyond bool
	value          uint32
	// fits has, for each cell of the core, a bit for each try that allows the class there.
	fits [coreCells][]uint64
	// words lists the words of the middle cell's bits that are not zero.
	words []int
}

func compile(s setup, palettes map[string]document.PaletteKey, include func(*document.RuleGroup, *document.Rule) bool) *program {
	p := &program{grid: s.grid(), sheet: s.sheet, named: map[uint32]*class{}, groups: map[uint32][]uint32{}}
	for i := range p.core {
		p.core[i] = stepOf(p.grid, image.Pt(i%3-1, i/3-1))
	}
	for _, g := range s.set.Rules.ValueGroups {
		p.groups[g.ID] = slices.Sorted(slices.Values(g.Values))
		for _, v := range g.Values {
			p.named[v] = nil
		}
	}
	rank := 0
	for group, rule := range s.set.Rules.All() {
		if !include(group, rule) {
			continue
		}
		r := &compiledRule{Rule: rule, group: group, rank: rank, seed: s.layer.Rules.Seed + rule.ID, palette: palettes[rule.Palette]}
		p.addVariants(r, s.set)
		p.addTries(r, s.sparse())
		rank++
	}
	if p.offGrid {
		p.spread += 2 * maxDrift
	}
	p.empty = p.newClass(class{})
	p.other = p.newClass(class{filled: true, value: math.MaxUint32})
	p.beyond = p.newClass(class{beyond: true})
	return p
}

func (p *program) addTries(r *compiledRule, sparse bool) {
	reach, demands := r.Size/2, false
	for _, o := range Orients(r.Rule, p.grid) {
		t := try{rule: r, orient: o}
		for i, c := range r.Pattern {
			if c.Kind == document.Ignored {
				continue
			}
			if c.Kind == document.IsValue {
				p.named[c.Value] = nil
			}
			d := Oriented(p.grid, image.Pt(i%r.Size-r.Size/2, i/r.Size-r.Size/2), o)
			step := stepOf(p.grid, d)
			if reachOf(d) <= 1 {
				t.core[(d.Y+1)*3+d.X+1] = c
			} else {
				t.rest = append(t.rest, farCondition{c, step})
			}
			reach = max(reach, step.reach())
			demands = demands || !c.Not
		}
		p.tries = append(p.tries, t)
	}
	r.needsPaint = -1
	if sparse && (!demands || r.Outside == document.OutsideFilled) {
		r.needsPaint = reach
	}
	p.reach = max(p.reach, reach)
}

func (p *program) classOf(c document.Cell) *class {
	switch {
	case c == Beyond:
		return p.beyond
	case !c.IsValue():
		return p.empty
	}
	known, named := p.named[c.Value()]
	if !named {
		return p.other
	}
	if known == nil {
		known = p.newClass(class{filled: true, value: c.Value()})
		p.named[c.Value()] = known
	}
	return known
}

func (p *program) newClass(c class) *class {
	for cell := range c.fits {
		bits := make([]uint64, (len(p.tries)+63)/64)
		for i := range p.tries {
			if t := &p.tries[i]; p.allows(t.rule, t.core[cell], &c) {
				bits[i/64] |= 1 << (i % 64)
			}
		}
		c.fits[cell] = bits
	}
	for i, word := range c.fits[coreCells/2] {
		if word != 0 {
			c.words = append(c.words, i)
		}
	}
	return &c
}

// allows reports whether a condition of a rule fits the cells of a class.
func (p *program) allows(r *compiledRule, c document.Condition, of *class) bool {
	filled, value := of.filled, of.value
	if of.beyond {
		filled, value = r.Outside == document.OutsideFilled, r.OutsideValue
	}
	found := filled
	switch c.Kind {
	case document.Ignored:
		return true
	case document.IsValue:
		found = filled && value == c.Value
	case document.InGroup:
		_, listed := slices.BinarySearch(p.groups[c.Value], value)
		found = filled && listed
	case document.IsFilled:
	}
	return found != c.Not && (!of.beyond || r.Outside != document.OutsideFails)
}
