package collide

import (
	"image"
	"maps"
	"slices"

	"fio-editor/document"
)

// Copy returns a world with the same cells and bodies, and without terrain or neighbours.
// The two share the volumes and the bodies, so a body that moves must be taken out of one of them.
func (w *World) Copy() *World {
	cells := w.cells
	cells.layers = nil
	for _, l := range w.cells.layers {
		own := *l
		own.volumes = map[document.Cell][]Convex{}
		own.recent = nil
		cells.layers = append(cells.layers, &own)
	}
	return &World{shared: &shared{
		Frame: w.Frame, cells: cells, scatter: scatter{level: w.scatter.level, layers: w.scatter.layers},
		bodies: w.bodies.clone(), stride: w.stride, lowest: w.lowest,
	}}
}

// Bodies returns the index of its bodies, to save and to restore their slots.
func (w *World) Bodies() *Index[*Body] { return w.bodies }

// Lowest returns the height of the lowest thing that it has ever held.
func (w *World) Lowest() float64 { return w.lowest }

// SetLowest restores what [World.Lowest] has returned.
func (w *World) SetLowest(height float64) { w.lowest = height }

func (x *Index[T]) clone() *Index[T] {
	c := *x
	c.entries = maps.Clone(x.entries)
	c.large.entries = slices.Clone(x.large.entries)
	c.buckets = make(map[image.Point]bucket[T], len(x.buckets))
	for at, b := range x.buckets {
		c.buckets[at] = bucket[T]{slices.Clone(b.entries), b.left}
	}
	return &c
}

// Slot is where an item stands in an index, and in the order of its answers. The zero Slot is outside it.
type Slot struct {
	span   image.Rectangle
	serial uint64
}

// SlotOf returns the slot of an item.
func (x *Index[T]) SlotOf(item T) Slot {
	e := x.entries[item]
	return Slot{e.span, e.serial}
}

// SetSlot gives an item the slot that it, or its like in another index, has had.
func (x *Index[T]) SetSlot(item T, s Slot) {
	if x.SlotOf(item) == s {
		return
	}
	x.Remove(item)
	if s != (Slot{}) {
		x.serial = max(x.serial, s.serial)
		x.enter(entry[T]{item, s.span, s.serial})
	}
}
