package tiled

import (
	"math"
	"strconv"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/foreign"
	"fio-editor/io/tiled/internal/tree"
)

func (w *writer) properties(n *tree.Node, fields document.Fields, owner document.Object) {
	for i, name := range distinctNames(fields) {
		w.losses.AddIf(name != fields[i].Name, "the later values of a repeated field get names that end in #2, #3 and so on", owner)
		w.value(n.Only("properties").Add("property").Set("name", name), fields[i].Value, owner)
	}
}

// distinctNames numbers the repeats of a name, since Tiled keeps only one property of each.
func distinctNames(fields document.Fields) []string {
	taken := make(map[string]bool, len(fields))
	for _, f := range fields {
		taken[f.Name] = true
	}
	names, counts := make([]string, len(fields)), map[string]int{}
	for i, f := range fields {
		names[i] = f.Name
		counts[f.Name]++
		if counts[f.Name] == 1 {
			continue
		}
		for taken[f.Name+"#"+strconv.Itoa(counts[f.Name])] {
			counts[f.Name]++
		}
		names[i] = f.Name + "#" + strconv.Itoa(counts[f.Name])
	}
	return names
}

// value fills a property, or an item of a list.
func (w *writer) value(n *tree.Node, v document.Value, owner document.Object) {
	n.Unless("propertytype", v.Type, "")
	set := func(kind, text string) { n.Set("type", kind).Set("value", text) }
	switch v.Kind {
	case document.TextValue:
		if strings.Contains(v.Text, "\n") {
			n.Text = v.Text
		} else {
			n.Set("value", v.Text)
		}
	case document.BoolValue:
		set("bool", strconv.FormatBool(v.Bool))
	case document.IntValue:
		w.losses.AddIf(!fitsInt(v.Int), largeIntegers, owner)
		set("int", strconv.FormatInt(v.Int, 10))
	case document.FloatValue:
		set("float", tree.Number(v.Float))
	case document.ColorValue:
		set("color", either(v.Color == document.Color{}, "", hexColor(v.Color, true)))
	case document.VectorValue:
		n.Set("propertytype", foreign.TiledVectorType).Set("value", vectorText(v.Vector))
	case document.PointValue:
		n.Set("propertytype", foreign.TiledPointType).Set("value", vectorText(v.Vector))
	case document.TileValue:
		w.properties(n.Set("propertytype", tileType).Set("type", "class"), tileRecord(v).Record, owner)
	case document.FileValue:
		set("file", w.fileField(v.File))
	case document.RefValue:
		w.losses.AddIf(!v.Ref.IsZero() && w.objects[v.Ref] == 0, "references to what is not an entity of the map are left out", owner)
		set("object", strconv.Itoa(w.objects[v.Ref]))
	case document.ListValue:
		n.Set("type", "list")
		for _, item := range v.List {
			w.value(n.Add("item"), item, owner)
		}
	case document.RecordValue:
		w.properties(n.Set("type", "class"), v.Record, owner)
		for _, f := range v.Record {
			untyped := w.style.JSON && !looksItsType(f.Value) && !w.declares(v.Type, f)
			w.losses.AddIf(untyped, "JSON does not state the types of the members of records", owner)
		}
	}
}

// declares reports whether a record's type gives a member the type that it has.
func (w *writer) declares(record string, member document.Field) bool {
	if w.typeOf == nil {
		return false
	}
	def, declared := w.typeOf(record).Def(member.Name)
	return declared && def.Default.Kind == member.Value.Kind && def.Default.Type == member.Value.Type
}

const largeIntegers = "Tiled cannot hold whole numbers outside -2147483648 to 2147483647, and reads them as others"

// fitsInt reports whether Tiled, whose integers have 32 bits, can hold n.
func fitsInt(n int64) bool { return n >= math.MinInt32 && n <= math.MaxInt32 }

// isInt reports whether Tiled can hold v where it takes an integer.
func isInt(v float64) bool { return v == math.Trunc(v) && math.Abs(v) <= math.MaxInt32 }

// looksItsType reports whether JSON alone tells a value's type.
func looksItsType(v document.Value) bool {
	switch v.Kind {
	case document.FloatValue:
		return v.Type == "" && v.Float != math.Trunc(v.Float)
	case document.TextValue, document.BoolValue, document.IntValue, document.ListValue, document.RecordValue:
		return v.Type == ""
	case document.ColorValue, document.VectorValue, document.FileValue, document.RefValue, document.PointValue, document.TileValue:
		// JSON has only strings and numbers for these.
	}
	return false
}
