package wire

import (
	"cmp"
	"container/heap"
	"slices"

	"fio-editor/document"
)

// queue holds delayed signals, by when they are due and then in the order of firing.
// No operation but list costs more than the logarithm of their number, on average.
type queue struct {
	// entries may hold signals that were cancelled, and count is that of the others.
	entries entryHeap
	count   int
	fired   uint64
	// batches has, for each source, what it has fired since it last cancelled.
	batches map[document.ID]*batch
}

type batch struct {
	waiting   int
	cancelled bool
}

type entry struct {
	Signal
	serial uint64
	batch  *batch
}

func (e *entry) compare(other *entry) int {
	return cmp.Or(cmp.Compare(e.Due, other.Due), cmp.Compare(e.serial, other.serial))
}

func (e *entry) isCancelled() bool { return e.batch.cancelled }

func (q *queue) push(s Signal) {
	if q.batches == nil {
		q.batches = map[document.ID]*batch{}
	}
	b := q.batches[s.Source]
	if b == nil {
		b = &batch{}
		q.batches[s.Source] = b
	}
	b.waiting++
	q.count++
	q.fired++
	heap.Push(&q.entries, &entry{s, q.fired, b})
}

// pop takes out the first signal, if it is due.
func (q *queue) pop(now int64) (Signal, bool) {
	for len(q.entries) > 0 && q.entries[0].Due <= now {
		first := q.entries[0]
		heap.Pop(&q.entries)
		if !first.isCancelled() {
			first.batch.waiting--
			q.count--
			return first.Signal, true
		}
	}
	return Signal{}, false
}

func (q *queue) cancel(source document.ID) {
	b := q.batches[source]
	if b == nil {
		return
	}
	b.cancelled = true
	q.count -= b.waiting
	delete(q.batches, source)
	if len(q.entries) > 2*q.count {
		q.entries = slices.DeleteFunc(q.entries, (*entry).isCancelled)
		heap.Init(&q.entries)
	}
}

func (q *queue) list() (signals []Signal) {
	for _, e := range slices.SortedFunc(slices.Values(q.entries), (*entry).compare) {
		if !e.isCancelled() {
			signals = append(signals, e.Signal)
		}
	}
	return signals
}

// entryHeap implements [heap.Interface].
type entryHeap []*entry

func (h entryHeap) Len() int           { return len(h) }
func (h entryHeap) Less(i, j int) bool { return h[i].compare(h[j]) < 0 }
func (h entryHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }

func (h *entryHeap) Push(x any) {
	e, _ := x.(*entry) // push gives nothing else
	*h = append(*h, e)
}

func (h *entryHeap) Pop() any {
	last := len(*h) - 1
	e := (*h)[last]
	*h = slices.Delete(*h, last, last+1)
	return e
}
