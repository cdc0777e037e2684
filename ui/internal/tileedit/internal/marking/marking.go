// Package marking is the geometry of autotile marks on a tile: which corner or
// edge a point belongs to, and what a mark looks like. It knows no widgets.
package marking

import (
	"image"
	"math"

	"fio-editor/document"
)

// Face is the part of a tile that its cell covers. Points on a tile run from
// 0,0 at its top left to 1,1.
type Face struct {
	// A Diamond has the top edge of a [document.Wang] at its top right.
	Diamond bool
	// Top and Height place a diamond on a tile that is taller than its cell.
	Top, Height float64
}

// FaceOf returns the face of a tileset's tiles, of a size, on a grid.
func FaceOf(grid document.Grid, set *document.Tileset, tile image.Point) Face {
	if grid.Kind == document.Orthogonal {
		return Face{}
	}
	f := Face{Diamond: true, Height: 1}
	if !set.FitGrid && tile.Y > 0 {
		f.Height = min(float64(grid.Cell.Y*tile.X)/float64(grid.Cell.X*tile.Y), 1)
		f.Top = min(max(1-f.Height-set.Offset[1]/float64(tile.Y), 0), 1-f.Height)
	}
	return f
}

// square returns a point of the tile as a point of an upright square cell.
func (f Face) square(p document.Vec2) document.Vec2 {
	if !f.Diamond {
		return p
	}
	x, y := p[0]-0.5, (p[1]-f.Top)/f.Height
	return document.Vec2{y + x, y - x}
}

// spot returns where a position of a Wang lies on a square cell.
func spot(position int) document.Vec2 {
	return [8]document.Vec2{{0.5, 0}, {1, 0}, {1, 0.5}, {1, 1}, {0.5, 1}, {0, 1}, {0, 0.5}, {0, 0}}[position]
}

func nearest(kind document.AutotileSetKind, p document.Vec2) int {
	best := -1
	for i := range 8 {
		if kind.Uses(i) && (best < 0 || p.Sub(spot(i)).LenSqr() < p.Sub(spot(best)).LenSqr()) {
			best = i
		}
	}
	return best
}

// middle stands for the centre of a cell, which is no position of a Wang.
const middle = -1

func ninth(p document.Vec2) int {
	third := func(v float64) int { return min(max(int(v*3), 0), 2) }
	return [3][3]int{{7, 0, 1}, {6, middle, 2}, {5, 4, 3}}[third(p[1])][third(p[0])]
}

func off(p document.Vec2) float64 { return max(math.Abs(p[0]-0.5), math.Abs(p[1]-0.5)) }

// Position returns the corner or edge nearest to a point of the tile, among those that a set of a kind marks.
func (f Face) Position(kind document.AutotileSetKind, p document.Vec2) int {
	p = f.square(p)
	if i := ninth(p); kind == document.MixedAutotile && i != middle {
		return i
	}
	return nearest(kind, p)
}

// Touched returns the position that a stroke through a point marks. Unlike a
// click, a stroke marks nothing in the middle of a tile or off its face.
func (f Face) Touched(kind document.AutotileSetKind, p document.Vec2) (int, bool) {
	q := f.square(p)
	return f.Position(kind, p), off(q) <= 0.5 && (kind == document.CornerAutotile || kind.Uses(ninth(q)) && ninth(q) != middle)
}

// shown returns the autotile that a mark shows at a point of a square cell.
func shown(kind document.AutotileSetKind, w document.Wang, p document.Vec2) uint8 {
	if off(p) > 0.5 {
		return 0
	}
	if kind == document.CornerAutotile {
		i := nearest(kind, p)
		before, after := w[(i+6)%8], w[(i+2)%8]
		switch {
		case w[i] == before || w[i] == after || p.Sub(spot(i)).Len() < 0.5:
			return w[i]
		case before == after && after == w[(i+4)%8]:
			return before
		}
		return 0
	}
	if i := ninth(p); i != middle {
		if !kind.Uses(i) {
			return 0
		}
		return w[i]
	}
	// The centre joins the edges that share an autotile.
	for i := 0; i < 8; i += 2 {
		if w[i] != 0 && (w[i] == w[(i+2)%8] || w[i] == w[(i+4)%8]) {
			return w[i]
		}
	}
	return 0
}

// Picture draws a mark for a tile of a size in pixels: each autotile as a wash of
// its colour inside a pale line, which shows on art of that colour too. The lone tile, whose mark is all zero, gets a
// dot in the colour of the first autotile.
func (f Face) Picture(
	kind document.AutotileSetKind, w document.Wang, size image.Point, color func(autotile uint8) document.Color,
) *image.NRGBA {
	// One pixel of rim repeats the edge, so that marks join across square tiles without a line.
	stride := size.X + 2
	autotiles := make([]uint8, stride*(size.Y+2))
	for i := range autotiles {
		x, y := min(max(i%stride-1, 0), size.X-1), min(max(i/stride-1, 0), size.Y-1)
		p := f.square(document.Vec2{(float64(x) + 0.5) / float64(size.X), (float64(y) + 0.5) / float64(size.Y)})
		autotiles[i] = shown(kind, w, p)
		if w == (document.Wang{}) && p.Sub(document.Vec2{0.5, 0.5}).Len() < 1.0/6 {
			autotiles[i] = 1
		}
	}
	out := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			i := (y+1)*stride + x + 1
			if t := autotiles[i]; t != 0 {
				c := color(t)
				c.A = 255
				if autotiles[i-1] == t && autotiles[i+1] == t && autotiles[i-stride] == t && autotiles[i+stride] == t {
					c.A = 120
				} else {
					c.R = 160 + c.R/3
					c.G = 160 + c.G/3
					c.B = 160 + c.B/3
				}
				out.SetNRGBA(x, y, c)
			}
		}
	}
	return out
}
