package tiled

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/foreign"
	"fio-editor/io/tiled/internal/tree"
)

// targets gives the IDs of the objects that a property can name by number.
type targets map[int]document.ID

// fields takes the properties of an element.
func fields(owner *tree.Element, objects targets) document.Fields {
	return propertyReader{owner, objects}.members(owner, "")
}

// propertyReader reads the properties of one element, on which it notes the values that a field cannot hold.
type propertyReader struct {
	owner   *tree.Element
	objects targets // nil in a tileset
}

func (r propertyReader) members(of *tree.Element, at tree.Place) document.Fields {
	var list document.Fields
	place := map[string]int{}
	for _, e := range of.Listed("properties", "property") {
		name := e.Attr("name")
		f := document.Field{Name: name, Value: r.value(e, at.Member(name))}
		if i, ok := place[f.Name]; ok {
			e.Warn("property %q is given twice; the last value is kept", f.Name)
			list[i] = f
			continue
		}
		place[f.Name], list = len(list), append(list, f)
	}
	return list
}

func (r propertyReader) value(e *tree.Element, at tree.Place) document.Value {
	v := document.Value{Type: e.Attr("propertytype")}
	switch kind := e.Attr("type"); kind {
	case "", "string":
		v.Text = text(e)
		v = foreign.TiledVector(v)
	case "file":
		v.Kind, v.File = document.FileValue, e.Resolve(text(e))
	case "class":
		v.Kind, v.Record = document.RecordValue, r.members(e, at)
		v = restoreTile(v, e.Resolve)
	case "list":
		v.Kind = document.ListValue
		for i, item := range e.Children("item") {
			v.List = append(v.List, r.value(item, at.Item(i)))
		}
	case "bool", "int", "float", "color", "object":
		stated := text(e)
		if !r.scalar(&v, e, at, strings.TrimSpace(stated)) {
			e.Warn("the %s property %.40q is %.40q, which is kept as text", kind, e.Peek("name"), stated)
			v = document.Value{Text: stated, Type: v.Type}
			r.owner.Note(at, "type", "", kind)
		}
	default:
		e.Warn("the property type %.40q is not known, so its values are kept as text", kind)
		r.owner.Note(at, "type", "", kind)
		r.owner.Note(at, "propertytype", cmp.Or(v.Type, kind), v.Type)
		v.Text, v.Type = text(e), cmp.Or(v.Type, kind)
	}
	return v
}

// scalar sets v to a switch, number, colour or reference, and reports whether the text is one.
func (r propertyReader) scalar(v *document.Value, e *tree.Element, at tree.Place, stated string) (ok bool) {
	switch e.Peek("type") {
	case "bool":
		v.Kind, v.Bool = document.BoolValue, tree.IsTrue(stated)
		return true
	case "int":
		v.Kind = document.IntValue
		v.Int, ok = parseInteger(stated)
	case "float":
		v.Kind = document.FloatValue
		v.Float, ok = parseFinite(stated)
	case "color":
		v.Kind = document.ColorValue
		v.Color, ok = foreign.TiledColor(stated)
		if ok && v.Color == (document.Color{}) {
			r.owner.Note(at, "value", "", clearColor)
		}
	case "object":
		var number int64
		number, ok = parseInteger(stated)
		v.Kind, v.Ref = document.RefValue, r.reference(e, at, number)
	}
	return ok || stated == ""
}

// clearColor is how Tiled spells the colour that a level takes for none.
const clearColor = "#00000000"

// reference returns the object of a number. A number that names none in the map,
// or that stands in a tileset, is kept for writing back.
func (r propertyReader) reference(e *tree.Element, at tree.Place, number int64) document.ID {
	if id, found := r.objects[int(number)]; found && number > 0 {
		return id
	}
	if number != 0 && r.objects != nil {
		e.Warn("a property names object %d, which is not in the map; the number is kept", number)
	}
	r.owner.Note(at, "value", "0", strconv.FormatInt(number, 10))
	return document.ID{}
}

// text takes a value from the attribute, or from the element where it has several lines.
func text(e *tree.Element) string {
	if s := e.Attr("value"); s != "" {
		return s
	}
	return string(e.Text())
}

func parseFinite(text string) (float64, bool) {
	v, err := strconv.ParseFloat(text, 64)
	if err != nil || v == 0 || math.IsNaN(v) || math.IsInf(v, 0) {
		return 0, err == nil && v == 0 // never a negative zero
	}
	return v, true
}

// parseInteger takes any spelling of a whole number.
func parseInteger(text string) (int64, bool) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n, true
	}
	if v, ok := parseFinite(text); ok && v == math.Trunc(v) && math.Abs(v) <= 1<<53 {
		return int64(v), true
	}
	return 0, false
}

// optionalColor takes a colour that a level holds as zero when there is none.
func optionalColor(e *tree.Element, name string) document.Color {
	c := e.Color(name, document.Color{})
	if c == (document.Color{}) && strings.Trim(e.Peek(name), " #") != "" {
		e.Note("", name, "", clearColor)
	}
	return c
}

// weight takes a probability, of which a level holds no negative one.
func weight(e *tree.Element) float64 {
	stated := e.Float("probability", 1)
	e.Note("", "probability", tree.Number(max(stated, 0)), tree.Number(stated))
	return max(stated, 0)
}
