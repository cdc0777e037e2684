// Package watch reports changes to files and folders once they have settled.
//
// The system's notices only wake it: what has changed is found by looking. So it
// does not matter how a program saves, or that notices are lost in a flood. While
// nothing happens it does nothing, unless a folder gives no notices and is polled.
package watch

import (
	"io/fs"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// quiet is how long a file must stay as it is to count as settled.
	quiet = 25 * time.Millisecond
	// leastWait keeps a flood of notices from causing a flood of looks.
	leastWait = 5 * time.Millisecond
	// pollEvery is the time between looks when the system gives no notice.
	pollEvery = 150 * time.Millisecond
	// pollRest keeps polling cheap: it rests at least so many times as long as a look took,
	// but no longer than longestRest.
	pollRest, longestRest = 20, 2 * time.Second
)

// Options says whom a watcher tells. Both are called on its own goroutine, one call at a time.
type Options struct {
	// Changed is given paths as they were added, sorted.
	Changed func(paths []string)
	// Polling, if set, is called once if the system refuses a watch. Changes are
	// still reported.
	Polling func(cause error)
}

// Watcher is safe for concurrent use.
type Watcher struct {
	options      Options
	wake, closed chan struct{}
	closing      sync.Once

	mu      sync.Mutex
	targets map[string]*target
	notices notices
}

type target struct {
	seen fs.FileInfo // nil while it does not exist
	// changed is when it was last known to change; it is zero once that is reported.
	changed time.Time
	// noticed is set when the system has told of a change since the last look.
	noticed bool
}

// New returns a watcher of nothing yet.
func New(o Options) *Watcher { return start(o, subscriberFor(runtime.GOOS)) }

func start(o Options, subscribe subscriber) *Watcher {
	w := &Watcher{options: o, wake: make(chan struct{}, 1), closed: make(chan struct{}), targets: map[string]*target{}}
	w.notices.open(subscribe)
	if system := w.notices.system; system != nil {
		go func() {
			for events := range gathered(system.Events) {
				w.hear(events)
			}
		}()
		go func() {
			for range system.Errors { // notices were lost
				w.rouse()
			}
		}()
	}
	go w.run()
	return w
}

// Add watches an absolute path, which need not exist, from now on: add a file
// before reading it. A folder changes when entries come to it or leave it.
func (w *Watcher) Add(path string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.targets[path] != nil {
		return
	}
	t := &target{}
	w.targets[path] = t
	t.seen = w.notices.cover(path, t)
	if w.notices.incomplete() || t.seen == nil && w.notices.overtaken() {
		w.rouse()
	}
}

// Close ends the watching. A report that is under way may still arrive.
func (w *Watcher) Close() {
	w.closing.Do(func() {
		close(w.closed)
		if w.notices.system != nil {
			_ = w.notices.system.Close() // nothing was written
		}
	})
}

// Same reports whether two results of [os.Stat] are of one file, unchanged. Nil
// stands for a file that does not exist.
func Same(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return os.SameFile(a, b) && a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size() && a.Mode() == b.Mode()
}

func (w *Watcher) rouse() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// gathered takes events as they come, however long their hearer waits for the lock.
// On Windows, whoever holds that to add a watch waits until all events are taken.
func gathered(events <-chan fsnotify.Event) <-chan []fsnotify.Event {
	batches := make(chan []fsnotify.Event)
	go func() {
		defer close(batches)
		var batch []fsnotify.Event
		var hearer chan<- []fsnotify.Event // nil while the batch is empty
		for {
			select {
			case e, open := <-events:
				if !open {
					return
				}
				batch, hearer = append(batch, e), batches
			case hearer <- batch:
				batch, hearer = nil, nil
			}
		}
	}()
	return batches
}

func (w *Watcher) hear(events []fsnotify.Event) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, e := range events {
		if w.notices.stir(e) {
			w.rouse()
		}
	}
}

func (w *Watcher) run() {
	var next <-chan time.Time // nil while idle
	for told := false; ; {
		wake := w.wake
		if next != nil {
			wake = nil // it keeps until after the look
		}
		select {
		case <-w.closed:
			return
		case <-wake:
			next = time.After(quiet)
			continue
		case <-next:
		}
		began := time.Now()
		found := w.look()
		rest := min(max(pollEvery, pollRest*time.Since(began)), longestRest)
		select {
		case <-w.closed:
			return
		default:
		}
		if found.refused != nil && !told && w.options.Polling != nil {
			told = true
			w.options.Polling(found.refused)
		}
		if len(found.settled) > 0 {
			w.options.Changed(found.settled)
		}
		switch {
		case !found.due.IsZero():
			next = time.After(max(time.Until(found.due), leastWait))
		case found.poll:
			next = time.After(rest)
		default:
			next = nil
		}
	}
}

// findings is the result of a look.
type findings struct {
	settled []string
	// due, unless it is zero, is when something more will have settled.
	due time.Time
	// poll is set if changes may come without notice, and refused if the user can help that.
	poll    bool
	refused error
}

// look compares every target with how it was, and follows folders that have come
// or gone.
func (w *Watcher) look() findings {
	w.mu.Lock()
	defer w.mu.Unlock()
	var settled []string
	var due time.Time
	began := time.Now()
	w.notices.renew(func() {
		for path, t := range w.targets {
			now := w.notices.cover(path, t)
			if !t.noticed && !Same(t.seen, now) {
				t.changed = began
			}
			t.seen, t.noticed = now, false
			switch {
			case t.changed.IsZero():
			case began.Sub(t.changed) >= quiet:
				t.changed, settled = time.Time{}, append(settled, path)
			case t.changed.Add(quiet).After(due):
				due = t.changed.Add(quiet)
			}
		}
	})
	if w.notices.overtaken() {
		due = began.Add(quiet)
	}
	slices.Sort(settled)
	return findings{settled: settled, due: due, poll: w.notices.incomplete(), refused: w.notices.refused}
}
