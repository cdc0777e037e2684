package undo

import (
	"slices"

	"fio-editor/document"
)

// deriver makes the edits that follow from others.
type deriver struct {
	derive func(*Tx, document.ChangeSet)
}

// Derive has edits that follow from others join the transaction that caused them,
// so that they show during a drag and are undone in the same step. It returns the
// function that ends this.
//
// At each edit boundary of a transaction, before observers are told, derive is
// given what has changed since the last boundary or [Tx.Reset]. That includes the
// edits of derivers that were added earlier, and never its own. If it fails the
// transaction, the whole edit fails. Undo and redo do not call it, because their
// steps already hold what was derived.
func (h *History) Derive(derive func(tx *Tx, changes document.ChangeSet)) (stop func()) {
	added := &deriver{derive}
	h.derivers = append(h.derivers, added)
	return func() {
		h.derivers = slices.DeleteFunc(slices.Clone(h.derivers), func(d *deriver) bool { return d == added })
	}
}

func (t *Tx) derive() {
	t.shared.deriving = true
	defer func() {
		t.shared.deriving = false
		t.shared.underived = journal{}
	}()
	for _, d := range t.history.derivers {
		t.sealChunks() // a deriver must not write into the chunks that it is reading
		if changes := t.shared.underived.changes(); t.err == nil && !changes.Empty() {
			d.derive(t, changes)
		}
	}
}
