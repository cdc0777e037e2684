package undo

import (
	"fmt"

	"fio-editor/document"
)

// Draft is an edit that another goroutine works out on a snapshot of the level. Until it is
// committed or rolled back it counts as an open transaction, and every other edit is refused.
// Undo, redo and whatever else rolls back an open transaction give it up.
type Draft struct {
	// tx keeps the level as it is, and takes the changes in the end.
	tx *Tx

	// The rest belongs to the goroutine of [Draft.Run] until that returns.
	snapshot *document.Level
	result   step
}

// draftError is the reason why an edit is refused while a draft is open.
type draftError struct{ name string }

func (e draftError) Error() string {
	return fmt.Sprintf("%q is still under way; wait for it or cancel it", e.name)
}

// Draft opens the draft of a step with a name.
func (h *History) Draft(name string) *Draft {
	tx := h.Begin(name)
	tx.scoped = true
	tx.Fail(draftError{name})
	return &Draft{tx: tx, snapshot: h.level.Snapshot(), result: step{name: name}}
}

// Run makes the edit on the snapshot, on any goroutine. The edit must read the level through its
// transaction. Progress is told what [Tx.Progress] is, and an error from it fails the edit.
func (d *Draft) Run(edit func(*Tx), progress func(done float64) error) error {
	tx := New(d.snapshot).Begin(d.result.name)
	tx.scoped = true
	tx.shared.progress = progress
	edit(tx)
	if tx.err != nil {
		return tx.err
	}
	_, err := tx.finish()
	d.result = step{name: tx.name, changes: tx.shared.sent.effective(), merge: tx.merge}
	return err
}

// Commit gives the level what [Draft.Run] has made, with the edits derived from it, as one step.
func (d *Draft) Commit() error {
	t := d.tx
	if !t.isOpen() {
		return errInterrupted
	}
	t.Reset()
	t.Rename(d.result.name)
	t.MergeAs(d.result.merge)
	if !t.writable() {
		return t.Commit()
	}
	for _, c := range d.result.changes.Objects {
		if sheet, ok := c.New.(*document.Sheet); ok && c.Old == nil && sheet.File != "" {
			t.Level().ShareTileset(sheet.File, d.snapshot.Tileset(sheet.Key)) // observers hear of it with the new sheet
		}
	}
	t.apply(d.result.changes)
	return t.Commit()
}

// Rollback gives the draft up. It need not wait for [Draft.Run].
func (d *Draft) Rollback() { d.tx.Rollback() }

// Progress notes that so much of a long edit is done, and reports whether to go on.
func (t *Tx) Progress(done, total int) bool {
	if t.shared.progress != nil {
		t.Fail(t.shared.progress(float64(done) / float64(max(total, 1))))
	}
	return t.err == nil
}
