package automap

import (
	"image"
	"math/rand/v2"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
)

// pass is the work of one rule map in a run.
type pass struct {
	*RuleMap
	of   *run
	seed uint64
	// inputs and outputs are indexed as the rule map's.
	inputs, outputs []*target
	sheets          sheetTable
	// area is the run's, widened by the rule map's radius, and positions has it by the size of a rule.
	area      []image.Rectangle
	positions map[image.Point][]image.Rectangle
	// covered has what the rule in hand has written on each output, if it must not overlap.
	covered []edit.Region
	applied edit.Region
	matches int
}

func newPass(r *run, m *RuleMap, seed uint64) *pass {
	p := &pass{RuleMap: m, of: r, seed: seed, positions: map[image.Point][]image.Rectangle{}}
	p.sheets.tx = r.tx
	p.sheets.rules = m.level
	for _, name := range m.inputs {
		p.inputs = append(p.inputs, r.target(outputTarget{name, document.TileLayer}))
	}
	for _, want := range m.outputs {
		p.outputs = append(p.outputs, r.target(want))
		indexOrAdd(&r.written, r.target(want))
	}
	return p
}

// run returns the number of matches that it applied.
func (p *pass) run() int {
	radius := image.Pt(p.options.radius, p.options.radius)
	p.area = rowRuns(p.of.area, radius, radius, p.of.extent())
	if p.options.deleteTiles {
		p.deleteTiles()
	}
	found := make([][]image.Point, len(p.rules))
	for i := range p.rules {
		p.of.tx.Progress(p.of.rulesDone, p.of.rules)
		p.of.rulesDone++
		p.covered = nil
		p.scan(i, func(at image.Point) {
			if p.options.matchInOrder {
				p.apply(i, at)
			} else {
				found[i] = append(found[i], at)
				p.of.steps += storedMatchSteps
			}
		})
	}
	for i, positions := range found {
		p.covered = nil
		for _, at := range positions {
			p.apply(i, at)
		}
	}
	p.of.area = slices.AppendSeq(p.of.area, p.applied.Runs())
	return p.matches
}

// storedMatchSteps is what a match that waits to be written counts for. It bounds their memory.
const storedMatchSteps = 64

// deleteTiles clears the outputs wherever an input has a tile.
func (p *pass) deleteTiles() {
	var cleared edit.Region
	for _, run := range p.area {
		for at := range cellsIn(run) {
			if slices.ContainsFunc(p.inputs, func(t *target) bool { return !t.cell(at).Empty() }) {
				cleared.Add(at)
			}
		}
	}
	for _, t := range p.outputs {
		switch {
		case !t.writable(p.options.ignoreLock):
		case t.layer.Kind == document.ObjectLayer:
			t.removeObjects(cleared.Bounds(), cleared.Has)
		default:
			for at := range cleared.All() {
				t.set(at, 0)
			}
		}
	}
}

// scan calls matched with each position at which a rule matches, in reading order.
func (p *pass) scan(index int, matched func(image.Point)) {
	r := &p.rules[index]
	if r.options.disabled || len(r.patterns) == 0 {
		return
	}
	within := p.validPositions(r)
	runs, known := p.positions[r.size]
	if !known {
		runs = rowRuns(p.area, r.size.Sub(image.Pt(1, 1)), image.Point{}, within)
		p.positions[r.size] = runs
	}
	// The steps count from where a run over the whole level starts, so that any area gives the same positions.
	mod, phase := r.options.mod, r.options.offset
	if !p.of.bounds.Empty() {
		phase = within.Min.Add(image.Pt((within.Min.X+phase.X)%mod.X, (within.Min.Y+phase.Y)%mod.Y))
	}
	for _, run := range runs {
		if floorMod(run.Min.Y-phase.Y, mod.Y) != 0 || p.of.overLimit() != nil {
			continue
		}
		for at := run.Min.Add(image.Pt(floorMod(phase.X-run.Min.X, mod.X), 0)); at.X < run.Max.X; at.X += mod.X {
			if p.matchesAt(r, at) && (r.options.probability >= 1 || p.roll(2*index, at) < r.options.probability) {
				matched(at)
			}
		}
	}
}

// validPositions returns where the top left of a rule's input may lie.
func (p *pass) validPositions(r *rule) image.Rectangle {
	within, overhang := p.of.extent(), r.size.Sub(image.Pt(1, 1))
	if p.options.outside || p.of.bounds.Empty() {
		within.Min = within.Min.Sub(overhang)
	} else {
		within.Max = within.Max.Sub(overhang)
	}
	return within
}

func (p *pass) matchesAt(r *rule, at image.Point) bool {
	p.of.steps++
patterns:
	for _, conditions := range r.patterns {
		for i := range conditions {
			c := &conditions[i]
			if !c.holds(p.read(p.inputs[c.target], at.Add(c.at))) {
				p.of.steps += int64(i)
				continue patterns
			}
		}
		p.of.steps += int64(len(conditions))
		return true
	}
	return false
}

// read returns a cell of an input as the rule map would hold it.
func (p *pass) read(t *target, at image.Point) document.Cell {
	if b := p.of.bounds; p.options.outside && !b.Empty() && !at.In(b) {
		switch {
		case p.options.wrap:
			at = at.Mod(b)
		case p.options.overflow:
			at = image.Pt(min(max(at.X, b.Min.X), b.Max.X-1), min(max(at.Y, b.Min.Y), b.Max.Y-1))
		default:
			return 0
		}
	}
	return p.sheets.read(t.cell(at))
}

// roll returns a number from 0 up to 1 that depends only on the seed, its purpose and the position.
func (p *pass) roll(purpose int, at image.Point) float64 {
	const spread = 0x9e3779b97f4a7c15 // so that neighbours get unlike seeds
	var random rand.PCG
	random.Seed((p.seed+uint64(purpose))*spread, (uint64(uint32(at.X))<<32|uint64(uint32(at.Y)))*spread)
	random.Uint64()
	return float64(random.Uint64()>>11) / (1 << 53)
}
