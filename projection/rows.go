package projection

import (
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/octree"
)

// Rows gives the objects of a table dense slots.
type Rows struct {
	// Generation changes whenever a row is added or removed. A slot is valid for
	// one generation only.
	Generation uint64
	ID         []document.ID
	Layer      []int32 // slot in [Tables.Layers]
	State      []State
	// Stamp changes whenever what the row fills of the world may have.
	Stamp []uint64

	slots   map[document.ID]int32
	columns []column
	index   octree.Tree
	// shift is how far the shifted rows are from their boxes in the index.
	shift document.Vec3
}

// Len returns the number of rows.
func (r *Rows) Len() int { return len(r.ID) }

// Slot returns the row of an object, if it has one.
func (r *Rows) Slot(id document.ID) (int32, bool) {
	slot, ok := r.slots[id]
	return slot, ok
}

// Search appends, in rising order, the slots whose bounds pass a test, at a cost
// that follows how many are near to passing. The test must also pass every box
// that holds one that passes.
func (r *Rows) Search(to []int32, test func(document.Box) bool) []int32 {
	first := len(to)
	if r.shift == (document.Vec3{}) {
		to = r.index.Search(to, test)
	} else {
		to = r.searchState(to, 0, test)
		to = r.searchState(to, shifted, func(b document.Box) bool {
			return test(document.Box{Min: b.Min.Add(r.shift), Max: b.Max.Add(r.shift)})
		})
	}
	slices.Sort(to[first:])
	return to
}

// searchState searches the rows whose shifted bit is as in want.
func (r *Rows) searchState(to []int32, want State, test func(document.Box) bool) []int32 {
	first := len(to)
	to = r.index.Search(to, test)
	kept := slices.DeleteFunc(to[first:], func(slot int32) bool { return r.State[slot]&shifted != want })
	return to[:first+len(kept)]
}

func (r *Rows) setColumns(more ...column) {
	r.slots = map[document.ID]int32{}
	r.columns = append([]column{
		columnOf(&r.ID), columnOf(&r.Layer), columnOf(&r.State), columnOf(&r.Stamp), {r.index.Grow, r.index.Drop},
	}, more...)
}

// ensureRow returns the row of an object, adding a zeroed one if it has none.
func (r *Rows) ensureRow(id document.ID) int32 {
	slot, ok := r.slots[id]
	if !ok {
		slot = int32(len(r.ID))
		for _, c := range r.columns {
			c.grow()
		}
		r.ID[slot], r.slots[id] = id, slot
		r.Generation++
	}
	return slot
}

// drop removes a row by moving the last one into its place.
func (r *Rows) drop(slot int32) {
	id := r.ID[slot]
	r.slots[r.ID[len(r.ID)-1]] = slot
	delete(r.slots, id)
	for _, c := range r.columns {
		c.drop(slot)
	}
	r.Generation++
}

type column struct {
	grow func()
	drop func(slot int32)
}

func columnOf[T any](values *[]T) column {
	var zero T
	return column{
		grow: func() { *values = append(*values, zero) },
		drop: func(slot int32) {
			v, last := *values, len(*values)-1
			v[slot], v[last] = v[last], zero
			*values = v[:last]
		},
	}
}

// Sortable returns an integer that orders as v does, to the precision of a float32.
func Sortable(v float64) uint32 {
	bits := math.Float32bits(float32(v) + 0)
	return bits ^ (uint32(int32(bits)>>31) | 1<<31) // without a branch, which random signs would defeat
}
