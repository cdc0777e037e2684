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

// Disc lists the cells under a round brush that is size cells across.
func Disc(g document.Grid, center image.Point, size int) []image.Point {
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
