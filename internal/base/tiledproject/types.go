package tiledproject

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/foreign"
)

const (
	// MaxDepth is how deeply the records and lists of a default may nest.
	MaxDepth           = 16
	maxProjectWarnings = 100
)

// typeReader turns the property types of a project into classes.
type typeReader struct {
	file document.Path
	// members has those of each class, by the names of both.
	members  map[string]map[string]typeMember
	warnings []string
}

func (r *typeReader) warn(format string, args ...any) {
	if len(r.warnings) < maxProjectWarnings {
		r.warnings = append(r.warnings, r.file.File()+": "+fmt.Sprintf(format, args...))
	}
}

func (r *typeReader) classes(types []propertyType) (list []*document.Class) {
	r.members = map[string]map[string]typeMember{}
	var usable []propertyType
	for _, t := range types {
		switch {
		case t.Name == "" || r.members[t.Name] != nil:
			r.warn("a type is left out, since its name %.40q is empty or taken", t.Name)
		case t.Type != "class" && t.Type != "enum" && t.Type != "": // before Tiled 1.8 there were only enums
			r.warn("the type %.40q is left out, since it is a %.40q and not an enum or a class", t.Name, t.Type)
		default:
			usable = append(usable, t)
			r.members[t.Name] = map[string]typeMember{}
			for _, m := range t.Members {
				r.members[t.Name][m.Name] = m
			}
		}
	}
	for _, t := range usable {
		c := &document.Class{Node: document.Node{ID: foreign.TiledTypeID(t.Name), Name: t.Name}}
		if t.Type == "class" {
			r.fillClass(c, t)
		} else {
			fillEnum(c, t)
		}
		list = append(list, c)
	}
	return list
}

func fillEnum(c *document.Class, t propertyType) {
	c.Kind = document.EnumClass
	c.Enum = document.Enum{Flags: t.ValuesAsFlags, Numbered: t.StorageType == "int"}
	for _, name := range t.Values {
		c.Enum.Values = append(c.Enum.Values, document.EnumValue{Name: name})
	}
}

func (r *typeReader) fillClass(c *document.Class, t propertyType) {
	if !slices.Contains(t.UseAs, "object") && !slices.Contains(t.UseAs, "tile") {
		c.Kind = document.RecordClass
	}
	c.Color, _ = foreign.TiledColor(t.Color) // it is only a hint, and none will do
	for _, m := range t.Members {
		v, ok := r.value(m, 0)
		if !ok {
			r.warn("the default of %.40q in the class %.40q is not a %.40s, and is left out", m.Name, t.Name, cmp.Or(m.Type, "string"))
		}
		c.Defs = append(c.Defs, document.FieldDef{Name: m.Name, Default: v})
	}
}

// value converts a member's value, and reports whether it is one of the member's type.
func (r *typeReader) value(m typeMember, depth int) (v document.Value, ok bool) {
	v.Type = m.PropertyType
	read := func(into any) bool { return len(m.Value) == 0 || json.Unmarshal(m.Value, into) == nil }
	var text string
	switch m.Type {
	case "", "string":
		ok = read(&v.Text)
		v = foreign.TiledVector(v)
	case "bool":
		v.Kind = document.BoolValue
		ok = read(&v.Bool)
	case "int":
		v.Kind = document.IntValue
		ok = read(&v.Int)
	case "float":
		v.Kind = document.FloatValue
		ok = read(&v.Float)
	case "color":
		v.Kind = document.ColorValue
		ok = read(&text)
		v.Color, _ = foreign.TiledColor(text) // the empty text is no colour
	case "file":
		v.Kind = document.FileValue
		ok = read(&text)
		v.File = r.file.Dir().Resolve(text)
	case "object": // a number means nothing outside a map
		v.Kind, ok = document.RefValue, true
	case "class":
		var given map[string]json.RawMessage
		v.Kind = document.RecordValue
		if depth < MaxDepth && read(&given) {
			v.Record, ok = r.record(m.PropertyType, given, depth)
		}
	case "list":
		var items []typeMember
		v.Kind = document.ListValue
		if depth < MaxDepth && read(&items) {
			v.List, ok = r.list(items, depth)
		}
	}
	return v, ok
}

// record converts the members that a default sets. As in Tiled, one that its class no longer has does not count.
func (r *typeReader) record(class string, given map[string]json.RawMessage, depth int) (fields document.Fields, ok bool) {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		m, declared := r.members[class][name]
		if !declared {
			continue
		}
		m.Value = given[name]
		v, ok := r.value(m, depth+1)
		if !ok {
			return nil, false
		}
		fields = append(fields, document.Field{Name: name, Value: v})
	}
	return fields, true
}

func (r *typeReader) list(items []typeMember, depth int) (values []document.Value, ok bool) {
	for _, item := range items {
		v, ok := r.value(item, depth+1)
		if !ok {
			return nil, false
		}
		values = append(values, v)
	}
	return values, true
}
