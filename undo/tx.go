package undo

import (
	"errors"

	"fio-editor/document"
)

// Tx is an edit in progress. Its changes show in the level at once, and reach
// observers at each [Tx.Update]. The first change that the level refuses fails
// it: later ones are ignored, and [Tx.Commit] rolls back and returns the reason.
// A transaction that has ended ignores everything.
//
// Transactions nest; see [History.Do]. An inner one makes no step of its own.
// What it commits becomes part of the outer one, and its failure takes back only
// its own changes.
type Tx struct {
	history *History
	outer   *Tx
	shared  *txState
	name    string
	merge   string
	err     error
	// scoped is set while a function that was handed the transaction is running.
	scoped bool
	// made is what has changed since an inner transaction began.
	made journal
}

// txState is common to a transaction and those inside it.
type txState struct {
	sent    journal // what observers have been told
	pending journal // what they have not
	// underived is what the history's derivers have not seen.
	underived journal
	deriving  bool
	// own holds the chunks copied since the last update. Nobody else has seen
	// them, so they are written in place.
	own map[chunkKey]*document.Chunk
	// last is the own chunk that a cell was last painted on, until anything is swapped.
	last writableChunk
	// progress is set in a [Draft].
	progress func(done float64) error
}

var errInterrupted = errors.New("the edit was taken back before it was finished")

// Begin opens a transaction. One that an earlier Begin left open is rolled back
// first. Within [History.Do], the new one nests in that of Do.
func (h *History) Begin(name string) *Tx {
	for h.open != nil && !h.open.scoped {
		h.open.Rollback()
	}
	return h.nest(name)
}

// nest opens a transaction inside the open one, if there is one.
func (h *History) nest(name string) *Tx {
	h.open.Update()
	t := &Tx{history: h, outer: h.open, name: name}
	if t.outer == nil {
		t.shared = &txState{own: map[chunkKey]*document.Chunk{}}
	} else {
		t.outer.sealChunks() // an update does not, within a deriver
		t.shared, t.err = t.outer.shared, t.outer.err
	}
	h.open = t
	return t
}

// interrupt rolls back every open transaction. Those whose functions are still running fail.
func (h *History) interrupt() {
	for h.open != nil {
		t := h.open
		t.Rollback()
		if t.scoped {
			t.err = errInterrupted
		}
	}
}

// Level returns the level, with the changes made so far.
func (t *Tx) Level() *document.Level { return t.history.level }

// Rename changes the name that the step will have.
func (t *Tx) Rename(name string) { t.name = name }

// MergeAs joins this step with the one before if that had the same key, so that
// a run of nudges, or of slider positions, undoes at once.
func (t *Tx) MergeAs(key string) { t.merge = key }

// Err returns the reason why the transaction has failed, or nil.
func (t *Tx) Err() error { return t.err }

// Fail marks the transaction as failed, unless err is nil.
func (t *Tx) Fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

func (t *Tx) isOpen() bool {
	if t == nil {
		return false
	}
	open := t.history.open
	for open != nil && open != t {
		open = open.outer
	}
	return open == t
}

func (t *Tx) writable() bool { return t.isOpen() && t.err == nil }

func (t *Tx) apply(c document.ChangeSet) {
	t.shared.last = writableChunk{}
	t.Level().Apply(c)
	t.shared.pending.add(c)
	if len(t.history.derivers) > 0 {
		t.shared.underived.add(c)
	}
	for inner := t.history.open; inner.outer != nil; inner = inner.outer {
		inner.made.add(c)
	}
}

func (t *Tx) swap(id document.ID, o document.Object) {
	t.apply(document.ChangeSet{Objects: []document.ObjectChange{{ID: id, Old: t.Level().Object(id), New: o}}})
}

// Put adds o, or swaps it for the object with its ID. The level keeps o: do not
// write to it afterwards.
func (t *Tx) Put(o document.Object) {
	if !t.writable() {
		return
	}
	t.Fail(t.Level().Admit(o))
	if t.err == nil {
		t.swap(o.Head().ID, o)
	}
}

// Add puts o after its siblings, setting its Order.
func (t *Tx) Add(o document.Object) {
	o.Head().Order = t.Level().NextOrder(o.Head().Parent)
	t.Put(o)
}

// Delete removes an object with its children and cells.
func (t *Tx) Delete(id document.ID) {
	level := t.Level()
	if !t.writable() || level.Object(id) == nil {
		return
	}
	if id == level.Settings().ID {
		t.Fail(errors.New("the level's properties cannot be deleted"))
		return
	}
	for _, child := range level.Children(id) {
		t.Delete(child)
	}
	for _, at := range level.ChunkPositions(id) {
		delete(t.shared.own, chunkKey{id, at})
		t.swapChunk(id, at, nil)
	}
	t.swap(id, nil)
}

// Update is an edit boundary within a gesture: derived edits are made, and
// observers see the changes so far.
func (t *Tx) Update() {
	if !t.isOpen() || t.shared.deriving {
		return
	}
	t.derive()
	t.sealChunks()
	changes := t.shared.pending.changes()
	t.shared.pending = journal{}
	t.shared.sent.add(changes)
	t.history.changed(changes)
}

// Reset takes back every change and the error, and leaves the
// transaction open. A drag resets, then edits anew from where it began.
func (t *Tx) Reset() {
	if !t.isOpen() {
		return
	}
	t.rollBackInner()
	var all journal
	if t.outer == nil {
		all.add(t.shared.sent.set)
		all.add(t.shared.pending.set)
		t.err = nil
	} else {
		all.add(t.made.set)
		t.err = t.outer.err
	}
	clear(t.shared.own)
	t.apply(all.changes().Inverse())
	if !t.shared.deriving {
		t.shared.underived = journal{} // what was derived from those changes has gone with them
	}
}

func (t *Tx) rollBackInner() {
	for t.history.open != t {
		t.history.open.Rollback()
	}
}

// finish ends the transaction and keeps its changes, or rolls it back if it is
// in error. It reports whether the changes were kept.
func (t *Tx) finish() (kept bool, err error) {
	if t.writable() {
		t.rollBackInner()
		t.Update()
	}
	if !t.writable() {
		err = t.err
		t.Rollback()
		return false, err
	}
	t.history.open = t.outer
	return true, nil
}

// Commit ends the transaction and makes it an undo step, unless it changed
// nothing or is an inner one.
func (t *Tx) Commit() error {
	kept, err := t.finish()
	if !kept || t.outer != nil {
		return err
	}
	if changes := t.shared.sent.effective(); !changes.Empty() {
		t.history.committed(changes)
		t.history.push(step{name: t.name, changes: changes, merge: t.merge})
	}
	return nil
}

// Rollback ends the transaction and takes back its changes. After Commit it does nothing.
func (t *Tx) Rollback() {
	if t.isOpen() {
		t.Reset()
		t.Update()
		t.history.open = t.outer
	}
}
