package document

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// GridKind is the shape and arrangement of cells.
type GridKind uint8

// The kinds of grid.
const (
	Orthogonal GridKind = iota
	Isometric           // diamonds; the top corner of cell 0,0 is the picture's origin
	Staggered           // diamonds in zigzag rows or columns
	Hexagonal
)

// DrawOrder says which way tiles that overlap are drawn on an orthogonal grid.
type DrawOrder uint8

// The draw orders.
const (
	RightDown DrawOrder = iota
	RightUp
	LeftDown
	LeftUp
)

// Grid places cells in a layer's picture.
type Grid struct {
	Kind GridKind
	Cell image.Point // size of a cell's bounding box
	// HexSide is the length of a hexagon's straight sides.
	HexSide int
	// StaggerX shifts columns down instead of rows right; StaggerEven shifts the
	// even ones instead of the odd.
	StaggerX, StaggerEven bool
	Order                 DrawOrder
	// Skew makes an orthogonal grid oblique: each row lies X further right than the last, and each
	// column Y further down. Tiles stay upright, and stand on the bottom left corners of their cells.
	Skew image.Point
}

// Oblique reports whether the cells are parallelograms.
func (g Grid) Oblique() bool { return g.Kind == Orthogonal && g.Skew != image.Point{} }

// Shear takes the picture as it would be without [Grid.Skew] to the real one.
func (g Grid) Shear() mgl64.Mat2 {
	if !g.Oblique() {
		return mgl64.Ident2()
	}
	return mgl64.Mat2{1, float64(g.Skew.Y) / float64(g.Cell.X), float64(g.Skew.X) / float64(g.Cell.Y), 1}
}

// vertex returns the first corner of a cell of an oblique grid.
func (g Grid) vertex(x, y int) Vec2 {
	return Vec2{float64(x*g.Cell.X + y*g.Skew.X), float64(x*g.Skew.Y + y*g.Cell.Y)}
}

func (g Grid) zigzag() bool { return g.Kind == Staggered || g.Kind == Hexagonal }

// Size returns the size of a cell's bounding box. Zigzag grids round it down to
// even numbers, so that shifted rows land on whole texels.
func (g Grid) Size() Vec2 {
	if g.zigzag() {
		return Vec2{float64(max(g.Cell.X&^1, 2)), float64(max(g.Cell.Y&^1, 2))}
	}
	return Vec2{float64(g.Cell.X), float64(g.Cell.Y)}
}

// shift returns 1 for a row or column that is staggered and 0 for the others.
func (g Grid) shift(line int) int {
	if g.StaggerEven {
		return 1 - line&1
	}
	return line & 1
}

// side returns the straight part of a zigzag cell's extent on each axis.
func (g Grid) side() Vec2 {
	switch {
	case g.Kind != Hexagonal:
		return Vec2{}
	case g.StaggerX:
		return Vec2{float64(g.HexSide), 0}
	}
	return Vec2{0, float64(g.HexSide)}
}

// slant returns the extent of a zigzag cell's slanted edges on each axis.
func (g Grid) slant() Vec2 {
	d := g.Size().Sub(g.side())
	return Vec2{math.Floor(d[0] / 2), math.Floor(d[1] / 2)}
}

// Corner returns the top left of the bounding box of cell c, or on an oblique grid of its tile.
func (g Grid) Corner(c image.Point) Vec2 {
	size := g.Size()
	x := float64(c.X)
	y := float64(c.Y)
	switch {
	case g.Oblique():
		return g.vertex(c.X, c.Y+1).Sub(Vec2{0, size[1]})
	case g.Kind == Isometric:
		return Vec2{(x - y - 1) * size[0] / 2, (x + y) * size[1] / 2}
	case !g.zigzag():
		return Vec2{x * size[0], y * size[1]}
	}
	step := g.slant().Add(g.side())
	if g.StaggerX {
		return Vec2{x * step[0], y*size[1] + float64(g.shift(c.X))*step[1]}
	}
	return Vec2{x*size[0] + float64(g.shift(c.Y))*step[0], y * step[1]}
}

// Center returns the middle of cell c.
func (g Grid) Center(c image.Point) Vec2 {
	if g.Oblique() {
		return g.vertex(c.X, c.Y).Add(g.vertex(1, 1).Mul(0.5))
	}
	return g.Corner(c).Add(g.Size().Mul(0.5))
}

// AppendOutline appends the corners of cell c, clockwise.
func (g Grid) AppendOutline(to []Vec2, c image.Point) []Vec2 {
	o, size := g.Corner(c), g.Size()
	w, h := size[0], size[1]
	at := func(x, y float64) Vec2 { return Vec2{o[0] + x, o[1] + y} }
	switch s := g.slant(); {
	case g.Oblique():
		return append(to, g.vertex(c.X, c.Y), g.vertex(c.X+1, c.Y), g.vertex(c.X+1, c.Y+1), g.vertex(c.X, c.Y+1))
	case g.Kind == Orthogonal:
		return append(to, o, at(w, 0), at(w, h), at(0, h))
	case g.Kind != Hexagonal:
		return append(to, at(w/2, 0), at(w, h/2), at(w/2, h), at(0, h/2))
	case g.StaggerX:
		return append(to, at(s[0], 0), at(w-s[0], 0), at(w, h/2), at(w-s[0], h), at(s[0], h), at(0, h/2))
	default:
		return append(to, at(w/2, 0), at(w, s[1]), at(w, h-s[1]), at(w/2, h), at(0, h-s[1]), at(0, s[1]))
	}
}

