package exported

import (
	"cmp"
	"encoding/json"
	"fmt"

	"fio-editor/document"
)

// Fields is written as an object of plain JSON values, in the order of the fields.
// A name that is repeated has the list of its values.
type Fields struct {
	List document.Fields
	// Folder is what files are relative to.
	Folder document.Path
}

// IsZero reports whether there are none.
func (f Fields) IsZero() bool { return len(f.List) == 0 }

// MarshalJSON implements [json.Marshaler].
func (f Fields) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, named := range ByName(f.List) {
		field := joinRepeated(named)
		if i > 0 {
			out = append(out, ',')
		}
		name, _ := json.Marshal(field.Name) // any text can be
		text, err := value{field.Value, f.Folder}.MarshalJSON()
		if err != nil {
			return nil, fmt.Errorf("the field %s: %w", name, err)
		}
		out = fmt.Appendf(out, "%s:%s", name, text)
	}
	return append(out, '}'), nil
}

// joinRepeated makes one field of those with one name, since a reader of JSON keeps only one value of a key.
func joinRepeated(fields document.Fields) document.Field {
	if len(fields) == 1 {
		return fields[0]
	}
	all := document.Value{Kind: document.ListValue}
	for _, f := range fields {
		all.List = append(all.List, f.Value)
	}
	return document.Field{Name: fields[0].Name, Value: all}
}

type value struct {
	document.Value
	folder document.Path
}

func (v value) MarshalJSON() ([]byte, error) {
	switch v.Kind {
	case document.BoolValue:
		return json.Marshal(v.Bool)
	case document.IntValue:
		return json.Marshal(v.Int)
	case document.FloatValue:
		return json.Marshal(v.Float)
	case document.ColorValue:
		return json.Marshal(Hex(v.Color))
	case document.TileValue:
		return json.Marshal(struct {
			Image string `json:"image"`
			Rect  [4]int `json:"rect"`
		}{v.File.RelativeTo(v.folder), [4]int{v.Rect.Min.X, v.Rect.Min.Y, v.Rect.Dx(), v.Rect.Dy()}})
	case document.VectorValue, document.PointValue:
		return json.Marshal(v.Vector)
	case document.FileValue:
		return json.Marshal(v.File.RelativeTo(v.folder))
	case document.RefValue:
		return json.Marshal(cmp.Or(Reference(v.Ref), v.Text))
	case document.ListValue:
		list := make([]value, len(v.List))
		for i, item := range v.List {
			list[i] = value{item, v.folder}
		}
		return json.Marshal(list)
	case document.RecordValue:
		return Fields{v.Record, v.folder}.MarshalJSON()
	case document.TextValue:
		return json.Marshal(v.Text)
	}
	return nil, fmt.Errorf("a field is of the unknown kind %d", v.Kind)
}

// Hex spells a colour as #rrggbbaa.
func Hex(c document.Color) string { return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A) }

// Reference spells an ID, which is empty if it names nothing.
func Reference(id document.ID) string {
	if id.IsZero() {
		return ""
	}
	return id.String()
}
