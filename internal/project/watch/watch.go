// Package watch reports changes to files and folders once they have settled.
//
// The system's notifications only wake it: what has changed is found by scanning. So it
// does not matter how a program saves, or that notifications are lost in a flood. While
// nothing happens it does nothing, unless a folder gives no notifications and is polled.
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
	// settleTime is how long a file must stay as it is to count as settled.
	settleTime = 25 * time.Millisecond
	// minScanInterval keeps a flood of notifications from causing a flood of scans.
	minScanInterval = 5 * time.Millisecond
	// pollEvery is the time between scans when the system gives no notification.
	pollEvery = 150 * time.Millisecond
	// pollIdleFactor keeps polling cheap: it is idle at least so many times as long as a scan took,
	// but no longer than maxPollIdle.
	pollIdleFactor, maxPollIdle = 20, 2 * time.Second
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

	mu       sync.Mutex
	targets  map[string]*target
	notifier notifier
}

type target struct {
	seen fs.FileInfo // nil while it does not exist
	// changed is when it was last known to change; it is zero once that is reported.
	changed time.Time
	// notified is set when the system has told of a change since the last scan.
	notified bool
}

// New returns a watcher of nothing yet.
func New(o Options) *Watcher { return start(o, subscriberFor(runtime.GOOS)) }

func start(o Options, subscribe subscriber) *Watcher {
	w := &Watcher{options: o, wake: make(chan struct{}, 1), closed: make(chan struct{}), targets: map[string]*target{}}
	w.notifier.open(subscribe)
	if system := w.notifier.system; system != nil {
		go func() {
			for events := range batchEvents(system.Events) {
				w.handleEvents(events)
			}
		}()
		go func() {
			for range system.Errors { // notifications were lost
				w.wakeUp()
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
	t.seen = w.notifier.watchTarget(path, t)
	if w.notifier.incomplete() || t.seen == nil && w.notifier.createdSince() {
		w.wakeUp()
	}
}

// Close ends the watching. A report that is under way may still arrive.
func (w *Watcher) Close() {
	w.closing.Do(func() {
		close(w.closed)
		if w.notifier.system != nil {
			_ = w.notifier.system.Close() // nothing was written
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

func (w *Watcher) wakeUp() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// batchEvents takes events as they come, however long their receiver waits for the lock.
// On Windows, whoever holds that to add a watch waits until all events are taken.
func batchEvents(events <-chan fsnotify.Event) <-chan []fsnotify.Event {
	batches := make(chan []fsnotify.Event)
	go func() {
		defer close(batches)
		var batch []fsnotify.Event
		var receiver chan<- []fsnotify.Event // nil while the batch is empty
		for {
			select {
			case e, open := <-events:
				if !open {
					return
				}
				batch, receiver = append(batch, e), batches
			case receiver <- batch:
				batch, receiver = nil, nil
			}
		}
	}()
	return batches
}

func (w *Watcher) handleEvents(events []fsnotify.Event) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, e := range events {
		if w.notifier.markTargets(e) {
			w.wakeUp()
		}
	}
}

func (w *Watcher) run() {
	var next <-chan time.Time // nil while idle
	for told := false; ; {
		wake := w.wake
		if next != nil {
			wake = nil // it keeps until after the scan
		}
		select {
		case <-w.closed:
			return
		case <-wake:
			next = time.After(settleTime)
			continue
		case <-next:
		}
		began := time.Now()
		found := w.scan()
		rest := min(max(pollEvery, pollIdleFactor*time.Since(began)), maxPollIdle)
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
			next = time.After(max(time.Until(found.due), minScanInterval))
		case found.poll:
			next = time.After(rest)
		default:
			next = nil
		}
	}
}

// scanResult is the result of a scan.
type scanResult struct {
	settled []string
	// due, unless it is zero, is when something more will have settled.
	due time.Time
	// poll is set if changes may come without notification, and refused if the user can help that.
	poll    bool
	refused error
}

// scan compares every target with how it was, and follows folders that have come
// or gone.
func (w *Watcher) scan() scanResult {
	w.mu.Lock()
	defer w.mu.Unlock()
	var settled []string
	var due time.Time
	began := time.Now()
	w.notifier.renew(func() {
		for path, t := range w.targets {
			now := w.notifier.watchTarget(path, t)
			if !t.notified && !Same(t.seen, now) {
				t.changed = began
			}
			t.seen, t.notified = now, false
			switch {
			case t.changed.IsZero():
			case began.Sub(t.changed) >= settleTime:
				t.changed, settled = time.Time{}, append(settled, path)
			case t.changed.Add(settleTime).After(due):
				due = t.changed.Add(settleTime)
			}
		}
	})
	if w.notifier.createdSince() {
		due = began.Add(settleTime)
	}
	slices.Sort(settled)
	return scanResult{settled: settled, due: due, poll: w.notifier.incomplete(), refused: w.notifier.refused}
}
