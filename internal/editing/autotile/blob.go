package autotile

import (
	"image"
	"maps"
	"math"
	"math/bits"
	"slices"

	"fio-editor/document"
)

// blobOwners returns the autotile that each tile belongs to, or nil if s is not
// a blob set: a mixed one in which each tile is plain, or is a piece of one
// autotile that has a corner only between two of its edges.
func (s *set) blobOwners() map[document.TileID]uint8 {
	if s.kind != document.MixedAutotile {
		return nil
	}
	var background [256]bool
	background[0] = true
	for _, p := range s.patterns {
		for _, t := range p.wang {
			mask := maskOf(p.wang, t)
			background[t] = background[t] || blobMask(mask) != mask
		}
	}
	owners, pieces := map[document.TileID]uint8{}, map[document.TileID]uint8{}
	for _, p := range s.patterns {
		owner, plain := p.wang[0], count(p.wang, p.wang[0]) == len(p.wang)
		for _, t := range p.wang {
			switch {
			case background[t]:
			case background[owner]:
				owner = t
			case owner != t:
				return nil
			}
		}
		if background[owner] && !plain {
			return nil
		}
		for _, tile := range p.tiles {
			owners[tile.id] = owner
			if !plain {
				pieces[tile.id] = owner
			}
		}
	}
	if len(pieces) == 0 {
		return nil
	}
	if singles := s.byWang[document.Wang{}]; singles != nil {
		for _, tile := range singles.tiles {
			owners[tile.id] = ownerAround(tile.id, pieces)
		}
	}
	return owners
}

// ownerAround finds the autotile of a single tile, which its mark does not tell,
// by the pieces that lie around it on the sheet.
func ownerAround(single document.TileID, pieces map[document.TileID]uint8) uint8 {
	areas := map[uint8]image.Rectangle{}
	for id, owner := range pieces {
		areas[owner] = areas[owner].Union(document.CellRect(id.Place()))
	}
	growth := func(owner uint8) int {
		was, grown := areas[owner].Size(), areas[owner].Union(document.CellRect(single.Place())).Size()
		return grown.X*grown.Y - was.X*was.Y
	}
	return slices.MinFunc(slices.Sorted(maps.Keys(areas)), func(a, b uint8) int { return growth(a) - growth(b) })
}

// paintBlob gives whole cells to the autotile, and then each cell around them
// the piece that its neighbours call for.
func (c *canvas) paintBlob(spots []Spot) {
	var painted []image.Point
	for _, spot := range spots {
		p := c.Layer.Grid.ToLattice(spot.Cell)
		target := c.cell(p)
		if !target.inBounds {
			continue
		}
		if target.owner != c.Autotile {
			target.erase()
		}
		target.owner, painted = c.Autotile, append(painted, p)
	}
	fit := func(p image.Point) {
		if target := c.cell(p); target.owner != 0 && !target.queued {
			target.queued = true
			c.fitPiece(p, target)
		}
	}
	for _, p := range painted {
		fit(p)
		for _, step := range steps {
			fit(p.Add(step))
		}
	}
}

func (c *canvas) fitPiece(p image.Point, target *cell) {
	var around document.Wang
	for i, step := range steps {
		around[i] = c.cell(p.Add(step)).owner
	}
	owner := target.owner
	mask := blobMask(maskOf(around, owner))
	if single := c.set.singles(owner, mask); single != nil {
		c.show(target, append(c.best[:0], single))
		return
	}
	c.best = c.set.cheapest(c.best[:0], func(wang document.Wang) int {
		has := maskOf(wang, owner)
		if has == 0 || c.set.owners[c.set.byWang[wang].tiles[0].id] != owner {
			return math.MaxInt
		}
		// A wrong edge shows more than wrong corners, and they more than the wrong background.
		wrong := uint(has ^ mask)
		cost := 100*bits.OnesCount(wrong&^allCorners) + 10*bits.OnesCount(wrong&allCorners)
		for i, t := range wang {
			if t != owner && t != around[i] {
				cost++
			}
		}
		return cost
	})
	if len(c.best) > 0 {
		c.show(target, c.best)
	}
	// Plain ground around the pieces has one shape only, whatever it borders on.
	if maskOf(target.wang, owner) != mask && c.set.hasPieces(owner) {
		gap := Gap{At: target.at}
		for i := range gap.Wang {
			gap.Wang[i] = owner * uint8(mask>>i&1)
		}
		c.gaps = append(c.gaps, gap)
	}
}

// hasPieces reports whether an autotile of a blob set has more than plain tiles.
func (s *set) hasPieces(owner uint8) bool {
	return slices.ContainsFunc(s.patterns, func(p *pattern) bool {
		return s.owners[p.tiles[0].id] == owner && count(p.wang, owner) < len(p.wang)
	})
}

// singles returns the tiles for a cell of an autotile that joins no other, or nil
// if the mask says that it does or the set has none.
func (s *set) singles(owner uint8, mask int) *pattern {
	all := s.byWang[document.Wang{}]
	if mask != 0 || all == nil {
		return nil
	}
	own := slices.DeleteFunc(slices.Clone(all.tiles), func(t weightedTile) bool { return s.owners[t.id] != owner })
	if len(own) == 0 {
		return nil
	}
	return &pattern{tiles: own}
}
