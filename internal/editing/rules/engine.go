// Package rules computes the layers that follow a value layer through a
// [document.RuleSet]: an [Engine] says what the rules give, and a [Deriver] keeps a
// level's rule layers up to date as it is edited. It touches no file.
//
// A cell's result depends only on the source around it and on a hash of seed, rule and
// cell, so any order of strokes gives the same level. docs/internals/rules.md has the design.
package rules

import (
	"image"
	"slices"

	"fio-editor/document"
)

// Engine runs the rules of one layer. It reads the level's cells as they are when it is
// asked, and everything else as it was when it was made. It belongs to one goroutine.
type Engine struct {
	// Source supplies the values. It starts as the layer's source layer.
	Source Source

	level *document.Level
	setup
	program *program
	mask    *layerSource // nil without one
	window  window
}

// Match is a rule that fits at a cell.
type Match struct {
	Group *document.RuleGroup
	Rule  *document.Rule
	At    image.Point
	// Orient is how the pattern was mirrored and turned to fit.
	Orient document.Orient

	rule *compiledRule
	// height and palette are the rule's own, or those that an earlier rule passed on.
	height  int
	palette document.PaletteKey
}

// Tile is a tile that a match draws.
type Tile struct {
	Match
	Cell document.Cell
	// Offset is how far it lies from the cell that matched, in units.
	Offset image.Point
}

// New returns the engine of a layer, or says what the layer lacks. The layer need not be the
// level's own: a changed copy shows what a change would give.
func New(level *document.Level, layer *document.Layer) (*Engine, error) {
	s, err := readSetup(level.Object, level.Settings().ID, layer)
	if err != nil {
		return nil, err
	}
	return newEngine(level, s), nil
}

func newEngine(level *document.Level, s setup) *Engine {
	e := &Engine{level: level, setup: s, program: compile(s, paletteKeys(level), s.applies)}
	e.readFrom(level.Chunk)
	return e
}

// readFrom makes the engine read the source and the mask through chunks.
func (e *Engine) readFrom(chunks chunkReader) {
	e.Source = &layerSource{layer: e.source, chunks: chunks}
	e.mask = nil
	if e.maskLayer != nil {
		e.mask = &layerSource{layer: e.maskLayer, chunks: chunks}
	}
}

func paletteKeys(level *document.Level) map[string]document.PaletteKey {
	keys := map[string]document.PaletteKey{}
	for _, p := range slices.Backward(level.Palettes()) {
		keys[p.Name] = p.Key
	}
	delete(keys, "")
	return keys
}

// Reach returns how many cells away a change of the source can change the layer.
func (e *Engine) Reach() int { return e.program.reach + e.program.spread }

// Area returns a range that holds every cell where a rule can match.
func (e *Engine) Area() image.Rectangle {
	if !e.sparse() {
		return e.bounds()
	}
	if used := e.level.UsedBounds(e.source.ID); !used.Empty() {
		return e.clip(used.Inset(-e.program.reach))
	}
	return image.Rectangle{}
}

// Matches lists the rules that take effect at the cells of r: chunk by chunk, and at each cell in the order of the set.
func (e *Engine) Matches(r image.Rectangle) []Match { return e.matchesOf(e.program, r) }

// Fits lists where in r one rule matches on its own: even if it is switched off, has no
// tiles yet, or is kept from the cell by an earlier rule.
func (e *Engine) Fits(ruleID int, r image.Rectangle) []Match {
	only := func(_ *document.RuleGroup, rule *document.Rule) bool { return rule.ID == ruleID }
	return e.matchesOf(compile(e.setup, nil, only), r)
}

func (e *Engine) matchesOf(p *program, r image.Rectangle) (list []Match) {
	for _, at := range e.chunksIn(r, p.reach) {
		list = e.appendMatches(list, p, at.Rect().Intersect(r))
	}
	return list
}

// Tiles lists what the matches at the cells of r draw, in LDtk's order: later ones cover earlier ones.
// That is the last rule first, and within a rule row by row. It takes no account of pins.
func (e *Engine) Tiles(r image.Rectangle) []Tile {
	matches := e.Matches(r)
	slices.SortStableFunc(matches, func(a, b Match) int { return rowOrder(a.At, b.At) })
	var tiles []Tile
	for _, i := range drawingOrder(nil, matches) {
		m := &matches[uint32(i)]
		e.program.draw(m, func(c document.Cell, offset image.Point) { tiles = append(tiles, Tile{*m, c, offset}) })
	}
	return tiles
}

// Explain lists the tiles that the rules put on a cell, the topmost first.
func (e *Engine) Explain(p image.Point) []Tile {
	tiles := e.Tiles(document.CellRect(p).Inset(-e.program.spread))
	tiles = slices.DeleteFunc(tiles, func(t Tile) bool { return home(e.layer.Grid, e.clip, t.At, t.Offset) != p })
	slices.Reverse(tiles)
	return tiles
}

// chunksIn lists, row by row, the chunks that overlap r and have a cell within reach of a place where a rule can match.
func (e *Engine) chunksIn(r image.Rectangle, reach int) []document.ChunkPos {
	r = e.clip(r)
	if !e.sparse() || r.Dx()*r.Dy() <= len(document.Chunk{}.Cells) {
		return slices.Collect(chunksOver(r))
	}
	var list []document.ChunkPos
	for _, painted := range e.level.ChunkPositions(e.source.ID) {
		list = slices.AppendSeq(list, chunksOver(painted.Rect().Inset(-reach).Intersect(r)))
	}
	slices.SortFunc(list, document.ChunkPos.Compare)
	return slices.Compact(list)
}
