package automap

import (
	"cmp"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/matchtiles"
)

// pattern is what one input index of a rule asks for. All its conditions must hold.
type pattern []condition

// condition is about one cell of one input layer.
type condition struct {
	target int
	at     image.Point
	// allowed is what the cell may hold; if it has nothing, anything will do.
	allowed, forbidden tileSet
}

// tileSet has the tiles that are drawn at one position. If it holds those that the
// whole rule uses, it shares their list, so that a large rule stays small in memory.
type tileSet struct{ own, used []tileTest }

// tileTest is a tile, or the empty cell, with the bits in which a cell must equal it.
type tileTest struct{ cell, mask document.Cell }

var emptyCell = tileTest{0, ^document.Cell(0)}

func (s *tileSet) size() int { return len(s.own) + len(s.used) }

func (s *tileSet) has(c document.Cell) bool { return passesAny(s.own, c) || passesAny(s.used, c) }

func passesAny(tests []tileTest, c document.Cell) bool {
	for _, t := range tests {
		if (c^t.cell)&t.mask == 0 {
			return true
		}
	}
	return false
}

func (c *condition) holds(cell document.Cell) bool {
	return (c.allowed.size() == 0 || c.allowed.has(cell)) && !c.forbidden.has(cell)
}

// matchType returns what a special tile means, and "" for any other cell.
func (c *compiler) matchType(cell document.Cell) matchtiles.Type {
	ts := c.level.Tileset(cell.Sheet())
	if ts == nil {
		return ""
	}
	v, _ := ts.Tile(cell.Tile()).Fields.Get(matchtiles.Property)
	if t := matchtiles.Type(v.Text); t != "" && slices.Contains(matchtiles.Types(), t) {
		return t
	}
	return ""
}

// patterns returns one for each input index that has content in an area.
func (c *compiler) patterns(area []image.Point, origin image.Point) (list []pattern) {
	for _, index := range c.layers.inputs {
		var p pattern
		hasContent := false
		for target, layers := range index.byTarget {
			if len(layers) == 0 {
				continue
			}
			used := c.usedTiles(layers, area)
			for _, at := range area {
				cond, ignored := c.condition(layers, at, used)
				cond.target = target
				cond.at = at.Sub(origin)
				if cond.allowed.size()+cond.forbidden.size() > 0 {
					p = append(p, cond)
				}
				hasContent = hasContent || ignored || len(p) > 0
			}
		}
		// Most positions then fail at the first condition.
		slices.SortStableFunc(p, func(a, b condition) int { return cmp.Compare(a.looseness(), b.looseness()) })
		if hasContent {
			list = append(list, p)
		}
	}
	return list
}

// looseness ranks a condition by how many cells of a usual level meet it.
func (c *condition) looseness() int {
	if c.allowed.size() == 0 || c.allowed.has(0) {
		return 1
	}
	return 0
}

// usedTiles lists what the input layers of one index and target have in a rule. Other stands for all else.
func (c *compiler) usedTiles(layers []inputLayer, area []image.Point) (used []tileTest) {
	seen := map[tileTest]bool{}
	for _, l := range layers {
		for _, at := range area {
			cell := c.cell(l.Layer, at)
			test, kind := tileTest{cell, l.mask}, c.matchType(cell)
			if kind == matchtiles.Empty {
				test = emptyCell
			} else if kind != "" || cell.Empty() {
				continue
			}
			if !l.not && !seen[test] {
				seen[test] = true
				used = append(used, test)
			}
		}
	}
	return used
}

// condition sums up what layers have at one position, and reports whether that includes Ignore.
func (c *compiler) condition(layers []inputLayer, at image.Point, used []tileTest) (cond condition, ignored bool) {
	negated, hasNot := false, false
	for _, l := range layers {
		named, opposite := &cond.allowed, &cond.forbidden
		if l.not {
			named, opposite = opposite, named
			hasNot = true
		}
		cell := c.cell(l.Layer, at)
		switch c.matchType(cell) {
		case matchtiles.Negate:
			negated = true
		case matchtiles.Ignore:
			ignored = true
		case matchtiles.NonEmpty:
			opposite.own = append(opposite.own, emptyCell)
		case matchtiles.Empty:
			named.own = append(named.own, emptyCell)
		case matchtiles.Other:
			opposite.used = used
		default:
			if !cell.Empty() || l.autoEmpty {
				named.own = append(named.own, tileTest{cell, l.mask})
			}
		}
	}
	if c.layers.legacy() && !hasNot && cond.allowed.size() == 0 {
		cond.forbidden = tileSet{append(cond.forbidden.own, emptyCell), used}
	}
	if negated {
		cond.allowed, cond.forbidden = cond.forbidden, cond.allowed
	}
	return cond, ignored
}