// CellAt returns the cell that holds p.
func (g Grid) CellAt(p Vec2) image.Point {
	size := g.Size()
	if g.Oblique() {
		p = g.Shear().Inv().Mul2x1(p)
	}
	x, y := p[0]/size[0], p[1]/size[1]
	switch g.Kind {
	case Orthogonal:
		return image.Pt(floor(x), floor(y))
	case Isometric:
		return image.Pt(floor(y+x), floor(y-x))
	}
	// p lies in the bounding box of one cell in each of two neighbouring lines;
	// the slanted edge between them decides.
	along, across := 0, 1
	if g.StaggerX {
		along, across = 1, 0
	}
	slant, step := g.slant(), g.slant().Add(g.side())
	line := floor(p[across] / max(step[across], 1))
	place := func(line int) (int, float64) {
		t := (p[along] - float64(g.shift(line))*step[along]) / size[along]
		return floor(t), t - math.Floor(t)
	}
	index, within := place(line)
	if p[across]-float64(line)*step[across] < slant[across]*math.Abs(2*within-1) {
		line--
		index, _ = place(line)
	}
	if g.StaggerX {
		return image.Pt(line, index)
	}
	return image.Pt(index, line)
}

// Extent returns the part of the picture that the cells in r cover.
func (g Grid) Extent(r image.Rectangle) (lo, hi Vec2) {
	if r.Empty() {
		return lo, hi
	}
	if g.Oblique() {
		return g.obliqueExtent(r)
	}
	lo = g.Corner(r.Min)
	if g.Kind == Orthogonal {
		return lo, g.Corner(r.Max)
	}
	hi = lo
	last := r.Max.Sub(image.Pt(1, 1))
	// The second row and column count because they may be the shifted ones.
	for _, x := range [3]int{r.Min.X, min(r.Min.X+1, last.X), last.X} {
		for _, y := range [3]int{r.Min.Y, min(r.Min.Y+1, last.Y), last.Y} {
			p := g.Corner(image.Pt(x, y))
			lo, hi = Vec2{min(lo[0], p[0]), min(lo[1], p[1])}, Vec2{max(hi[0], p[0]), max(hi[1], p[1])}
		}
	}
	return lo, hi.Add(g.Size())
}

// obliqueExtent holds both the cells and their upright tiles.
func (g Grid) obliqueExtent(r image.Rectangle) (lo, hi Vec2) {
	lo, hi = g.Corner(r.Min), g.Corner(r.Min)
	for _, c := range [4]image.Point{r.Min, {r.Max.X - 1, r.Min.Y}, {r.Min.X, r.Max.Y - 1}, r.Max.Sub(image.Pt(1, 1))} {
		points := [6]Vec2{g.Corner(c), g.Corner(c).Add(g.Size())}
		for _, p := range g.AppendOutline(points[:2], c) {
			lo, hi = Vec2{min(lo[0], p[0]), min(lo[1], p[1])}, Vec2{max(hi[0], p[0]), max(hi[1], p[1])}
		}
	}
	return lo, hi
}

// Cover returns a range that holds every cell touching the part of the picture
// from lo to hi.
func (g Grid) Cover(lo, hi Vec2) image.Rectangle {
	var r image.Rectangle
	if g.Oblique() { // a tile reaches out of its cell
		reach := Vec2{math.Abs(float64(g.Skew.X)), math.Abs(float64(g.Skew.Y))}
		lo, hi = lo.Sub(reach), hi.Add(reach)
	}
	for _, p := range [4]Vec2{lo, hi, {lo[0], hi[1]}, {hi[0], lo[1]}} {
		r = r.Union(CellRect(g.CellAt(p)))
	}
	if g.zigzag() {
		return r.Inset(-1)
	}
	return r
}

// CellRect returns the range that holds only c.
func CellRect(c image.Point) image.Rectangle {
	return image.Rectangle{Min: c, Max: c.Add(image.Pt(1, 1))}
}

// ToLattice returns c in coordinates where equal differences are equal
// displacements in the picture, which is not so for the cells of a zigzag grid.
// There, as on an isometric grid, X runs down to the right and Y down to the left.
func (g Grid) ToLattice(c image.Point) image.Point {
	if !g.zigzag() {
		return c
	}
	x, y := 2*c.X+g.shift(c.Y)-g.shift(0), c.Y
	if g.StaggerX {
		x, y = c.X, 2*c.Y+g.shift(c.X)-g.shift(0)
	}
	return image.Pt((y+x)/2, (y-x)/2)
}

// FromLattice is the inverse of [Grid.ToLattice].
func (g Grid) FromLattice(p image.Point) image.Point {
	if !g.zigzag() {
		return p
	}
	x, y := p.X-p.Y, p.X+p.Y
	if g.StaggerX {
		return image.Pt(x, (y+g.shift(0)-g.shift(x))/2)
	}
	return image.Pt((x+g.shift(0)-g.shift(y))/2, y)
}

// Step returns the cell that lies the lattice displacement d from c.
func (g Grid) Step(c, d image.Point) image.Point { return g.FromLattice(g.ToLattice(c).Add(d)) }

// AppendNeighbors appends the cells that share an edge with c.
func (g Grid) AppendNeighbors(to []image.Point, c image.Point) []image.Point {
	steps, n := [3]image.Point{{1, 0}, {0, 1}, {1, -1}}, 2
	if g.Kind == Hexagonal {
		n = 3
		if g.StaggerX {
			steps[2].Y = 1
		}
	}
	for _, d := range steps[:n] {
		to = append(to, g.Step(c, d), g.Step(c, d.Mul(-1)))
	}
	return to
}

// floor rounds down, and keeps far-off and undefined points within int's range.
func floor(v float64) int {
	if math.IsNaN(v) {
		return 0
	}
	return int(math.Floor(min(max(v, -4*MaxCoordinate), 4*MaxCoordinate)))
}
