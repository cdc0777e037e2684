package tiled

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"fio-editor/document"
	"fio-editor/internal/base/foreign"
	"fio-editor/internal/base/tileorder"
	"fio-editor/io/tiled/internal/tree"
)

// tileset is a tileset with what it takes to understand Tiled's numbers for its tiles.
type tileset struct {
	*document.Tileset
	name      string
	columns   int // 0 where a tile's ID is its number
	alignment int // of tile objects, as an index in alignments
}

var alignments = []string{"unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"}

func (r *reader) tileset(e *tree.Element) *tileset {
	t := &tileset{name: e.Attr("name"), alignment: e.Choice("objectalignment", alignments...), Tileset: &document.Tileset{
		TileSize: tileSize(e), Margin: e.Int("margin", 0, 0, maxImageSide), Spacing: e.Int("spacing", 0, 0, maxImageSide),
		FitGrid:    e.Choice("tilerendersize", "tile", "grid") == 1,
		KeepAspect: e.Choice("fillmode", "stretch", "preserve-aspect-fit") == 1,
		Fields:     fields(e, nil),
	}}
	if t.alignment != 0 {
		t.Extra = append(t.Extra, extra("objectalignment", alignments[t.alignment]))
	}
	if offset := e.Child("tileoffset"); offset != nil {
		t.Offset = vector(offset, "x", "y", 0)
	}
	t.cut(e, r.picture(e))
	t.readAutotileSets(e)
	for _, tile := range e.Children("tile") {
		t.Tiles = append(t.Tiles, r.tile(tile, t))
	}
	t.Extra = append(t.Extra, tileorder.Extra(tilesOf(t.Tiles, idOfTile))...)
	t.Tiles = sortedByTile(e, slices.DeleteFunc(t.Tiles, isPlain), idOfTile)
	if len(t.Tiles) == 0 {
		t.Tiles = nil
	}
	if count := e.Peek("tilecount"); count != "" && t.IsCollection() && len(e.PeekChildren("image")) > 0 { // an embedded image
		e.Note("", "tilecount", strconv.Itoa(len(t.Tiles)), count)
	}
	e.Skip("tilecount", "firstgid", "version", "tiledversion")
	t.Extra = append(t.Extra, exportTarget(e)...)
	t.Extra = append(t.Extra, e.Rest(prefix)...)
	foreign.AdoptTransformations(t.Tileset)
	return t
}

// tilesetFile reads a tileset with what only a file of its own has.
func (r *reader) tilesetFile(root *tree.Element) *tileset {
	versions := document.Extras{extra("version", root.Peek("version")), extra("tiledversion", root.Peek("tiledversion"))}
	t := r.tileset(root)
	t.Extra = slices.Concat(t.Extra, versions, absolutePaths(root))
	return t
}

func isPlain(tile document.Tile) bool { return len(new(document.Tileset).WithTile(tile).Tiles) == 0 }

// cut finds how many columns the tiles are numbered in. As in Tiled, the image
// has the last word, and the file's figures stand in while it is missing.
func (t *tileset) cut(e *tree.Element, p picture) {
	stated := e.Int("columns", 0, 0, math.MaxInt32)
	t.Image = p.path
	t.ImageSize = p.declared
	t.ColorKey = p.colorKey()
	if t.Image != "" {
		if t.TileSize.X == 0 || t.TileSize.Y == 0 {
			e.Fail("tileset %q needs a tilewidth and a tileheight", t.name)
			return
		}
		across := func(width int) int { return max(width-t.Margin+t.Spacing, 0) / (t.TileSize.X + t.Spacing) }
		t.columns = cmp.Or(stated, across(p.declared.X))
		if size, ok := p.measure(); ok {
			was := t.columns
			t.ImageSize, t.columns = size, cmp.Or(across(size.X), was)
			if was != 0 && was != t.columns {
				e.Warn("tileset %q was saved with %d columns, but its image now has %d, so tiles may show other art",
					t.name, was, t.columns)
			}
		}
		if t.columns > document.MaxTileIndex+1 {
			e.Fail("tileset %q has %d columns, and %d is the most", t.name, t.columns, document.MaxTileIndex+1)
		}
		if t.columns == 0 {
			e.Warn("tileset %q states no width and its image cannot be read, so its tiles are taken to lie in one row", t.name)
		}
		stated = t.columns
		if stated == t.Span(t.ImageSize).X {
			return
		}
	}
	if stated != 0 {
		t.Extra = append(t.Extra, extra("columns", strconv.Itoa(stated)))
	}
}

