package rules

import (
	"image"
	"math"
	"slices"

	"fio-editor/document"
)

// Orients lists the ways in which a rule's pattern is tried on a grid, in the order of trying.
func Orients(r *document.Rule, g document.Grid) []document.Orient {
	hex := g.Kind == document.Hexagonal
	list := []document.Orient{0}
	if r.FlipX {
		list = append(list, document.FlipX)
	}
	if r.FlipY {
		list = append(list, document.FlipY)
	}
	if r.FlipX && r.FlipY {
		list = append(list, document.FlipX|document.FlipY)
	}
	for i := 0; r.Turn && i < len(list); i++ {
		if turned := list[i].Turned(1, hex); !slices.Contains(list, turned) {
			list = append(list, turned)
		}
	}
	return list
}

// Oriented returns the lattice displacement that d becomes when the picture is mirrored and turned.
func Oriented(g document.Grid, d image.Point, o document.Orient) image.Point {
	if g.Kind == document.Orthogonal || o == 0 {
		return orientedOffset(d, o, false)
	}
	// The lattice's axes run down to the right and down to the left. Hexagons must be regular for turns to fit.
	hex, unit := g.Kind == document.Hexagonal, document.Vec2{1, 1}
	if hex && g.StaggerX {
		unit[0] = math.Sqrt(3)
	} else if hex {
		unit[1] = math.Sqrt(3)
	}
	v := o.Matrix(hex).Mul2x1(document.Vec2{float64(d.X-d.Y) * unit[0], float64(d.X+d.Y) * unit[1]})
	across, down := v[0]/unit[0], v[1]/unit[1]
	return image.Pt(int(math.Round((down+across)/2)), int(math.Round((down-across)/2)))
}

// orientedOffset mirrors and turns a displacement in the picture.
func orientedOffset(d image.Point, o document.Orient, hex bool) image.Point {
	if hex && o > document.FlipX|document.FlipY {
		v := o.Matrix(true).Mul2x1(document.Vec2{float64(d.X), float64(d.Y)})
		return image.Pt(int(math.Round(v[0])), int(math.Round(v[1])))
	}
	if o&document.FlipDiagonal != 0 {
		d.X, d.Y = d.Y, d.X
	}
	if o&document.FlipX != 0 {
		d.X = -d.X
	}
	if o&document.FlipY != 0 {
		d.Y = -d.Y
	}
	return d
}

// composed returns the orientation of a tile that is oriented by first, and then by second.
func composed(first, second document.Orient, hex bool) document.Orient {
	const mirrors = document.FlipX | document.FlipY
	switch {
	case first == 0 || second == 0:
		return first | second
	case hex:
		return first.Mirrored(second&mirrors, true).Turned(int(second>>2), true)
	case second&document.FlipDiagonal != 0:
		// Swapping the axes swaps the mirrors that came before.
		first = first&document.FlipDiagonal | first&document.FlipX<<1 | first&document.FlipY>>1
	}
	return first ^ second
}

// step is a lattice displacement in cells, which on a zigzag grid differs between even and odd lines.
type step [2]image.Point

func stepOf(g document.Grid, d image.Point) step {
	odd := image.Pt(1, 1)
	return step{g.Step(image.Point{}, d), g.Step(odd, d).Sub(odd)}
}

func (s step) reach() int { return max(reachOf(s[0]), reachOf(s[1])) }

func reachOf(d image.Point) int { return max(d.X, -d.X, d.Y, -d.Y) }

// parity says which displacement of a [step] holds at p.
func parity(g *document.Grid, p image.Point) int {
	if g.StaggerX {
		return p.X & 1
	}
	return p.Y & 1
}
