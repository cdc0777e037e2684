package autotile

import (
	"math"
	"math/bits"
	"slices"

	"fio-editor/document"
)

// set is an autotile set arranged for searching.
type set struct {
	kind     document.AutotileSetKind
	patterns []*pattern // in the order of their first tiles
	byWang   map[document.Wang]*pattern
	byTile   map[document.TileID]document.Wang
	// owners gives the autotile that each tile belongs to. Only a blob set has it.
	owners map[document.TileID]uint8

	meets     [256][]uint8 // the autotiles that share a tile with each
	distances [256]*[256]uint8
}

// pattern is all the tiles that have the same mark.
type pattern struct {
	wang  document.Wang
	tiles []weightedTile
}

type weightedTile struct {
	id     document.TileID
	orient document.Orient
	weight float64
}

// index returns nil if the brush names no set or no autotile of it.
func (b Brush) index() *set {
	ts := b.Level.Tileset(b.Sheet)
	if ts == nil || b.Set < 0 || b.Set >= len(ts.Terrains) || int(b.Autotile) > len(ts.Terrains[b.Set].Terrains) {
		return nil
	}
	from := ts.Terrains[b.Set]
	s := &set{kind: from.Kind, byWang: map[document.Wang]*pattern{}, byTile: make(map[document.TileID]document.Wang, len(from.Marks))}
	var grid document.GridKind
	if b.Layer != nil {
		grid = b.Layer.Grid.Kind
	}
	for _, mark := range variants(from.Marks, ts.Transformations, grid) {
		wang, weight := mark.Wang, ts.Tile(mark.Tile).Weight
		for i, t := range wang {
			if !s.kind.Uses(i) || int(t) > len(from.Terrains) {
				wang[i] = 0
			} else if t != 0 {
				weight *= from.Terrains[t-1].Weight
			}
		}
		p := s.byWang[wang]
		if p == nil {
			p = &pattern{wang: wang}
			s.byWang[wang], s.patterns = p, append(s.patterns, p)
			s.noteTransitions(wang)
		}
		p.tiles = append(p.tiles, weightedTile{mark.Tile, mark.orient, max(weight, 0)})
		if mark.orient == 0 {
			s.byTile[mark.Tile] = wang
		}
	}
	s.owners = s.blobOwners()
	return s
}

func (s *set) noteTransitions(wang document.Wang) {
	for i, a := range wang {
		for j, b := range wang {
			if a != b && s.kind.Uses(i) && s.kind.Uses(j) && !slices.Contains(s.meets[a], b) {
				s.meets[a] = append(s.meets[a], b)
			}
		}
	}
}

// meetsNothing reports whether any tile leads from an autotile to none.
func (s *set) meetsNothing() bool { return len(s.meets[0]) > 0 }

// used returns the autotiles at the positions that the set marks.
func (s *set) used(wang document.Wang) []uint8 {
	var autotiles []uint8
	for i, autotile := range wang {
		if s.kind.Uses(i) {
			autotiles = append(autotiles, autotile)
		}
	}
	return autotiles
}

// shows reports whether any tile is of an autotile.
func (s *set) shows(autotile uint8) bool {
	return slices.ContainsFunc(s.patterns, func(p *pattern) bool {
		if s.owners != nil {
			return slices.ContainsFunc(p.tiles, func(t weightedTile) bool { return s.owners[t.id] == autotile })
		}
		return count(p.wang, autotile) > 0
	})
}

// unreachable is the distance between autotiles that no run of tiles joins.
const unreachable = 255

// distance returns how many transitions it takes to get from one autotile to another.
func (s *set) distance(from, to uint8) int {
	if s.distances[from] == nil {
		d := new([256]uint8)
		for i := range d {
			d[i] = unreachable
		}
		d[from] = 0
		for queue := []uint8{from}; len(queue) > 0; queue = queue[1:] {
			for _, next := range s.meets[queue[0]] {
				if d[next] == unreachable && d[queue[0]] < unreachable-1 {
					d[next], queue = d[queue[0]]+1, append(queue, next)
				}
			}
		}
		s.distances[from] = d
	}
	return int(s.distances[from][to])
}

// cheapest appends the patterns whose cost is least. One that costs
// math.MaxInt is never taken.
func (s *set) cheapest(to []*pattern, cost func(document.Wang) int) []*pattern {
	least := math.MaxInt
	for _, p := range s.patterns {
		switch c := cost(p.wang); {
		case c < least:
			to, least = append(to[:0], p), c
		case c == least && c != math.MaxInt:
			to = append(to, p)
		}
	}
	return to
}

// pick chooses one of the patterns' tiles by weight, given a number from 0 up to
// 1. A tile with no weight is chosen only when no other has any.
func pick(patterns []*pattern, roll float64) (weightedTile, document.Wang) {
	total := 0.0
	for _, p := range patterns {
		for _, t := range p.tiles {
			total += t.weight
		}
	}
	chosen := patterns[0].tiles[0]
	wang := patterns[0].wang
	rest := roll * total
	for _, p := range patterns {
		for _, t := range p.tiles {
			if t.weight > 0 && rest >= 0 {
				chosen = t
				wang = p.wang
				rest -= t.weight
			}
		}
	}
	return chosen, wang
}

// maskOf returns the positions at which a mark shows an autotile.
func maskOf(wang document.Wang, autotile uint8) int {
	mask := 0
	for i, t := range wang {
		if t == autotile {
			mask |= 1 << i
		}
	}
	return mask
}

func count(wang document.Wang, autotile uint8) int {
	return bits.OnesCount(uint(maskOf(wang, autotile)))
}
