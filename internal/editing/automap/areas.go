package automap

import (
	"cmp"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
)

// ruleArea is the cells of one rule in its rule map, row by row.
type ruleArea struct {
	input, output []image.Point
	bounds        image.Rectangle
	// objects has those that touch the output, by their layer.
	objects map[document.ID][]*document.Entity
}

// findAreas returns the connected areas that have both input and output, in the order in which they run.
func (c *compiler) findAreas() ([]*ruleArea, error) {
	inputs, outputs := c.layers.inputRegions, c.layers.outputRegions
	for _, index := range c.layers.inputs {
		for _, l := range slices.Concat(index.byTarget...) {
			if !c.layers.legacy() {
				inputs = append(inputs, l.Layer)
			}
		}
	}
	var outputLayers []*document.Layer
	for _, index := range c.layers.outputs {
		for _, l := range index.layers {
			outputLayers = append(outputLayers, l.Layer)
		}
	}
	if len(outputs) == 0 {
		outputs = outputLayers
	}
	if !c.withinLimit(slices.Concat(inputs, outputs, outputLayers)) {
		return nil, errTooLarge
	}
	input, output := c.covered(inputs), c.covered(outputs)
	all := input.Combined(edit.Unite, output)
	if all.Len()*c.layers.count > maxRuleCells {
		return nil, errTooLarge
	}

	var areas []*ruleArea
	areaOfOutput := map[image.Point]*ruleArea{}
	for _, cells := range components(all) {
		area := &ruleArea{bounds: boundsOf(cells), objects: map[document.ID][]*document.Entity{}}
		for _, p := range cells {
			if input.Has(p) {
				area.input = append(area.input, p)
			}
			if output.Has(p) {
				area.output = append(area.output, p)
				areaOfOutput[p] = area
			}
		}
		if len(area.input) > 0 && len(area.output) > 0 {
			areas = append(areas, area)
		}
	}
	for _, l := range outputLayers {
		c.assignObjects(l, areaOfOutput)
	}
	slices.SortStableFunc(areas, func(a, b *ruleArea) int { return byRow(a.bounds.Min, b.bounds.Min) })
	return areas, nil
}

// withinLimit is a first, cheap test of size, so that a huge object or layer is never walked.
func (c *compiler) withinLimit(layers []*document.Layer) bool {
	const room = 16 * maxRuleCells // chunks are mostly empty
	total := 0.0
	for _, l := range layers {
		total += float64(len(c.level.ChunkPositions(l.ID)) * document.ChunkSide * document.ChunkSide)
		for _, e := range entitiesOn(c.level, l) {
			size := cellsUnder(c.level, l, e).Size()
			total += 16 * float64(size.X) * float64(size.Y)
		}
	}
	return total <= room
}

// covered returns the cells on which layers have tiles or objects.
func (c *compiler) covered(layers []*document.Layer) *edit.Region {
	region := &edit.Region{}
	for _, l := range layers {
		for p := range c.level.Cells(l.ID) {
			region.Add(p)
		}
		for _, e := range entitiesOn(c.level, l) {
			for p := range cellsIn(cellsUnder(c.level, l, e)) {
				region.Add(p)
			}
		}
	}
	return region
}

func (c *compiler) assignObjects(l *document.Layer, areaOf map[image.Point]*ruleArea) {
	for _, e := range entitiesOn(c.level, l) {
		for p := range cellsIn(cellsUnder(c.level, l, e)) {
			if area := areaOf[p]; area != nil {
				if list := area.objects[l.ID]; len(list) == 0 || list[len(list)-1] != e {
					area.objects[l.ID] = append(list, e)
				}
			}
		}
	}
}

// components splits a region into the parts whose cells touch by an edge or a corner.
func components(region *edit.Region) (parts [][]image.Point) {
	seen := &edit.Region{}
	for first := range region.All() {
		if seen.Has(first) {
			continue
		}
		seen.Add(first)
		part := []image.Point{first}
		for i := 0; i < len(part); i++ {
			for p := range cellsIn(document.CellRect(part[i]).Inset(-1)) {
				if region.Has(p) && !seen.Has(p) {
					seen.Add(p)
					part = append(part, p)
				}
			}
		}
		slices.SortFunc(part, byRow)
		parts = append(parts, part)
	}
	return parts
}

func byRow(a, b image.Point) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }
