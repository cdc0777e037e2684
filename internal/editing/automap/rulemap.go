// Package automap runs Tiled's automapping. A rule map is a level whose layers hold
// patterns to look for and the cells and objects to put where they are found.
// [Compile] reads one, and [Apply] runs some on a level, within a transaction.
//
// Unlike a rule layer, automapping rewrites ordinary layers, and a result depends
// on what was there before. The package reads no files.
package automap

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"fio-editor/document"
)

// maxRuleCells is the most that the cells of a rule map's rules, times its number of layers, may come to.
const maxRuleCells = 1 << 22

// RuleMap is a rule map, ready to run. Nothing changes it, so any goroutine may use it.
type RuleMap struct {
	level   *document.Level
	options mapOptions
	rules   []rule
	// inputs and outputs are the layers that the rules read and write. Rules name them by index.
	inputs  []string
	outputs []outputTarget
}

type outputTarget struct {
	name string
	kind document.LayerKind
}

// rule is one pattern with its results. Its positions count from the top left of its input.
type rule struct {
	options ruleOptions
	origin  image.Point // in the rule map
	size    image.Point // of the input
	// patterns has one entry for each input index. Any one of them makes a match.
	patterns []pattern
	// always is written at each match, and then one of the choices.
	always  []output
	choices []choice
	// written is the area of the output.
	written []image.Rectangle
}

// Reads reports whether a rule looks at the layer with a name.
func (m *RuleMap) Reads(layer string) bool { return slices.Contains(m.inputs, layer) }

// compiler holds a rule map while its rules are found.
type compiler struct {
	*RuleMap
	layers   ruleLayers
	warnings []string
	// keys gives the first sheet that has the same tiles as each.
	keys map[document.SheetKey]document.SheetKey
}

// Compile finds the rules of a rule map, which must not change afterwards. The
// warnings name what it ignores.
func Compile(level *document.Level) (*RuleMap, []string, error) {
	c := &compiler{RuleMap: &RuleMap{level: level}, keys: map[document.SheetKey]document.SheetKey{}}
	for _, sheet := range level.Sheets() {
		c.keys[sheet.Key] = counterpart(level, sheet, level).Key
	}
	if err := c.sortLayers(); err != nil {
		return nil, nil, err
	}
	defaults, err := c.readMapOptions()
	if err != nil {
		return nil, nil, err
	}
	overrides, err := c.readOverrides()
	if err != nil {
		return nil, nil, err
	}
	areas, err := c.findAreas()
	if err != nil {
		return nil, nil, err
	}
	for _, area := range areas {
		box := boundsOf(area.input)
		r := rule{options: optionsFor(area.bounds, defaults, overrides), origin: box.Min, size: box.Size()}
		r.patterns = c.patterns(area.input, r.origin)
		r.always, r.choices = c.results(area, r.origin)
		for _, p := range area.output {
			r.written = appendCell(r.written, p.Sub(r.origin))
		}
		c.rules = append(c.rules, r)
	}
	if len(c.rules) == 0 {
		c.warnf("it has no rules; the input and the output of a rule must touch or overlap")
	}
	return c.RuleMap, c.warnings, nil
}

func (c *compiler) warnf(format string, args ...any) {
	const maxWarnings = 20
	if len(c.warnings) < maxWarnings {
		c.warnings = append(c.warnings, fmt.Sprintf(format, args...))
	}
}

var errTooLarge = errors.New("its rules are too large: their cells, times the number of its layers, come to more than 4,194,304")

// cell returns a cell of the rule map, on the first sheet that has its tile.
func (c *compiler) cell(layer *document.Layer, at image.Point) document.Cell {
	cell := c.level.Cell(layer.ID, at)
	if cell.Empty() {
		return 0
	}
	return document.TileCell(c.keys[cell.Sheet()], cell.Tile()).WithOrient(cell.Orient())
}
