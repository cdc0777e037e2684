package solid

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"fio-editor/document"
)

// Column is a cell of a tile layer, raised to a height. Its key stands for its
// material.
type Column[K comparable] struct {
	Cell image.Point
	Top  float64
	Key  K
}

// Block is a rectangle of columns that have one height and one key.
type Block[K comparable] struct {
	Cells image.Rectangle
	Top   float64
	Key   K
}

// FromColumns covers the columns with few blocks, in reading order. Each grows
// as far right as it can, then as far down. Of two columns on a cell, the later counts.
func FromColumns[K comparable](columns []Column[K]) []Block[K] {
	left := make(map[image.Point]Column[K], len(columns))
	for _, c := range columns {
		left[c.Cell] = c
	}
	cells := slices.SortedFunc(maps.Keys(left), func(a, b image.Point) int {
		return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X))
	})
	var blocks []Block[K]
	for _, cell := range cells {
		first, ok := left[cell]
		if !ok {
			continue
		}
		// take claims a run of cells in a row, if they are all like the first.
		take := func(from, to, y int) bool {
			for x := from; x < to; x++ {
				if c, ok := left[image.Pt(x, y)]; !ok || c.Top != first.Top || c.Key != first.Key {
					return false
				}
			}
			for x := from; x < to; x++ {
				delete(left, image.Pt(x, y))
			}
			return true
		}
		end := cell.Add(image.Pt(1, 1))
		for take(end.X, end.X+1, cell.Y) {
			end.X++
		}
		for take(cell.X, end.X, end.Y) {
			end.Y++
		}
		blocks = append(blocks, Block[K]{image.Rectangle{Min: cell, Max: end}, first.Top, first.Key})
	}
	return blocks
}

// Bounds returns the space that b fills, from the height bottom to its top, on a
// square grid that starts at origin.
func (b Block[K]) Bounds(on document.Plane, origin document.Vec3, cellSize document.Vec2, bottom float64) document.Box {
	corner := func(p image.Point, height float64) vec {
		return origin.Add(on.ToWorld(vec2{float64(p.X) * cellSize[0], float64(p.Y) * cellSize[1]})).Add(on.Normal().Mul(height))
	}
	return document.EmptyBox().Add(corner(b.Cells.Min, bottom)).Add(corner(b.Cells.Max, b.Top))
}
