package tscn

import (
	"fmt"
	"image"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/export/map2d/repack"
	"fio-editor/projection"
)

// tileSet is the TileSet of all layers on one grid.
type tileSet struct {
	section
	grid document.Grid
	// shift is the position of a TileMapLayer whose cells lie where the grid has them.
	shift   document.Vec2
	sources []*source
	byKey   map[sourceKey]*source
	tiles   map[document.Cell]*atlasTile // by sheet, tile and palette; nil for one that no atlas can hold
	layers  []*node
}

// The values of TileSet's enums.
const (
	isometricShape, halfOffsetShape, hexagonShape variant = "1", "2", "3"
	stackedOffsetLayout, diamondDownLayout        variant = "1", "5"
)

func (b *builder) tileSetOf(g document.Grid) *tileSet {
	g.Order = document.RightDown
	if i := slices.IndexFunc(b.tileSets, func(s *tileSet) bool { return s.grid == g }); i >= 0 {
		return b.tileSets[i]
	}
	s := &tileSet{grid: g, byKey: map[sourceKey]*source{}, tiles: map[document.Cell]*atlasTile{}}
	b.tileSets = append(b.tileSets, s)
	size, first := g.Size(), document.Vec2{0.5, 0.5} // first is the middle of Godot's cell 0, 0, in tiles
	switch g.Kind {
	case document.Orthogonal:
	case document.Isometric:
		s.set("tile_shape", isometricShape)
		s.set("tile_layout", diamondDownLayout)
	case document.Staggered, document.Hexagonal:
		along, across := 0, 1
		if g.StaggerX {
			along, across = 1, 0
		}
		var shape variant
		shape, size[across] = zigzagShape(g, g.Corner(image.Pt(1, 1))[across])
		s.set("tile_shape", shape)
		if g.StaggerEven {
			s.set("tile_layout", stackedOffsetLayout)
			first[along] = 1
		}
		s.setIf(g.StaggerX, "tile_offset_axis", "1")
	}
	s.set("tile_size", construct("Vector2i", size[:]...))
	s.shift = g.Center(image.Point{}).Sub(document.Vec2{first[0] * size[0], first[1] * size[1]})
	return s
}

// zigzagShape returns a shape of tile, and its size across the zigzag lines, with which those lie a step apart.
// Godot's diamonds overlap by a half and its hexagons by a quarter. Half-offset squares suit any other hexagon.
func zigzagShape(g document.Grid, step float64) (shape variant, size float64) {
	switch {
	case g.Kind == document.Staggered:
		return isometricShape, 2 * step
	case math.Mod(step, 3) == 0:
		return hexagonShape, step / 3 * 4
	}
	return halfOffsetShape, step
}

func (s *tileSet) addLayer(to *node, name string) *node {
	n := to.add("TileMapLayer", name, "")
	s.layers = append(s.layers, n)
	return n
}

// addUnusedTiles adds the other tiles of the sheets that are in use, so that they can be painted in Godot.
func (b *builder) addUnusedTiles() {
	art := &b.Tables.Art
	for _, s := range b.tileSets {
		for _, sheet := range b.Level.Sheets() {
			if s.byKey[sourceKey{sheet: sheet.Key}] == nil {
				continue
			}
			first := art.Regions[art.RegionOf(document.TileCell(sheet.Key, 0))]
			span := b.Level.Tileset(sheet.Key).Span(art.Pictures[first.Picture].Image.RGBA.Rect.Size())
			for i := range span.X * span.Y {
				c := document.TileCell(sheet.Key, document.TileAt(i%span.X, i/span.X))
				if lo, hi := art.Content(art.RegionOf(c)); lo[0] < hi[0] {
					b.atlasTile(s, c)
				}
			}
		}
	}
}

// finishTileSets adds each TileSet after its sources.
func (b *builder) finishTileSets() {
	for _, s := range b.tileSets {
		r := b.addResource("TileSet")
		r.properties = s.properties
		r.set("custom_data_layer_0/name", text("class"))
		r.set("custom_data_layer_0/type", "4") // String
		r.set("custom_data_layer_1/name", text("fields"))
		r.set("custom_data_layer_1/type", "27") // Dictionary
		for _, source := range s.sources {
			r.set(fmt.Sprint("sources/", source.id), source.ref)
		}
		for _, n := range s.layers {
			n.set("tile_set", r.ref)
		}
	}
}

// source is a TileSetAtlasSource.
type source struct {
	*resource
	id int
}

type sourceKey struct {
	sheet   document.SheetKey
	palette document.PaletteKey
}

// atlasTile is a tile of a source.
type atlasTile struct {
	source *source
	at     image.Point
	about  document.Tile
	// poses are its alternatives, of which the first stands upright in its cell.
	poses []pose
}

// pose is how one alternative of a tile lies.
type pose struct {
	flipH, flipV, transpose bool
	origin                  image.Point // from the middle of the picture to that of the cell
	fade                    uint8
}

// maxAlternatives is where the bits start with which Godot flips a cell.
const maxAlternatives = 1 << 12

