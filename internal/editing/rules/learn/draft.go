package learn

import (
	"image"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/rules/assist"
)

// test is one condition of a pattern, at its place.
type test struct {
	offset    image.Point
	condition document.Condition
}

func (t test) holds(s *sample) bool {
	c := s.at(t.offset)
	found := !c.Empty() && (t.condition.Kind == document.IsFilled || c.Value() == t.condition.Value)
	return found != t.condition.Not
}

// exactly returns the condition that only a cell's content fits.
func exactly(c document.Cell) document.Condition {
	if c.Empty() {
		return document.Condition{Kind: document.IsFilled, Not: true}
	}
	return document.Condition{Kind: document.IsValue, Value: c.Value()}
}

// cost ranks tests as a person would choose them: near before far, straight before
// diagonal, and asking about the cell's own value before asking about another.
func (t test) cost(center document.Cell) float64 {
	cost := float64(distance(t.offset))
	if t.offset.X != 0 && t.offset.Y != 0 {
		cost += 0.6
	}
	if t.condition.Kind != document.IsValue || !center.Empty() && t.condition.Value != center.Value() {
		cost += 0.1
	}
	if !t.condition.Not {
		cost += 0.05
	}
	return cost
}

// symmetry is the mirrors or turns that a rule tries, in the order in which it tries them.
type symmetry struct {
	flipX, flipY, turn bool
	orients            []document.Orient
}

// symmetries lists those that can be learned, the smallest first.
var symmetries = []symmetry{
	{orients: []document.Orient{0}},
	{flipX: true, orients: []document.Orient{0, document.FlipX}},
	{flipY: true, orients: []document.Orient{0, document.FlipY}},
	{flipX: true, flipY: true, orients: []document.Orient{0, document.FlipX, document.FlipY, assist.HalfTurn}},
	{turn: true, orients: []document.Orient{0, assist.Clockwise, assist.HalfTurn, assist.Counterclockwise}},
}

// match is a sample that a rule draws, and how the rule was mirrored or turned for it.
type match struct {
	sample *sample
	orient document.Orient
}

// parts returns what the sample is of its shape, as the rule sees it upright.
func (m match) parts() []assist.Part {
	return assist.PartsAt(func(offset image.Point) bool {
		return m.sample.at(assist.Orient(offset, m.orient)) == m.sample.at(image.Point{})
	})
}

// draft is a rule that is being learned. Its first test is of the cell itself.
type draft struct {
	tests    []test
	symmetry symmetry
	// drawn has, for each of the symmetry's orientations, the samples that it is the first to fit.
	drawn []bitset
	// matches and counts are those samples and their upright tiles, once the rule is taken.
	matches []match
	counts  histogram
}

// ruleBits is what a rule costs to describe, beside its tests.
const ruleBits = 8

func (d draft) bits() float64 {
	bits := ruleBits + d.counts.bits()
	for _, t := range d.tests[1:] {
		width := float64(2*distance(t.offset) + 1)
		bits += math.Log2(2 * width * width)
	}
	return bits
}

// name returns that of the most general part that the rule draws.
func (d draft) name() string {
	if d.tests[0].condition.Not {
		return "Empty cell"
	}
	order, last := assist.InOrder(), 0
	for _, m := range d.matches {
		if parts := m.parts(); len(parts) == 1 {
			last = max(last, slices.Index(order, parts[0]))
		}
	}
	if order[last] >= assist.Above {
		return "Inner corners"
	}
	return order[last].String()
}
