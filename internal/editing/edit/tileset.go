package edit

import (
	"cmp"
	"image"
	"math"
	"reflect"
	"slices"

	"fio-editor/document"
	"fio-editor/undo"
)

// ChangeTileset swaps the tileset that a sheet embeds for a shallow copy that
// change has altered, unless that is no different.
func ChangeTileset(tx *undo.Tx, sheet document.ID, change func(*document.Tileset)) {
	s := document.Find[*document.Sheet](tx.Level(), sheet)
	if s == nil || s.Tileset == nil {
		return
	}
	set := *s.Tileset
	change(&set)
	if !reflect.DeepEqual(&set, s.Tileset) {
		Change(tx, sheet, func(s *document.Sheet) { s.Tileset = &set })
	}
}

// ChangeTiles alters tiles of a tileset that [ChangeTileset] has handed out.
func ChangeTiles(set *document.Tileset, ids []document.TileID, change func(*document.Tile)) {
	var tiles []document.Tile
	changed := make(map[document.TileID]bool, len(ids))
	for _, id := range ids {
		if tile := set.Tile(id); !changed[id] {
			changed[id] = true
			change(&tile)
			tiles = append(tiles, new(document.Tileset).WithTile(tile).Tiles...) // none if the tile is plain
		}
	}
	for _, tile := range set.Tiles {
		if !changed[tile.ID] {
			tiles = append(tiles, tile)
		}
	}
	slices.SortFunc(tiles, func(a, b document.Tile) int { return cmp.Compare(a.ID, b.ID) })
	set.Tiles = tiles
}

// AddImage makes a picture of a size the last tile of a collection, unless it is in it.
func AddImage(set *document.Tileset, picture document.Path, size image.Point) {
	tile := document.Tile{Image: picture, ImageSize: size, Weight: 1}
	for _, t := range set.Tiles {
		tile.ID = t.ID + 1
		if t.Image == picture && t.Rect.Empty() {
			return
		}
	}
	set.Tiles = set.WithTile(tile).Tiles
	set.TileSize = image.Pt(max(set.TileSize.X, size.X), max(set.TileSize.Y, size.Y))
}

// RemoveTiles takes tiles out of a collection, and out of its animations, sides and autotiles.
func RemoveTiles(set *document.Tileset, ids []document.TileID) {
	set.Tiles = slices.DeleteFunc(slices.Clone(set.Tiles), func(t document.Tile) bool { return slices.Contains(ids, t.ID) })
	for i := range set.Tiles {
		t := &set.Tiles[i]
		t.Animation.Frames = slices.DeleteFunc(slices.Clone(t.Animation.Frames), func(f document.Frame) bool {
			return slices.Contains(ids, f.Tile)
		})
		t.HasSide = t.HasSide && !slices.Contains(ids, t.Side)
	}
	set.Terrains = slices.Clone(set.Terrains)
	for i := range set.Terrains {
		Unmark(&set.Terrains[i], ids...)
	}
}

// GuessCut returns a tileset that cuts an image of a size with nothing left
// over: into tiles the size of cell if that can be done, or else of a usual size.
func GuessCut(size, cell image.Point) document.Tileset {
	for _, tile := range []image.Point{cell, {16, 16}, {32, 32}, {24, 24}, {8, 8}} {
		for _, gaps := range [][2]int{{0, 0}, {0, 1}, {1, 1}, {1, 2}, {0, 2}, {2, 2}} {
			margin, spacing := gaps[0], gaps[1]
			if (size.X-2*margin+spacing)%(tile.X+spacing) == 0 && (size.Y-2*margin+spacing)%(tile.Y+spacing) == 0 {
				return document.Tileset{ImageSize: size, TileSize: tile, Margin: margin, Spacing: spacing}
			}
		}
	}
	return document.Tileset{ImageSize: size, TileSize: image.Pt(min(cell.X, size.X), min(cell.Y, size.Y))}
}

// HasTiles reports whether any tile layer has been painted.
func HasTiles(level *document.Level) bool {
	return slices.ContainsFunc(level.Layers(), func(l *document.Layer) bool {
		return l.Kind == document.TileLayer && len(level.ChunkPositions(l.ID)) > 0
	})
}

// ScreenFor returns the screen that shows as many cells of a size as a level's screen shows of its own.
func ScreenFor(s *document.Settings, cell image.Point) document.Vec2 {
	scale := float64(min(cell.X, cell.Y)) / float64(min(s.Grid.Cell.X, s.Grid.Cell.Y))
	return document.Vec2{max(math.Round(s.Screen[0]*scale), 1), max(math.Round(s.Screen[1]*scale), 1)}
}

// SetCellSize gives a cell size to the level, whose screen follows, and to those layers on its grid that have no cells.
func SetCellSize(tx *undo.Tx, size image.Point) {
	level := tx.Level()
	old := level.Settings().Grid
	grid := old
	grid.Cell, grid.HexSide = size, old.HexSide*size.Y/old.Cell.Y
	Change(tx, level.Settings().ID, func(s *document.Settings) { s.Grid, s.Screen = grid, ScreenFor(s, size) })
	for _, l := range level.Layers() {
		if l.Grid == old && len(level.ChunkPositions(l.ID)) == 0 {
			Change(tx, l.ID, func(l *document.Layer) { l.Grid, l.HeightStep = grid, l.HeightStep*float64(size.Y)/float64(old.Cell.Y) })
		}
	}
}

// CountTile returns in how many places layers show the tile of a cell, as [ReplaceTile] counts them.
func CountTile(level *document.Level, layers []*document.Layer, tile document.Cell) (count int) {
	for _, l := range layers {
		for _, at := range level.ChunkPositions(l.ID) {
			mapChunk(level.Chunk(l.ID, at), func(c document.Cell) document.Cell {
				if c.Art() == tile.Art() {
					count++
				}
				return c
			})
		}
	}
	return count
}
