// Package learn infers rules from a patch that was tiled by hand. It changes no level.
//
// It first sorts the patch's cells into classes, each of which is one tile or a set of
// random variants (classes.go). It then writes the shortest rule that draws a class on no
// wrong cell, sets that rule's cells aside, and repeats (cover.go). Corners therefore come
// before edges, and edges before the fill, as a person would write them.
package learn

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/rules/assist"
)

// The limits of an example, and of what is learned from it.
const (
	MaxCells = 64 * 64
	MaxRules = 256
)

// Example is a patch of values and the tiles that were put on it.
type Example struct {
	Grid document.Grid
	// Bounds are those of the value layer, or empty if it is infinite.
	Bounds image.Rectangle
	// Value returns a cell of the value layer, also around the patch.
	Value func(image.Point) document.Cell
	// Cells is the patch. An empty one says that nothing is to be drawn there.
	Cells []document.PlacedCell
	// Exact explains every difference between tiles by their surroundings, where a pattern
	// can. Otherwise tiles are taken for random variants when that is the simpler account.
	Exact bool
}

// Gap is a part of a shape that the example does not show for a value.
type Gap struct {
	Value uint32
	Part  assist.Part
}

// Result is what was learned. On each cell of the example, the first of the Rules that
// fits has the example's tile among its variants.
type Result struct {
	Sheet document.SheetKey
	// Rules are numbered from 1.
	Rules []document.Rule
	// Gaps is empty on hexagonal grids, whose shapes have other parts.
	Gaps []Gap
}

// Learn infers the rules of an example.
func Learn(e Example) (Result, error) {
	sheet, err := e.sheet()
	if err != nil {
		return Result{}, err
	}
	var best *lesson
	for _, outside := range e.outsides() {
		l := study(&e, outside)
		if l != nil && (best == nil || l.bits < best.bits+1) { // where it makes no odds, a shape goes on beyond the bounds
			best = l
		}
	}
	if best == nil {
		return Result{}, fmt.Errorf("the example needs more than %d rules; choose a smaller or more regular patch", MaxRules)
	}
	result := Result{Sheet: sheet}
	for _, d := range best.drafts {
		if rule := best.rule(len(result.Rules)+1, d); len(rule.Variants) > 0 {
			result.Rules = append(result.Rules, rule)
		}
	}
	if e.Grid.Kind != document.Hexagonal {
		result.Gaps = best.gaps()
	}
	return result, nil
}

// sheet returns the one sheet that the example's tiles are on.
func (e *Example) sheet() (sheet document.SheetKey, err error) {
	if len(e.Cells) > MaxCells {
		return 0, fmt.Errorf("the example has %d cells, and %d is the most; select a smaller patch", len(e.Cells), MaxCells)
	}
	for _, c := range e.Cells {
		switch {
		case c.Cell.Empty():
		case sheet != 0 && c.Cell.Sheet() != sheet:
			return 0, errors.New("the example has tiles of several tilesets, and rules draw from one; select a patch of one tileset")
		default:
			sheet = c.Cell.Sheet()
		}
	}
	if sheet == 0 {
		return 0, errors.New("the example has no tiles; tile a patch of the values by hand first")
	}
	return sheet, nil
}

// outsides lists what may lie beyond the bounds: nothing, or the value that the example has most of at them.
func (e *Example) outsides() []document.Cell {
	counts := map[document.Cell]int{}
	var most document.Cell
	for _, c := range e.Cells {
		if v := e.Value(c.At); !e.Bounds.Empty() && !c.At.In(e.Bounds.Inset(maxReach)) && !v.Empty() {
			counts[v]++
			if counts[v] > counts[most] {
				most = v
			}
		}
	}
	return slices.Compact([]document.Cell{0, most})
}

// lesson is the rules for an example, given what lies beyond its bounds.
type lesson struct {
	outside document.Cell
	samples []*sample
	drafts  []draft
	// bits is how long the rules and their random choices are to describe.
	bits float64
}

// study returns nil if the example needs too many rules.
func study(e *Example, outside document.Cell) *lesson {
	l := &lesson{outside: outside}
	for _, c := range e.Cells {
		l.samples = append(l.samples, newSample(e, c, outside))
	}
	square := e.Grid.Kind == document.Orthogonal
	first := blobView
	if e.Grid.Kind == document.Hexagonal {
		first++
	}
	sorted, reach := refine(classify(l.samples, first), first, square, e.Exact)
	var ok bool
	l.drafts, l.bits, ok = cover(sorted, reach, square, unlimited)
	if !ok {
		return nil
	}
	return l
}

func (l *lesson) rule(id int, d draft) document.Rule {
	rule := document.NewRule(id)
	reach := 1
	for _, t := range d.tests {
		reach = max(reach, distance(t.offset))
	}
	rule.Size = 2*reach + 1
	rule.Pattern = make([]document.Condition, rule.Size*rule.Size)
	for _, t := range d.tests {
		rule.Pattern[(t.offset.Y+reach)*rule.Size+t.offset.X+reach] = t.condition
	}
	if !l.outside.Empty() && !d.tests[0].condition.Not {
		rule.Outside, rule.OutsideValue = document.OutsideFilled, l.outside.Value()
	}
	rule.FlipX, rule.FlipY, rule.Turn = d.symmetry.flipX, d.symmetry.flipY, d.symmetry.turn
	rule.Name = d.name()
	rule.Variants, rule.Chance = d.counts.variants()
	return rule
}

// gaps lists the parts that the tiled values lack, also as the mirrors and turns of their rules.
func (l *lesson) gaps() (gaps []Gap) {
	seen := map[Gap]bool{}
	var values []uint32
	for _, d := range l.drafts {
		for _, m := range d.matches {
			center := m.sample.at(image.Point{})
			if center.Empty() {
				continue
			}
			values = append(values, center.Value())
			for _, part := range m.parts() {
				for _, o := range d.symmetry.orients {
					seen[Gap{center.Value(), part.Oriented(o)}] = true
				}
			}
		}
	}
	slices.Sort(values)
	parts := assist.InOrder()
	slices.SortStableFunc(parts, func(a, b assist.Part) int { return len(a.Open()) - len(b.Open()) }) // the commonest first
	for _, value := range slices.Compact(values) {
		for _, part := range parts {
			if gap := (Gap{value, part}); part < assist.Above && !seen[gap] {
				gaps = append(gaps, gap)
			}
		}
	}
	return gaps
}
