package fio

import (
	"fio-editor/document"
	"fio-editor/io/internal/codec"
)

var paletteKey = codec.Between[document.PaletteKey](1, 255)

func (s *schema) palette(c *codec.Coder, p *document.Palette) {
	c.Object(func() {
		s.node(c, &p.Node, func() {
			codec.Optional(c, "key", &p.Key, paletteKey)
			codec.Default(c, "transparent", &p.Transparent, -1, integer)
			codec.Optional(c, "file", &p.File, s.path)
			codec.List(c, "colors", &p.Colors, color)
		}, nil)
	})
}

func (s *schema) stamp(c *codec.Coder, o *document.Stamp) {
	c.Object(func() {
		s.node(c, &o.Node, func() {
			codec.Optional(c, "slot", &o.Slot, integer)
			codec.List(c, "cells", &o.Cells, placedCell)
			s.cellFields(c, "cellFields", &o.CellFields)
		}, nil)
	})
}

func placedCell(c *codec.Coder, p *document.PlacedCell) {
	c.Object(func() {
		codec.Required(c, "at", &p.At, point)
		codec.Required(c, "tile", &p.Cell, cell)
	})
}

func (s *schema) class(c *codec.Coder, o *document.Class) {
	c.Object(func() {
		s.node(c, &o.Node, func() {
			codec.Optional(c, "kind", &o.Kind, classKind)
			codec.Optional(c, "description", &o.Description, codec.Text)
			codec.Optional(c, "color", &o.Color, color)
			codec.Optional(c, "sprite", &o.Sprite, s.sprite)
			codec.Optional(c, "marker", &o.Marker, codec.Bool)
			codec.Optional(c, "solid", &o.Solid, codec.Bool)
			codec.Optional(c, "box", &o.Box, box)
			codec.Optional(c, "model", &o.Model, s.path)
			codec.Optional(c, "behavesAs", &o.BehavesAs, codec.Text)
			codec.Optional(c, "script", &o.Script, s.path)
			codec.List(c, "inputs", &o.Inputs, codec.Text)
			codec.List(c, "outputs", &o.Outputs, codec.Text)
			codec.Optional(c, "lookField", &o.LookField, codec.Text)
			codec.Optional(c, "limit", &o.Limit, limit)
			codec.Optional(c, "flags", &o.Enum.Flags, codec.Bool)
			codec.Optional(c, "numbered", &o.Enum.Numbered, codec.Bool)
		}, func() {
			codec.Lines(c, "values", &o.Enum.Values, s.enumValue)
			codec.Lines(c, "defs", &o.Defs, s.fieldDef)
		})
	})
}

func (s *schema) fieldDef(c *codec.Coder, d *document.FieldDef) {
	c.Object(func() {
		codec.Required(c, "name", &d.Name, codec.Text)
		codec.Optional(c, "label", &d.Label, codec.Text)
		codec.Always(c, "default", &d.Default, s.value)
		codec.Optional(c, "min", &d.Min, codec.Float)
		codec.Optional(c, "max", &d.Max, codec.Float)
		codec.List(c, "choices", &d.Choices, codec.Text)
		codec.List(c, "choiceLabels", &d.ChoiceLabels, codec.Text)
		if n := len(d.ChoiceLabels); n > 0 && n != len(d.Choices) {
			c.Failf("the field %q has %d choices and %d labels for them", d.Name, len(d.Choices), n)
		}
		codec.List(c, "flags", &d.Flags, fieldFlag)
		codec.List(c, "extensions", &d.Extensions, codec.Text)
		codec.Pointer(c, "item", &d.Item, s.value)
		codec.Optional(c, "minItems", &d.MinItems, count)
		codec.Optional(c, "maxItems", &d.MaxItems, count)
		codec.Optional(c, "lines", &d.Lines, pointLines)
		codec.Optional(c, "help", &d.Help, codec.Text)
		c.Member("extra", len(d.Extra) > 0, func() { codec.Pairs(c, &d.Extra, extraKey, s.extraValue) })
	})
}

func fieldFlag(c *codec.Coder, f *document.Flag) {
	c.Object(func() {
		codec.Required(c, "bit", &f.Bit, int64s)
		codec.Optional(c, "label", &f.Label, codec.Text)
	})
}

func box(c *codec.Coder, b *document.Box) {
	c.Object(func() {
		codec.Required(c, "min", &b.Min, vec3)
		codec.Required(c, "max", &b.Max, vec3)
	})
}
