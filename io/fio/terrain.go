package fio

import (
	"fio-editor/document"
	"fio-editor/io/internal/codec"
)

// terrainKeys maps the keys that only a terrain layer has.
func (s *schema) terrainKeys(c *codec.Coder, l *document.TerrainSettings) {
	usual := document.NewTerrainSettings()
	codec.Optional(c, "heights", &l.Heights, s.tileSource)
	codec.Optional(c, "imagery", &l.Imagery, s.tileSource)
	codec.Optional(c, "normals", &l.Normals, s.tileSource)
	codec.Optional(c, "latitude", &l.Latitude, codec.Float)
	codec.Optional(c, "longitude", &l.Longitude, codec.Float)
	codec.Default(c, "minZoom", &l.MinZoom, usual.MinZoom, integer)
	codec.Default(c, "maxZoom", &l.MaxZoom, usual.MaxZoom, integer)
	codec.Default(c, "spacing", &l.Spacing, usual.Spacing, codec.Float)
	codec.Optional(c, "black", &l.Black, codec.Float)
	codec.Default(c, "white", &l.White, usual.White, codec.Float)
	codec.Default(c, "unitsPerMeter", &l.UnitsPerMeter, usual.UnitsPerMeter, codec.Float)
	codec.Optional(c, "datum", &l.Datum, codec.Float)
	codec.Default(c, "heightScale", &l.HeightScale, usual.HeightScale, codec.Float)
	codec.Default(c, "normalScale", &l.NormalScale, usual.NormalScale, codec.Float)
	codec.Optional(c, "attribution", &l.Attribution, codec.Text)
	codec.Optional(c, "bakeCenter", &l.BakeCenter, vec2)
	codec.Default(c, "bakeSize", &l.BakeSize, usual.BakeSize, vec2)
	codec.Optional(c, "generated", &l.Generated, generatedHeights)
	codec.Optional(c, "editGrid", &l.EditGrid, groundGrid)
}

func (s *schema) tileSource(c *codec.Coder, v *document.TileSource) {
	codec.Spelled(c, v,
		func(source document.TileSource) string {
			if source.IsURL() {
				return string(source)
			}
			return document.Path(source).RelativeTo(s.dir)
		},
		func(ref string) (document.TileSource, error) {
			if source := document.TileSource(ref); source.IsURL() {
				return source, nil
			}
			return document.TileSource(s.dir.Resolve(ref)), nil
		})
}
