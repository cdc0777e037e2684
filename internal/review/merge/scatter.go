package merge

import (
	"slices"

	"fio-editor/document"
)

// mergeScattered keeps the things that neither side erased, and those that either side added.
// A thing is never changed, only added or erased, so there is nothing to clash over.
func mergeScattered(v [3]*document.Chunk) []document.Scattered {
	has := func(side int, thing document.Scattered) bool {
		_, found := slices.BinarySearchFunc(v[side].Scattered, thing, document.Scattered.Compare)
		return found
	}
	all := slices.Concat(v[ours].Scattered, v[theirs].Scattered)
	slices.SortFunc(all, document.Scattered.Compare)
	return filter(slices.Compact(all), func(thing document.Scattered) bool {
		return !has(base, thing) || has(ours, thing) && has(theirs, thing)
	})
}

// keepScatteredKinds gives a merged layer back the kinds that one side removed while the other scattered more of them.
func (m *merger) keepScatteredKinds(layer *document.Layer, chunks []document.ChunkChange) {
	for _, c := range chunks {
		for things := c.New.Scattered; len(things) > 0; things = things[document.SameKind(things):] {
			m.keepScatteredKind(layer, things[0].Kind)
		}
	}
}

func (m *merger) keepScatteredKind(layer *document.Layer, key uint32) {
	for _, side := range []int{ours, theirs} {
		from := m.sides[side].Layer(layer.ID)
		if _, has := layer.ScatterKind(key); has || from == nil {
			continue
		}
		if kind, ok := from.ScatterKind(key); ok {
			layer.Scatter = append(slices.Clip(layer.Scatter), kind)
		}
	}
}
