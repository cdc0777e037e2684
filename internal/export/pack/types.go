package pack

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/paths"
	"fio-editor/io/bundle"
)

// usedTypes finds the records and enums that a game can meet: those that values name, and those that they hold in turn.
type usedTypes struct {
	level *document.Level
	found map[*document.Class]bool
}

func findUsedTypes(level *document.Level, classes map[string]*classUse) map[*document.Class]bool {
	u := usedTypes{level, map[*document.Class]bool{}}
	for name := range classes {
		u.defs(level.Class(name))
	}
	for o := range paths.Objects(level) {
		u.fields(o.Head().Fields)
		switch o := o.(type) {
		case *document.Settings:
			u.record(o.Class)
		case *document.Layer:
			u.record(o.Class)
			for _, cell := range o.CellFields {
				u.fields(cell.Fields)
			}
		case *document.Sheet:
			if set := level.Tileset(o.Key); set != nil {
				for i := range set.Tiles {
					u.fields(set.Tiles[i].Fields)
					u.record(set.Tiles[i].Class)
				}
			}
		case *document.Brush, *document.Catalog, *document.Class, *document.Entity, *document.Group,
			*document.Palette, *document.Patch, *document.RuleSet, *document.Stamp:
			// Only their own fields hold values.
		}
	}
	return u.found
}

// record notes the class of a level, a layer or a tile, if that is a record.
func (u usedTypes) record(name string) {
	if t := u.level.Type(name); t != nil && t.Kind == document.RecordClass {
		u.value(document.Value{Type: name})
	}
}

func (u usedTypes) defs(c *document.Class) {
	for _, def := range c.Defs {
		u.value(def.Default)
		if def.Item != nil {
			u.value(*def.Item)
		}
	}
}

func (u usedTypes) fields(fields document.Fields) {
	for _, f := range fields {
		u.value(f.Value)
	}
}

func (u usedTypes) value(v document.Value) {
	if t := u.level.Type(v.Type); t != nil && !u.found[t] && !isBuiltin(t) {
		u.found[t] = true
		u.defs(t)
	}
	u.fields(v.Record)
	for _, item := range v.List {
		u.value(item)
	}
}

// packClass keeps of a class or a type what a game takes from it.
func (s *levelPacker) packClass(c, original *document.Class, u *usage) {
	if original.Kind == document.EntityClass && u.classes[c.Name] != nil && !u.types[original] {
		s.class(c, u.classes[c.Name])
		return
	}
	c.Description, c.Defs = "", slices.Clone(c.Defs)
	for i, def := range c.Defs {
		c.Defs[i] = document.FieldDef{Name: def.Name, Default: def.Default, Item: def.Item}
	}
}

func (r *jsonBuilder) enums() (out map[string]bundle.Enum) {
	for _, t := range r.level.Types() {
		if t.Kind != document.EnumClass {
			continue
		}
		enum := bundle.Enum{Flags: t.Enum.Flags, Numbered: t.Enum.Numbered}
		for _, v := range t.Enum.Values {
			enum.Values = append(enum.Values, bundle.EnumValue{
				Name: v.Name, Color: color(v.Color), Icon: r.file(v.Icon), IconRect: rect(v.IconRect),
			})
		}
		if out == nil {
			out = map[string]bundle.Enum{}
		}
		out[t.Name] = enum
	}
	return out
}

func (r *jsonBuilder) cellFields(l *document.Layer) (out []bundle.CellFields) {
	for _, cell := range l.CellFields {
		out = append(out, bundle.CellFields{Column: cell.At.X, Row: cell.At.Y, Fields: r.fields(cell.Fields)})
	}
	return out
}

// defaults returns the fields that a level or a layer has from the record that is its class.
func (r *jsonBuilder) defaults(o document.Object, class string) document.Fields {
	if _, isEntity := o.(*document.Entity); isEntity {
		return nil
	}
	return r.recordDefaults(class)
}

func (r *jsonBuilder) recordDefaults(class string) (fields document.Fields) {
	if t := r.level.Type(class); t != nil && t.Kind == document.RecordClass {
		for _, def := range t.Defs {
			fields = append(fields, document.Field{Name: def.Name, Value: def.Default})
		}
	}
	return fields
}
