package autotile

import (
	"image"

	"fio-editor/document"
)

// Layout is a usual arrangement of autotile tiles on a sheet.
type Layout struct {
	Name string
	Kind document.AutotileSetKind
	Size image.Point // in tiles
	// masks lists the tiles row by row. Bit i is set where position i of a
	// [document.Wang] is inside the autotile.
	masks []int
}

// The bits of a mask.
const (
	top = 1 << iota
	topRight
	right
	bottomRight
	bottom
	bottomLeft
	left
	topLeft

	allCorners = topRight | bottomRight | bottomLeft | topLeft
	// blank is a place in a layout that holds no tile.
	blank = -1
)

// Layouts lists the arrangements that can be marked with one click.
func Layouts() []Layout {
	corner := document.CornerAutotile
	edge := document.EdgeAutotile
	mixed := document.MixedAutotile
	return []Layout{
		{"3×3 patch and 2×2 hole", corner, image.Pt(5, 3), []int{
			bottomRight, bottomRight | bottomLeft, bottomLeft, allCorners &^ bottomRight, allCorners &^ bottomLeft,
			topRight | bottomRight, allCorners, topLeft | bottomLeft, allCorners &^ topRight, allCorners &^ topLeft,
			topRight, topRight | topLeft, topLeft, blank, blank,
		}},
		{"16 corners, 4×4", corner, image.Pt(4, 4), spread(1,
			4, 3, 14, 6,
			10, 7, 15, 13,
			1, 9, 11, 12,
			0, 2, 5, 8,
		)},
		{"16 edges, 4×4", edge, image.Pt(4, 4), spread(0,
			4, 6, 14, 12,
			5, 7, 15, 13,
			1, 3, 11, 9,
			0, 2, 10, 8,
		)},
		{"16 edges, 4×4 in mask order", edge, image.Pt(4, 4), spread(0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)},
		{"47 blob, 7×7", mixed, image.Pt(7, 7), []int{
			0, 4, 92, 124, 116, 80, blank,
			16, 20, 87, 223, 241, 21, 64,
			29, 117, 85, 71, 221, 125, 112,
			31, 253, 113, 28, 127, 247, 209,
			23, 199, 213, 95, 255, 245, 81,
			5, 84, 93, 119, 215, 193, 17,
			blank, 1, 7, 197, 69, 68, 65,
		}},
		{"47 blob, 12×4 (Godot)", mixed, image.Pt(12, 4), []int{
			16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112,
			17, 21, 85, 81, 29, 127, 253, 113, 31, 119, blank, 245,
			1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241,
			0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193,
		}},
		{"47 blob, 8×6 in mask order", mixed, image.Pt(8, 6), blobMasks()},
		{"47 blob, 8×6 packed", mixed, image.Pt(8, 6), []int{
			20, 68, 92, 112, 28, 124, 116, 80,
			21, 84, 87, 221, 127, 255, 241, 17,
			29, 117, 85, 95, 247, 215, 209, 1,
			23, 213, 81, 31, 253, 125, 113, 16,
			5, 69, 93, 119, 223, 255, 245, 65,
			0, 4, 71, 193, 7, 199, 197, 64,
		}},
	}
}

// spread turns the usual 4-bit numbers of 16-tile sets, which count clockwise
// from position first, into masks.
func spread(first int, numbers ...int) []int {
	masks := make([]int, len(numbers))
	for n, number := range numbers {
		for i := range 4 {
			masks[n] |= number >> i & 1 << (first + 2*i)
		}
	}
	return masks
}

// blobMask clears each corner that is not between two edges.
func blobMask(mask int) int {
	for i := 1; i < 8; i += 2 {
		if mask>>(i-1)&(mask>>((i+1)%8))&1 == 0 {
			mask &^= 1 << i
		}
	}
	return mask
}

// blobMasks lists the 47 masks of a blob set, in rising order.
func blobMasks() []int {
	var masks []int
	for mask := range 256 {
		if blobMask(mask) == mask {
			masks = append(masks, mask)
		}
	}
	return masks
}

// Marks returns the marks, sorted by tile, of a layout whose first tile is in
// the column and row topLeft. Outside may be 0, for a clear background. The
// single tile of a blob set has an all-zero mark whatever is outside, which
// tells it from plain background.
func (l Layout) Marks(topLeft image.Point, inside, outside uint8) []document.AutotileMark {
	var marks []document.AutotileMark
	sheet := image.Rect(0, 0, document.MaxTileIndex+1, document.MaxTileIndex+1)
	for n, mask := range l.masks {
		at := topLeft.Add(image.Pt(n%l.Size.X, n/l.Size.X))
		if mask == blank || !at.In(sheet) {
			continue
		}
		mark := document.AutotileMark{Tile: document.TileAt(at.X, at.Y)}
		for i := range mark.Wang {
			switch {
			case mask>>i&1 == 1:
				mark.Wang[i] = inside
			case l.Kind.Uses(i) && (mask != 0 || l.Kind != document.MixedAutotile):
				mark.Wang[i] = outside
			}
		}
		marks = append(marks, mark)
	}
	return marks
}
