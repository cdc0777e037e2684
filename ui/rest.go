package ui

import (
	"sync"
	"time"

	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.3/glfw"
)

const (
	// restAfter is how long nothing must have happened before the window sleeps.
	restAfter = 50 * time.Millisecond
	// longestRest bounds a sleep, for what goes by the clock: tooltips, messages, retries.
	longestRest = 100 * time.Millisecond
)

// rest lets the main thread sleep until there is input or a worker's result. By
// itself Fyne wakes 60 times a second, and leaves input lying until it next does.
type rest struct {
	lastActive time.Time
	queued     bool

	mu      sync.Mutex
	posted  int // results that are on their way to the main thread
	resting bool
}

// noteActivity notes that something has happened.
func (r *rest) noteActivity() { r.lastActive = time.Now() }

// post is [fyne.Do] that ends a sleep.
func (r *rest) post(f func()) {
	r.locked(func() {
		r.posted++
		if r.resting {
			glfw.PostEmptyEvent()
		}
	})
	fyne.Do(func() {
		r.locked(func() { r.posted-- })
		r.noteActivity()
		f()
	})
}

func (r *rest) locked(f func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	f()
}

// soon sleeps after this frame has been drawn, if by then all is still.
func (r *rest) soon(still func() bool) {
	if r.queued {
		return
	}
	r.queued = true
	fyne.Do(func() {
		r.queued = false
		sleep := time.Since(r.lastActive) >= restAfter && still()
		r.locked(func() {
			sleep = sleep && r.posted == 0
			r.resting = sleep
		})
		if !sleep {
			return
		}
		defer r.locked(func() { r.resting = false })
		start := time.Now()
		glfw.WaitEventsTimeout(longestRest.Seconds())
		if time.Since(start) < longestRest {
			r.noteActivity()
		}
	})
}

// still reports whether nothing in the window moves by itself.
func (s *shell) still() bool {
	d := s.Work.Doc()
	return !s.closed && s.Work.Jobs.Current() == nil && !s.Player.Running() && (d == nil || !s.Prefs.Animate || !d.Tables.Animated())
}
