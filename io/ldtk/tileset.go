package ldtk

import (
	"fmt"
	"image"
	"maps"
	"slices"

	"fio-editor/document"
	"fio-editor/io/ldtk/internal/schema"
)

// tileset is one of LDtk's, with the sheets that stand for it.
type tileset struct {
	def  schema.TilesetDef
	name string
	path document.Path // empty if it has no image
	size image.Point
	side int
	// grids cut the image as LDtk does, and parts hold its other rectangles. There
	// is one of each for every offset that the layers need.
	grids, parts map[image.Point]*document.Sheet
	partIDs      map[part]document.TileID
}

type part struct {
	rect   image.Rectangle
	offset image.Point
}

func (r *reader) addTilesets() {
	r.tilesets = map[int]*tileset{}
	for _, def := range r.project.Defs.Tilesets {
		set := &tileset{
			name: def.Identifier, path: r.find(def.RelPath), size: image.Pt(int(def.PxWid), int(def.PxHei)), side: int(def.TileGridSize),
			def: def, grids: map[image.Point]*document.Sheet{}, parts: map[image.Point]*document.Sheet{}, partIDs: map[part]document.TileID{},
		}
		r.tilesets[def.UID] = set
		switch {
		case def.EmbedAtlas != "":
			set.path = ""
			r.warn("tileset %q is LDtk's own atlas of icons, which does not come with a project; "+
				"entities that wear one are shown as outlines", def.Identifier)
		case set.path == "":
			r.warn("tileset %q has no image, and is left out", def.Identifier)
		case set.side < 1 || set.side > document.MaxCellSize || min(def.Spacing, def.Padding, def.PxWid, def.PxHei) < 0 ||
			max(def.Spacing, def.Padding, def.PxWid, def.PxHei) > maxImageSide:
			r.fail("tileset %q: an image of %d×%d cannot be cut into tiles of %d with a spacing of %d and a padding of %d",
				def.Identifier, def.PxWid, def.PxHei, set.side, def.Spacing, def.Padding)
		default:
			set.grids[image.Point{}] = r.addSheet(def.Identifier, &document.Tileset{
				Image: set.path, ImageSize: set.size, TileSize: image.Pt(set.side, set.side),
				Margin: int(def.Padding), Spacing: int(def.Spacing), Tiles: describedTiles(def),
			})
		}
		if r.err != nil {
			return
		}
	}
}

const maxImageSide = 1 << 20

func (r *reader) addSheet(name string, ts *document.Tileset) *document.Sheet {
	sheet := &document.Sheet{Node: r.node("", document.ID{}, name), Tileset: ts}
	sheet.Key = r.builder.Level().FreeSheetKey(sheet.ID)
	r.add(sheet)
	return sheet
}

// describedTiles returns the tiles that have custom data or enum tags.
func describedTiles(def schema.TilesetDef) []document.Tile {
	tiles := map[document.TileID]*document.Tile{}
	tile := func(number int) *document.Tile {
		id := numberedTile(number, columnsOf(def))
		if tiles[id] == nil {
			tiles[id] = &document.Tile{ID: id, Weight: 1}
		}
		return tiles[id]
	}
	for _, custom := range def.CustomData {
		t := tile(custom.TileID)
		t.Fields = t.Fields.With("data", document.Value{Text: string(custom.Data)})
	}
	for _, tag := range def.EnumTags {
		for _, number := range tag.TileIDs {
			t := tile(number)
			tags, _ := t.Fields.Get("tags")
			t.Fields = t.Fields.With("tags", document.Value{
				Kind: document.ListValue, List: append(tags.List, document.Value{Text: tag.EnumValueID}),
			})
		}
	}
	var list []document.Tile
	for _, id := range slices.Sorted(maps.Keys(tiles)) {
		list = append(list, *tiles[id])
	}
	return list
}

func (set *tileset) nameAt(offset image.Point) string {
	if offset == (image.Point{}) {
		return set.name
	}
	return fmt.Sprintf("%s moved %d, %d", set.name, offset.X, offset.Y)
}

// gridSheet returns the sheet that cuts a tileset's image as LDtk does, and moves its tiles by offset.
func (r *reader) gridSheet(set *tileset, offset image.Point) *document.Sheet {
	if set.grids[offset] == nil {
		moved := *set.grids[image.Point{}].Tileset
		moved.Offset = vec(offset.X, offset.Y)
		set.grids[offset] = r.addSheet(set.nameAt(offset), &moved)
	}
	return set.grids[offset]
}

// tile returns the cell that shows a rectangle of a tileset's image, moved by
// offset, and the size of what the image has of it. It is empty if that is nothing.
func (r *reader) tile(set *tileset, rect image.Rectangle, offset image.Point) (document.Cell, image.Point) {
	rect = rect.Intersect(image.Rectangle{Max: set.size})
	if rect.Empty() {
		r.warn("tiles that lie outside the image of tileset %q are left out", set.name)
		return 0, image.Point{}
	}
	cut := set.grids[image.Point{}].Tileset
	at := rect.Min.Sub(image.Pt(cut.Margin, cut.Margin)).Div(set.side + cut.Spacing)
	id := document.TileAt(at.X, at.Y)
	if _, art := cut.Art(id); art == rect {
		return document.TileCell(r.gridSheet(set, offset).Key, id), rect.Size()
	}
	if set.parts[offset] == nil {
		set.parts[offset] = r.addSheet(set.nameAt(offset)+" parts", &document.Tileset{Offset: vec(offset.X, offset.Y)})
	}
	sheet := set.parts[offset]
	id, known := set.partIDs[part{rect, offset}]
	if !known {
		id = document.TileID(len(sheet.Tileset.Tiles))
		set.partIDs[part{rect, offset}] = id
		sheet.Tileset.Tiles = append(sheet.Tileset.Tiles, document.Tile{
			ID: id, Image: set.path, ImageSize: set.size, Rect: rect, Weight: 1,
		})
	}
	return document.TileCell(sheet.Key, id), rect.Size()
}
