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
