package fio

import (
	"fio-editor/document"
	"fio-editor/io/internal/codec"
)

// terrainLookKeys maps how a terrain layer is coloured and drawn.
func (s *schema) terrainLookKeys(c *codec.Coder, l *document.TerrainLook) {
	codec.Optional(c, "noShadow", &l.NoShadow, codec.Bool)
	codec.Optional(c, "radius", &l.Radius, codec.Float)
	codec.Optional(c, "detail", &l.Detail, codec.Float)
	codec.List(c, "thresholds", &l.Thresholds, codec.Float)
	codec.Optional(c, "rampHeights", &l.Ramp.Heights, vec2)
	codec.Lines(c, "ramp", &l.Ramp.Stops, rampStop)
	codec.Lines(c, "materials", &l.Materials, s.terrainMaterial)
}

func rampStop(c *codec.Coder, stop *document.RampStop) {
	c.Object(func() {
		codec.Required(c, "at", &stop.At, codec.Float)
		codec.Required(c, "level", &stop.Level, color)
		codec.Default(c, "steep", &stop.Steep, stop.Level, color)
	})
}

func (s *schema) terrainMaterial(c *codec.Coder, m *document.TerrainMaterial) {
	c.Object(func() {
		codec.Required(c, "slot", &m.Slot, integer)
		codec.Optional(c, "name", &m.Name, codec.Text)
		codec.Optional(c, "image", &m.Image, s.path)
		codec.Required(c, "size", &m.Size, codec.Float)
		codec.Optional(c, "tint", &m.Tint, color)
		codec.Default(c, "rule", &m.Rule, document.NewTerrainRule(), terrainRule)
	})
}

func terrainRule(c *codec.Coder, r *document.TerrainRule) {
	usual := document.NewTerrainRule()
	c.Object(func() {
		codec.Default(c, "on", &r.On, true, codec.Bool)
		codec.Default(c, "heights", &r.Heights, usual.Heights, vec2)
		codec.Default(c, "slopes", &r.Slopes, usual.Slopes, vec2)
		codec.Default(c, "heightBlend", &r.HeightBlend, usual.HeightBlend, codec.Float)
		codec.Default(c, "slopeBlend", &r.SlopeBlend, usual.SlopeBlend, codec.Float)
	})
}

// hasTerrainLook reports whether an object is a layer whose ground has colours or settings of its own.
func hasTerrainLook(o document.Object) bool {
	l, ok := o.(*document.Layer)
	return ok && !l.Look.IsZero()
}
