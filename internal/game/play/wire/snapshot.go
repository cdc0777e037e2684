package wire

import (
	"iter"
	"maps"

	"fio-editor/document"
)

// Snapshot is the state of a dispatcher between two ticks. It never changes.
type Snapshot struct {
	waiting []Signal
	spent   map[link]bool
}

// Snapshot returns its state. That is the same pointer for as long as no signal waits and no new wire has fired.
func (d *Dispatcher) Snapshot() *Snapshot {
	if d.saved == nil || d.waiting.count > 0 || len(d.saved.waiting) > 0 {
		d.prepare()
		d.saved = &Snapshot{spent: d.spent}
		if d.waiting.count > 0 {
			d.saved.waiting = d.Waiting()
		}
	}
	return d.saved
}

// Load puts it in the state of a snapshot, at a tick.
func (d *Dispatcher) Load(s *Snapshot, now int64) {
	d.prepare()
	d.Begin(now)
	d.saved, d.spent = s, s.spent
	d.waiting = queue{}
	for _, signal := range s.waiting {
		d.waiting.push(signal)
	}
}

// ownSpent is called before spent is written to, since a snapshot may share it.
func (d *Dispatcher) ownSpent() {
	if d.saved != nil {
		d.saved, d.spent = nil, maps.Clone(d.spent)
	}
}

// Fired yields the source and the ID of each wire that has fired, in no order.
func (d *Dispatcher) Fired() iter.Seq2[document.ID, document.ID] {
	return func(yield func(source, wire document.ID) bool) {
		for l := range d.spent {
			if !yield(l.source, l.wire) {
				return
			}
		}
	}
}

// WaitingCount returns the length of [Dispatcher.Waiting].
func (d *Dispatcher) WaitingCount() int { return d.waiting.count }
