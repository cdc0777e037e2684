package jobs

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/panics"
	"fio-editor/undo"
)

// WriteQueue orders the saves and exports that are under way, so that an older
// write of a file never lands last. It belongs to the main thread.
type WriteQueue struct{ pending []*Write }

// Write is the place of one file's write in the queue.
type Write struct {
	file document.Path
	// save is set for a document's own file, and not for an export.
	save bool
	// owner is the history of the level that is saved, if it is one.
	owner *undo.History
	// after has the done channels of the writes that must come first.
	after []chan struct{}
	done  chan struct{}
	// superseded is set once a later save is known to be on disk.
	superseded bool
}

// AddSave queues the file of a level, or with a nil owner that of a tileset or a
// project. It waits only for earlier writes of the same file or level.
func (q *WriteQueue) AddSave(file document.Path, owner *undo.History) *Write {
	write := &Write{file: file, save: true, owner: owner}
	return q.add(write, func(earlier *Write) bool { return earlier.file == file || owner != nil && earlier.owner == owner })
}

// AddExport queues an export. It waits for all earlier writes, since it may read
// what they save, and may write files beside its own.
func (q *WriteQueue) AddExport(file document.Path) *Write {
	return q.add(&Write{file: file}, func(*Write) bool { return true })
}

func (q *WriteQueue) add(write *Write, waitsFor func(*Write) bool) *Write {
	write.done = make(chan struct{})
	for _, earlier := range q.pending {
		if waitsFor(earlier) {
			write.after = append(write.after, earlier.done)
		}
	}
	q.pending = append(q.pending, write)
	return write
}

// Run waits for the write's turn and calls f, whose panic is an error. It may run on any goroutine.
func (write *Write) Run(f func() error) error {
	defer close(write.done)
	for _, earlier := range write.after {
		<-earlier
	}
	return panics.Catch(f)
}

// End takes a write that has run off the queue. It reports whether the file now holds what it wrote.
func (q *WriteQueue) End(write *Write, err error) (current bool) {
	i := slices.Index(q.pending, write)
	for _, earlier := range q.pending[:i] {
		if err == nil && write.save && earlier.file == write.file {
			earlier.superseded = true
		}
	}
	q.pending = slices.Delete(q.pending, i, i+1)
	return err == nil && !write.superseded
}

// SaveNow saves a small file on the main thread, after earlier writes of the same file.
func (q *WriteQueue) SaveNow(file document.Path, f func() error) error {
	write := q.AddSave(file, nil)
	err := write.Run(f)
	q.End(write, err)
	return err
}

// Saving reports whether a save of a file is under way.
func (q *WriteQueue) Saving(file document.Path) bool {
	return slices.ContainsFunc(q.pending, func(write *Write) bool { return write.save && write.file == file })
}

// SavingAny reports whether any save is under way.
func (q *WriteQueue) SavingAny() bool {
	return slices.ContainsFunc(q.pending, func(write *Write) bool { return write.save })
}

// Wait returns once every write has ended.
func (q *WriteQueue) Wait() {
	for _, write := range q.pending {
		<-write.done
	}
}
