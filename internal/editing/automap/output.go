package automap

import (
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/matchtiles"
)

// output is what one layer of a rule writes.
type output struct {
	outputLayer
	cells   []document.PlacedCell // an empty cell erases
	objects []*document.Entity
	// covers is what counts as its area for NoOverlappingOutput.
	covers []image.Point
}

// choice is one output index of a rule.
type choice struct {
	weight  float64
	outputs []output
}

// results returns what a rule always writes, and the choices of which it writes one.
func (c *compiler) results(area *ruleArea, origin image.Point) (always []output, choices []choice) {
	for _, index := range c.layers.outputs {
		var outputs []output
		for _, l := range index.layers {
			outputs = append(outputs, c.output(l, area, origin))
		}
		hasContent := slices.ContainsFunc(outputs, func(o output) bool { return len(o.covers) > 0 })
		switch {
		case !c.layers.legacy() && !hasContent:
		case !c.layers.legacy() && index.name == "":
			always = outputs
		case index.weight > 0:
			choices = append(choices, choice{index.weight, outputs})
		}
	}
	return always, choices
}

func (c *compiler) output(l outputLayer, area *ruleArea, origin image.Point) output {
	o := output{outputLayer: l, objects: area.objects[l.ID]}
	for _, e := range o.objects {
		for p := range cellsIn(cellsUnder(c.level, l.Layer, e).Intersect(area.bounds)) {
			o.covers = append(o.covers, p.Sub(origin))
		}
	}
	for _, p := range area.output {
		cell := c.cell(l.Layer, p)
		if cell.Empty() {
			continue
		}
		at := p.Sub(origin)
		o.covers = append(o.covers, at)
		if kind := c.matchType(cell); kind == "" {
			o.cells = append(o.cells, document.PlacedCell{At: at, Cell: cell})
		} else if kind == matchtiles.Empty {
			o.cells = append(o.cells, document.PlacedCell{At: at})
		}
	}
	return o
}

// choose returns the outputs of one choice by weight, given a number from 0 up to 1.
func choose(choices []choice, roll float64) (outputs []output) {
	total := 0.0
	for _, c := range choices {
		total += c.weight
	}
	rest := roll * total
	for _, c := range choices {
		if rest >= 0 {
			outputs = c.outputs
		}
		rest -= c.weight
	}
	return outputs
}
