package check

import (
	"fmt"
	"strconv"

	"fio-editor/document"
)

func sheetKey(k document.SheetKey) key { return key{kind: bySheet, name: strconv.Itoa(int(k))} }

// namedTiles reports the tiles that an object names and that their tilesets lack.
func (x *objectCheck) namedTiles() {
	var cells []document.Cell
	switch o := x.object.(type) {
	case *document.Entity:
		x.lostAmong("its sprite", o.Sprite.Tile)
	case *document.Class:
		x.lostAmong("its sprite", o.Sprite.Tile)
	case *document.Stamp:
		for _, c := range o.Cells {
			cells = append(cells, c.Cell)
		}
		x.lostAmong("it", cells...)
	case *document.Catalog:
		for _, e := range o.Entries {
			cells = append(cells, e.Cell)
		}
		x.lostAmong("it", cells...)
	case *document.Sheet:
		x.tilesOf(o.Key)
	case *document.Brush, *document.Group, *document.Layer, *document.Palette, *document.Patch, *document.RuleSet, *document.Settings:
		// These name no tiles themselves.
	}
}

// tilesOf looks at the tiles that those of a tileset lead to.
func (x *objectCheck) tilesOf(k document.SheetKey) {
	x.watch(sheetKey(k))
	set := x.level.Tileset(k)
	if set == nil {
		return
	}
	var frames, sides, terrains []document.Cell
	for i := range set.Tiles {
		tile := &set.Tiles[i]
		if !x.tiles.sheet(k).has(tile.ID) {
			continue // nothing can show it
		}
		for _, f := range tile.Animation.Frames {
			frames = append(frames, document.TileCell(k, f.Tile))
		}
		if tile.HasSide {
			sides = append(sides, document.TileCell(k, tile.Side))
		}
	}
	for _, terrain := range set.Terrains {
		for _, tile := range terrain.Marks {
			terrains = append(terrains, document.TileCell(k, tile.Tile))
		}
	}
	x.lostAmong("an animation", frames...)
	x.lostAmong("the side of a tile", sides...)
	x.lostAmong("a terrain", terrains...)
}

// lostAmong reports the first of some cells whose tile is lost.
func (x *objectCheck) lostAmong(who string, cells ...document.Cell) {
	for _, cell := range cells {
		k := cell.Sheet()
		if cell.Empty() || cell.IsValue() {
			continue
		}
		x.watch(sheetKey(k))
		if !x.tiles.sheet(k).has(cell.Tile()) {
			x.report(Warning, LostTile, Fix{}, "%s names a tile %s", who, x.lacking(k))
			return
		}
	}
}

// lacking says what a lost tile of a sheet is not in.
func (c *Checker) lacking(k document.SheetKey) string {
	s := c.tiles.sheet(k)
	if s.members != nil {
		return "that the collection no longer has"
	}
	return fmt.Sprintf("outside %s, which holds %d×%d tiles", s.image.Base(), s.span.X, s.span.Y)
}
