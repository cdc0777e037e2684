package recovery

import (
	"os"
	"sync"
	"time"

	"fio-editor/document"
	"fio-editor/internal/base/panics"
	"fio-editor/undo"
)

const (
	// leastGrowth keeps the journal of a small level from being compacted at every few edits.
	leastGrowth = 64 << 10
	// largeLevel is the most chunks and objects that are written only once there is
	// an edit. A larger level is in the store while it is saved too, so that an edit
	// never waits for all of it to be written.
	largeLevel = 1024
)

// command is one thing for a writer to do.
type command struct {
	level   *document.Level // to begin with
	changes document.ChangeSet
	info    *Info
	state   undo.State
	// saved says that the files lack nothing. last removes the journal and ends the writer.
	saved, last bool
}

// writer is the goroutine behind a [Journal]. It has a level of its own, so that
// it can write a new base without the editor's help.
type writer struct {
	store *Store
	wake  chan struct{}
	mutex sync.Mutex
	queue []command

	level *document.Level // nil until the first command
	info  *Info
	state undo.State
	saved bool
	slot  *slot
	// unwritten, newInfo and savedChanged are what the file lacks.
	unwritten    dirtySet
	newInfo      *Info
	savedChanged bool
	// base and growth are the sizes of the file's two parts. Without a base, it cannot be added to.
	base, growth int
	compaction   *compaction
}

func (s *Store) startWriter(held *slot) *writer {
	w := &writer{store: s, slot: held, wake: make(chan struct{}, 1)}
	s.writers.Go(w.run)
	return w
}

func (w *writer) send(o command) {
	w.mutex.Lock()
	w.queue = append(w.queue, o)
	w.mutex.Unlock()
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// run leaves the journal as it is after a panic, since the writer's level may then be wrong.
func (w *writer) run() {
	err := panics.Catch(func() error {
		w.follow()
		return nil
	})
	if err != nil {
		w.store.fail(err)
		<-w.store.closing
	}
	w.abandonCompaction()
	if w.slot != nil {
		w.slot.release()
	}
}

// follow writes until the last command, or until the store closes.
func (w *writer) follow() {
	for ended := false; !ended; {
		select {
		case <-w.wake:
		case <-w.store.closing:
		case result := <-w.compaction.finished():
			w.finishCompaction(result)
			continue
		}
		select {
		case <-time.After(w.store.options.Delay):
		case <-w.store.closing:
			ended = true
		}
		if last := w.takeCommands(); last || ended && w.saved {
			w.store.fail(w.remove())
			return
		}
		w.store.fail(w.write())
	}
}

func (w *writer) takeCommands() (last bool) {
	w.mutex.Lock()
	queue := w.queue
	w.queue = nil
	w.mutex.Unlock()
	for _, o := range queue {
		switch {
		case o.last:
			return true
		case o.level != nil:
			w.level, w.savedChanged = o.level, true
		default:
			w.level.Apply(o.changes)
			w.unwritten.add(o.changes)
		}
		if o.info != nil {
			w.info, w.newInfo = o.info, o.info
		}
		w.state = o.state
		w.savedChanged = w.savedChanged || o.saved != w.saved
		w.saved = o.saved
	}
	return false
}

// write brings the disk up to date with the writer's level.
func (w *writer) write() (err error) {
	if w.level == nil {
		return nil
	}
	u := update{w.unwritten.drain(w.level), w.newInfo, w.saved}
	news := w.savedChanged || u.info != nil || !u.changes.Empty()
	w.newInfo, w.savedChanged = nil, false
	switch {
	case !news && (w.base > 0 || w.saved):
	case w.saved && !large(w.level):
		err = w.remove()
	case w.base == 0 || w.extend(u) != nil:
		err = w.rewrite()
		if err != nil && w.saved {
			err = w.remove() // nothing is at stake, but an older journal must not be offered
		}
	case w.compaction == nil && w.growth > max(w.base, leastGrowth):
		w.startCompaction()
	}
	if err == nil && !w.saved && w.store.options.Stored != nil {
		w.store.options.Stored(w.state)
	}
	return err
}

func large(level *document.Level) bool {
	all := level.Everything()
	return len(all.Objects)+len(all.Chunks) > largeLevel
}

func (w *writer) whole() update { return update{w.level.Everything(), w.info, w.saved} }

func (w *writer) extend(u update) error {
	if w.compaction != nil {
		w.compaction.since.add(u.changes)
	}
	size, err := u.appendTo(w.slot.journal())
	w.growth += size
	return err
}

func (w *writer) remove() error {
	w.abandonCompaction()
	held := w.slot
	w.slot, w.base = nil, 0
	if held == nil {
		return nil
	}
	return held.remove()
}

func (w *writer) rewrite() (err error) {
	w.abandonCompaction()
	w.base, w.growth = 0, 0
	if w.slot != nil {
		if _, err := os.Stat(w.slot.folder); err != nil { // a cache may be cleared at any time
			w.slot.release()
			w.slot = nil
		}
	}
	if w.slot == nil {
		w.slot, err = w.store.newSlot()
		if err != nil {
			return err
		}
	}
	size, err := w.whole().writeBase(w.slot.journal())
	if err == nil {
		w.base = size
	}
	return err
}
