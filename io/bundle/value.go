package bundle

import (
	"encoding/json"
	"fmt"
)

// Kind is the type of a field.
type Kind string

// The kinds of value, each with the member of [Value] that holds it.
const (
	TextValue   Kind = "text"   // Text
	BoolValue   Kind = "bool"   // Bool
	IntValue    Kind = "int"    // Int, and Float as nearly as it can
	FloatValue  Kind = "float"  // Float
	ColorValue  Kind = "color"  // Color
	VectorValue Kind = "vector" // Vector
	FileValue   Kind = "file"   // File
	RefValue    Kind = "ref"    // Ref
	ListValue   Kind = "list"   // List
	RecordValue Kind = "record" // Record
	PointValue  Kind = "point"  // Vector, measured from the entity that has the field, or else from the origin
	TileValue   Kind = "tile"   // File and Rect
)

// Fields are typed values by name. One that is not there reads as zero: Fields["speed"].Float.
type Fields map[string]Value

// Value is a typed value. Of the members from Text to Rect, those that Kind does not name are zero.
type Value struct {
	Kind Kind
	// Type is the name of the author's own enumeration or record type, if any.
	Type   string
	Text   string
	Bool   bool
	Int    int64
	Float  float64
	Color  Color
	Vector Vec3
	// File is a file of the bundle, and Ref the ID of an entity. Either may be empty.
	File   string
	Ref    string
	List   []Value
	Record Fields
	// Rect is the part of File that is a tile: left, top, width and height. All zero is the whole image.
	Rect [4]int
	// All is set if the field's name is repeated, as a key of a Quake map may be. It has
	// each value as it was authored, in order; the other members are those of the first.
	All []Value
}

// stored is a value as JSON has it.
type stored[T any] struct {
	Kind  Kind    `json:"kind"`
	Type  string  `json:"type,omitempty"`
	Value T       `json:"value"`
	All   []Value `json:"all,omitempty"`
}

// member returns a pointer to what Kind names, or nil for a kind of a later version.
func (v *Value) member() any {
	switch v.Kind {
	case TextValue:
		return &v.Text
	case BoolValue:
		return &v.Bool
	case IntValue:
		return &v.Int
	case FloatValue:
		return &v.Float
	case ColorValue:
		return &v.Color
	case TileValue:
		return &struct {
			Image *string `json:"image"`
			Rect  *[4]int `json:"rect"`
		}{&v.File, &v.Rect}
	case VectorValue, PointValue:
		return &v.Vector
	case FileValue:
		return &v.File
	case RefValue:
		return &v.Ref
	case ListValue:
		return &v.List
	case RecordValue:
		return &v.Record
	}
	return nil
}

// MarshalJSON implements [json.Marshaler].
func (v Value) MarshalJSON() ([]byte, error) {
	if v.List == nil {
		v.List = []Value{}
	}
	if v.Record == nil {
		v.Record = Fields{}
	}
	return json.Marshal(stored[any]{v.Kind, v.Type, v.member(), v.All})
}

// UnmarshalJSON implements [json.Unmarshaler].
func (v *Value) UnmarshalJSON(data []byte) error {
	var s stored[json.RawMessage]
	if err := json.Unmarshal(data, &s); err != nil {
		return fmt.Errorf("a field: %w", explain(err))
	}
	*v = Value{Kind: s.Kind, Type: s.Type, All: s.All}
	member := v.member()
	switch {
	case member == nil:
		return nil
	case s.Value == nil:
		return fmt.Errorf("a field of the kind %s has no value", s.Kind)
	}
	if err := json.Unmarshal(s.Value, member); err != nil {
		if v.Kind == ListValue || v.Kind == RecordValue {
			return explain(err) // which may be that of a field within
		}
		return fmt.Errorf("a field of the kind %s: %w", s.Kind, explain(err))
	}
	if v.Kind == IntValue {
		v.Float = float64(v.Int)
	}
	return nil
}
