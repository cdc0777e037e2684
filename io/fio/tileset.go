package fio

import (
	"cmp"
	"io"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/foreign"
	"fio-editor/io/internal/codec"
)

var (
	collision          = codec.Enum[document.Collision]("passable", "solid", "oneWay", "shapes")
	autotileKind       = codec.Enum[document.AutotileSetKind]("corner", "edge", "mixed")
	tileNumber         = codec.Between[document.TileID](0, document.MaxTileID)
	tileIndex          = codec.Between[int](0, document.MaxTileIndex)
	autotileTypeNumber = codec.Between[uint8](0, 255)
)

// EncodeTileset writes a tileset for a file of its own in the folder dir.
func EncodeTileset(w io.Writer, name string, ts *document.Tileset, dir document.Path) error {
	s := &schema{dir: dir, needsVersion2: tilesetNeedsVersion2(ts)}
	return s.encode(w, tilesetFormat, func(c *codec.Coder) { s.tilesetFile(c, &name, ts) })
}

// DecodeTileset reads a tileset file.
func DecodeTileset(data []byte, file document.Path) (name string, ts *document.Tileset, warnings []string, err error) {
	s, ts := &schema{}, &document.Tileset{}
	warnings, err = s.decode(data, file, tilesetFormat, func(c *codec.Coder) { s.tilesetFile(c, &name, ts) })
	if err != nil {
		return "", nil, nil, err
	}
	return name, ts, warnings, nil
}

func (s *schema) tilesetFile(c *codec.Coder, name *string, ts *document.Tileset) {
	codec.Optional(c, "name", name, codec.Text)
	s.tilesetKeys(c, ts)
}

func (s *schema) sheet(c *codec.Coder, o *document.Sheet) {
	c.Object(func() {
		s.node(c, &o.Node, func() {
			codec.Optional(c, "key", &o.Key, sheetKey)
			codec.Optional(c, "file", &o.File, s.path)
		}, func() {
			codec.Pointer(c, "tileset", &o.Tileset, func(c *codec.Coder, ts *document.Tileset) {
				c.Object(func() { s.tilesetKeys(c, ts) })
			})
		})
	})
}

func (s *schema) tilesetKeys(c *codec.Coder, ts *document.Tileset) {
	s.annotated(c, &ts.Fields, &ts.Extra, func() {
		codec.Optional(c, "image", &ts.Image, s.path)
		codec.Optional(c, "imageSize", &ts.ImageSize, point)
		codec.Optional(c, "tileSize", &ts.TileSize, point)
		if !ts.IsCollection() && min(ts.TileSize.X, ts.TileSize.Y) < 1 {
			c.Warnf(`a tileset with an "image" has no tiles until it gets a "tileSize"`)
		}
		codec.Optional(c, "margin", &ts.Margin, extent)
		codec.Optional(c, "spacing", &ts.Spacing, extent)
		codec.Optional(c, "colorKey", &ts.ColorKey, color)
		codec.Optional(c, "offset", &ts.Offset, vec2)
		codec.Optional(c, "fitGrid", &ts.FitGrid, codec.Bool)
		codec.Optional(c, "keepAspect", &ts.KeepAspect, codec.Bool)
		codec.Optional(c, "transformations", &ts.Transformations, transformations)
	}, func() {
		t := tiles{s, ts}
		sorted(c, "tiles", &ts.Tiles, t.tile, func(t document.Tile) document.TileID { return t.ID }, "tile")
		codec.Lines(c, "terrainSets", &ts.Terrains, t.autotileSet)
	})
	if c.Reading() {
		foreign.AdoptTransformations(ts)
	}
}

func transformations(c *codec.Coder, t *document.Transformations) {
	c.Object(func() {
		codec.Optional(c, "flipX", &t.FlipX, codec.Bool)
		codec.Optional(c, "flipY", &t.FlipY, codec.Bool)
		codec.Optional(c, "rotate", &t.Rotate, codec.Bool)
		codec.Optional(c, "preferUntransformed", &t.PreferUntransformed, codec.Bool)
	})
}

// sorted maps a list that the document keeps in order of a unique number. A
// file may have it in any order.
func sorted[T any, N document.TileID | uint16](c *codec.Coder, key string, list *[]T, code codec.Func[T], number func(T) N, noun string) {
	seen := map[N]bool{}
	codec.Lines(c, key, list, func(c *codec.Coder, item *T) {
		code(c, item)
		n := number(*item)
		if seen[n] {
			c.Failf("%s %d is listed twice", noun, n)
		}
		seen[n] = true
	})
	if c.Reading() {
		slices.SortFunc(*list, func(a, b T) int { return cmp.Compare(number(a), number(b)) })
	}
}

