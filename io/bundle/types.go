package bundle

import (
	"cmp"
	"image"
	"slices"
)

// Enum is the values that a field of its type can have. Such a field is a text with the
// name of a value, or "" for none.
type Enum struct {
	Values []EnumValue `json:"values,omitempty"`
	// Flags lets a field hold several names, with commas between.
	Flags bool `json:"flags,omitempty"`
	// Numbered makes the field an int: the index of its value, or with Flags the sum of 2 to the power of each index.
	Numbered bool `json:"numbered,omitempty"`
}

// EnumValue is one value of an [Enum].
type EnumValue struct {
	Name  string `json:"name"`
	Color Color  `json:"color,omitzero"`
	// Icon is an image of the bundle, and IconRect the part of it that shows. All zero is the whole.
	Icon     string `json:"icon,omitempty"`
	IconRect Rect   `json:"iconRect,omitzero"`
}

// CellFields is the fields that one cell has of its own, over those of its tile.
type CellFields struct {
	Column int    `json:"column"`
	Row    int    `json:"row"`
	Fields Fields `json:"fields,omitempty"`
}

// FieldsAt returns the fields that a cell has of its own, or nil.
func (l *Layer) FieldsAt(cell image.Point) Fields {
	i, found := slices.BinarySearchFunc(l.CellFields, cell, func(c CellFields, p image.Point) int {
		return cmp.Or(cmp.Compare(c.Row, p.Y), cmp.Compare(c.Column, p.X))
	})
	if !found {
		return nil
	}
	return l.CellFields[i].Fields
}
