package document

import (
	"cmp"
	"image"
	"slices"
)

// Sheet brings a tileset into a level, under the key by which cells name it.
type Sheet struct {
	Node
	Key SheetKey
	// Either Tileset is embedded in the level, or File names a tileset file that
	// levels share. Use [Level.Tileset] to get the one that applies.
	Tileset *Tileset
	File    Path
}

// Clone implements [Object].
func (s *Sheet) Clone() Object { return shallow(s) }

// Tileset is a set of tiles: an image cut on a grid, or, when Image is empty, a
// collection in which each tile names its own picture.
type Tileset struct {
	Image Path
	// ImageSize is the size that Image had when last seen. The image itself has
	// the last word; this stands in while it is missing.
	ImageSize       image.Point
	TileSize        image.Point
	Margin, Spacing int
	// ColorKey is the colour that counts as clear, unless its alpha is 0.
	ColorKey Color
	// Offset moves every tile from the bottom left of its cell, in texels.
	Offset Vec2
	// FitGrid scales tiles to the cell; KeepAspect does so without stretching.
	FitGrid, KeepAspect bool
	// Tiles is sorted by ID. For a cut image it lists only tiles with something to say.
	Tiles []Tile
	// Terrains lists its autotile sets. It has nothing to do with a [TerrainLayer].
	Terrains        []AutotileSet
	Transformations Transformations
	Fields          Fields
	Extra           Extras
}

// Collision says how a tile blocks movement.
type Collision uint8

// The kinds of collision.
const (
	Passable    Collision = iota
	SolidTile             // the whole cell blocks
	OneWay                // blocks from above only
	ShapedSolid           // the tile's Shapes block
)

// Tile is what a tileset knows of one tile.
type Tile struct {
	ID    TileID
	Class string
	// Image is the picture of a tile in a collection, and Rect the part of it
	// that is the tile; an empty Rect is the whole image.
	Image     Path
	ImageSize image.Point
	Rect      image.Rectangle
	// Weight is how likely random painting and autotiling are to choose it.
	Weight    float64
	Collision Collision
	Shapes    []TileShape
	Animation Animation
	// Side, if HasSide, textures the sides of a raised cell in place of the tile itself.
	Side    TileID
	HasSide bool
	Fields  Fields
	Extra   Extras
}

// TileShape is a figure on a tile, in texels from the tile's top left.
type TileShape struct {
	Name, Class string
	Pos         Vec2
	Roll        float64
	Shape       Shape
	Fields      Fields
	Extra       Extras
}

// IsCollection reports whether each tile names its own picture.
func (t *Tileset) IsCollection() bool { return t.Image == "" }

// Span returns how many columns and rows of tiles an image of the given size
// holds. The last ones need neither spacing nor margin after them.
func (t *Tileset) Span(size image.Point) image.Point {
	count := func(extent, tile int) int {
		if tile <= 0 || t.Spacing < 0 {
			return 0
		}
		return min(max(extent-t.Margin+t.Spacing, 0)/(tile+t.Spacing), MaxTileIndex+1)
	}
	return image.Pt(count(size.X, t.TileSize.X), count(size.Y, t.TileSize.Y))
}

// Art returns the image that holds a tile and the part of it that is the tile.
// An empty rectangle is the whole image; an empty path is a tile that the
// collection lacks.
func (t *Tileset) Art(id TileID) (Path, image.Rectangle) {
	if t.IsCollection() {
		tile := t.Tile(id)
		return tile.Image, tile.Rect
	}
	at := id.Place()
	corner := image.Pt(t.Margin+at.X*(t.TileSize.X+t.Spacing), t.Margin+at.Y*(t.TileSize.Y+t.Spacing))
	return t.Image, image.Rectangle{Min: corner, Max: corner.Add(t.TileSize)}
}

func (t *Tileset) find(id TileID) (int, bool) {
	return slices.BinarySearchFunc(t.Tiles, id, func(tile Tile, id TileID) int { return cmp.Compare(tile.ID, id) })
}

// Tile returns what is known of a tile; one that is not listed is plain, with weight 1.
func (t *Tileset) Tile(id TileID) Tile {
	if i, ok := t.find(id); ok {
		return t.Tiles[i]
	}
	return Tile{ID: id, Weight: 1}
}

// WithTile returns a copy of t that holds tile. A plain tile is left off the list.
func (t *Tileset) WithTile(tile Tile) *Tileset {
	out := shallow(t)
	out.Tiles = slices.Clone(t.Tiles)
	i, listed := t.find(tile.ID)
	if listed {
		out.Tiles = slices.Delete(out.Tiles, i, i+1)
	}
	if !tile.plain() {
		out.Tiles = slices.Insert(out.Tiles, i, tile)
	}
	return out
}

func (t Tile) plain() bool {
	return t.Class == "" && t.Image == "" && t.Weight == 1 && t.Collision == Passable && !t.HasSide &&
		len(t.Shapes)+len(t.Animation.Frames)+len(t.Fields)+len(t.Extra) == 0
}

// Sheets lists the level's sheets in order. The caller must not write to the list.
func (l *Level) Sheets() []*Sheet { return l.resources().sheets }

// Sheet returns the sheet with a key, or nil.
func (l *Level) Sheet(key SheetKey) *Sheet {
	for _, s := range l.Sheets() {
		if s.Key == key {
			return s
		}
	}
	return nil
}

// Tileset returns the tileset of the sheet with a key. It is nil when there is
// no such sheet, or the sheet's file has not been shared with the level.
func (l *Level) Tileset(key SheetKey) *Tileset {
	switch s := l.Sheet(key); {
	case s == nil:
		return nil
	case s.File != "":
		return l.sharedTilesets[s.File]
	default:
		return s.Tileset
	}
}

// ShareTileset tells the level what a tileset file holds now. It is not an
// edit: the file is a document of its own, with its own history.
func (l *Level) ShareTileset(file Path, t *Tileset) ChangeSet {
	if l.sharedTilesets[file] == t {
		return ChangeSet{}
	}
	l.sharedTilesets[file] = t
	return ChangeSet{SharedTilesets: []Path{file}}
}

// FreeSheetKey returns an unused key for the sheet with the given ID, or 0 when
// all are taken.
func (l *Level) FreeSheetKey(id ID) SheetKey {
	return freeKey(id, MaxSheetKey, func(k SheetKey) bool { return l.Sheet(k) != nil })
}

func freeKey[K SheetKey | PaletteKey](id ID, count int, taken func(K) bool) K {
	start := int(id[0])<<8 | int(id[1])
	for i := range count {
		if k := K((start+i)%count + 1); !taken(k) {
			return k
		}
	}
	return 0
}
