package mirror

import (
	"math"
	"slices"

	"fio-editor/document"
)

// index finds brushes, patches and entities by where they are.
type index struct {
	cells  map[cell][]document.ID
	cellOf map[document.ID]cell
}

type cell [3]int32

const cellSide = 8

func newIndex() *index {
	return &index{cells: map[cell][]document.ID{}, cellOf: map[document.ID]cell{}}
}

// placeOf returns the point by which an object is found. Groups and the like have none.
func placeOf(o document.Object) (document.Vec3, bool) {
	switch o := o.(type) {
	case *document.Brush:
		return o.Solid.Bounds().Center(), true
	case *document.Patch:
		return o.Bounds().Center(), true
	case *document.Entity:
		return o.Pos, true
	}
	return document.Vec3{}, false
}

func cellAt(p document.Vec3) (c cell) {
	for axis, v := range p {
		c[axis] = int32(math.Floor(v/cellSide + 0.3)) // points of the grid keep clear of the cells' sides
	}
	return c
}

// put notes where the object with an ID is, or that it is gone if o is nil.
func (x *index) put(id document.ID, o document.Object) {
	if c, ok := x.cellOf[id]; ok {
		delete(x.cellOf, id)
		x.cells[c] = slices.DeleteFunc(x.cells[c], func(other document.ID) bool { return other == id })
		if len(x.cells[c]) == 0 {
			delete(x.cells, c)
		}
	}
	if at, ok := placeOf(o); ok {
		c := cellAt(at)
		x.cellOf[id] = c
		x.cells[c] = append(x.cells[c], id)
	}
}

// around lists the objects at a place, and some that are only near it.
func (x *index) around(p document.Vec3) (ids []document.ID) {
	margin := document.Vec3{tolerance, tolerance, tolerance}
	low, high := cellAt(p.Sub(margin)), cellAt(p.Add(margin))
	for i := low[0]; i <= high[0]; i++ {
		for j := low[1]; j <= high[1]; j++ {
			for k := low[2]; k <= high[2]; k++ {
				ids = append(ids, x.cells[cell{i, j, k}]...)
			}
		}
	}
	return ids
}
