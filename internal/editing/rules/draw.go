package rules

import (
	"image"
	"math"
	"slices"
	"sort"

	"fio-editor/document"
)

// variant is a [document.RuleVariant] with its tiles laid out.
type variant struct {
	tiles   []document.RuleTile
	offsets []image.Point
	// upTo is the sum of its weight and those of the variants before it.
	upTo int
	// hides is set if nothing that later rules draw on its cell could be seen.
	hides bool
}

func (p *program) addVariants(r *compiledRule, set *document.RuleSet) {
	var none image.Point
	moved := r.Offset != none || r.JitterMin != none || r.JitterMax != none
	for _, from := range r.Variants {
		r.weight += max(from.Weight, 1)
		v := variant{tiles: from.Tiles, offsets: make([]image.Point, len(from.Tiles)), upTo: r.weight}
		if r.Stamp {
			layOutStamp(v, r.Pivot, set.Rules.StampShift, p.grid.Cell)
		}
		for i, t := range v.tiles {
			_, opaque := slices.BinarySearch(set.Opaque, t.Tile)
			v.hides = v.hides || opaque && !moved && r.Opacity >= 1
			offset := v.offsets[i].Add(r.Offset)
			p.noteOffset(offset.Add(r.JitterMin), r.Turn)
			p.noteOffset(offset.Add(r.JitterMax), r.Turn)
		}
		r.variants = append(r.variants, v)
	}
	p.offGrid = p.offGrid || r.JitterMin != r.JitterMax && p.grid.Kind == document.Orthogonal
}

// noteOffset widens the program's spread for a tile that is moved. Only an orthogonal grid stores it on another cell.
func (p *program) noteOffset(d image.Point, turns bool) {
	if p.grid.Kind != document.Orthogonal {
		return
	}
	cell := p.grid.Cell
	p.offGrid = p.offGrid || d.X%cell.X != 0 || d.Y%cell.Y != 0
	side := min(cell.X, cell.Y)
	p.spread = max(p.spread, min((reachOf(d)+side-1)/side, maxSpill))
	if turns {
		p.noteOffset(image.Pt(d.Y, d.X), false)
	}
}

func layOutStamp(v variant, pivot, shift document.Vec2, cell image.Point) {
	var span image.Rectangle
	for _, t := range v.tiles {
		span = span.Union(document.CellRect(t.Tile.Place()))
	}
	along := func(axis, place, count, size int) int {
		return int(math.Trunc((float64(place) - float64(pivot[axis]*float64(count-1)) + shift[axis]) * float64(size)))
	}
	for i, t := range v.tiles {
		d := t.Tile.Place().Sub(span.Min)
		v.offsets[i] = image.Pt(along(0, d.X, span.Dx(), cell.X), along(1, d.Y, span.Dy(), cell.Y))
	}
}

// variant returns the one that a rule with variants draws at a cell.
func (r *compiledRule) variant(at image.Point, o document.Orient) *variant {
	drawn := random(r.seed+int(o), at, r.weight)
	if r.weight == len(r.variants) {
		return &r.variants[drawn]
	}
	return &r.variants[sort.Search(len(r.variants), func(i int) bool { return r.variants[i].upTo > drawn })]
}

// offset returns how far a match moves all that it draws or places, before that is mirrored and turned.
func (m *Match) offset() image.Point {
	r := m.rule
	span := r.JitterMax.Sub(r.JitterMin)
	jitter := image.Pt(random(r.seed+int(m.Orient), m.At, span.X+1), random(r.seed+1, m.At, span.Y+1))
	return r.Offset.Add(r.JitterMin).Add(jitter)
}

// draw gives emit each tile of a match, with its offset from the match's cell.
func (p *program) draw(m *Match, emit func(document.Cell, image.Point)) {
	if len(m.rule.variants) == 0 {
		return
	}
	hex := p.grid.Kind == document.Hexagonal
	v, offset := m.rule.variant(m.At, m.Orient), m.offset()
	for i, t := range v.tiles {
		c := document.TileCell(p.sheet, t.Tile).WithOrient(composed(t.Orient, m.Orient, hex))
		emit(c.WithPalette(m.palette).WithHeight(m.height), orientedOffset(offset.Add(v.offsets[i]), m.Orient, hex))
	}
}

// drawingOrder sorts matches that are in row order into the order of drawing. The low
// 32 bits of each number that it puts in keys are an index into matches.
func drawingOrder(keys []uint64, matches []Match) []uint64 {
	keys = keys[:0]
	for i := range matches {
		keys = append(keys, uint64(document.MaxRules-matches[i].rule.rank)<<32|uint64(i))
	}
	slices.Sort(keys)
	return keys
}
