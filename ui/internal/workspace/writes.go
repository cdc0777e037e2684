package workspace

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/panics"
)

// writeQueue orders the saves and exports that are under way, so that an older
// write of a file never lands last. It belongs to the main thread.
type writeQueue struct{ pending []*queuedWrite }

// queuedWrite is the place of one file's write in the queue.
type queuedWrite struct {
	file document.Path
	// save is set for a document's own file, and not for an export.
	save bool
	// owner is the level that is saved, if it is one.
	owner *Doc
	// after has the done channels of the writes that must come first.
	after []chan struct{}
	done  chan struct{}
	// superseded is set once a later save is known to be on disk.
	superseded bool
}

// addSave queues the file of a level, or with a nil owner that of a tileset or a
// project. It waits only for earlier writes of the same file or level.
func (q *writeQueue) addSave(file document.Path, owner *Doc) *queuedWrite {
	write := &queuedWrite{file: file, save: true, owner: owner}
	return q.add(write, func(earlier *queuedWrite) bool { return earlier.file == file || owner != nil && earlier.owner == owner })
}

// addExport queues an export. It waits for all earlier writes, since it may read
// what they save, and may write files beside its own.
func (q *writeQueue) addExport(file document.Path) *queuedWrite {
	return q.add(&queuedWrite{file: file}, func(*queuedWrite) bool { return true })
}

func (q *writeQueue) add(write *queuedWrite, waitsFor func(*queuedWrite) bool) *queuedWrite {
	write.done = make(chan struct{})
	for _, earlier := range q.pending {
		if waitsFor(earlier) {
			write.after = append(write.after, earlier.done)
		}
	}
	q.pending = append(q.pending, write)
	return write
}

// run waits for the write's turn and calls f, whose panic is an error. It may run on any goroutine.
func (write *queuedWrite) run(f func() error) error {
	defer close(write.done)
	for _, earlier := range write.after {
		<-earlier
	}
	return panics.Catch(f)
}

// end takes a write that has run off the queue. It reports whether the file now holds what it wrote.
func (q *writeQueue) end(write *queuedWrite, err error) (current bool) {
	i := slices.Index(q.pending, write)
	for _, earlier := range q.pending[:i] {
		if err == nil && write.save && earlier.file == write.file {
			earlier.superseded = true
		}
	}
	q.pending = slices.Delete(q.pending, i, i+1)
	return err == nil && !write.superseded
}

// saveNow saves a small file on the main thread, after earlier writes of the same file.
func (q *writeQueue) saveNow(file document.Path, f func() error) error {
	write := q.addSave(file, nil)
	err := write.run(f)
	q.end(write, err)
	return err
}

// saving reports whether a save of a file is under way.
func (q *writeQueue) saving(file document.Path) bool {
	return slices.ContainsFunc(q.pending, func(write *queuedWrite) bool { return write.save && write.file == file })
}

// savingAny reports whether any save is under way.
func (q *writeQueue) savingAny() bool {
	return slices.ContainsFunc(q.pending, func(write *queuedWrite) bool { return write.save })
}

// wait returns once every write has ended.
func (q *writeQueue) wait() {
	for _, write := range q.pending {
		<-write.done
	}
}
