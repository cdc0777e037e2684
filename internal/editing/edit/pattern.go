package edit

import (
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/undo"
)

// Pattern is what a stamp paints, or what was copied from a layer. Its cells are
// placed by lattice displacement from the pointer, so that it keeps its shape on
// zigzag grids.
type Pattern struct {
	Cells []document.PlacedCell
	Loose []LooseCell
	// Fields has those of its cells that were copied with fields of their own.
	Fields []FieldCell
	// Heights is set when the cells bring their own heights. Otherwise painting
	// keeps the height of the ground.
	Heights bool
}

// LooseCell is a stacked or off-grid tile in a pattern.
type LooseCell struct {
	document.PlacedCell
	Offset document.Vec2
	Fade   uint8
}

// Single returns the pattern of one cell.
func Single(c document.Cell) Pattern { return Pattern{Cells: []document.PlacedCell{{Cell: c}}} }

// Empty reports whether p paints nothing.
func (p Pattern) Empty() bool { return len(p.Cells)+len(p.Loose) == 0 }

// IsValues reports whether p belongs on a value layer.
func (p Pattern) IsValues() bool { return len(p.Cells) > 0 && p.Cells[0].Cell.IsValue() }

// Map returns p with change applied to every cell.
func (p Pattern) Map(change func(document.PlacedCell) document.PlacedCell) Pattern {
	p.Cells, p.Loose = slices.Clone(p.Cells), slices.Clone(p.Loose)
	for i, c := range p.Cells {
		p.Cells[i] = change(c)
	}
	for i, c := range p.Loose {
		p.Loose[i].PlacedCell = change(c.PlacedCell)
	}
	p.Fields = slices.Clone(p.Fields)
	for i, c := range p.Fields {
		p.Fields[i].PlacedCell = change(c.PlacedCell)
	}
	return p
}

// Mirrored returns p mirrored on the picture's axes; flip is FlipX or FlipY.
func (p Pattern) Mirrored(g document.Grid, flip document.Orient) Pattern {
	hex := g.Kind == document.Hexagonal
	return p.reshaped(
		func(d image.Point) image.Point { return mirroredStep(g, flip, d) },
		func(o document.Orient) document.Orient { return o.Mirrored(flip, hex) })
}

// mirroredStep mirrors a lattice displacement.
func mirroredStep(g document.Grid, flip document.Orient, d image.Point) image.Point {
	switch square := g.Kind == document.Orthogonal; {
	case square && flip == document.FlipX:
		return image.Pt(-d.X, d.Y)
	case square:
		return image.Pt(d.X, -d.Y)
	case flip == document.FlipX:
		return image.Pt(d.Y, d.X)
	}
	return image.Pt(-d.Y, -d.X)
}

// Turned returns p turned by one step: 90°, or 60° on a hexagonal grid.
func (p Pattern) Turned(g document.Grid, clockwise bool) Pattern {
	hex, steps := g.Kind == document.Hexagonal, 1
	if !clockwise {
		steps = 3
		if hex {
			steps = 5
		}
	}
	return p.reshaped(
		func(d image.Point) image.Point { return turnedStep(g, steps, d) },
		func(o document.Orient) document.Orient { return o.Turned(steps, hex) })
}

// turnedStep turns a lattice displacement clockwise.
func turnedStep(g document.Grid, steps int, d image.Point) image.Point {
	for range steps {
		switch {
		case g.Kind != document.Hexagonal:
			d = image.Pt(-d.Y, d.X)
		case g.StaggerX:
			d = image.Pt(d.X-d.Y, d.X)
		default:
			d = image.Pt(-d.Y, d.X+d.Y)
		}
	}
	return d
}

func (p Pattern) reshaped(place func(image.Point) image.Point, orient func(document.Orient) document.Orient) Pattern {
	var oriented [16]document.Orient
	for o := range oriented {
		oriented[o] = orient(document.Orient(o))
	}
	p = p.Map(func(c document.PlacedCell) document.PlacedCell {
		if !c.Cell.IsValue() {
			c.Cell = c.Cell.WithOrient(oriented[c.Cell.Orient()])
		}
		return document.PlacedCell{At: place(c.At), Cell: c.Cell}
	})
	p.center()
	return p
}

// Bounds returns the range of p's displacements.
func (p Pattern) Bounds() image.Rectangle {
	if len(p.Cells) == 0 {
		return image.Rectangle{}
	}
	lo, hi := p.Cells[0].At, p.Cells[0].At
	for _, c := range p.Cells {
		lo = image.Pt(min(lo.X, c.At.X), min(lo.Y, c.At.Y))
		hi = image.Pt(max(hi.X, c.At.X), max(hi.Y, c.At.Y))
	}
	return image.Rectangle{Min: lo, Max: hi.Add(image.Pt(1, 1))}
}

// Centered returns p with its middle under the pointer.
func (p Pattern) Centered() Pattern {
	p.Cells, p.Loose = slices.Clone(p.Cells), slices.Clone(p.Loose)
	p.Fields = slices.Clone(p.Fields)
	p.center()
	return p
}

