package ui

import (
	"runtime/debug"
	"time"
)

// Times from the closing of the last level so far.
const (
	// freeSoon leaves the level's journal and jobs a moment to end.
	freeSoon = 2 * time.Second
	// widgetsExpired is past the minute for which Fyne keeps a widget that is no longer shown.
	widgetsExpired = 65 * time.Second
	// widgetsDropped is past Fyne's next cleaning, which comes at most every 10 seconds.
	widgetsDropped = widgetsExpired + 12*time.Second
)

// reclaimer gives the memory of closed levels back to the system. An idle window
// would keep it: Go collects only when more is needed, and Fyne drops old widgets,
// such as a dialog that refers to a level, only when it paints.
type reclaimer struct {
	repaint, free func()

	levels int
	// closed is when a level was last closed, and elapsed how much of the time since has been dealt with.
	closed  time.Time
	elapsed time.Duration
}

func newReclaimer(repaint func()) *reclaimer {
	return &reclaimer{repaint: repaint, free: func() { go debug.FreeOSMemory() }}
}

// tick is called once a frame with the number of open levels.
func (r *reclaimer) tick(now time.Time, levels int) {
	if levels < r.levels {
		r.closed, r.elapsed = now, 0
	}
	r.levels = levels
	due := func(at time.Duration) bool { return !r.closed.IsZero() && r.elapsed < at && now.Sub(r.closed) >= at }
	switch {
	case due(freeSoon):
		r.elapsed = freeSoon
		r.free()
	case due(widgetsExpired):
		r.elapsed = widgetsExpired
		r.repaint()
	case due(widgetsDropped):
		r.elapsed = widgetsDropped
		r.free()
	}
}
