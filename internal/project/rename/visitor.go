package rename

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/internal/editing/rules"
)

// visitor finds every name of a class and of a field in a copy of an object. Either function may be nil.
type visitor struct {
	level *document.Level
	class func(name *string)
	// fields is given the names of all fields of one holder, with its class as it was.
	fields func(class string, names ...*string)
}

func (v visitor) className(name *string) {
	if v.class != nil {
		v.class(name)
	}
}

func (v visitor) fieldNames(class string, names ...*string) {
	if v.fields != nil {
		v.fields(class, names...)
	}
}

// holder visits something that has a class and fields.
func (v visitor) holder(class *string, fields *document.Fields) {
	v.fieldList(*class, fields)
	v.className(class)
}

func (v visitor) fieldList(class string, fields *document.Fields) {
	*fields = slices.Clone(*fields)
	names := make([]*string, len(*fields))
	for i := range *fields {
		names[i] = &(*fields)[i].Name
		v.value(&(*fields)[i].Value)
	}
	v.fieldNames(class, names...)
}

func (v visitor) value(value *document.Value) {
	v.holder(&value.Type, &value.Record)
	value.List = slices.Clone(value.List)
	for i := range value.List {
		v.value(&value.List[i])
	}
}

func (v visitor) object(original document.Object) document.Object {
	o := original.Clone()
	class := ""
	switch o := o.(type) {
	case *document.Entity:
		class = v.level.Effective(o).Class
		v.className(&o.Class)
	case *document.Settings:
		class = o.Class
		v.className(&o.Class)
	case *document.Layer:
		class = o.Class
		v.layer(o)
	case *document.Class:
		v.definition(o)
	case *document.Sheet:
		o.Tileset = v.tileset(o.Tileset)
	case *document.Group:
		o.Instance = v.instance(o)
	case *document.RuleSet:
		v.ruleSet(o)
	case *document.Brush, *document.Patch, *document.Catalog, *document.Palette, *document.Stamp:
		// These have only fields.
	}
	v.fieldList(class, &o.Head().Fields)
	fieldtype.ChangeCells(o, func(fields document.Fields) document.Fields {
		v.fieldList("", &fields)
		return fields
	})
	return o
}

func (v visitor) layer(l *document.Layer) {
	v.className(&l.Class)
	if l.Rules != nil {
		l.Rules = new(*l.Rules)
		v.fieldNames("", &l.Rules.BiomeField)
	}
}

func (v visitor) definition(c *document.Class) {
	c.Defs = slices.Clone(c.Defs)
	names := make([]*string, len(c.Defs))
	for i := range c.Defs {
		def := &c.Defs[i]
		names[i] = &def.Name
		v.value(&def.Default)
		if def.Item != nil {
			def.Item = new(*def.Item)
			v.value(def.Item)
		}
	}
	v.fieldNames(c.Name, names...)
	v.fieldNames(c.Name, &c.LookField)
	v.className(&c.Name)
}

func (v visitor) tileset(old *document.Tileset) *document.Tileset {
	if old == nil {
		return nil
	}
	ts := *old
	v.fieldList("", &ts.Fields)
	ts.Tiles = slices.Clone(ts.Tiles)
	for i := range ts.Tiles {
		tile := &ts.Tiles[i]
		v.holder(&tile.Class, &tile.Fields)
		tile.Shapes = slices.Clone(tile.Shapes)
		for j := range tile.Shapes {
			v.holder(&tile.Shapes[j].Class, &tile.Shapes[j].Fields)
		}
	}
	return &ts
}

// instance renames what the prefab gave too, or the members would seem to override it.
func (v visitor) instance(g *document.Group) *document.Instance {
	if g.Instance == nil {
		return nil
	}
	in := *g.Instance
	in.Members = slices.Clone(in.Members)
	for i, m := range in.Members {
		class := ""
		if e := v.level.Entity(g.MemberID(m.Source)); e != nil {
			class = v.level.Effective(e).Class
		}
		v.fieldList(class, &in.Members[i].Fields)
	}
	return &in
}

func (v visitor) ruleSet(set *document.RuleSet) {
	if !slices.ContainsFunc(set.Rules.Groups, placesEntities) {
		return
	}
	set.Rules = rules.Clone(set.Rules)
	for _, r := range set.Rules.All() {
		v.holder(&r.Object.Class, &r.Object.Fields)
	}
}

func placesEntities(g document.RuleGroup) bool {
	return slices.ContainsFunc(g.Rules, func(r document.Rule) bool { return r.Object.Class != "" })
}
