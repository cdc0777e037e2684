package automap

import (
	"image"
	"slices"

	"fio-editor/internal/editing/edit"
)

// apply writes the results of a rule for a match at a position.
func (p *pass) apply(index int, at image.Point) {
	r := &p.rules[index]
	outputs := r.always
	if len(r.choices) > 0 {
		outputs = slices.Concat(outputs, choose(r.choices, p.roll(2*index+1, at)))
	}
	if p.of.overLimit() != nil || r.options.noOverlap && !p.reserve(outputs, at) {
		return
	}
	p.matches++
	for i := range outputs {
		if t := p.outputs[outputs[i].target]; t.writable(r.options.ignoreLock) {
			p.write(t, &outputs[i], r.origin, at)
		}
	}
	for i := 0; i < len(r.written) && !p.of.whole; i++ {
		for cell := range cellsIn(r.written[i].Add(at)) {
			p.applied.Add(p.wrapped(cell))
		}
	}
}

func (p *pass) write(t *target, o *output, origin, at image.Point) {
	for _, c := range o.cells {
		if to := p.wrapped(at.Add(c.At)); to.In(p.of.extent()) {
			t.set(to, p.sheets.write(c.Cell))
		}
	}
	if len(o.objects) > 0 {
		t.placeObjects(o, &p.sheets, origin, at)
	}
	for _, f := range o.fields {
		t.fields = t.fields.With(f.Name, f.Value)
	}
	p.of.steps += int64(len(o.covers))
	p.of.objects += int64(len(o.objects))
}

// reserve notes the cells of some outputs, unless the rule has already written one of them on the same layer.
func (p *pass) reserve(outputs []output, at image.Point) bool {
	if p.covered == nil {
		p.covered = make([]edit.Region, len(p.outputs))
	}
	for _, o := range outputs {
		p.of.steps += int64(len(o.covers))
		if slices.ContainsFunc(o.covers, func(c image.Point) bool { return p.covered[o.target].Has(p.wrapped(at.Add(c))) }) {
			return false
		}
	}
	for _, o := range outputs {
		for _, c := range o.covers {
			p.covered[o.target].Add(p.wrapped(at.Add(c)))
		}
	}
	return true
}

// wrapped returns the cell that is written in place of one beyond the level's edge.
func (p *pass) wrapped(at image.Point) image.Point {
	if p.options.wrap && !p.of.bounds.Empty() {
		return at.Mod(p.of.bounds)
	}
	return at
}
