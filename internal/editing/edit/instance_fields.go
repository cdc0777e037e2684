package edit

import (
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/undo"
)

// The fields of an instance's cells are real fields of its layer's cells, and stack as its tiles do:
// each instance remembers those that it covers. Where they differ from the prefab's, they override those.

// cellOverride is the fields that a prefab gave a cell, and those that the cell has.
type cellOverride struct{ given, own document.Fields }

// over returns what a prefab now gives, with the changes that o stands for.
func (o cellOverride) over(given document.Fields) document.Fields {
	for _, f := range o.given {
		if _, kept := o.own.Get(f.Name); !kept {
			given = given.Without(f.Name)
		}
	}
	for _, f := range o.own {
		if was, ok := o.given.Get(f.Name); !ok || !was.Equal(f.Value) {
			given = given.With(f.Name, f.Value)
		}
	}
	return given
}

// cellOverrides has those of one layer of an instance, by the cells of its pattern.
type cellOverrides map[image.Point]cellOverride

// fieldMap has the fields of some cells.
type fieldMap map[image.Point]document.Fields

func fieldMapOf(list []document.CellFields) fieldMap {
	m := make(fieldMap, len(list))
	for _, c := range list {
		m[c.At] = c.Fields
	}
	return m
}

// list returns the cells that have any, row by row.
func (m fieldMap) list() (list []document.CellFields) {
	for at, fields := range m {
		if len(fields) > 0 {
			list = append(list, document.CellFields{At: at, Fields: fields})
		}
	}
	slices.SortFunc(list, document.CellFields.Compare)
	return list
}

func sameCellFields(a, b []document.CellFields) bool {
	return slices.EqualFunc(a, b, func(x, y document.CellFields) bool {
		return x.At == y.At && document.Value{Record: x.Fields}.Equal(document.Value{Record: y.Fields})
	})
}

// fieldsOver returns the fields that lie directly over each laid cell of a, and the index of that cell.
// Those are what the next instance up covers, or else the layer's own.
func (a overlap) fieldsOver(level *document.Level) (holders []fieldHolder) {
	open := map[image.Point]int{}
	for i, c := range a.Laid[:min(len(a.Laid), len(a.Pattern))] {
		if !c.Stacked {
			open[c.At] = i
		}
	}
	for _, upper := range a.others(level) {
		if upper.compare(a) < 0 {
			continue
		}
		holder := fieldHolder{upper: &upper, fields: fieldMapOf(upper.Covered), cells: map[image.Point]int{}}
		for _, c := range upper.Laid {
			if i, ok := open[c.At]; ok && !c.Stacked {
				holder.cells[c.At] = i
				delete(open, c.At)
			}
		}
		holders = append(holders, holder)
	}
	holder := fieldHolder{fields: fieldMap{}, cells: open}
	for at := range open {
		holder.fields[at] = level.Layer(a.Layer).FieldsAt(at)
	}
	return append(holders, holder)
}

// fieldHolder is an instance that lies over some cells of another, or without upper their layer.
type fieldHolder struct {
	upper  *overlap
	fields fieldMap
	// cells has the index of each of those in the lower instance's Laid and Pattern.
	cells map[image.Point]int
}

// exchangeFields is [overlap.exchange] for fields. swap is given the index of each laid cell.
func (a overlap) exchangeFields(tx *undo.Tx, swap func(i int, over document.Fields) document.Fields) {
	for _, h := range a.fieldsOver(tx.Level()) {
		before := h.fields.list()
		for at, i := range h.cells {
			h.fields[at] = swap(i, h.fields[at])
		}
		switch after := h.fields.list(); {
		case sameCellFields(before, after):
		case h.upper != nil:
			ChangeInstance(tx, h.upper.group, func(in *document.Instance) { in.Tiles[h.upper.index].Covered = after })
		default:
			replaceCellFields(tx, a.Layer, func(p image.Point) bool {
				_, laid := h.cells[p]
				return laid
			}, after)
		}
	}
}

// overrides returns how the fields of a's cells differ from the prefab's. An erased cell overrides nothing.
func (a overlap) overrides(level *document.Level) cellOverrides {
	found, given := cellOverrides{}, fieldMapOf(a.CellFields)
	for _, h := range a.fieldsOver(level) {
		for at, i := range h.cells {
			o := cellOverride{given[a.Pattern[i].At], h.fields[at]}
			if len(o.given)+len(o.own) > 0 && !level.Cell(a.Layer, at).Empty() {
				found[a.Pattern[i].At] = o
			}
		}
	}
	return found
}

// uncoverFields gives back the fields that a covered. Its tiles must have been taken up.
func (a overlap) uncoverFields(tx *undo.Tx) {
	covered := fieldMapOf(a.Covered)
	a.exchangeFields(tx, func(i int, _ document.Fields) document.Fields { return covered[a.Laid[i].At] })
}

// layFields gives the cells that a has laid their fields, and returns those that they cover.
func (a overlap) layFields(tx *undo.Tx, overrides cellOverrides) []document.CellFields {
	given, covered := fieldMapOf(a.CellFields), fieldMap{}
	a.exchangeFields(tx, func(i int, over document.Fields) document.Fields {
		if laid := a.Laid[i]; !laid.Under.Empty() { // a cell that this transaction has erased still has its fields
			covered[laid.At] = over
		}
		source := a.Pattern[i].At
		return overrides[source].over(given[source])
	})
	return covered.list()
}
