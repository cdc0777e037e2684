package batch

import (
	"slices"

	"fio-editor/document"
)

// digestRun records what one draw, or one page of a draw, added to the squares. While the
// camera rests, a run that is the same in the next frame is added again without being digested.
type digestRun struct {
	key runKey
	// first and count are its elements in the list, and firstSum and endSum its part of the frame's sums.
	first, count     int32
	firstSum, endSum int
}

// runKey is what a run's digests depend on, besides its elements and the view.
type runKey struct {
	kind   Kind
	manner digest
	origin document.Vec2
	page   Page
}

// squareSum is one digest that was added to the square with an index.
type squareSum struct {
	square int
	digest digest
}

// digestElements adds some elements of a draw to the squares, from the last frame if it had the same.
func (d *Damage) digestElements(draw *Draw, key runKey, first, count int32) {
	now := &d.now
	run := digestRun{key: key, first: first, count: count, firstSum: len(now.sums)}
	if !d.repeatRun(&run) {
		d.coverElements(draw, key, first, first+count)
	}
	run.endSum = len(now.sums)
	now.runs = append(now.runs, run)
}

// repeatRun adds what the last frame's run in the same place added, or reports that it is another.
func (d *Damage) repeatRun(run *digestRun) bool {
	now, last := &d.now, &d.last
	if now.viewKey != last.viewKey || now.seen != last.seen || len(now.runs) >= len(last.runs) {
		return false
	}
	old := &last.runs[len(now.runs)]
	if old.key != run.key || old.count != run.count {
		return false
	}
	var same bool
	switch {
	case run.key.kind >= Lines:
		same = now.points.repeat(&last.points, run, old)
	case run.key.kind >= Sprites:
		same = now.sprites.repeat(&last.sprites, run, old)
	default:
		same = now.quads.repeat(&last.quads, run, old)
	}
	if !same {
		return false
	}
	sums := last.sums[old.firstSum:old.endSum]
	for _, sum := range sums {
		now.digests[sum.square] = now.digests[sum.square].with(uint64(sum.digest))
	}
	now.sums = append(now.sums, sums...)
	return true
}

// repeat gives a run's elements the reach of an older run's, if they are equal.
func (e *elements[T]) repeat(last *elements[T], run, old *digestRun) bool {
	if !slices.Equal(e.values[run.first:][:run.count], last.values[old.first:][:old.count]) {
		return false
	}
	for i, squares := range last.reach[old.first:][:old.count] {
		reach := &e.reach[int(run.first)+i]
		*reach = reach.Union(squares)
	}
	return true
}
