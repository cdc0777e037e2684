package generate

import (
	"encoding/json"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/io/internal/input"
	"fio-editor/io/ldtk/internal/identity"
	"fio-editor/io/ldtk/internal/schema"
)

// The fields of a tile that LDtk has a place for.
const (
	dataField = "data"
	tagsField = "tags"
)

// tileset is one of the project's. Its ImageSize is always set.
type tileset struct {
	document.Tileset
	sheet      *document.Sheet
	source     schema.TilesetDef
	uid        int
	identifier string
}

func (g *generator) findTilesets() {
	taken := names{}
	for _, def := range g.source.Defs.Tilesets {
		taken[def.Identifier] = def.RelPath == ""
	}
	for _, level := range g.all {
		for _, sheet := range level.Sheets() {
			set := level.Tileset(sheet.Key)
			if set == nil || set.IsCollection() || set.TileSize.X != set.TileSize.Y || set.TileSize.X < 1 {
				g.losses.Add("a tileset that is not one image cut into squares is left out, with its tiles", sheet)
			} else if g.tilesetOf(level, sheet.Key) == nil {
				g.addTileset(sheet, set, taken)
			}
		}
	}
}

func (g *generator) addTileset(sheet *document.Sheet, set *document.Tileset, taken names) {
	t := &tileset{Tileset: *set, sheet: sheet, identifier: g.name(taken, sheet.Name, "Tileset", sheet)}
	t.uid, _ = g.numbers.of(identity.Tileset, &sheet.Node)
	t.source = find(g.source.Defs.Tilesets, func(def schema.TilesetDef) bool { return def.UID == t.uid })
	if t.ImageSize == (image.Point{}) {
		t.ImageSize, _ = input.ImageSize(t.Image)
	}
	g.tilesets = append(g.tilesets, t)
}

// tilesetOf returns what stands for a level's sheet, or nil. Sheets of different levels that are cut alike are one.
func (g *generator) tilesetOf(level *document.Level, key document.SheetKey) *tileset {
	set := level.Tileset(key)
	if set == nil {
		return nil
	}
	alike := func(t *tileset) bool {
		return t.Image == set.Image && t.TileSize == set.TileSize && t.Margin == set.Margin && t.Spacing == set.Spacing &&
			t.Offset == set.Offset
	}
	if own := find(g.tilesets, func(t *tileset) bool { return t.sheet.ID == level.Sheet(key).ID && alike(t) }); own != nil {
		return own
	}
	return find(g.tilesets, func(t *tileset) bool { return level.Object(t.sheet.ID) == nil && alike(t) })
}

func (g *generator) tilesetWith(uid *int) *tileset {
	return find(g.tilesets, func(t *tileset) bool { return uid != nil && t.uid == *uid })
}

// rectOf returns a part of an image, or nil if that is the image of no tileset. Of several, it takes the preferred one.
func (g *generator) rectOf(file document.Path, part image.Rectangle, preferred *int) *rectJSON {
	t := g.tilesetWith(preferred)
	if t == nil || t.Image != file {
		t = find(g.tilesets, func(t *tileset) bool { return t.Image == file })
	}
	if t == nil {
		return nil
	}
	if part.Empty() {
		part = image.Rectangle{Max: t.ImageSize}
	}
	return &rectJSON{t.uid, part.Min.X, part.Min.Y, part.Dx(), part.Dy()}
}

// ref returns the uid of a tileset that may be nil.
func (t *tileset) ref() *int {
	if t == nil {
		return nil
	}
	return &t.uid
}

// span counts columns and rows as LDtk does: with those that the image's edge cuts short.
func (t *tileset) span() image.Point {
	step := t.TileSize.X + t.Spacing
	return image.Pt(max(ceilDiv(t.ImageSize.X-2*t.Margin, step), 1), max(ceilDiv(t.ImageSize.Y-2*t.Margin, step), 1))
}

func (t *tileset) number(id document.TileID) int { return id.Place().X + id.Place().Y*t.span().X }

func (t *tileset) corner(id document.TileID) image.Point {
	return id.Place().Mul(t.TileSize.X + t.Spacing).Add(image.Pt(t.Margin, t.Margin))
}

