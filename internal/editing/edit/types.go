package edit

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/undo"
)

func valueNames(e document.Enum) (names []string) {
	for _, v := range e.Values {
		names = append(names, v.Name)
	}
	return names
}

// respells reports whether an edit of an enum may change how fields hold its values.
func respells(old, now document.Enum) bool {
	return old.Flags != now.Flags || old.Numbered != now.Numbered || !slices.Equal(valueNames(old), valueNames(now))
}

// typeEdit is one edit of an enum or a record.
type typeEdit struct{ old, now *document.Class }

// followType keeps the values of a type with it: in objects, cells, embedded tiles and the defaults of classes.
func followType(tx *undo.Tx, old, now *document.Class) {
	level := tx.Level()
	// Where another type answers to either name, the values are that one's.
	was := level.Type(old.Name)
	standsIn := was != nil && was.Kind == document.EntityClass && now.Kind != document.EntityClass
	if level.Type(now.Name) != now || was != nil && was != now && !standsIn {
		return
	}
	t := typeEdit{old, now}
	for _, o := range append(slices.Collect(level.Walk(document.ID{})), level.Settings()) {
		if followed := t.object(level, o); !reflect.DeepEqual(followed, o) {
			tx.Put(followed)
		}
	}
}

func (t typeEdit) object(level *document.Level, original document.Object) document.Object {
	o := original.Clone()
	n := o.Head()
	n.Fields = t.fields(t.declared(fieldtype.ClassOf(level, o), n.Fields))
	fieldtype.ChangeCells(o, t.fields)
	switch o := o.(type) {
	case *document.Settings:
		t.holder(&o.Class, &o.Fields)
	case *document.Layer:
		t.holder(&o.Class, &o.Fields)
	case *document.Class:
		o.Defs = slices.Clone(o.Defs)
		for i := range o.Defs {
			t.fieldDef(&o.Defs[i])
		}
	case *document.RuleSet:
		o.Rules = withRules(o.Rules, func(r *document.Rule) {
			r.Object.Fields = t.fields(t.declared(level.Class(r.Object.Class), r.Object.Fields))
		})
	case *document.Sheet:
		o.Tileset = t.tileset(o.Tileset)
	case *document.Brush, *document.Catalog, *document.Entity, *document.Group, *document.Palette,
		*document.Patch, *document.Stamp:
		// Only their own fields, and those of their cells, hold values.
	}
	return o
}

// declared gives the enum to the values that name none, where their class declares them with it.
func (t typeEdit) declared(class *document.Class, fields document.Fields) document.Fields {
	for _, f := range fields {
		def, _ := class.Def(f.Name)
		named := def.Default.Type == t.old.Name || def.Default.Type == t.now.Name
		if t.now.Kind == document.EnumClass && named && f.Value.Type == "" && f.Value.Kind == t.old.EnumValue().Kind {
			f.Value.Type = t.old.Name
			fields = fields.With(f.Name, f.Value)
		}
	}
	return fields
}

// holder follows a record that a level, a layer or a tile has as its class.
func (t typeEdit) holder(class *string, fields *document.Fields) {
	if t.now.Kind == document.RecordClass && *class == t.old.Name {
		*class, *fields = t.now.Name, withRenamedField(*fields, t.old, t.now)
	}
}

func (t typeEdit) fieldDef(def *document.FieldDef) {
	whole := func(v document.Value) document.Value { return t.fields(document.Fields{{Value: v}})[0].Value }
	def.Default = whole(def.Default)
	if def.Item != nil {
		def.Item = new(whole(*def.Item))
	}
}

func (t typeEdit) tileset(old *document.Tileset) *document.Tileset {
	if old == nil {
		return nil
	}
	set := *old
	set.Fields, set.Tiles = t.fields(set.Fields), slices.Clone(set.Tiles)
	for i := range set.Tiles {
		tile := &set.Tiles[i]
		tile.Fields = t.fields(tile.Fields)
		t.holder(&tile.Class, &tile.Fields)
	}
	return &set
}

func (t typeEdit) fields(fields document.Fields) document.Fields {
	return fields.Map(func(v document.Value) document.Value {
		switch isEnum := t.now.Kind == document.EnumClass; {
		case v.Type != t.old.Name:
		case isEnum && (v.Kind == document.TextValue || v.Kind == document.IntValue):
			return t.enumValue(v)
		case !isEnum && v.Kind == document.RecordValue:
			v.Type, v.Record = t.now.Name, withRenamedField(v.Record, t.old, t.now)
		}
		return v
	})
}

// enumValue keeps what a value means. One that the enum can no longer hold stays as the names
// that it had, which Problems reports, and which mean the same again if the edit is undone.
func (t typeEdit) enumValue(v document.Value) document.Value {
	oldNames, newNames := valueNames(t.old.Enum), valueNames(t.now.Enum)
	chosen, known := t.old.Enum.Chosen(v)
	var names []string
	switch {
	case known:
		for _, i := range chosen {
			names = append(names, oldNames[i])
		}
	case v.Kind == document.TextValue:
		names = strings.Split(v.Text, ",")
	default:
		v.Type = t.now.Name
		return v
	}
	var indexes []int
	renames := fieldtype.RenamedValues(t.old.Enum, t.now.Enum)
	for i, name := range names {
		names[i] = cmp.Or(renames[name], name)
		indexes = append(indexes, slices.Index(newNames, names[i]))
	}
	if slices.Contains(indexes, -1) || len(indexes) > 1 && !t.now.Enum.Flags {
		return document.Value{Text: strings.Join(names, ","), Type: t.now.Name}
	}
	return t.now.EnumValue(indexes...)
}

// withRenamedField returns fields with the name that an edit of their class has given one of them.
func withRenamedField(fields document.Fields, old, now *document.Class) document.Fields {
	from, to := renamedField(old, now)
	if _, taken := fields.Get(to); from == "" || taken {
		return fields
	}
	fields = slices.Clone(fields)
	for i := range fields {
		if fields[i].Name == from {
			fields[i].Name = to
		}
	}
	return fields
}
