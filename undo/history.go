// Package undo is the only way to change an open level: transactions, and the
// history of those that were committed. It knows nothing of windows or files.
package undo

import (
	"errors"
	"slices"

	"fio-editor/document"
)

// History owns the changes to one level. It is unlimited, and belongs to the
// goroutine that owns the level.
type History struct {
	level     *document.Level
	steps     []step
	done      int // how many steps are applied
	lastState State
	saved     State
	open      *Tx // the innermost
	observers []*Observer
	derivers  []*deriver
	// absorbed is what [History.Absorb] has changed since the present step.
	absorbed journal
}

type step struct {
	name    string
	changes document.ChangeSet
	state   State // that of the level after the step
	merge   string
}

// State identifies one state of the level in its history. The zero State is the first.
type State uint64

// Observer is told of changes after they are made. Any function may be nil.
type Observer struct {
	// Changed is called at every edit boundary: each update of a gesture, commit,
	// rollback, undo and redo.
	Changed func(document.ChangeSet)
	// Committed is called after Changed for what lasts: a whole step when it is
	// committed, undone or redone, what [History.Absorb] does, and what
	// [History.Announce] is given.
	Committed func(document.ChangeSet)
	// Stepped is called when the list of steps, the position in it or the
	// modified mark may have changed.
	Stepped func()
}

// New starts the history of a level, which counts as saved.
func New(level *document.Level) *History { return &History{level: level} }

// Level returns the level. It is the same one for the life of the history.
func (h *History) Level() *document.Level { return h.level }

// Observe adds an observer and returns the function that removes it.
func (h *History) Observe(o Observer) (stop func()) {
	h.observers = append(h.observers, &o)
	return func() {
		h.observers = slices.DeleteFunc(slices.Clone(h.observers), func(x *Observer) bool { return x == &o })
	}
}

// Announce tells observers of a change that is not an edit, such as the result
// of [document.Level.ShareTileset].
func (h *History) Announce(c document.ChangeSet) {
	h.changed(c)
	h.committed(c)
}

func (h *History) changed(c document.ChangeSet) {
	for _, o := range h.observers {
		if o.Changed != nil && !c.Empty() {
			o.Changed(c)
		}
	}
}

func (h *History) committed(c document.ChangeSet) {
	for _, o := range h.observers {
		if o.Committed != nil && !c.Empty() {
			o.Committed(c)
		}
	}
}

func (h *History) stepped() {
	for _, o := range h.observers {
		if o.Stepped != nil {
			o.Stepped()
		}
	}
}

// Do runs edit as one named step. If it fails or panics, nothing changes.
//
// While a transaction is open, the edit becomes part of that one instead. If it
// fails, only its own changes are taken back, and the outer one may go on.
func (h *History) Do(name string, edit func(*Tx) error) error {
	tx := h.nest(name)
	tx.scoped = true
	defer tx.Rollback()
	if refusal, ok := errors.AsType[draftError](tx.err); ok {
		return refusal
	}
	if err := edit(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// Absorb runs an edit that follows from something outside the level, such as a
// changed prefab. It is no step, keeps what can be redone and leaves the modified
// mark alone. Undo and redo take it back, so that their steps find the level as
// they left it: absorb it again afterwards.
//
// Within [History.Do] it is part of that edit, like any other.
func (h *History) Absorb(edit func(*Tx)) error {
	tx := h.Begin("")
	tx.scoped = true
	defer tx.Rollback()
	edit(tx)
	kept, err := tx.finish()
	if !kept || tx.outer != nil {
		return err
	}
	changes := tx.shared.sent.changes()
	h.absorbed.add(changes)
	h.committed(changes)
	return nil
}

// Busy reports whether a transaction is open.
func (h *History) Busy() bool { return h.open != nil }

// Len returns the number of steps, undone ones included.
func (h *History) Len() int { return len(h.steps) }

// Name returns the name of step i.
func (h *History) Name(i int) string { return h.steps[i].name }

// Position returns how many steps are applied.
func (h *History) Position() int { return h.done }

// Undo takes back the last applied step, if there is one.
func (h *History) Undo() { h.Jump(h.done - 1) }

// Redo applies the next undone step, if there is one.
func (h *History) Redo() { h.Jump(h.done + 1) }

// Jump undoes or redoes until position steps are applied, as one edit boundary.
// An open transaction is rolled back first.
func (h *History) Jump(position int) {
	h.interrupt()
	position = min(max(position, 0), len(h.steps))
	if position == h.done {
		return
	}
	var total journal
	total.add(h.absorbed.changes().Inverse())
	h.absorbed = journal{}
	for ; h.done > position; h.done-- {
		total.add(h.steps[h.done-1].changes.Inverse())
	}
	for ; h.done < position; h.done++ {
		total.add(h.steps[h.done].changes)
	}
	changes := total.changes()
	h.level.Apply(changes)
	h.Announce(changes)
	h.stepped()
}

// Rewrite replaces objects by change's answer, in the level and in every step,
// as if they had always been so. It is no step itself. Change must keep an
// object's ID and place, and return the object itself to leave it alone.
func (h *History) Rewrite(change func(document.Object) document.Object) {
	h.interrupt()
	for _, s := range h.steps {
		for i, c := range s.changes.Objects {
			if c.Old != nil {
				s.changes.Objects[i].Old = change(c.Old)
			}
			if c.New != nil {
				s.changes.Objects[i].New = change(c.New)
			}
		}
	}
	var now document.ChangeSet
	for _, c := range h.level.Everything().Objects {
		if o := change(c.New); o != c.New {
			now.Objects = append(now.Objects, document.ObjectChange{ID: c.ID, Old: c.New, New: o})
		}
	}
	h.level.Apply(now)
	h.Announce(now)
}

// State returns the committed state that the level is in.
func (h *History) State() State { return h.stateAt(h.done) }

func (h *History) stateAt(position int) State {
	if position == 0 {
		return 0
	}
	return h.steps[position-1].state
}

// SavedAt reports whether the level as saved is the one with position steps applied.
func (h *History) SavedAt(position int) bool { return h.stateAt(position) == h.saved }

// MarkSaved records which state is on disk. Saving takes time, so it is the
// state of the snapshot that was written, not always the present one.
func (h *History) MarkSaved(s State) {
	h.saved = s
	h.stepped()
}

// Modified reports whether the level differs from the state that was saved.
func (h *History) Modified() bool { return h.State() != h.saved }

func (h *History) push(s step) {
	if !h.absorbed.set.Empty() {
		h.absorbed.add(s.changes)
		s.changes, h.absorbed = h.absorbed.changes(), journal{}
	}
	atEnd := h.done == len(h.steps)
	clear(h.steps[h.done:])
	h.steps = h.steps[:h.done]
	if last := h.done - 1; s.merge != "" && atEnd && last >= 0 && h.steps[last].merge == s.merge && h.Modified() {
		var both journal
		both.add(h.steps[last].changes)
		both.add(s.changes)
		s.changes, h.steps = both.effective(), h.steps[:last]
	}
	if !s.changes.Empty() {
		h.lastState++
		s.state = h.lastState
		h.steps = append(h.steps, s)
	}
	h.done = len(h.steps)
	h.stepped()
}