// center is [Pattern.Centered] in place.
func (p Pattern) center() {
	bounds := p.Bounds()
	middle := bounds.Min.Add(bounds.Size().Div(2))
	for i := range p.Cells {
		p.Cells[i].At = p.Cells[i].At.Sub(middle)
	}
	for i := range p.Loose {
		p.Loose[i].At = p.Loose[i].At.Sub(middle)
	}
	for i := range p.Fields {
		p.Fields[i].At = p.Fields[i].At.Sub(middle)
	}
}

// AppendAt appends p's cells as they land with the pointer on a cell.
func (p Pattern) AppendAt(to []document.PlacedCell, g document.Grid, pointer image.Point) []document.PlacedCell {
	for _, c := range p.Cells {
		to = append(to, document.PlacedCell{At: g.Step(pointer, c.At), Cell: c.Cell})
	}
	return to
}

// Paste paints all of p, with its heights and stacked tiles, the pointer being on a cell.
func (p Pattern) Paste(tx *undo.Tx, layer *document.Layer, pointer image.Point) {
	for _, c := range p.Cells {
		tx.SetCell(layer.ID, layer.Grid.Step(pointer, c.At), c.Cell)
	}
	p.PasteLoose(tx, layer, pointer)
}

// Stamp paints p once as the Stamp tool does, but a chunk at a time: within a selection unless that
// is empty, and at the height of the ground unless p brings its own.
func (p Pattern) Stamp(tx *undo.Tx, layer *document.Layer, pointer image.Point, selection *Region) {
	ground, within := Ground(tx.Level(), layer), &Region{}
	if !selection.Empty() {
		within.blocks = selection.blocks // even reading a region writes to it, and this may be a worker
	}
	paintChunks(tx, layer.ID, func(d *chunkPainter) {
		for i, c := range p.Cells {
			if i%4096 == 0 && !tx.Progress(i, len(p.Cells)) {
				return
			}
			at := layer.Grid.Step(pointer, c.At)
			switch {
			case c.Cell.Empty() || !within.Allows(at):
			case p.Heights:
				d.set(at, c.Cell)
			default:
				d.set(at, c.Cell.WithHeight(ground(at)))
			}
		}
	})
	p.PasteLoose(tx, layer, pointer)
	p.PasteFields(tx, layer, pointer, within)
}

// PasteLoose paints only the stacked and off-grid tiles of p.
func (p Pattern) PasteLoose(tx *undo.Tx, layer *document.Layer, pointer image.Point) {
	for _, c := range p.Loose {
		tx.AddFaded(layer.ID, layer.Grid.Step(pointer, c.At), c.Offset, c.Cell, c.Fade)
	}
}

// Filler says what a fill puts in each cell; an empty answer leaves the cell alone.
type Filler func(image.Point) document.Cell

// Tiled returns the Filler that repeats p without end, starting at the cell from.
func (p Pattern) Tiled(g document.Grid, from image.Point) Filler {
	bounds := p.Bounds()
	if len(p.Cells) == 1 {
		return func(image.Point) document.Cell { return p.Cells[0].Cell }
	}
	if bounds.Empty() {
		return func(image.Point) document.Cell { return 0 }
	}
	origin, box := g.ToLattice(from), bounds.Sub(bounds.Min)
	index := func(d image.Point) int { return d.Y*box.Dx() + d.X }
	if box.Dx()*box.Dy() > 16*len(p.Cells) { // a few cells, far apart
		cells := make(map[image.Point]document.Cell, len(p.Cells))
		for _, c := range p.Cells {
			cells[c.At.Sub(bounds.Min)] = c.Cell
		}
		return func(at image.Point) document.Cell { return cells[g.ToLattice(at).Sub(origin).Mod(box)] }
	}
	cells := make([]document.Cell, box.Dx()*box.Dy())
	for _, c := range p.Cells {
		cells[index(c.At.Sub(bounds.Min))] = c.Cell
	}
	return func(at image.Point) document.Cell { return cells[index(g.ToLattice(at).Sub(origin).Mod(box))] }
}

// Random returns the Filler that draws among p's cells by their tiles' weights.
// Its answer depends only on the seed and the cell, so a preview shows what
// will be painted.
func (p Pattern) Random(level *document.Level, seed uint64) Filler {
	sums, total := make([]float64, len(p.Cells)), 0.0
	for i, c := range p.Cells {
		if set := level.Tileset(c.Cell.Sheet()); set != nil {
			total += max(set.Tile(c.Cell.Tile()).Weight, 0)
		} else {
			total++
		}
		sums[i] = total
	}
	return func(at image.Point) document.Cell {
		if len(p.Cells) == 0 {
			return 0
		}
		x := seed + uint64(at.X)*0x9e3779b97f4a7c15 + uint64(at.Y)*0xc2b2ae3d27d4eb4f
		for range 3 {
			x = (x ^ x>>31) * 0xbf58476d1ce4e5b9
		}
		if total == 0 {
			return p.Cells[x>>32%uint64(len(p.Cells))].Cell
		}
		i, _ := slices.BinarySearch(sums, float64(x>>11+1)/(1<<53)*total)
		return p.Cells[min(i, len(sums)-1)].Cell
	}
}
