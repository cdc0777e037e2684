package tiled

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/io/tiled/internal/tree"
)

// targets gives the IDs of the objects that a property can name by number.
type targets map[int]document.ID

// fields takes the properties of an element.
func fields(owner *tree.Element, objects targets) document.Fields {
	var list document.Fields
	place := map[string]int{}
	for _, e := range owner.Listed("properties", "property") {
		f := document.Field{Name: e.Attr("name"), Value: value(e, objects)}
		if i, ok := place[f.Name]; ok {
			e.Warn("property %q is given twice; the last value is kept", f.Name)
			list[i] = f
			continue
		}
		place[f.Name], list = len(list), append(list, f)
	}
	return list
}

func value(e *tree.Element, objects targets) document.Value {
	v := document.Value{Type: e.Attr("propertytype")}
	switch kind := e.Attr("type"); kind {
	case "", "string":
		v.Text = text(e)
		v = restoreVector(v)
	case "bool":
		v.Kind, v.Bool = document.BoolValue, e.Bool("value", false)
	case "int":
		v.Kind, v.Int = document.IntValue, integer(e)
	case "float":
		v.Kind, v.Float = document.FloatValue, e.Float("value", 0)
	case "color":
		v.Kind, v.Color = document.ColorValue, e.Color("value", document.Color{})
	case "file":
		v.Kind, v.File = document.FileValue, e.Dir().Resolve(text(e))
	case "object":
		number := e.Int("value", 0, 0, math.MaxInt32)
		if v.Kind, v.Ref = document.RefValue, objects[number]; number != 0 && v.Ref.IsZero() {
			e.Warn("a property names object %d, which is not in the map, so it now names none", number)
		}
	case "class":
		v.Kind, v.Record = document.RecordValue, fields(e, objects)
	case "list":
		v.Kind = document.ListValue
		for _, item := range e.Children("item") {
			v.List = append(v.List, value(item, objects))
		}
	default:
		e.Warn("the property type %.40q is not known, so its values are kept as text", kind)
		v.Text, v.Type = text(e), cmp.Or(v.Type, kind)
	}
	return v
}

// text takes a value from the attribute, or from the element where it has several lines.
func text(e *tree.Element) string {
	if s := e.Attr("value"); s != "" {
		return s
	}
	return string(e.Text())
}

func integer(e *tree.Element) int64 {
	if n, err := strconv.ParseInt(strings.TrimSpace(e.Attr("value")), 10, 64); err == nil {
		return n
	}
	return int64(e.Int("value", 0, -1<<53, 1<<53))
}
