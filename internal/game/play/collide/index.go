package collide

import (
	"cmp"
	"image"
	"math"
	"slices"

	"fio-editor/document"
)

// Index finds the items near a box, in an order that depends only on the calls
// made to it. It is a hashed grid over the two axes along which a level spreads.
type Index[T comparable] struct {
	side    float64
	across  int // the second axis
	buckets map[image.Point]bucket[T]
	large   bucket[T]
	entries map[T]entry[T]
	serial  uint64
}

type entry[T comparable] struct {
	item T
	// span is empty once the item has left the bucket.
	span   image.Rectangle
	serial uint64
}

// bucket lists its items in the order of their coming. Those that leave are
// only marked until they are half of it, so that leaving a crowd costs little.
type bucket[T comparable] struct {
	entries []entry[T]
	left    int
}

func (b bucket[T]) with(e entry[T]) bucket[T] {
	b.entries = slices.Insert(b.entries, b.search(e.serial), e)
	return b
}

// search returns the index of the first entry with a serial, or of the first after it.
func (b bucket[T]) search(serial uint64) int {
	i, _ := slices.BinarySearchFunc(b.entries, serial, func(x entry[T], serial uint64) int { return cmp.Compare(x.serial, serial) })
	return i
}

func (b bucket[T]) without(e entry[T]) bucket[T] {
	i := b.search(e.serial)
	i += slices.Index(b.entries[i:], e) // a slot that was restored may repeat a serial
	b.entries[i].span = image.Rectangle{}
	b.left++
	if 2*b.left > len(b.entries) {
		return bucket[T]{entries: slices.DeleteFunc(b.entries, func(other entry[T]) bool { return other.span.Empty() })}
	}
	return b
}

// maxSpan is the most buckets that an item is entered in.
const maxSpan = 256

// NewIndex returns an empty index whose buckets have the given side.
func NewIndex[T comparable](f Frame, side float64) *Index[T] {
	x := &Index[T]{side: side, across: 1, buckets: map[image.Point]bucket[T]{}, entries: map[T]entry[T]{}}
	if f.Controller == document.Platformer {
		x.across = 2
	}
	return x
}

func (x *Index[T]) span(b Box) image.Rectangle {
	const limit = 1 << 29
	at := func(v float64) int { return int(math.Floor(min(max(v/x.side, -limit), limit))) }
	return image.Rect(at(b.Min[0]), at(b.Min[x.across]), at(b.Max[0])+1, at(b.Max[x.across])+1)
}

func isLarge(r image.Rectangle) bool { return float64(r.Dx())*float64(r.Dy()) > maxSpan }

// Put enters an item, or moves it.
func (x *Index[T]) Put(item T, b Box) {
	span := x.span(b)
	if x.entries[item].span == span {
		return
	}
	x.Remove(item)
	x.serial++
	x.enter(entry[T]{item, span, x.serial})
}

func (x *Index[T]) enter(e entry[T]) {
	x.entries[e.item] = e
	x.edit(e.span, func(b bucket[T]) bucket[T] { return b.with(e) })
}

// Remove takes an item out, if it is in.
func (x *Index[T]) Remove(item T) {
	if e, ok := x.entries[item]; ok {
		delete(x.entries, item)
		x.edit(e.span, func(b bucket[T]) bucket[T] { return b.without(e) })
	}
}

func (x *Index[T]) edit(span image.Rectangle, change func(bucket[T]) bucket[T]) {
	if isLarge(span) {
		x.large = change(x.large)
		return
	}
	for i := range span.Dx() * span.Dy() {
		at := span.Min.Add(image.Pt(i%span.Dx(), i/span.Dx()))
		x.buckets[at] = change(x.buckets[at])
	}
}

// Near appends, once each, all items that meet b, and some that are close to it.
func (x *Index[T]) Near(to []T, b Box) []T {
	span := x.span(b)
	for _, e := range x.large.entries {
		if e.span.Overlaps(span) {
			to = append(to, e.item)
		}
	}
	if isLarge(span) && float64(span.Dx())*float64(span.Dy()) > float64(len(x.buckets)) {
		for _, at := range x.bucketsIn(span) {
			to = x.appendBucket(to, at, span)
		}
		return to
	}
	for row := span.Min.Y; row < span.Max.Y; row++ {
		for column := span.Min.X; column < span.Max.X; column++ {
			to = x.appendBucket(to, image.Pt(column, row), span)
		}
	}
	return to
}

// bucketsIn lists, row by row, the buckets that exist within a span.
func (x *Index[T]) bucketsIn(span image.Rectangle) (found []image.Point) {
	for at := range x.buckets {
		if at.In(span) {
			found = append(found, at)
		}
	}
	slices.SortFunc(found, func(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	return found
}

// appendBucket appends the items for which this is the first bucket that they share with a span.
func (x *Index[T]) appendBucket(to []T, at image.Point, span image.Rectangle) []T {
	for _, e := range x.buckets[at].entries {
		if !e.span.Empty() && at.X == max(span.Min.X, e.span.Min.X) && at.Y == max(span.Min.Y, e.span.Min.Y) {
			to = append(to, e.item)
		}
	}
	return to
}
