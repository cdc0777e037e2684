package edit

import (
	"image"
	"iter"
	"math"

	"fio-editor/document"
)

// Line lists the cells from a to b, both included. Each touches the one before.
func Line(g document.Grid, a, b image.Point) []image.Point {
	from, to := g.ToLattice(a), g.ToLattice(b)
	d := to.Sub(from)
	steps := max(d.X, -d.X, d.Y, -d.Y)
	if g.Kind == document.Hexagonal {
		third := d.X + d.Y // the distance along the hexagons' third axis
		if g.StaggerX {
			third = d.X - d.Y
		}
		steps = max(steps, third, -third)
	}
	line := []image.Point{a}
	for i := 1; i <= steps; i++ {
		t := float64(i) / float64(steps)
		if g.Kind == document.Hexagonal {
			// The nudge keeps a line that runs along an edge on one side of it.
			p := g.Center(a).Mul(1 - t).Add(g.Center(b).Mul(t)).Add(document.Vec2{1e-4, 2e-4})
			line = append(line, g.CellAt(p))
			continue
		}
		along := func(total int) int { return int(math.Round(float64(total) * t)) }
		line = append(line, g.FromLattice(from.Add(image.Pt(along(d.X), along(d.Y)))))
	}
	return line
}

// Span returns the range that has the cells a and b at opposite corners.
func Span(a, b image.Point) image.Rectangle { return document.CellRect(a).Union(document.CellRect(b)) }

// Rectangle yields the cells of r, row by row.
func Rectangle(r image.Rectangle) iter.Seq[image.Point] {
	return cellsWhere(r, func(image.Point) bool { return true })
}

// Ellipse yields the cells of the ellipse that fits r.
func Ellipse(r image.Rectangle) iter.Seq[image.Point] {
	// The radii fall a little short of the range, which rounds off small circles.
	rx, ry := float64(r.Dx())/2-0.1, float64(r.Dy())/2-0.1
	cx, cy := float64(r.Min.X+r.Max.X-1)/2, float64(r.Min.Y+r.Max.Y-1)/2
	return cellsWhere(r, func(p image.Point) bool {
		x, y := math.Abs(float64(p.X)-cx), math.Abs(float64(p.Y)-cy)
		return x <= 0.5 || y <= 0.5 || x*x/(rx*rx)+y*y/(ry*ry) <= 1
	})
}

func cellsWhere(r image.Rectangle, keep func(image.Point) bool) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if p := image.Pt(x, y); keep(p) && !yield(p) {
					return
				}
			}
		}
	}
}

// Border returns the cells of r that have a neighbour outside it.
func Border(g document.Grid, r *Region) *Region {
	out := &Region{}
	var around []image.Point
	for p := range r.All() {
		around = g.AppendNeighbors(around[:0], p)
		for _, n := range around {
			if !r.Has(n) {
				out.Add(p)
			}
		}
	}
	return out
}

// Dab lists the cells under a round brush that is size cells across.
func Dab(g document.Grid, center image.Point, size int) []image.Point {
	var cells []image.Point
	if g.Kind == document.Hexagonal {
		for d := range Rectangle(image.Rect(1-size, 1-size, size, size)) {
			if p := g.Step(center, d); len(Line(g, center, p)) <= size/2+1 {
				cells = append(cells, p)
			}
		}
		return cells
	}
	first := image.Pt(-size/2, -size/2)
	square := image.Rectangle{Min: first, Max: first.Add(image.Pt(size, size))}
	shape := Ellipse(square)
	if size <= 3 {
		shape = Rectangle(square)
	}
	for d := range shape {
		cells = append(cells, g.Step(center, d))
	}
	return cells
}

// Flood returns the cells joined to start that look like it, within bounds and
// the selection. It stops once it has most cells, if most is above zero.
func Flood(level *document.Level, layer *document.Layer, start image.Point, bounds image.Rectangle, selection *Region, most int) *Region {
	found, count := &Region{}, 0
	cells := reader{level: level, layer: layer.ID}
	want := cells.at(start).WithHeight(0)
	open := func(p image.Point) bool {
		return p.In(bounds) && !found.Has(p) && selection.Allows(p) && cells.at(p).WithHeight(0) == want
	}
	if kind := layer.Grid.Kind; (most <= 0 || most > roundFlood) && (kind == document.Orthogonal || kind == document.Isometric) {
		floodRows(found, start, open, most)
		return found
	}
	var queue, next, around []image.Point
	visit := func(p image.Point) {
		if open(p) {
			found.Add(p)
			next, count = append(next, p), count+1
		}
	}
	for visit(start); len(next) > 0 && (most <= 0 || count < most); {
		queue, next = next, queue[:0]
		for _, p := range queue {
			around = layer.Grid.AppendNeighbors(around[:0], p)
			for _, n := range around {
				visit(n)
			}
		}
	}
	return found
}

// roundFlood is the largest limit for which a flood spreads evenly around its start.
const roundFlood = 1 << 20

// floodRows floods a square lattice run by run, which keeps to one chunk for many cells.
func floodRows(found *Region, start image.Point, open func(image.Point) bool, most int) {
	for seeds, count := []image.Point{start}, 0; len(seeds) > 0 && (most <= 0 || count < most); {
		p := seeds[len(seeds)-1]
		if seeds = seeds[:len(seeds)-1]; !open(p) {
			continue
		}
		for open(image.Pt(p.X-1, p.Y)) {
			p.X--
		}
		first := p.X
		for ; open(p); p.X++ {
			found.Add(p)
			count++
		}
		for _, y := range [2]int{p.Y - 1, p.Y + 1} {
			for x, inRun := first, false; x < p.X; x++ {
				was := inRun
				if inRun = open(image.Pt(x, y)); inRun && !was {
					seeds = append(seeds, image.Pt(x, y))
				}
			}
		}
	}
}

// Same returns every cell within bounds that shows the same tile as the one at like.
func Same(level *document.Level, layer *document.Layer, like image.Point, bounds image.Rectangle) *Region {
	cells := reader{level: level, layer: layer.ID}
	want := cells.at(like).Art()
	if want.Empty() {
		return RegionOf(cellsWhere(bounds, func(p image.Point) bool { return cells.at(p).Empty() }))
	}
	found := &Region{}
	for p, c := range level.Cells(layer.ID) {
		if c.Art() == want {
			found.Add(p)
		}
	}
	return found
}

// reader reads cells of one layer, remembering the last chunk.
type reader struct {
	level *document.Level
	layer document.ID
	known bool
	pos   document.ChunkPos
	chunk *document.Chunk
}

func (r *reader) at(p image.Point) document.Cell {
	pos, i := document.Locate(p)
	if !r.known || pos != r.pos {
		r.known, r.pos, r.chunk = true, pos, r.level.Chunk(r.layer, pos)
	}
	if r.chunk == nil {
		return 0
	}
	return r.chunk.Cells[i]
}