// tiles maps the parts of one tileset, which is nil if it is in another file.
type tiles struct {
	*schema
	of *document.Tileset
}

// id maps a tile as its column and row, or in a collection as its number.
func (t tiles) id(c *codec.Coder, v *document.TileID) {
	collection := t.of != nil && t.of.IsCollection()
	if c.Reading() && c.Kind() != codec.NumberKind || !c.Reading() && !collection {
		at := v.Place()
		n := [...]int{at.X, at.Y}
		codec.Tuple(c, n[:], tileIndex)
		if c.Reading() {
			*v = document.TileAt(n[0], n[1])
		}
		return
	}
	if t.of == nil {
		c.Failf("give the tile as [column, row]: its tileset is in another file, so a number cannot be counted off")
		return
	}
	tileNumber(c, v)
	if collection {
		return
	}
	// A number on a sheet counts row by row.
	span := t.of.Span(t.of.ImageSize)
	switch n := int(*v); {
	case span.X*span.Y <= 0:
		c.Failf(`give the tile as [column, row], or give its tileset an "imageSize" and a "tileSize"`)
	case n >= span.X*span.Y:
		c.Failf("there is no tile %d on a sheet of %d×%d tiles", n, span.X, span.Y)
	default:
		*v = document.TileAt(n%span.X, n/span.X)
	}
}

func (t tiles) tile(c *codec.Coder, v *document.Tile) {
	c.Object(func() {
		t.annotated(c, &v.Fields, &v.Extra, func() {
			codec.Required(c, "tile", &v.ID, t.id)
			codec.Optional(c, "class", &v.Class, codec.Text)
			codec.Optional(c, "image", &v.Image, t.path)
			codec.Optional(c, "imageSize", &v.ImageSize, point)
			codec.Optional(c, "rect", &v.Rect, rect)
			codec.Default(c, "weight", &v.Weight, 1, codec.Float)
			codec.Optional(c, "collision", &v.Collision, collision)
			codec.List(c, "shapes", &v.Shapes, t.tileShape)
			codec.List(c, "frames", &v.Animation.Frames, t.frame)
			codec.Optional(c, "frameTicks", &v.Animation.FrameTicks, integer)
			if c.Member("side", v.HasSide, func() { t.id(c, &v.Side) }) && c.Reading() {
				v.HasSide = true
			}
		}, nil)
	})
}

func (t tiles) frame(c *codec.Coder, f *document.Frame) {
	c.Object(func() {
		codec.Required(c, "tile", &f.Tile, t.id)
		codec.Optional(c, "millis", &f.Millis, integer)
	})
}

func (s *schema) tileShape(c *codec.Coder, v *document.TileShape) {
	c.Object(func() {
		s.annotated(c, &v.Fields, &v.Extra, func() {
			codec.Optional(c, "name", &v.Name, codec.Text)
			codec.Optional(c, "class", &v.Class, codec.Text)
			codec.Optional(c, "pos", &v.Pos, vec2)
			codec.Optional(c, "roll", &v.Roll, codec.Float)
			shapeKey(c, &v.Shape)
		}, nil)
	})
}

func (t tiles) autotileSet(c *codec.Coder, set *document.AutotileSet) {
	mark := func(c *codec.Coder, m *document.AutotileMark) {
		c.Object(func() {
			codec.Required(c, "tile", &m.Tile, t.id)
			codec.Required(c, "wang", &m.Wang, func(c *codec.Coder, w *document.Wang) { codec.Tuple(c, w[:], autotileTypeNumber) })
		})
		for i, rank := range m.Wang {
			if c.Reading() && int(rank) > len(set.Terrains) {
				c.Warnf("the autotile set %q has no type %d; marks of it are cleared", set.Name, rank)
				m.Wang[i] = 0
			}
		}
	}
	c.Object(func() {
		t.annotated(c, &set.Fields, &set.Extra, func() {
			codec.Optional(c, "name", &set.Name, codec.Text)
			codec.Always(c, "kind", &set.Kind, autotileKind)
		}, func() {
			codec.Lines(c, "terrains", &set.Terrains, t.autotileType)
			sorted(c, "marks", &set.Marks, mark, func(m document.AutotileMark) document.TileID { return m.Tile }, "tile")
		})
	})
}

func (s *schema) autotileType(c *codec.Coder, v *document.Autotile) {
	c.Object(func() {
		s.annotated(c, &v.Fields, &v.Extra, func() {
			codec.Optional(c, "name", &v.Name, codec.Text)
			codec.Optional(c, "color", &v.Color, color)
			codec.Default(c, "weight", &v.Weight, 1, codec.Float)
		}, nil)
	})
}
