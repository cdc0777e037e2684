package fio

import (
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/io/internal/codec"
)

var (
	classKind   = codec.Enum[document.ClassKind]("entity", "record", "enum")
	pointLines  = codec.Enum[document.PointLines]("path", "loop", "star", "none")
	limitScope  = codec.Enum[document.LimitScope]("level", "layer", "world")
	limitAction = codec.Enum[document.LimitAction]("refuse", "moveNewest", "discardOldest")
	count       = codec.Between[int](0, math.MaxInt32)
	frameCount  = codec.Between[int](0, document.MaxSpriteFrames)
)

func (s *schema) enumValue(c *codec.Coder, v *document.EnumValue) {
	c.Object(func() {
		codec.Required(c, "name", &v.Name, codec.Text)
		codec.Optional(c, "key", &v.Key, codec.Text)
		codec.Optional(c, "color", &v.Color, color)
		codec.Optional(c, "icon", &v.Icon, s.path)
		codec.Optional(c, "iconRect", &v.IconRect, rect)
	})
}

func limit(c *codec.Coder, v *document.Limit) {
	c.Object(func() {
		codec.Required(c, "count", &v.Count, count)
		codec.Optional(c, "per", &v.Scope, limitScope)
		codec.Optional(c, "action", &v.Action, limitAction)
	})
}

// border maps left, top, right and bottom.
func border(c *codec.Coder, b *document.Border) {
	n := [...]int{b.Left, b.Top, b.Right, b.Bottom}
	codec.Tuple(c, n[:], count)
	if c.Reading() {
		*b = document.Border{Left: n[0], Top: n[1], Right: n[2], Bottom: n[3]}
	}
}

// cellFields maps the fields of some cells, which a file may list in any order.
func (s *schema) cellFields(c *codec.Coder, key string, list *[]document.CellFields) {
	codec.Lines(c, key, list, func(c *codec.Coder, cell *document.CellFields) {
		c.Object(func() {
			codec.Required(c, "at", &cell.At, point)
			c.Member("fields", true, func() { codec.Pairs(c, &cell.Fields, fieldName, s.fieldValue) })
		})
	})
	if !c.Reading() {
		return
	}
	slices.SortFunc(*list, document.CellFields.Compare)
	for i := 1; i < len(*list); i++ {
		if at := (*list)[i].At; at == (*list)[i-1].At {
			c.Failf("the fields of the cell at %d, %d are given twice", at.X, at.Y)
		}
	}
}

// usesTypes reports whether an object has any of the types, looks, limits, scripts or cell fields that version 1 lacks.
func usesTypes(o document.Object) bool {
	if fieldsUseTypes(o.Head().Fields) {
		return true
	}
	switch o := o.(type) {
	case *document.Class:
		return classUsesTypes(o)
	case *document.Entity:
		return !o.Sprite.IsPlain()
	case *document.Layer:
		return len(o.CellFields) > 0
	case *document.Sheet:
		return o.Tileset != nil && tilesetUsesTypes(o.Tileset)
	case *document.Group:
		return o.Instance != nil && instanceUsesTypes(o.Instance)
	case *document.Stamp:
		return len(o.CellFields) > 0
	case *document.Brush, *document.Catalog, *document.Palette, *document.Patch, *document.RuleSet, *document.Settings:
		// Only their own fields can hold any.
	}
	return false
}

func instanceUsesTypes(in *document.Instance) bool {
	return slices.ContainsFunc(in.Members, func(m document.Member) bool { return fieldsUseTypes(m.Fields) }) ||
		slices.ContainsFunc(in.Tiles, func(t document.InstanceTiles) bool { return len(t.CellFields)+len(t.Covered) > 0 })
}

func classUsesTypes(c *document.Class) bool {
	return c.Kind != document.EntityClass || len(c.Enum.Values) > 0 || c.Enum.Flags || c.Enum.Numbered ||
		c.Limit != document.Limit{} || c.LookField != "" || c.Script != "" || !c.Sprite.IsPlain() || fieldsUseTypes(c.Fields) ||
		slices.ContainsFunc(c.Defs, func(d document.FieldDef) bool {
			return d.Item != nil || d.MinItems+d.MaxItems > 0 || d.Lines != document.PathLines || len(d.Extra) > 0 ||
				valueUsesTypes(d.Default)
		})
}

func tilesetUsesTypes(set *document.Tileset) bool {
	found := fieldsUseTypes(set.Fields)
	for _, tile := range set.Tiles {
		found = found || fieldsUseTypes(tile.Fields)
		for _, shape := range tile.Shapes {
			found = found || fieldsUseTypes(shape.Fields)
		}
	}
	for _, autotiles := range set.Terrains {
		found = found || fieldsUseTypes(autotiles.Fields)
		for _, autotile := range autotiles.Terrains {
			found = found || fieldsUseTypes(autotile.Fields)
		}
	}
	return found
}

func fieldsUseTypes(fields document.Fields) bool {
	return slices.ContainsFunc(fields, func(f document.Field) bool { return valueUsesTypes(f.Value) })
}

func valueUsesTypes(v document.Value) bool {
	return v.Kind == document.PointValue || v.Kind == document.TileValue || fieldsUseTypes(v.Record) ||
		slices.ContainsFunc(v.List, valueUsesTypes)
}
