package automap

import (
	"image"
	"iter"
	"slices"

	"fio-editor/document"
)

// cellsIn yields the cells of a range, row by row.
func cellsIn(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

func boundsOf(cells []image.Point) (bounds image.Rectangle) {
	for _, p := range cells {
		bounds = bounds.Union(document.CellRect(p))
	}
	return bounds
}

// appendCell adds a cell to some pieces of rows, as part of the last if it follows that.
func appendCell(runs []image.Rectangle, p image.Point) []image.Rectangle {
	if last := len(runs) - 1; last >= 0 && runs[last].Min.Y == p.Y && runs[last].Max.X == p.X {
		runs[last].Max.X++
		return runs
	}
	return append(runs, document.CellRect(p))
}

// rowRuns returns the cells of some ranges, which may overlap, as pieces of rows in
// reading order. Each range first grows by before at its top left and by after at
// its bottom right, and is cut to within.
func rowRuns(ranges []image.Rectangle, before, after image.Point, within image.Rectangle) []image.Rectangle {
	var runs []image.Rectangle
	for _, r := range ranges {
		r = image.Rectangle{Min: r.Min.Sub(before), Max: r.Max.Add(after)}.Intersect(within)
		for y := r.Min.Y; y < r.Max.Y; y++ {
			runs = append(runs, image.Rect(r.Min.X, y, r.Max.X, y+1))
		}
	}
	slices.SortFunc(runs, func(a, b image.Rectangle) int { return byRow(a.Min, b.Min) })
	joined := runs[:0]
	for _, r := range runs {
		if last := len(joined) - 1; last >= 0 && joined[last].Min.Y == r.Min.Y && joined[last].Max.X >= r.Min.X {
			joined[last] = joined[last].Union(r)
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}

// floorMod is never negative.
func floorMod(a, n int) int { return (a%n + n) % n }
