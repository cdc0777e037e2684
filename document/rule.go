package document

import (
	"fmt"
	"image"
)

// The limits of a rule.
const (
	MaxPatternSize = 9       // cells a side
	MaxRuleTiles   = 1 << 12 // in all its variants
	MaxRuleOffset  = 1 << 14 // units
	MaxRuleWeight  = 1 << 16
	MaxOctaves     = 8
)

// Rule puts tiles or an object on each cell whose surroundings fit its pattern.
type Rule struct {
	// ID is unique among the rules and groups of its set, and seeds the rule's
	// random choices. A rule from LDtk has its uid.
	ID       int
	Name     string
	Disabled bool

	// Pattern has Size × Size conditions, row by row, around the cell. Size is odd.
	// Its axes are those of the grid's lattice: see [Grid.ToLattice].
	Size    int
	Pattern []Condition
	// Outside says what the pattern finds beyond the source's bounds.
	Outside      Outside
	OutsideValue uint32
	// FlipX and FlipY also try the pattern mirrored, and Turn tries it turned by each
	// quarter, or each sixth on a hexagonal grid. The tiles are mirrored and turned with it.
	FlipX, FlipY, Turn bool

	// Chance is the share of cells, from 0 to 1, on which the rule is tried.
	Chance float64
	// Modulo tries it only on every so many columns and rows, counted from
	// ModuloOffset. A side below 1 counts as 1.
	Modulo, ModuloOffset image.Point
	Checker              Checker
	Noise                Noise

	// Variants lists what the rule can draw. One is chosen at random for each match.
	Variants []RuleVariant
	// Stamp lays a variant's tiles out as they lie on the sheet, and not on top of each other.
	// Pivot is the tile that goes on the cell, from 0,0 for the top left one to 1,1.
	Stamp bool
	Pivot Vec2
	// Offset moves the tiles, in units. A random amount from JitterMin to JitterMax is added to it.
	Offset, JitterMin, JitterMax image.Point
	// Opacity runs from 0 to 1.
	Opacity float64
	// Height, unless 0, raises the tiles, and Palette, unless empty, names the level's palette
	// that colours them. A rule that draws and places nothing passes both on to the later rules at its cell.
	Height  int
	Palette string
	// Object is what the rule places on an object layer that follows its set.
	Object RuleObject

	// Stop keeps later rules, and the rule's own further mirrors and turns, from a cell that it has matched.
	Stop  bool
	Extra Extras
}

// NewRule returns a 3×3 rule that fits everywhere, draws nothing yet and stops later rules.
func NewRule(id int) Rule {
	return Rule{
		ID: id, Size: 3, Pattern: make([]Condition, 9), Chance: 1, Modulo: image.Pt(1, 1),
		Noise: Noise{Scale: 0.2, Octaves: 2}, Opacity: 1, Stop: true,
	}
}

// ConditionKind says what a [Condition] looks for.
type ConditionKind uint8

// The kinds of condition.
const (
	Ignored  ConditionKind = iota // fits every cell
	IsValue                       // the cell holds Value
	IsFilled                      // it holds any value; with Not, it is empty
	InGroup                       // it holds a value of the [ValueGroup] whose ID is Value
)

// Condition is one cell of a pattern.
type Condition struct {
	Kind ConditionKind
	// Not forbids what the condition would otherwise demand.
	Not   bool
	Value uint32
}

// Outside says what a pattern finds beyond the bounds of its source.
type Outside uint8

// The things to find there.
const (
	OutsideEmpty  Outside = iota
	OutsideFilled         // the rule's OutsideValue
	OutsideFails          // no condition fits there, not even one with Not
)

// Checker shifts every other row or column of a rule's modulo by one cell.
type Checker uint8

// The kinds of checker.
const (
	NoChecker Checker = iota
	CheckerRows
	CheckerColumns
)

// Noise limits a rule to the patches where a smooth noise is not negative.
type Noise struct {
	On   bool
	Seed int
	// Scale is the waves to a cell, so a smaller one makes larger patches. Each further octave adds finer detail.
	Scale   float64
	Octaves int
}

// RuleVariant is one of the things that a rule can draw.
type RuleVariant struct {
	Tiles []RuleTile
	// Weight is how often it is chosen, against the other variants. Below 1 it counts as 1.
	Weight int
}

// RuleTile is a tile of the rule set's sheet.
type RuleTile struct {
	Tile   TileID
	Orient Orient
}

// RuleObject is an entity or an instance of a prefab. With both a Class and a Prefab, it is the prefab.
type RuleObject struct {
	Class  string
	Fields Fields // of the entity
	Prefab Path
}

// IsZero reports whether o is nothing.
func (o RuleObject) IsZero() bool { return o.Class == "" && o.Prefab == "" }

// Check reports why a level would not admit r, or returns nil.
func (r *Rule) Check() error {
	if r.Size < 1 || r.Size > MaxPatternSize || r.Size%2 == 0 {
		return fmt.Errorf("its pattern is %d cells a side, and needs an odd number up to %d", r.Size, MaxPatternSize)
	}
	if len(r.Pattern) != r.Size*r.Size {
		return fmt.Errorf("its pattern has %d cells, and %d×%[2]d needs %d", len(r.Pattern), r.Size, r.Size*r.Size)
	}
	for _, share := range [...]float64{r.Chance, r.Opacity, r.Pivot[0], r.Pivot[1]} {
		if !(share >= 0 && share <= 1) { // also for NaN
			return fmt.Errorf("its chance, opacity and pivot must be from 0 to 1, and one is %v", share)
		}
	}
	for _, p := range [...]image.Point{r.Offset, r.JitterMin, r.JitterMax} {
		if max(p.X, -p.X, p.Y, -p.Y) > MaxRuleOffset {
			return fmt.Errorf("it moves its tiles by more than %d units", MaxRuleOffset)
		}
	}
	if r.Noise.Octaves < 0 || r.Noise.Octaves > MaxOctaves {
		return fmt.Errorf("its noise has %d octaves, and %d is the most", r.Noise.Octaves, MaxOctaves)
	}
	tiles := 0
	for _, v := range r.Variants {
		tiles += max(len(v.Tiles), 1)
		if v.Weight > MaxRuleWeight {
			return fmt.Errorf("a variant has the weight %d, and %d is the most", v.Weight, MaxRuleWeight)
		}
	}
	if tiles > MaxRuleTiles {
		return fmt.Errorf("it has %d tiles, and %d is the most", tiles, MaxRuleTiles)
	}
	return nil
}
