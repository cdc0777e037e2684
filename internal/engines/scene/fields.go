package scene

import (
	"cmp"
	"encoding/json"
	"fmt"

	"fio-editor/document"
)

// Fields is written as an object of plain JSON values, in the order of the fields.
type Fields struct {
	list document.Fields
	// folder is what files are relative to.
	folder document.Path
}

// IsZero reports whether there are none.
func (f Fields) IsZero() bool { return len(f.list) == 0 }

// MarshalJSON implements [json.Marshaler].
func (f Fields) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, field := range f.list {
		if i > 0 {
			out = append(out, ',')
		}
		name, _ := json.Marshal(field.Name) // any text can be
		text, err := value{field.Value, f.folder}.MarshalJSON()
		if err != nil {
			return nil, fmt.Errorf("the field %s: %w", name, err)
		}
		out = fmt.Appendf(out, "%s:%s", name, text)
	}
	return append(out, '}'), nil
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
		return json.Marshal(hex(v.Color))
	case document.VectorValue:
		return json.Marshal(v.Vector)
	case document.FileValue:
		return json.Marshal(v.File.RelativeTo(v.folder))
	case document.RefValue:
		return json.Marshal(cmp.Or(reference(v.Ref), v.Text))
	case document.ListValue:
		list := make([]value, len(v.List))
		for i, item := range v.List {
			list[i] = value{item, v.folder}
		}
		return json.Marshal(list)
	case document.RecordValue:
		return Fields{v.Record, v.folder}.MarshalJSON()
	}
	return json.Marshal(v.Text)
}

func hex(c document.Color) string { return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A) }

func reference(id document.ID) string {
	if id.IsZero() {
		return ""
	}
	return id.String()
}
