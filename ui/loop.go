package ui

import (
	"runtime"
	"sync"
	"time"

	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.3/glfw"

	"fio-editor/ui/internal/views"
)

const (
	// tickTime is how often Fyne reads input and repaints by itself.
	tickTime = time.Second / 60
	// sleepAfter is how long nothing must have happened before ticks are left out.
	sleepAfter = 50 * time.Millisecond
	// longestSleep bounds that, for what goes by the clock: tooltips, messages, retries.
	longestSleep = 100 * time.Millisecond
)

// frames is the window as the main loop sees it.
type frames interface {
	// frame brings the views and the panels up to date, and viewFrame only the views.
	frame(now time.Time)
	viewFrame(now time.Time)
	// still reports whether nothing moves by itself.
	still() bool
	isClosed() bool
}

// dirtyCanvas is how Fyne's desktop canvas is told that it needs painting.
type dirtyCanvas interface {
	CheckDirtyAndClear() bool
	SetDirty()
}

// mainLoop fills the time between Fyne's ticks. By itself Fyne leaves input lying
// until its next one; this waits in GLFW instead, and has the views drawn as soon as
// the events are handled. It also holds back Fyne's repainting of the window, for as
// long as [repaintPolicy] says.
type mainLoop struct {
	window frames
	area   *views.Area
	canvas dirtyCanvas
	policy repaintPolicy
	// onTick is called in each frame in which the panels have their turn.
	onTick func(now time.Time)
	// reportMove, if set, tells Fyne where a drag has taken the pointer.
	reportMove func()

	lastActive, lastTick time.Time
	// paintBegan is when the tick ended, if Fyne then had to paint.
	paintBegan time.Time
	// owed is set while a repaint is held back, and queued while a wait is.
	owed, queued bool

	mu      sync.Mutex
	posted  int // results that are on their way to the main thread
	waiting bool
}

// start runs the loop for a window that is on the screen.
func (l *mainLoop) start(window frames, area *views.Area, canvas fyne.Canvas) {
	l.window = window
	l.area = area
	l.canvas = canvas.(dirtyCanvas)
	// An endless animation is Fyne's one call between a frame's input and its
	// painting. By itself it paints nothing.
	ticks := &fyne.Animation{Duration: time.Hour, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) { l.tick(time.Now()) }}
	ticks.Start()
}

// followResizing keeps the views in place while Windows, which stops the main loop
// for that, has the window's frame dragged.
func followResizing(native *glfw.Window, window frames) {
	if runtime.GOOS != "windows" {
		return
	}
	var resized glfw.SizeCallback
	resized = native.SetSizeCallback(func(w *glfw.Window, width, height int) {
		resized(w, width, height)
		window.frame(time.Now())
	})
}

// noteActivity keeps the loop awake for a moment.
func (l *mainLoop) noteActivity() { l.lastActive = time.Now() }

// post is [fyne.Do] that ends a wait.
func (l *mainLoop) post(f func()) {
	l.mu.Lock()
	l.posted++
	if l.waiting {
		glfw.PostEmptyEvent()
	}
	l.mu.Unlock()
	fyne.Do(func() {
		l.mu.Lock()
		l.posted--
		l.mu.Unlock()
		l.noteActivity()
		f()
		l.queueWait()
	})
}

func (l *mainLoop) tick(now time.Time) {
	if l.window.isClosed() { // Fyne runs one more tick after it has destroyed the window
		return
	}
	l.lastTick = now
	hold := l.area.Direct() && l.policy.holds(l.area.Activity(), now)
	if hold {
		l.window.viewFrame(now)
		if l.canvas.CheckDirtyAndClear() {
			l.owed = true
			hold = !l.area.Arrange()
		}
	}
	if !hold {
		if l.reportMove != nil {
			l.reportMove()
		}
		l.window.frame(now)
		l.onTick(now)
		l.policy.caughtUp = now
		if l.canvas.CheckDirtyAndClear() || l.owed {
			l.canvas.SetDirty()
			l.paintBegan = time.Now()
		}
		l.owed = false
	}
	l.queueWait()
}

// queueWait waits once Fyne has painted, and has run what else is queued.
func (l *mainLoop) queueWait() {
	if l.queued || l.window == nil {
		return
	}
	l.queued = true
	fyne.Do(func() {
		l.queued = false
		if !l.paintBegan.IsZero() && !l.window.isClosed() {
			l.policy.cost = time.Since(l.paintBegan)
			l.paintBegan = time.Time{}
			if l.area.Arrange() { // painting settles the layout
				l.canvas.SetDirty()
				l.window.viewFrame(time.Now())
			}
		}
		l.wait()
	})
}

// wait handles input until Fyne's next tick is due, or a worker has a result.
func (l *mainLoop) wait() {
	tickDue := l.lastTick.Add(tickTime)
	until := tickDue
	if time.Since(l.lastActive) >= sleepAfter && !l.owed && l.window.still() {
		until = l.lastTick.Add(longestSleep)
	}
	for !l.window.isClosed() && time.Now().Before(until) {
		wake := until
		if next, playing := l.area.NextGameFrame(); playing && next.Before(until) {
			wake = next
		}
		if !l.waitForEvents(time.Until(wake)) {
			return
		}
		now := time.Now()
		if now.Before(wake) {
			l.noteActivity()
			until = tickDue
		}
		if l.area.Direct() && !l.window.isClosed() && (now.Before(wake) || wake != until) {
			l.window.viewFrame(now)
		}
	}
}

// waitForEvents has GLFW call the handlers of all events that come in time. It does
// nothing and returns false if a worker has a result.
func (l *mainLoop) waitForEvents(timeout time.Duration) bool {
	l.mu.Lock()
	l.waiting = l.posted == 0
	waiting := l.waiting
	l.mu.Unlock()
	switch {
	case !waiting:
		return false
	case timeout > 0:
		glfw.WaitEventsTimeout(timeout.Seconds())
	default:
		glfw.PollEvents()
	}
	l.mu.Lock()
	l.waiting = false
	l.mu.Unlock()
	return true
}
