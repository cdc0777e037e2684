package autotile

import (
	"math"
	"slices"

	"fio-editor/document"
)

// variant is a marked tile in one of the orientations that its tileset allows.
type variant struct {
	document.AutotileMark // as it lies on the map
	orient                document.Orient
}

// WithTransformed returns a set that also has a mark for each flipped or turned
// tile that the brush may use. It is for counting shapes: a tile may be listed many times.
func WithTransformed(set document.AutotileSet, allowed document.Transformations) document.AutotileSet {
	all := variants(set.Marks, allowed, document.Orthogonal)
	set.Marks = make([]document.AutotileMark, len(all))
	for i, v := range all {
		set.Marks[i] = v.AutotileMark
	}
	return set
}

// variants lists the marked tiles as they are, and then flipped and turned.
func variants(marks []document.AutotileMark, allowed document.Transformations, grid document.GridKind) []variant {
	all := make([]variant, len(marks))
	drawn := map[document.Wang]bool{}
	for i, mark := range marks {
		all[i].AutotileMark = mark
		drawn[mark.Wang] = allowed.PreferUntransformed
	}
	for _, o := range orientations(allowed, grid) {
		sources := oriented(document.Wang{0, 1, 2, 3, 4, 5, 6, 7}, o, grid)
		for _, mark := range marks {
			v := variant{AutotileMark: mark, orient: o}
			for i, source := range sources {
				v.Wang[i] = mark.Wang[source]
			}
			if !drawn[v.Wang] {
				all = append(all, v)
			}
		}
	}
	return all
}

// orientations lists all but the upright one of those that the allowed flips and turns lead to.
func orientations(allowed document.Transformations, grid document.GridKind) []document.Orient {
	const (
		x, y, diagonal = document.FlipX, document.FlipY, document.FlipDiagonal
		halfTurn       = x | y
	)
	var list []document.Orient
	switch {
	case allowed.Rotate && (allowed.FlipX || allowed.FlipY):
		list = []document.Orient{x, y, halfTurn, diagonal, diagonal | x, diagonal | y, diagonal | halfTurn}
	case allowed.Rotate:
		list = []document.Orient{diagonal | x, halfTurn, diagonal | y}
	case allowed.FlipX && allowed.FlipY:
		list = []document.Orient{x, y, halfTurn}
	case allowed.FlipX:
		list = []document.Orient{x}
	case allowed.FlipY:
		list = []document.Orient{y}
	}
	// A hexagon does not fit its cell after a quarter turn.
	return slices.DeleteFunc(list, func(o document.Orient) bool { return grid == document.Hexagonal && o&diagonal != 0 })
}

// oriented returns the mark of a tile that is flipped or turned in the picture.
func oriented(wang document.Wang, o document.Orient, grid document.GridKind) document.Wang {
	if o == 0 {
		return wang
	}
	const eighth = math.Pi / 4
	first := eighth // the bearing of position 0
	if grid == document.Orthogonal {
		first = 0
	}
	toArt := o.Matrix(grid == document.Hexagonal).Transpose()
	var out document.Wang
	for i := range out {
		sin, cos := math.Sincos(first + float64(i)*eighth)
		from := toArt.Mul2x1(document.Vec2{sin, -cos})
		position := (math.Atan2(from[0], -from[1]) - first) / eighth
		// Rounding by quarter turns keeps corners corners under a hexagon's sixths.
		out[i] = wang[(i+2*int(math.Round((position-float64(i))/2)))&7]
	}
	return out
}