func (b *builder) addSource(s *tileSet, name string, texture variant, size, margins image.Point, spacing int) *source {
	added := &source{b.addResource("TileSetAtlasSource"), len(s.sources)}
	added.set("resource_name", text(name))
	added.set("texture", texture)
	added.set("margins", vectori(margins))
	added.set("separation", vectori(image.Pt(spacing, spacing)))
	added.set("texture_region_size", vectori(size))
	s.sources = append(s.sources, added)
	return added
}

// atlasTile returns the tile for a cell, or nil if no atlas can hold it.
func (b *builder) atlasTile(s *tileSet, c document.Cell) *atlasTile {
	c = c.Art().WithPalette(c.Palette())
	if t, known := s.tiles[c]; known {
		return t
	}
	art, set := &b.Tables.Art, b.Level.Tileset(c.Sheet())
	region := art.RegionOf(c)
	r := art.Regions[region]
	switch {
	case projection.StandsIn(region) || art.Pictures[r.Picture].Err != nil:
		s.tiles[c] = nil
	case len(art.Frames(region)) > 0:
		s.tiles[c] = b.addAnimated(s, c)
	case set.IsCollection():
		from := b.addSource(s, b.pictureName(r.Picture), b.texture(r.Picture, c.Palette()), r.Rect.Size(), r.Rect.Min, 0)
		s.tiles[c] = b.addTile(s, from, image.Point{}, c)
	default:
		s.tiles[c] = b.addTile(s, b.sheetSource(s, c), c.Tile().Place(), c)
	}
	return s.tiles[c]
}

// sheetSource returns the source for the sheet of a cell.
func (b *builder) sheetSource(s *tileSet, c document.Cell) *source {
	key := sourceKey{c.Sheet(), c.Palette()}
	if s.byKey[key] == nil {
		set, picture := b.Level.Tileset(key.sheet), b.Tables.Art.Regions[b.Tables.Art.RegionOf(c)].Picture
		b.LoseIf(len(set.Terrains) > 0, "autotile sets are left out", b.Level.Sheet(key.sheet))
		texture, margins := b.texture(picture, key.palette), image.Pt(set.Margin, set.Margin)
		s.byKey[key] = b.addSource(s, b.Level.Sheet(key.sheet).Name, texture, set.TileSize, margins, set.Spacing)
	}
	return s.byKey[key]
}

// addAnimated gives a tile a picture of its own, since Godot wants its frames side by side and takes them from other tiles.
func (b *builder) addAnimated(s *tileSet, c document.Cell) *atlasTile {
	art := &b.Tables.Art
	r := art.Regions[art.RegionOf(c)]
	frames := b.framesOf(art.RegionOf(c))
	if slices.ContainsFunc(frames, func(f frame) bool { return art.Regions[f.region].Rect.Size() != r.Rect.Size() }) {
		return nil
	}
	name, columns := b.pictureName(r.Picture)+" animation", int(math.Ceil(math.Sqrt(float64(len(frames)))))
	texture := b.addTexture(b.Pictures.Add(name, func() image.Image {
		pictures := make([]image.Image, len(frames))
		for i, f := range frames {
			pictures[i] = art.Texels(projection.NewLook(f.region, c.Palette()))
		}
		return repack.Atlas(pictures, r.Rect.Size(), columns, b.extrude)
	}))
	from := b.addSource(s, name, texture, r.Rect.Size(), image.Pt(b.extrude, b.extrude), 2*b.extrude)
	from.set("0:0/animation_columns", integer(columns))
	for i, f := range frames {
		from.set(fmt.Sprintf("0:0/animation_frame_%d/duration", i), float(f.seconds))
	}
	return b.addTile(s, from, image.Point{}, c)
}

func (b *builder) addTile(s *tileSet, from *source, at image.Point, c document.Cell) *atlasTile {
	t := &atlasTile{source: from, at: at, about: b.Level.Tileset(c.Sheet()).Tile(c.Tile())}
	upright, _ := b.poseOf(s.grid, piece{cell: c}) // one that is scaled gets its place, but not its size
	b.alternative(t, upright)
	return t
}

// alternative returns the number of the alternative that has a pose, adding it at need, unless the tile has too many.
func (b *builder) alternative(t *atlasTile, p pose) (id int, ok bool) {
	if id := slices.Index(t.poses, p); id >= 0 {
		return id, true
	}
	id = len(t.poses)
	if id == maxAlternatives {
		return 0, false
	}
	t.poses = append(t.poses, p)
	key := fmt.Sprintf("%d:%d/%d", t.at.X, t.at.Y, id)
	t.source.set(key, integer(id))
	t.source.setIf(p.flipH, key+"/flip_h", yes)
	t.source.setIf(p.flipV, key+"/flip_v", yes)
	t.source.setIf(p.transpose, key+"/transpose", yes)
	t.source.setIf(p.origin != image.Point{}, key+"/texture_origin", vectori(p.origin))
	t.source.setIf(p.fade != 0, key+"/modulate", faded(p.fade))
	t.source.setIf(t.about.Class != "", key+"/custom_data_0", text(t.about.Class))
	t.source.setIf(len(t.about.Fields) > 0, key+"/custom_data_1", b.fields(t.about.Fields))
	return id, true
}

func faded(fade uint8) variant { return color(document.Color{R: 255, G: 255, B: 255, A: 255 - fade}) }
