package kit

import (
	"image"

	"fio-editor/document"
)

// Around gives the neighbour that each position of a [document.Wang] faces.
var Around = [8]image.Point{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}

// Corners returns the marks of a corner tile. inside is asked about the corners
// 0,0 to 1,1: those inside are of type 2 and the others of type 1.
func Corners(inside func(corner image.Point) bool) document.Wang {
	var w document.Wang
	for i := 1; i < 8; i += 2 {
		w[i] = 1
		if inside(Around[i].Add(image.Pt(1, 1)).Div(2)) {
			w[i] = 2
		}
	}
	return w
}

// Joins returns the marks of a cell of a one-type edge or mixed set, given
// which neighbours are filled. A corner counts only with both of its edges.
func Joins(kind document.AutotileSetKind, filled func(step image.Point) bool) document.Wang {
	var w document.Wang
	for i, step := range Around {
		if kind.Uses(i) && filled(step) && (i%2 == 0 || filled(Around[i-1]) && filled(Around[(i+1)%8])) {
			w[i] = 1
		}
	}
	return w
}

// CornerBlock lays out the 16 tiles of a corner set as a 4×4 block in which
// each tile joins its neighbours.
func CornerBlock(first document.TileID) []document.AutotileMark {
	corners := [5]string{"..#..", "#.###", ".###.", "...#.", "..#.."}
	return block(first, func(at image.Point) document.Wang {
		return Corners(func(c image.Point) bool { return corners[at.Y+c.Y][at.X+c.X] == '#' })
	})
}

// EdgeBlock lays out the 16 tiles of an edge set as a 3×3 lattice, a row, a
// column and a lone tile.
func EdgeBlock(first document.TileID) []document.AutotileMark {
	return block(first, func(at image.Point) document.Wang {
		return Joins(document.EdgeAutotile, func(step image.Point) bool {
			to := at.Add(step)
			return to.X >= 0 && to.Y >= 0 && to.X/3 == at.X/3 && to.Y/3 == at.Y/3 && to.X < 4 && to.Y < 4
		})
	})
}

func block(first document.TileID, wang func(image.Point) document.Wang) []document.AutotileMark {
	marks := make([]document.AutotileMark, 16)
	for i := range marks {
		at := image.Pt(i%4, i/4)
		marks[i] = document.AutotileMark{Tile: Beside(first, at.X, at.Y), Wang: wang(at)}
	}
	return marks
}

// BlobBlock lays out the 47 tiles of a mixed set in 12×4. The first four columns
// are those without inner corners, arranged as in [EdgeBlock], so that a slab
// can be stamped by hand.
func BlobBlock(first document.TileID) []document.AutotileMark {
	marks := EdgeBlock(first)
	placed := map[document.Wang]bool{}
	for i := range marks {
		w := &marks[i].Wang
		for corner := 1; corner < 8; corner += 2 {
			w[corner] = w[corner-1] & w[(corner+1)%8]
		}
		placed[*w] = true
	}
	for bits := range 256 {
		var w document.Wang
		for i := range w {
			w[i] = uint8(bits >> i & 1)
		}
		for corner := 1; corner < 8; corner += 2 {
			w[corner] &= w[corner-1] & w[(corner+1)%8]
		}
		if n := len(marks) - 16; !placed[w] {
			placed[w] = true
			marks = append(marks, document.AutotileMark{Tile: Beside(first, 4+n%8, n/8), Wang: w})
		}
	}
	return marks
}
