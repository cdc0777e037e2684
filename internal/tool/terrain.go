package tool

import (
	"errors"
	"image"

	"fio-editor/document"
	"fio-editor/internal/editing/autotile"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
	"fio-editor/viewport/overlay"
)

type terrainTool struct{}

func (s *Session) terrainReady() error {
	choice := s.options.Terrain
	if l := s.Layer(); l != nil && l.Kind == document.ValueLayer {
		return errors.New("terrain is painted on tile layers")
	}
	set := s.Level().Tileset(choice.Sheet)
	if set == nil || choice.Set >= len(set.Terrains) || int(choice.Terrain) > len(set.Terrains[choice.Set].Terrains) {
		return errors.New("no tileset has a terrain yet; mark one with Tiles → Edit Tileset")
	}
	return nil
}

// ChooseTerrain makes a terrain what is painted, by the terrain brush or by the
// bucket, rectangle or ellipse if one of those is in hand.
func (s *Session) ChooseTerrain(choice TerrainChoice) {
	s.SetOptions(func(o *Options) { o.Terrain, o.FillTerrain = choice, true })
	if !s.kind.Paints() || s.kind == Stamp {
		s.SetTool(Terrain)
	}
}

func (at spot) terrainBrush() autotile.Brush {
	choice := at.s.options.Terrain
	return autotile.Brush{Level: at.s.Level(), Layer: at.layer, Sheet: choice.Sheet, Set: choice.Set, Terrain: choice.Terrain, Seed: at.s.seed}
}

// terrainAt returns the cells that painting terrain on spots changes, and notes the gaps that it leaves.
func (at spot) terrainAt(spots []autotile.Spot, gaps *terrainGaps) []document.PlacedCell {
	result := at.terrainBrush().Paint(spots)
	gaps.update(spots, result.Gaps)
	cells := at.grounded(result.Cells)
	for i, c := range cells {
		if palette := at.s.options.Palette; palette != 0 && !c.Cell.Empty() {
			cells[i].Cell = c.Cell.WithPalette(palette)
		}
	}
	return cells
}

// previewTerrain shows what painting terrain on spots would do.
func (at spot) previewTerrain(marks *overlay.List, spots []autotile.Spot) {
	gaps := at.newGaps()
	at.ghost(marks, at.terrainAt(spots, gaps))
	gaps.mark(marks)
}

func wholeCells(region *edit.Region) []autotile.Spot {
	var spots []autotile.Spot
	for p := range region.All() {
		spots = append(spots, autotile.Spot{Cell: p, Index: autotile.WholeCell})
	}
	return spots
}

// spotsAlong returns what a stroke from a point of the picture to the spot
// paints. A brush of size 1 paints single corners or edges.
func (at spot) spotsAlong(from document.Vec2, whole bool) []autotile.Spot {
	g := at.layer.Grid
	if whole || at.s.options.Size > 1 {
		return wholeCells(at.dabs(edit.Line(g, g.CellAt(from), at.cell)...))
	}
	brush, d := at.terrainBrush(), at.picture.Sub(from)
	steps := int(4*d.Len()/min(g.Size()[0], g.Size()[1])) + 1
	var spots []autotile.Spot
	for i := range steps + 1 {
		next := brush.SpotAt(from.Add(d.Mul(float64(i)/float64(steps))), false)
		if len(spots) == 0 || next != spots[len(spots)-1] {
			spots = append(spots, next)
		}
	}
	return spots
}

func (terrainTool) press(s *Session, p Pointer) (gesture, error) {
	at, err := s.paintSpot(p)
	if err == nil {
		err = s.terrainReady()
	}
	if err != nil {
		return nil, err
	}
	from, gaps := at.picture, at.newGaps()
	return stroke{
		at: at, fine: true, finish: gaps.keep,
		restart: func() { clear(gaps.marks) },
		cursor: func(at spot, marks *overlay.List) {
			at.markPointer(marks)
			gaps.mark(marks)
		},
		apply: func(tx *undo.Tx, now spot, path []image.Point) {
			if p.Has(Shift) {
				// A straight line starts at the same part of its first cell as it ends in its last.
				from = now.picture.Add(at.layer.Grid.Center(path[0]).Sub(at.layer.Grid.Center(now.cell)))
			}
			now.paint(tx, now.terrainAt(now.spotsAlong(from, p.Has(Ctrl)), gaps))
			from = now.picture
		},
	}.begin("Paint terrain", p), nil
}

func (terrainTool) hover(s *Session, p Pointer, marks *overlay.List) {
	at, err := s.paintSpot(p)
	if err != nil {
		return
	}
	if s.terrainReady() == nil {
		g := at.layer.Grid
		from := at.picture.Add(g.Center(at.pendingPath(p)[0]).Sub(g.Center(at.cell)))
		at.previewTerrain(marks, at.spotsAlong(from, p.Has(Ctrl)))
	}
	at.markCells(marks, overlay.Hover, at.dabs(at.cell), false)
}

func (terrainTool) hint(s *Session) string {
	if err := s.terrainReady(); err != nil {
		return sentence(err)
	}
	return "Drag: paint terrain   Ctrl: whole cells   Shift: line   Right-click: take the terrain   {tool.smaller} and {tool.larger}: size"
}

// pickTerrain chooses the terrain that most of the tile on the spot shows.
func (at spot) pickTerrain() error {
	cell := at.content()
	if set := at.s.Level().Tileset(cell.Sheet()); set != nil {
		for i, terrains := range set.Terrains {
			for _, mark := range terrains.Marks {
				if mark.Tile == cell.Tile() {
					at.s.ChooseTerrain(TerrainChoice{cell.Sheet(), i, commonest(mark.Wang)})
					return nil
				}
			}
		}
	}
	return errors.New("that tile belongs to no terrain")
}

func commonest(w document.Wang) uint8 {
	var counts [256]int
	best := uint8(1)
	for _, terrain := range w {
		if counts[terrain]++; terrain != 0 && counts[terrain] > counts[best] {
			best = terrain
		}
	}
	return best
}
