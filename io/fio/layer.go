package fio

import (
	"image"

	"fio-editor/document"
	"fio-editor/io/internal/codec"
)

var (
	plane     = codec.Enum[document.Plane]("floor", "wall")
	gridKind  = codec.Enum[document.GridKind]("orthogonal", "isometric", "staggered", "hexagonal")
	drawOrder = codec.Enum[document.DrawOrder]("rightDown", "rightUp", "leftDown", "leftUp")
	blend     = codec.Enum[document.Blend]("normal", "add", "multiply", "screen")
	wrap      = codec.Enum[document.Wrap]("blank", "repeat", "clamp")
	sorting   = codec.Enum[document.Sorting]("depth", "order", "amongTiles")
	cellValue = codec.Between[uint32](0, document.MaxTileID)
)

func (s *schema) layerKeys(c *codec.Coder, l *document.Layer) {
	if c.Reading() {
		l.Grid = s.level.Settings().Grid
	}
	codec.Optional(c, "class", &l.Class, codec.Text)
	codec.Optional(c, "plane", &l.Plane, plane)
	codec.Optional(c, "origin", &l.Origin, vec3)
	codec.Default(c, "opacity", &l.Opacity, 1, codec.Float)
	codec.Default(c, "tint", &l.Tint, white, color)
	codec.Optional(c, "blend", &l.Blend, blend)
	codec.Default(c, "parallax", &l.Parallax, document.Vec2{1, 1}, vec2)
	codec.Optional(c, "parallaxCenter", &l.ParallaxCenter, vec2)
	codec.Optional(c, "wrapX", &l.WrapX, wrap)
	codec.Optional(c, "wrapY", &l.WrapY, wrap)
	codec.Always(c, "grid", &l.Grid, grid)
	codec.Optional(c, "bounds", &l.Bounds, rect)
	codec.Optional(c, "heightStep", &l.HeightStep, codec.Float)
	codec.Optional(c, "mapImage", &l.MapImage, s.path)
	codec.Optional(c, "mapCatalog", &l.MapCatalog, s.path)
	codec.Pointer(c, "rules", &l.Rules, layerRules)
	codec.Optional(c, "image", &l.Image, s.path)
	codec.Optional(c, "colorKey", &l.ColorKey, color)
	codec.Optional(c, "scroll", &l.Scroll, vec2)
	codec.Optional(c, "imageOffset", &l.ImageOffset, vec2)
	codec.Optional(c, "imageScale", &l.ImageScale, vec2)
	codec.Optional(c, "frame", &l.Frame, vec2)
	codec.Optional(c, "sorting", &l.Sorting, sorting)
	codec.Optional(c, "color", &l.Color, color)
	if l.Kind == document.TerrainLayer {
		s.terrainKeys(c, &l.Land)
		s.terrainLookKeys(c, &l.Look)
	}
	codec.Lines(c, "scatter", &l.Scatter, s.scatterKind)
	codec.Lines(c, "values", &l.Values, namedValue)
	s.cellFields(c, "cellFields", &l.CellFields)
}

func grid(c *codec.Coder, g *document.Grid) {
	if c.Reading() {
		*g = document.Grid{Cell: image.Pt(16, 16)}
	}
	c.Object(func() {
		codec.Optional(c, "kind", &g.Kind, gridKind)
		codec.Always(c, "cell", &g.Cell, point)
		codec.Optional(c, "hexSide", &g.HexSide, integer)
		codec.Optional(c, "staggerX", &g.StaggerX, codec.Bool)
		codec.Optional(c, "staggerEven", &g.StaggerEven, codec.Bool)
		codec.Optional(c, "order", &g.Order, drawOrder)
		codec.Optional(c, "skew", &g.Skew, point)
	})
}

func namedValue(c *codec.Coder, v *document.NamedValue) {
	c.Object(func() {
		codec.Required(c, "value", &v.Value, cellValue)
		codec.Optional(c, "name", &v.Name, codec.Text)
		codec.Optional(c, "color", &v.Color, color)
	})
}
