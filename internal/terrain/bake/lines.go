package bake

import (
	"maps"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/terrain/edits"
)

// maxEditLines is how many columns, and how many rows, the edits may add to a [Grid].
const maxEditLines = 768

// Edits is what has been done to the terrain of a [Grid]. The zero Edits is nothing.
type Edits struct {
	Grid  document.GroundGrid
	Table *edits.Table
}

// Field returns the reader of the edits.
func (e Edits) Field() edits.Field { return edits.Field{Grid: e.Grid, Chunks: e.Table} }

// lines returns, as shares of the way across and down a grid's area, the columns and the rows of
// the nodes that a mesh needs in order to show the heights and the holes of the edits.
func (e Edits) lines(s *Grid) (columns, rows []float64) {
	across, down := map[float64]bool{}, map[float64]bool{}
	for at, chunk := range e.Table.All() {
		for i, offset := range &chunk.Offsets {
			if offset == 0 && !chunk.Holes.Has(i) || !s.Holds(e.Grid.Place(at.Cell(i))) {
				continue
			}
			for _, beside := range [...]int{-1, 0, 1} {
				node := at.Cell(i)
				node.X, node.Y = node.X+beside, node.Y+beside
				share := s.Share(e.Grid.Place(node))
				across[min(max(share[0], 0), 1)] = true
				down[min(max(share[1], 0), 1)] = true
			}
		}
	}
	return thinned(slices.Sorted(maps.Keys(across))), thinned(slices.Sorted(maps.Keys(down)))
}

func thinned(lines []float64) (kept []float64) {
	stride := (len(lines) + maxEditLines - 1) / maxEditLines
	for i := 0; i < len(lines); i += stride {
		kept = append(kept, lines[i])
	}
	return kept
}

// joinLines returns the lines of so many even cells, together with fine ones. An even line gives way to a
// fine one that is nearer than a gap, so that no cell is a sliver.
func joinLines(cells int, fine []float64, gap float64) []float64 {
	lines := append(slices.Clone(fine), 0, 1)
	for i := 1; i < cells; i++ {
		even := float64(i) / float64(cells)
		if next, _ := slices.BinarySearch(fine, even-gap); next == len(fine) || fine[next] > even+gap {
			lines = append(lines, even)
		}
	}
	slices.Sort(lines)
	return slices.CompactFunc(lines, func(a, b float64) bool { return max(a-b, b-a) < 1e-9 })
}