type tilesetJSON struct {
	Columns           int                   `json:"__cWid"`
	Rows              int                   `json:"__cHei"`
	Identifier        string                `json:"identifier"`
	UID               int                   `json:"uid"`
	RelPath           string                `json:"relPath"`
	EmbedAtlas        json.RawMessage       `json:"embedAtlas"`
	PxWid             int                   `json:"pxWid"`
	PxHei             int                   `json:"pxHei"`
	TileGridSize      int                   `json:"tileGridSize"`
	Spacing           int                   `json:"spacing"`
	Padding           int                   `json:"padding"`
	Tags              list[string]          `json:"tags"`
	TagsSourceEnumUID *int                  `json:"tagsSourceEnumUid"`
	EnumTags          list[enumTagJSON]     `json:"enumTags"`
	CustomData        list[customDataJSON]  `json:"customData"`
	SavedSelections   list[json.RawMessage] `json:"savedSelections"`
	CachedPixelData   *struct{}             `json:"cachedPixelData"`
}

type enumTagJSON struct {
	EnumValueID string    `json:"enumValueId"`
	TileIDs     list[int] `json:"tileIds"`
}

type customDataJSON struct {
	TileID int    `json:"tileId"`
	Data   string `json:"data"`
}

func (g *generator) tilesetJSON(t *tileset) tilesetJSON {
	def := tilesetJSON{
		Columns: t.span().X, Rows: t.span().Y, Identifier: t.identifier, UID: t.uid, RelPath: g.relative(t.Image),
		PxWid: t.ImageSize.X, PxHei: t.ImageSize.Y, TileGridSize: t.TileSize.X, Spacing: t.Spacing, Padding: t.Margin,
	}
	if g.isCutAsStored(t) {
		def.CachedPixelData = &struct{}{} // leaves what is there; a null makes LDtk look at the image again
	}
	tags := find(g.enums, func(e *enum) bool { return t.source.TagsSourceEnumUID != nil && e.uid == *t.source.TagsSourceEnumUID })
	if tags != nil {
		def.TagsSourceEnumUID = &tags.uid
		for _, v := range tags.Enum.Values {
			def.EnumTags = append(def.EnumTags, enumTagJSON{EnumValueID: tags.values[v.Name]})
		}
	}
	for _, tile := range t.Tiles {
		g.describeTile(&def, t, tile)
	}
	g.losses.AddIf(len(t.Terrains) > 0, "autotile sets are left out", t.sheet)
	g.losses.AddIf(len(t.Fields) > 0 || t.ColorKey.A != 0 || t.FitGrid, "a tileset's fields, clear colour and scaling are left out", t.sheet)
	return def
}

func (g *generator) isCutAsStored(t *tileset) bool {
	if g.isNew {
		return false
	}
	was := document.Find[*document.Sheet](g.Source.Definitions, t.sheet.ID)
	return was != nil && was.Tileset.Image == t.Image && was.Tileset.ImageSize == t.ImageSize &&
		was.Tileset.TileSize == t.TileSize && was.Tileset.Margin == t.Margin && was.Tileset.Spacing == t.Spacing
}

func (g *generator) describeTile(def *tilesetJSON, t *tileset, tile document.Tile) {
	const lostFields = `of a tile's fields only the text "data" and the "tags" of the tileset's enum are kept`
	for _, f := range tile.Fields {
		switch {
		case f.Name == dataField && f.Value.Kind == document.TextValue:
			def.CustomData = append(def.CustomData, customDataJSON{t.number(tile.ID), f.Value.Text})
		case f.Name == tagsField && f.Value.Kind == document.ListValue:
			for _, tag := range f.Value.List {
				i := slices.IndexFunc(def.EnumTags, func(e enumTagJSON) bool { return e.EnumValueID == tag.Text })
				g.losses.AddIf(i < 0, lostFields, t.sheet)
				if i >= 0 {
					def.EnumTags[i].TileIDs = append(def.EnumTags[i].TileIDs, t.number(tile.ID))
				}
			}
		default:
			g.losses.Add(lostFields, t.sheet)
		}
	}
	g.losses.AddIf(tile.Collision != document.Passable || len(tile.Shapes) > 0, "the collision of tiles is left out", t.sheet)
	g.losses.AddIf(len(tile.Animation.Frames) > 0, "the animations of tiles are left out", t.sheet)
	g.losses.AddIf(tile.Class != "" || tile.Weight != 1 || tile.HasSide, "the classes, weights and sides of tiles are left out", t.sheet)
}
