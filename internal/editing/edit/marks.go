package edit

import (
	"cmp"
	"slices"

	"fio-editor/document"
)

// ChangeAutotileSet alters one autotile set of a tileset that [ChangeTileset] has
// handed out. Its list of autotiles may be written to.
func ChangeAutotileSet(set *document.Tileset, i int, change func(*document.AutotileSet)) {
	set.Terrains = slices.Clone(set.Terrains)
	set.Terrains[i].Terrains = slices.Clone(set.Terrains[i].Terrains)
	change(&set.Terrains[i])
}

func findMark(s *document.AutotileSet, tile document.TileID) (int, bool) {
	return slices.BinarySearchFunc(s.Marks, tile, func(m document.AutotileMark, id document.TileID) int { return cmp.Compare(m.Tile, id) })
}

// MarkOf returns the autotiles of a tile, and whether the tile is in the set.
func MarkOf(s *document.AutotileSet, tile document.TileID) (document.Wang, bool) {
	if i, ok := findMark(s, tile); ok {
		return s.Marks[i].Wang, true
	}
	return document.Wang{}, false
}

// PutMarks gives tiles their marks. One that is all zero is kept: it is the lone tile of its set.
func PutMarks(s *document.AutotileSet, marks ...document.AutotileMark) {
	s.Marks = slices.Clone(s.Marks)
	for _, m := range marks {
		if i, ok := findMark(s, m.Tile); ok {
			s.Marks[i] = m
		} else {
			s.Marks = slices.Insert(s.Marks, i, m)
		}
	}
}

// Unmark takes tiles out of a set.
func Unmark(s *document.AutotileSet, tiles ...document.TileID) {
	s.Marks = slices.DeleteFunc(slices.Clone(s.Marks), func(m document.AutotileMark) bool { return slices.Contains(tiles, m.Tile) })
}

// Mark puts an autotile, or 0 for none, on those of the positions of a tile that
// the set uses. A tile whose last autotile is cleared leaves the set.
func Mark(s *document.AutotileSet, tile document.TileID, autotile uint8, positions ...int) {
	old, _ := MarkOf(s, tile)
	wang := old
	for _, i := range positions {
		if s.Kind.Uses(i) {
			wang[i] = autotile
		}
	}
	switch wang {
	case old:
	case document.Wang{}:
		Unmark(s, tile)
	default:
		PutMarks(s, document.AutotileMark{Tile: tile, Wang: wang})
	}
}

// changeMarks changes every position of every mark, and drops the marks that this empties.
func changeMarks(s *document.AutotileSet, change func(position int, autotile uint8) uint8) {
	var marks []document.AutotileMark
	for _, m := range s.Marks {
		lone := m.Wang == document.Wang{}
		for i, autotile := range m.Wang {
			m.Wang[i] = change(i, autotile)
		}
		if lone || m.Wang != (document.Wang{}) {
			marks = append(marks, m)
		}
	}
	s.Marks = marks
}

// RemoveAutotile takes an autotile, counted from 1, out of a set and off its tiles.
func RemoveAutotile(s *document.AutotileSet, autotile uint8) {
	s.Terrains = slices.Delete(slices.Clone(s.Terrains), int(autotile)-1, int(autotile))
	changeMarks(s, func(_ int, t uint8) uint8 {
		switch {
		case t == autotile:
			return 0
		case t > autotile:
			return t - 1
		}
		return t
	})
}

// SetAutotileSetKind changes what a set marks, and clears the positions that it no longer uses.
func SetAutotileSetKind(s *document.AutotileSet, kind document.AutotileSetKind) {
	s.Kind = kind
	changeMarks(s, func(i int, t uint8) uint8 {
		if !kind.Uses(i) {
			return 0
		}
		return t
	})
}

// MissingShapes lists the shapes of an autotile that no tile of its set shows, out
// of the total that painting can ask for: 15 for corners, 16 for edges and 47 for both.
func MissingShapes(s *document.AutotileSet, autotile uint8) (missing []document.Wang, total int) {
	shown := map[document.Wang]bool{}
	for _, m := range s.Marks {
		for i, t := range m.Wang {
			if t != autotile || !s.Kind.Uses(i) {
				m.Wang[i] = 0
			}
		}
		shown[m.Wang] = true
	}
	for mask := range 256 {
		var shape document.Wang
		needed := mask != 0 || s.Kind != document.CornerAutotile
		for i := range shape {
			if mask>>i&1 == 1 {
				shape[i] = autotile
				strayCorner := s.Kind == document.MixedAutotile && i%2 == 1 && mask>>(i-1)&(mask>>((i+1)%8))&1 == 0
				needed = needed && s.Kind.Uses(i) && !strayCorner
			}
		}
		if needed {
			total++
			if !shown[shape] {
				missing = append(missing, shape)
			}
		}
	}
	return missing, total
}
