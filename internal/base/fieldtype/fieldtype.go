// Package fieldtype says what the declarations of classes, records and enums mean for
// values: which fields an object or a record has, and which of them are points on the map.
// It only reads a level.
package fieldtype

import (
	"cmp"
	"image"
	"slices"

	"fio-editor/document"
)

// ClassOf returns the class that declares an object's fields: that of an entity, or the record
// that a level or a layer names as its class. It is nil if there is none.
func ClassOf(level *document.Level, o document.Object) *document.Class {
	switch o := o.(type) {
	case *document.Entity:
		return level.Class(level.Effective(o).Class)
	case *document.Layer:
		return Record(level, o.Class)
	case *document.Settings:
		return Record(level, o.Class)
	case *document.Brush, *document.Catalog, *document.Class, *document.Group, *document.Palette,
		*document.Patch, *document.RuleSet, *document.Sheet, *document.Stamp:
		// These have no class.
	}
	return nil
}

// Record returns the record with a name, or nil.
func Record(level *document.Level, name string) *document.Class {
	if c := level.Type(name); c != nil && c.Kind != document.EnumClass {
		return c
	}
	return nil
}

// OfCell returns the record that the tile in a cell names as its class, or nil, and the tile's fields.
func OfCell(level *document.Level, layer document.ID, p image.Point) (*document.Class, document.Fields) {
	c := level.Cell(layer, p)
	set := level.Tileset(c.Sheet())
	if set == nil {
		return nil, nil
	}
	tile := set.Tile(c.Tile())
	return Record(level, tile.Class), tile.Fields
}

// Item returns the declaration of each item of a list. Its Default is the zero Value if the list takes any.
func Item(list document.FieldDef) document.FieldDef {
	return document.FieldDef{
		Default: *cmp.Or(list.Item, &document.Value{}), Min: list.Min, Max: list.Max,
		Choices: list.Choices, ChoiceLabels: list.ChoiceLabels, Flags: list.Flags, Extensions: list.Extensions,
	}
}

// Members lists the members that the type of a record declares.
func Members(level *document.Level, v document.Value) []document.FieldDef {
	if c := Record(level, v.Type); c != nil && v.Kind == document.RecordValue {
		return c.Defs
	}
	return nil
}

// maxDepth ends the filling of a record whose type holds itself.
const maxDepth = 8

// maxFilled bounds the members that one value is given, since types that hold each other multiply.
const maxFilled = 4096

// Filled returns v with the defaults of the members that its records do not set.
func Filled(level *document.Level, v document.Value) document.Value {
	room := maxFilled
	return filled(level, v, 0, &room)
}

func filled(level *document.Level, v document.Value, depth int, room *int) document.Value {
	if v.Kind != document.ListValue && v.Kind != document.RecordValue {
		return v
	}
	v.List, v.Record = slices.Clone(v.List), slices.Clone(v.Record)
	for _, def := range Members(level, v) {
		if _, set := v.Record.Get(def.Name); !set && depth < maxDepth && *room > 0 {
			v.Record = append(v.Record, document.Field{Name: def.Name, Value: def.Default})
			*room--
		}
	}
	for i := range v.List {
		v.List[i] = filled(level, v.List[i], depth+1, room)
	}
	for i := range v.Record {
		v.Record[i].Value = filled(level, v.Record[i].Value, depth+1, room)
	}
	return v
}

// EnumOf returns the enum of a value: the one that it names, or else the one that its field is declared with.
func EnumOf(level *document.Level, def document.FieldDef, v document.Value) *document.Class {
	if v.Type == "" {
		v.Type = def.Default.Type
	}
	return level.EnumOf(v)
}
