package ldtk

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/io/ldtk/internal/schema"
)

// unlimited stands for the end of a range that LDtk leaves open.
const unlimited = math.MaxInt32

// itemType returns the type of an array's items, and whether name is an array's.
func itemType(name string) (string, bool) {
	item, array := strings.CutPrefix(name, "Array<")
	return strings.TrimSuffix(item, ">"), array
}

// enumName returns the enumeration that a type names, or "".
func enumName(name string) string {
	for _, prefix := range []string{"LocalEnum.", "ExternEnum.", "Enum("} {
		if enum, ok := strings.CutPrefix(name, prefix); ok {
			return strings.TrimSuffix(enum, ")")
		}
	}
	return ""
}

func isNull(raw json.RawMessage) bool { return len(raw) == 0 || bytes.Equal(raw, []byte("null")) }

// fields converts values. One that is null is left out, so that the class's default shows.
func (r *reader) fields(list []schema.Field) (fields document.Fields) {
	for _, f := range list {
		def := r.defOf(f)
		if raw := r.editorValue(f, def); !isNull(raw) {
			fields = append(fields, document.Field{Name: def.Identifier, Value: r.value(def.Identifier, def.Type, raw)})
		}
	}
	return fields
}

// value converts a value of a field, or keeps its JSON as text.
func (r *reader) value(field, kind string, raw json.RawMessage) document.Value {
	item, array := itemType(kind)
	if array {
		var items []json.RawMessage
		if json.Unmarshal(raw, &items) == nil && !strings.HasPrefix(item, "Array<") {
			v := document.Value{Kind: document.ListValue}
			for _, raw := range items {
				if isNull(raw) && item != "EntityRef" {
					r.warn("the nulls in the array %q become zeros or empty texts", field)
				}
				v.List = append(v.List, r.value(field, item, raw))
			}
			return v
		}
	} else if v, err := r.single(kind, raw); err == nil {
		return v
	}
	r.warn("a value of field %q cannot be read as %.40q, and is kept as text", field, kind)
	var compact bytes.Buffer
	_ = json.Compact(&compact, raw) // it is part of a file that was valid
	return document.Value{Text: compact.String()}
}

// single converts a value that is no array. A null gives the zero of its type.
func (r *reader) single(kind string, raw json.RawMessage) (v document.Value, err error) {
	var text string
	switch kind {
	case "Int":
		v.Kind, err = document.IntValue, json.Unmarshal(raw, &v.Int)
	case "Float":
		v.Kind, err = document.FloatValue, json.Unmarshal(raw, &v.Float)
	case "Bool":
		v.Kind, err = document.BoolValue, json.Unmarshal(raw, &v.Bool)
	case "String", "Multilines", "Text":
		err = json.Unmarshal(raw, (*schema.Text)(&v.Text))
	case "Color":
		err = json.Unmarshal(raw, &text)
		v.Kind, v.Color = document.ColorValue, r.color(text)
	case "FilePath":
		err = json.Unmarshal(raw, &text)
		v.Kind, v.File = document.FileValue, r.find(text)
	case "EntityRef":
		var ref struct{ EntityIID string }
		v.Kind, err = document.RefValue, json.Unmarshal(raw, &ref)
		if ref.EntityIID != "" {
			v.Ref = r.idOf(ref.EntityIID)
		}
	case "Point":
		var p struct{ CX, CY int }
		err = json.Unmarshal(raw, &p)
		v = document.Value{Kind: document.RecordValue, Type: kind, Record: document.Fields{whole("cx", p.CX), whole("cy", p.CY)}}
	case "Tile":
		var tile schema.Rect
		err = json.Unmarshal(raw, &tile)
		if r.tilesets[tile.TilesetUID] != nil && !isNull(raw) {
			text = r.tilesets[tile.TilesetUID].name
		}
		rect := rectOf(tile)
		v = document.Value{Kind: document.RecordValue, Type: kind, Record: document.Fields{
			{Name: "tileset", Value: document.Value{Text: text}},
			whole("x", rect.Min.X), whole("y", rect.Min.Y), whole("w", rect.Dx()), whole("h", rect.Dy()),
		}}
	default:
		v.Type = enumName(kind)
		if v.Type == "" {
			return v, errors.ErrUnsupported
		}
		err = json.Unmarshal(raw, &v.Text)
	}
	return v, err
}

func whole(name string, n int) document.Field {
	return document.Field{Name: name, Value: document.Value{Kind: document.IntValue, Int: int64(n)}}
}

func (r *reader) fieldDef(from schema.FieldDef) document.FieldDef {
	def := document.FieldDef{Name: from.Identifier, Help: string(from.Doc)}
	item, array := itemType(from.Type)
	choices := r.enums[enumName(item)]
	if array {
		def.Default.Kind = document.ListValue
		if len(choices) > 0 {
			def.Help = strings.TrimSpace(def.Help + " Each is one of: " + strings.Join(choices[:min(len(choices), 64)], ", "))
		}
		return def
	}
	def.Default, _ = r.single(item, json.RawMessage("null")) // of an unknown type it is a text, and its values warn
	if o := from.DefaultOverride; o != nil && len(o.Params) > 0 {
		raw := exported(o, from, nil)
		if v, err := r.single(item, raw); err == nil {
			def.Default = v
		} else {
			r.warn("the default of field %q is left out", from.Identifier)
		}
	}
	switch {
	case item == "Int" || item == "Float":
		if from.Min != nil || from.Max != nil {
			def.Min, def.Max = *cmp.Or(from.Min, new(float64(-unlimited))), *cmp.Or(from.Max, new(float64(unlimited)))
			if v := &def.Default; item == "Int" {
				v.Int = int64(clamp(float64(v.Int), def.Min, def.Max))
			} else {
				v.Float = clamp(v.Float, def.Min, def.Max)
			}
		}
	case item == "FilePath":
		for _, extension := range from.AcceptFileTypes {
			def.Extensions = append(def.Extensions, "."+strings.ToLower(strings.TrimPrefix(extension, ".")))
		}
	case len(choices) > 0 && from.CanBeNull && def.Default.Text == "":
		def.Choices, def.ChoiceLabels = slices.Concat([]string{""}, choices), slices.Concat([]string{"None"}, choices)
	case len(choices) > 0:
		def.Choices, def.Default.Text = choices, cmp.Or(def.Default.Text, choices[0])
	}
	return def
}
