package document

import (
	"image"
	"slices"
)

// ValueKind is the type of a field.
type ValueKind uint8

// The kinds of value, each with the member of [Value] that holds it.
const (
	TextValue   ValueKind = iota // Text
	BoolValue                    // Bool
	IntValue                     // Int
	FloatValue                   // Float
	ColorValue                   // Color
	VectorValue                  // Vector
	FileValue                    // File
	RefValue                     // Ref
	ListValue                    // List
	RecordValue                  // Record
	PointValue                   // Vector: a place on the map, measured from the entity that has the field, or else from the origin
	TileValue                    // File, Rect and Clip: an image, and the tile or block of tiles in it; an empty Rect is the whole image
)

// Value is a typed value. Only the member that Kind names is set.
type Value struct {
	Kind   ValueKind
	Bool   bool
	Color  Color
	Int    int64
	Float  float64
	Text   string
	Vector Vec3
	File   Path
	Rect   image.Rectangle
	Clip   Clip
	Ref    ID
	List   []Value
	Record Fields
	// Type is the name of its enum or record, if any: see [Level.Type]. A record holds
	// only the members that were set; the others have the defaults of its type.
	Type string
}

// Equal reports whether both are the same value of the same type.
func (v Value) Equal(o Value) bool {
	return v.Kind == o.Kind && v.Bool == o.Bool && v.Color == o.Color && v.Int == o.Int && v.Float == o.Float &&
		v.Text == o.Text && v.Vector == o.Vector && v.File == o.File && v.Rect == o.Rect && v.Ref == o.Ref && v.Type == o.Type &&
		v.Clip == o.Clip && slices.EqualFunc(v.List, o.List, Value.Equal) &&
		slices.EqualFunc(v.Record, o.Record, func(a, b Field) bool { return a.Name == b.Name && a.Value.Equal(b.Value) })
}

// Field is a named value.
type Field struct {
	Name  string
	Value Value
}

// Fields is a list of fields in the order in which they were authored.
type Fields []Field

func (f Fields) index(name string) int {
	return slices.IndexFunc(f, func(x Field) bool { return x.Name == name })
}

// Get returns the value of a field.
func (f Fields) Get(name string) (Value, bool) {
	if i := f.index(name); i >= 0 {
		return f[i].Value, true
	}
	return Value{}, false
}

// With returns a copy of f in which a field has the value v.
func (f Fields) With(name string, v Value) Fields {
	out := slices.Clone(f)
	if i := f.index(name); i >= 0 {
		out[i].Value = v
		return out
	}
	return append(out, Field{name, v})
}

// Without returns a copy of f that lacks a field.
func (f Fields) Without(name string) Fields {
	out := slices.DeleteFunc(slices.Clone(f), func(x Field) bool { return x.Name == name })
	if len(out) == 0 {
		return nil
	}
	return out
}

// Map returns a copy of f with change applied to every value, at any depth.
func (f Fields) Map(change func(Value) Value) Fields {
	out := slices.Clone(f)
	for i := range out {
		out[i].Value = out[i].Value.mapped(change)
	}
	return out
}

func (v Value) mapped(change func(Value) Value) Value {
	v.Record, v.List = v.Record.Map(change), slices.Clone(v.List)
	for i := range v.List {
		v.List[i] = v.List[i].mapped(change)
	}
	return change(v)
}
