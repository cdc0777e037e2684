package autotile

import (
	"image"
	"math/bits"
	"strings"

	"fio-editor/document"
)

// Gap is a cell that needs a shape which the set lacks.
type Gap struct {
	At   image.Point
	Wang document.Wang // the mark that no tile has
}

var positionNames = [8]string{"top", "top right", "right", "bottom right", "bottom", "bottom left", "left", "top left"}

// ShapeName says which piece of a patch of autotile a mark is, such as "top edge".
// For autotile 0 it speaks of the autotile that is left.
func ShapeName(kind document.AutotileSetKind, wang document.Wang, autotile uint8) string {
	mask := maskOf(wang, autotile)
	if autotile == 0 {
		mask = ^mask & 0xff
	}
	if kind == document.CornerAutotile {
		return cornerShapeName(mask & allCorners)
	}
	var joined []string
	for i, name := range positionNames {
		if kind.Uses(i) && mask>>i&1 == 1 {
			joined = append(joined, name)
		}
	}
	if len(joined) == 0 {
		return "lone tile"
	}
	return "piece that joins " + strings.Join(joined, " + ")
}

func cornerShapeName(mask int) string {
	opposite := func(mask int) string { return positionNames[(bits.TrailingZeros(uint(mask))+4)%8] }
	switch bits.OnesCount(uint(mask)) {
	case 1:
		return opposite(mask) + " corner"
	case 3:
		return "inner corner open to the " + positionNames[bits.TrailingZeros(uint(allCorners&^mask))]
	case 4:
		return "middle"
	}
	switch mask {
	case bottomLeft | bottomRight:
		return "top edge"
	case topLeft | topRight:
		return "bottom edge"
	case topRight | bottomRight:
		return "left edge"
	case topLeft | bottomLeft:
		return "right edge"
	}
	return "diagonal"
}
