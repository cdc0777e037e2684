package rules

import (
	"image"
	"math/bits"
	"slices"

	"fio-editor/document"
)

// coreReach is how many cells the core can look around it, on any grid.
const coreReach = 2

// window holds the classes of the source's cells around those being tried.
type window struct {
	area    image.Rectangle
	classes []*class
	row     []document.Cell
}

func (w *window) read(p *program, source Source, area image.Rectangle) {
	w.area = area
	w.classes = w.classes[:0]
	w.row = slices.Grow(w.row[:0], area.Dx())[:area.Dx()]
	last, class := document.Cell(0), p.empty
	for y := area.Min.Y; y < area.Max.Y; y++ {
		source.Row(image.Pt(area.Min.X, y), w.row)
		for _, c := range w.row {
			if c != last {
				last, class = c, p.classOf(c)
			}
			w.classes = append(w.classes, class)
		}
	}
}

func (w *window) at(p image.Point) *class {
	return w.classes[(p.Y-w.area.Min.Y)*w.area.Dx()+p.X-w.area.Min.X]
}

func (w *window) paintedNear(p image.Point, reach int) bool {
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			if w.at(p.Add(image.Pt(x, y))).filled {
				return true
			}
		}
	}
	return false
}

// appendMatches appends the matches in a small range, row by row.
func (e *Engine) appendMatches(list []Match, p *program, r image.Rectangle) []Match {
	r = e.clip(r)
	if r.Empty() {
		return list
	}
	e.window.read(p, e.Source, r.Inset(-max(p.reach, coreReach)))
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			before := len(list)
			list = p.appendMatchesAt(list, &e.window, image.Pt(x, y))
			if len(list) > before && e.mask != nil && e.mask.hasTile(image.Pt(x, y)) {
				list = list[:before]
			}
		}
	}
	return list
}

// appendMatchesAt finds the tries that the core allows, 64 at a time, so that a rule
// that cannot match costs next to nothing.
func (p *program) appendMatchesAt(list []Match, w *window, at image.Point) []Match {
	words := w.at(at).words
	if len(words) == 0 {
		return list
	}
	line := parity(&p.grid, at)
	var core [coreCells][]uint64
	for i := range core {
		core[i] = w.at(at.Add(p.core[i][line])).fits[i]
	}
	var passed Match       // holds the height and the palette that rules have passed on
	var last *compiledRule // once set, no other rule is tried
	for _, word := range words {
		allowed := ^uint64(0)
		for i := range core {
			allowed &= core[i][word]
		}
		for ; allowed != 0; allowed &= allowed - 1 {
			t := &p.tries[word*64+bits.TrailingZeros64(allowed)]
			r := t.rule
			if last != nil && r != last {
				return list
			}
			if !p.restFits(t, w, at, line) || !r.tried(at) || r.needsPaint >= 0 && !w.paintedNear(at, r.needsPaint) {
				continue
			}
			m := Match{Group: r.group, Rule: r.Rule, At: at, Orient: t.orient, rule: r, height: r.Height, palette: r.palette}
			m.inherit(&passed)
			list = append(list, m)
			switch {
			case !gives(r.Rule):
				passed.inherit(&m)
			case r.Stop:
				return list
			case len(r.variants) > 0 && r.variant(at, t.orient).hides:
				last = r
			}
		}
	}
	return list
}

// inherit takes the height and the palette that m lacks from another match.
func (m *Match) inherit(from *Match) {
	if m.height == 0 {
		m.height = from.height
	}
	if m.palette == 0 {
		m.palette = from.palette
	}
}

func (p *program) restFits(t *try, w *window, at image.Point, line int) bool {
	for i := range t.rest {
		if c := &t.rest[i]; !p.allows(t.rule, c.Condition, w.at(at.Add(c.step[line]))) {
			return false
		}
	}
	return true
}

// tried reports whether modulo, chance and noise let the rule be tried at a cell.
func (r *compiledRule) tried(at image.Point) bool {
	if columns, rows := max(r.Modulo.X, 1), max(r.Modulo.Y, 1); columns > 1 || rows > 1 {
		d := at.Sub(r.ModuloOffset)
		switch r.Checker {
		case document.CheckerRows:
			d.X = at.X + at.Y/rows&1
		case document.CheckerColumns:
			d.Y = at.Y + at.X/columns&1
		case document.NoChecker:
		}
		if d.X%columns != 0 || d.Y%rows != 0 {
			return false
		}
	}
	if r.Chance < 1 && float64(random(r.seed, at, 100)) >= r.Chance*100 {
		return false
	}
	return !r.Noise.On || noiseAt(r.seed-r.ID, r.Noise, at) >= 0
}
