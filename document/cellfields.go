package document

import (
	"cmp"
	"errors"
	"image"
	"slices"
)

// CellFields is the fields of one placed cell.
type CellFields struct {
	At     image.Point
	Fields Fields
}

// Compare orders cells row by row.
func (c CellFields) Compare(o CellFields) int {
	return cmp.Or(cmp.Compare(c.At.Y, o.At.Y), cmp.Compare(c.At.X, o.At.X))
}

// FieldsAt returns the fields that one cell has of its own, without those of its tile.
func (l *Layer) FieldsAt(p image.Point) Fields {
	if i, ok := slices.BinarySearchFunc(l.CellFields, CellFields{At: p}, CellFields.Compare); ok {
		return l.CellFields[i].Fields
	}
	return nil
}

// WithFieldsAt returns a copy of l in which one cell has the given fields, or none.
func (l *Layer) WithFieldsAt(p image.Point, fields Fields) *Layer {
	out := shallow(l)
	out.CellFields = slices.Clone(l.CellFields)
	i, listed := slices.BinarySearchFunc(l.CellFields, CellFields{At: p}, CellFields.Compare)
	if listed {
		out.CellFields = slices.Delete(out.CellFields, i, i+1)
	}
	if len(fields) > 0 {
		out.CellFields = slices.Insert(out.CellFields, i, CellFields{p, fields})
	}
	if len(out.CellFields) == 0 {
		out.CellFields = nil
	}
	return out
}

func (l *Layer) checkCellFields() error {
	for i := 1; i < len(l.CellFields); i++ {
		if l.CellFields[i-1].Compare(l.CellFields[i]) >= 0 {
			return errors.New("the fields of its cells are listed twice or out of order")
		}
	}
	return nil
}
