package edit

import (
	"image"

	"fio-editor/document"
)

// Mirror reflects what is painted on a grid. The zero Mirror reflects nothing.
type Mirror struct {
	Grid document.Grid
	// Axes has FlipX for left and right, and FlipY for top and bottom.
	Axes document.Orient
	// Halves is where the axes cross, in half cells from the first corner of cell 0,0.
	// On grids of diamonds and hexagons they cross in the middle of the cell there.
	Halves image.Point
}

// Flips lists the reflections, of which there are none, one or three.
func (m Mirror) Flips() []document.Orient {
	switch both := document.FlipX | document.FlipY; m.Axes {
	case 0:
		return nil
	case both:
		return []document.Orient{document.FlipX, document.FlipY, both}
	default:
		return []document.Orient{m.Axes}
	}
}

func (m Mirror) middleCell() image.Point { return image.Pt(m.Halves.X>>1, m.Halves.Y>>1) }

// Center returns where the axes cross in the picture.
func (m Mirror) Center() document.Vec2 {
	if m.Grid.Kind != document.Orthogonal {
		return m.Grid.Center(m.middleCell())
	}
	size := m.Grid.Size()
	return m.Grid.Shear().Mul2x1(document.Vec2{float64(m.Halves.X) * size[0] / 2, float64(m.Halves.Y) * size[1] / 2})
}

// Cell returns the reflection of a cell.
func (m Mirror) Cell(p image.Point, flip document.Orient) image.Point {
	if m.Grid.Kind == document.Orthogonal {
		if flip&document.FlipX != 0 {
			p.X = m.Halves.X - 1 - p.X
		}
		if flip&document.FlipY != 0 {
			p.Y = m.Halves.Y - 1 - p.Y
		}
		return p
	}
	return m.Grid.Step(m.middleCell(), m.step(m.Grid.ToLattice(p).Sub(m.Grid.ToLattice(m.middleCell())), flip))
}

// step returns the reflection of a lattice displacement.
func (m Mirror) step(d image.Point, flip document.Orient) image.Point {
	for _, axis := range [2]document.Orient{document.FlipX, document.FlipY} {
		if flip&axis != 0 {
			d = mirroredStep(m.Grid, axis, d)
		}
	}
	return d
}

// Pattern returns what a pattern leaves in the mirror, about the reflection of the pointer.
func (m Mirror) Pattern(p Pattern, flip document.Orient) Pattern {
	if flip == 0 {
		return p
	}
	return p.Map(func(c document.PlacedCell) document.PlacedCell {
		return document.PlacedCell{At: m.step(c.At, flip), Cell: m.content(c.Cell, flip)}
	})
}

// Point returns the reflection of a point of the picture.
func (m Mirror) Point(p document.Vec2, flip document.Orient) document.Vec2 {
	if flip == 0 {
		return p
	}
	shear, center := m.Grid.Shear(), m.Center()
	return center.Add(shear.Mul2(flip.Matrix(false)).Mul2(shear.Inv()).Mul2x1(p.Sub(center)))
}

func (m Mirror) content(c document.Cell, flip document.Orient) document.Cell {
	if c.Empty() || c.IsValue() {
		return c
	}
	return c.WithOrient(c.Orient().Mirrored(flip, m.Grid.Kind == document.Hexagonal))
}

// Cells returns the reflections of some cells with their tiles flipped, and then the
// cells themselves, which therefore win where they meet.
func (m Mirror) Cells(cells []document.PlacedCell) []document.PlacedCell {
	if m.Axes == 0 {
		return cells
	}
	var out []document.PlacedCell
	for _, flip := range m.Flips() {
		for _, c := range cells {
			out = append(out, document.PlacedCell{At: m.Cell(c.At, flip), Cell: m.content(c.Cell, flip)})
		}
	}
	return append(out, cells...)
}

// Region returns a region together with its reflections.
func (m Mirror) Region(r *Region) *Region {
	if m.Axes == 0 {
		return r
	}
	out, flips := &Region{}, m.Flips()
	for p := range r.All() {
		out.Add(p)
		for _, flip := range flips {
			out.Add(m.Cell(p, flip))
		}
	}
	return out
}

// Filler extends the filler of a region to the region's reflections.
func (m Mirror) Filler(r *Region, filler Filler) Filler {
	flips := m.Flips()
	if len(flips) == 0 {
		return filler
	}
	return func(p image.Point) document.Cell {
		if r.Has(p) {
			return filler(p)
		}
		for _, flip := range flips {
			if original := m.Cell(p, flip); r.Has(original) {
				return m.content(filler(original), flip)
			}
		}
		return 0
	}
}