// tileID returns the ID of the tile that Tiled knows by a number.
func (t *tileset) tileID(number int) (document.TileID, error) {
	columns := cmp.Or(t.columns, document.MaxTileIndex+1)
	if number/columns > document.MaxTileIndex {
		return 0, fmt.Errorf("tile %d lies far past the end of tileset %q", number, t.name)
	}
	return document.TileAt(number%columns, number/columns), nil
}

// takeTileID takes an attribute that holds a tile's number.
func (t *tileset) takeTileID(e *tree.Element, name string) document.TileID {
	id, err := t.tileID(e.Int(name, 0, 0, math.MaxInt32))
	if err != nil {
		e.Fail("%v", err)
	}
	return id
}

// lacks reports whether a tile is known not to exist.
func (t *tileset) lacks(id document.TileID) bool {
	if t.IsCollection() {
		return len(t.Tiles) > 0 && t.Tile(id).Image == ""
	}
	return t.ImageSize.Y > 0 && id.Place().Y >= t.Span(t.ImageSize).Y
}

// anchor returns the point of a tile object's picture that lies on its position.
func (t *tileset) anchor(g document.Grid) document.Vec2 {
	switch i := t.alignment - 1; {
	case i >= 0:
		return document.Vec2{float64(i%3) / 2, float64(i/3) / 2}
	case g.Kind == document.Isometric:
		return document.Vec2{0.5, 1}
	}
	return document.Vec2{0, 1}
}

func (t *tileset) artSize(id document.TileID) document.Vec2 { return t.sizeOf(t.Tile(id)) }

func (t *tileset) sizeOf(tile document.Tile) document.Vec2 {
	size := t.TileSize
	if t.IsCollection() {
		size = cmp.Or(tile.Rect.Size(), tile.ImageSize)
	}
	return document.Vec2{float64(size.X), float64(size.Y)}
}

func (r *reader) tile(e *tree.Element, t *tileset) document.Tile {
	tile := document.Tile{
		ID: t.takeTileID(e, "id"), Class: class(e), Weight: weight(e), Fields: fields(e, nil),
	}
	if p := r.picture(e); p.path != "" {
		tile.Image, tile.ImageSize = p.path, p.declared
		if p.declared.X == 0 || p.declared.Y == 0 {
			tile.ImageSize, _ = p.measure()
		}
		if rect := cellArea(e, tile.ImageSize); !rect.Empty() && rect != (image.Rectangle{Max: tile.ImageSize}) {
			tile.Rect = rect
		}
	}
	t.readAnimation(e, &tile)
	if group := e.Child("objectgroup"); group != nil {
		for _, shape := range group.Children("object") {
			tile.Shapes, tile.Collision = append(tile.Shapes, r.tileShape(shape)), document.ShapedSolid
		}
		t.restoreCollision(&tile)
		skipLayerDefaults(group)
		group.SkipDefault("draworder", "index")
	}
	tile.Extra = append(tile.Extra, e.Rest(prefix)...)
	return tile
}

func (r *reader) tileShape(e *tree.Element) document.TileShape {
	o := r.object(e, nil)
	if o.fade != 0 { // a tile's shape only keeps it
		o.extra = append(o.extra, extra("opacity", opacityText(o.fade)))
	}
	if o.hidden {
		o.extra = append(o.extra, extra("visible", "0"))
	}
	if o.gid != 0 {
		o.extra = append(o.extra, extra("gid", strconv.FormatUint(uint64(o.gid), 10)))
	}
	return document.TileShape{Name: o.name, Class: o.class, Pos: o.pos, Roll: o.roll, Shape: o.shape, Fields: o.fields, Extra: o.extra}
}

// sortedByTile sorts a list and keeps the first entry of each tile.
func sortedByTile[T any](e *tree.Element, list []T, id func(T) document.TileID) []T {
	slices.SortStableFunc(list, func(a, b T) int { return cmp.Compare(id(a), id(b)) })
	distinct := slices.CompactFunc(list, func(a, b T) bool { return id(a) == id(b) })
	if len(distinct) < len(list) {
		e.Warn("this %s lists a tile more than once; only the first entry is kept", e.Name)
	}
	return distinct
}
