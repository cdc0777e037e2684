package document

import (
	"cmp"
	"image"
	"slices"
	"strings"
)

// ClassKind says what a [Class] defines.
type ClassKind uint8

// The kinds of class. Records and enums are types: a [Value] names one in its Type, and a
// level, a layer or a tile can name a record as its class. [Level.Type] finds them.
const (
	EntityClass ClassKind = iota // a kind of entity
	RecordClass                  // a set of fields, in Defs
	EnumClass                    // a set of named values, in Enum
)

// Enum is the values that a field can choose among. A field of an enum is a text that holds
// the name of a value, or the names joined by commas if the enum has Flags. The empty text
// is no value.
type Enum struct {
	Values []EnumValue
	// Flags lets a field hold any number of the values.
	Flags bool
	// Numbered makes the field an integer: the index of its value, or with Flags
	// the sum of 2 to the power of each index.
	Numbered bool
}

// EnumValue is one value of an enum.
type EnumValue struct {
	Name string
	// Key tells the value from the others through renames. Until the first it is empty, and the name does that.
	Key   string
	Color Color // none if its alpha is 0
	// Icon is an image, and IconRect the part of it that is shown; empty is the whole.
	Icon     Path
	IconRect image.Rectangle
}

// MaxEnumFlags is the most values that a numbered enum with flags can hold.
const MaxEnumFlags = 63

// Chosen returns the indexes of the values that v holds. It reports false if v also holds
// something that the enum lacks.
func (e Enum) Chosen(v Value) (indexes []int, ok bool) {
	switch {
	case v.Kind == IntValue && e.Flags:
		count := min(len(e.Values), MaxEnumFlags)
		for i := range count {
			if v.Int>>i&1 != 0 {
				indexes = append(indexes, i)
			}
		}
		return indexes, v.Int>>count == 0
	case v.Kind == IntValue && v.Int >= 0 && v.Int < int64(len(e.Values)):
		return []int{int(v.Int)}, true
	case v.Kind != TextValue || v.Text == "":
		return nil, v.Kind == TextValue
	}
	names := []string{v.Text}
	if e.Flags {
		names = strings.Split(v.Text, ",")
	}
	for _, name := range names {
		if i := slices.IndexFunc(e.Values, func(x EnumValue) bool { return x.Name == name }); i >= 0 {
			indexes = append(indexes, i)
		}
	}
	return indexes, len(indexes) == len(names)
}

// EnumValue is the inverse of [Enum.Chosen] for a class that is an enum.
func (c *Class) EnumValue(indexes ...int) Value {
	v := Value{Type: c.Name}
	if c.Enum.Numbered {
		v.Kind = IntValue
	}
	var names []string
	for i, value := range c.Enum.Values {
		switch {
		case !slices.Contains(indexes, i):
		case !c.Enum.Numbered:
			names = append(names, value.Name)
		case !c.Enum.Flags:
			v.Int = int64(i)
		case i < MaxEnumFlags:
			v.Int |= 1 << i
		}
	}
	v.Text = strings.Join(names, ",")
	return v
}

// Type finds a record or an enum by name: the level's own first, then the shared ones. A class
// of entities serves as a record where no type has its name. It returns nil for an unknown name.
func (l *Level) Type(name string) *Class {
	if name == "" {
		return nil
	}
	return cmp.Or(l.resources().typeByName[name], l.sharedTypes[name], l.Class(name))
}

// Types lists every record and enum that [Level.Type] finds.
func (l *Level) Types() []*Class {
	all := slices.Concat(l.resources().classes, l.sharedClasses)
	return slices.DeleteFunc(all, func(c *Class) bool { return c.Kind == EntityClass || l.Type(c.Name) != c })
}

// EnumOf returns the enum that a value names as its type, or nil.
func (l *Level) EnumOf(v Value) *Class {
	if c := l.Type(v.Type); c != nil && c.Kind == EnumClass && (v.Kind == TextValue || v.Kind == IntValue) {
		return c
	}
	return nil
}

// PointLines says how the points of a field are joined on the map.
type PointLines uint8

// The ways to join points.
const (
	PathLines PointLines = iota // from the entity through each point in turn
	LoopLines                   // the same, and back to the entity
	StarLines                   // from the entity to each point
	NoLines
)

// Limit bounds how many entities of a class there may be.
type Limit struct {
	// Count is the most. Zero is no limit.
	Count int
	Scope LimitScope
	// Action is what placing one more does.
	Action LimitAction
}

// LimitScope says within what a [Limit] counts.
type LimitScope uint8

// The scopes of a limit.
const (
	PerLevel LimitScope = iota
	PerLayer
	PerWorld
)

// LimitAction says what placing an entity does once its class has reached its [Limit].
type LimitAction uint8

// The actions at a limit.
const (
	RefuseMore    LimitAction = iota // nothing is placed
	MoveNewest                       // the one placed last moves there, with its fields
	DiscardOldest                    // the one placed first is deleted
)

// String returns the word that a level designer uses for the kind.
func (k ClassKind) String() string {
	switch k {
	case RecordClass:
		return "record"
	case EnumClass:
		return "enum"
	default:
		return "class"
	}
}
