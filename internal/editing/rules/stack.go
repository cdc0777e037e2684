package rules

import (
	"cmp"
	"image"
	"math"

	"fio-editor/document"
)

const (
	// maxSpill is how many cells from its match a tile can be at home. One that lies farther gets a longer offset.
	maxSpill = 16
	// maxDrift is how many cells from its home a tile can be stored, in order to cover what it must.
	// Three is enough for every tile of LDtk's samples.
	maxDrift = 3
)

// Placed is a tile on its way into a layer.
type Placed struct {
	Cell document.Cell
	// At is the cell that it is stored on, and Offset how far it lies from there, in units.
	At, Offset image.Point
	Fade       uint8
}

// Fade returns the [document.LooseTile.Fade] of an opacity from 0 to 1.
func Fade(opacity float64) uint8 { return uint8(math.Round((1 - opacity) * math.MaxUint8)) }

// Plain reports whether t can be a cell's own tile, if it is the first there.
func (t Placed) Plain() bool { return t.Offset == image.Point{} && t.Fade == 0 }

// Stack moves each of a layer's tiles, which are in drawing order, from the cell of its match to the one where it is stored.
// Rules draw one after the other, but a layer is drawn row by row. So a tile goes to the
// cell that holds its middle, or to a later one if it overlaps a tile there that it must cover.
func Stack(grid document.Grid, bounds image.Rectangle, tiles []Placed) {
	clip := func(r image.Rectangle) image.Rectangle { return r.Intersect(bounds) }
	offGrid := false
	for i := range tiles {
		if t := &tiles[i]; t.Offset != (image.Point{}) {
			t.moveTo(home(grid, clip, t.At, t.Offset), grid)
			offGrid = offGrid || t.Offset.X%grid.Cell.X != 0 || t.Offset.Y%grid.Cell.Y != 0
		}
	}
	if !offGrid || grid.Kind != document.Orthogonal {
		return
	}
	covers := overlaps(grid, tiles)
	cells := make([]image.Point, len(tiles))
	for range maxDrift {
		for i, t := range tiles {
			cells[i] = t.At
		}
		for _, pair := range covers {
			if under := tiles[pair.under].At; drawnAfter(grid, under, cells[pair.over]) {
				cells[pair.over] = under
			}
		}
		for i := range tiles {
			tiles[i].moveTo(cells[i], grid)
		}
	}
}

func (t *Placed) moveTo(cell image.Point, grid document.Grid) {
	d := cell.Sub(t.At)
	t.At, t.Offset = cell, t.Offset.Sub(image.Pt(d.X*grid.Cell.X, d.Y*grid.Cell.Y))
}

// home returns the cell that holds the middle of a tile, or the nearest that clip leaves of those around its match.
func home(grid document.Grid, clip func(image.Rectangle) image.Rectangle, match, offset image.Point) image.Point {
	r := clip(document.CellRect(match).Inset(-maxSpill))
	if grid.Kind != document.Orthogonal || r.Empty() {
		return match
	}
	p := match.Add(grid.CellAt(document.Vec2{float64(offset.X + grid.Cell.X/2), float64(offset.Y + grid.Cell.Y/2)}))
	return image.Pt(min(max(p.X, r.Min.X), r.Max.X-1), min(max(p.Y, r.Min.Y), r.Max.Y-1))
}

// cover says that one tile is drawn over a part of another.
type cover struct{ over, under int }

// maxCompared is how many of the latest tiles on a cell another is compared with.
const maxCompared = 32

// overlaps lists the tiles that cover part of one whose home is a neighbouring cell, or their own.
func overlaps(grid document.Grid, tiles []Placed) (list []cover) {
	earlier := map[image.Point][]int{}
	for i, t := range tiles {
		for n := range 9 {
			d := image.Pt(n%3-1, n/3-1)
			there := earlier[t.At.Add(d)]
			for _, under := range there[max(len(there)-maxCompared, 0):] {
				apart := image.Pt(d.X*grid.Cell.X, d.Y*grid.Cell.Y).Add(tiles[under].Offset).Sub(t.Offset)
				if max(apart.X, -apart.X) < grid.Cell.X && max(apart.Y, -apart.Y) < grid.Cell.Y {
					list = append(list, cover{i, under})
				}
			}
		}
		earlier[t.At] = append(earlier[t.At], i)
	}
	return list
}

// drawnAfter reports whether an orthogonal layer draws cell a after cell b.
func drawnAfter(grid document.Grid, a, b image.Point) bool {
	if a.Y != b.Y {
		return (a.Y > b.Y) == (grid.Order == document.RightDown || grid.Order == document.LeftDown)
	}
	return a.X != b.X && (a.X > b.X) == (grid.Order == document.RightDown || grid.Order == document.RightUp)
}

func rowOrder(a, b image.Point) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }
