package fio

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/io/internal/codec"
)

// maxOpaqueTiles bounds the memory that a short list of runs can ask for.
const maxOpaqueTiles = 1 << 16

// pattern maps a rule's pattern as a text for each row, which also gives its size.
func pattern(c *codec.Coder, r *document.Rule) {
	var rows [][]document.Condition
	if !c.Reading() {
		rows = slices.Collect(slices.Chunk(r.Pattern, max(r.Size, 1)))
	}
	codec.Required(c, "pattern", &rows, func(c *codec.Coder, rows *[][]document.Condition) {
		codec.Items(c, rows, func(c *codec.Coder, row *[]document.Condition) {
			codec.Spelled(c, row, formatConditions, parseConditions)
		})
	})
	if !c.Reading() {
		return
	}
	r.Size, r.Pattern = len(rows), slices.Concat(rows...)
	if slices.ContainsFunc(rows, func(row []document.Condition) bool { return len(row) != len(rows) }) {
		c.Failf("the pattern of rule %d is not square", r.ID)
	}
}

func formatConditions(row []document.Condition) string {
	var out []byte
	for _, c := range row {
		if c.Not && c.Kind != document.Ignored {
			out = append(out, '!')
		}
		switch c.Kind {
		case document.Ignored:
			out = append(out, '.')
		case document.IsValue:
			out = appendNumber(out, int(c.Value))
		case document.IsFilled:
			out = append(out, '*')
		case document.InGroup:
			out = appendNumber(append(out, 'g'), int(c.Value))
		}
		out = append(out, ' ')
	}
	return strings.TrimSpace(string(out))
}

func parseConditions(text string) (row []document.Condition, err error) {
	for word := range strings.FieldsSeq(text) {
		s := scanner{text: []byte(word)}
		c := document.Condition{Not: s.take('!')}
		switch {
		case !c.Not && s.take('.'):
		case s.take('*'):
			c.Kind = document.IsFilled
		case s.take('g'):
			c.Kind, c.Value = document.InGroup, uint32(s.number(0, document.MaxTileID))
		default:
			c.Kind, c.Value = document.IsValue, uint32(s.number(0, document.MaxTileID))
		}
		if !s.done() {
			return nil, fmt.Errorf(`%.40q is not a condition like ".", "1", "!1", "*" or "g2"`, word)
		}
		row = append(row, c)
	}
	return row, nil
}

// ruleVariant maps a variant as its tiles, followed by its weight if that is above 1.
func ruleVariant(c *codec.Coder, v *document.RuleVariant) {
	codec.Spelled(c, v, formatVariant, parseVariant)
}

func formatVariant(v document.RuleVariant) string {
	var out []byte
	for _, t := range v.Tiles {
		out = append(appendOrient(appendTilePlace(out, t.Tile), t.Orient), ' ')
	}
	if v.Weight > 1 {
		out = appendNumber(append(out, '*'), v.Weight)
	}
	return strings.TrimSpace(string(out))
}

func parseVariant(text string) (document.RuleVariant, error) {
	v, s := document.RuleVariant{Weight: 1}, scanner{text: []byte(strings.TrimSpace(text))}
	for !s.bad && !s.done() && s.peek() != '*' {
		v.Tiles = append(v.Tiles, document.RuleTile{Tile: s.tilePlace(), Orient: s.orient()})
		s.spaces()
	}
	if s.take('*') {
		v.Weight = s.number(1, document.MaxRuleWeight)
	}
	if !s.done() {
		return v, fmt.Errorf(`%.40q is not tiles like "3.2", "3.2/x 4.2" or "3.2 *5"`, text)
	}
	return v, nil
}

// formatTileRuns spells sorted tiles, with "*n" after the first of n that follow each other.
func formatTileRuns(tiles []document.TileID) string {
	var out []byte
	for len(tiles) > 0 {
		n := 1
		for n < len(tiles) && tiles[n] == tiles[n-1]+1 {
			n++
		}
		out = appendTilePlace(out, tiles[0])
		if n > 1 {
			out = appendNumber(append(out, '*'), n)
		}
		out, tiles = append(out, ' '), tiles[n:]
	}
	return strings.TrimSpace(string(out))
}

func parseTileRuns(text string) (tiles []document.TileID, err error) {
	for word := range strings.FieldsSeq(text) {
		s := scanner{text: []byte(word)}
		first, n := s.tilePlace(), 1
		if s.take('*') {
			n = s.number(1, document.MaxTileID+1-int(first))
		}
		if !s.done() {
			return nil, fmt.Errorf(`%.40q is not a tile like "3.2", or a run of them like "3.2*4"`, word)
		}
		if len(tiles)+n > maxOpaqueTiles {
			return nil, fmt.Errorf("more than %d tiles are listed as opaque", maxOpaqueTiles)
		}
		for i := range n {
			tiles = append(tiles, first+document.TileID(i))
		}
	}
	slices.Sort(tiles)
	return slices.Compact(tiles), nil
}

// pinRun is pinned cells side by side.
type pinRun struct {
	at    image.Point
	count int
}

// pinnedRun maps a run as a line of cells starts, followed by its length.
func pinnedRun(c *codec.Coder, r *pinRun) {
	if !c.Reading() {
		c.WritePlain(fmt.Appendf(nil, "%d %d: %d", r.at.Y, r.at.X, r.count))
		return
	}
	line := scanner{text: c.Bytes()}
	r.at = runStart(c, &line)
	r.count = line.number(1, runLength-r.at.X&(runLength-1))
	line.spaces()
	if !line.done() {
		c.Failf(`%.40q is not "row column: count", for cells that cross no column that is a multiple of %d`, line.text, runLength)
	}
}
