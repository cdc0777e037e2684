package workspace

import (
	"log"
	"runtime/debug"
)

// Survive, when deferred, turns a panic in a tool or a command into a report.
// The edit that was under way is rolled back, and the editor lives on.
func (w *Workspace) Survive() {
	cause := recover()
	if cause == nil {
		return
	}
	log.Printf("internal error: %v\n%s", cause, debug.Stack())
	if d := w.active; d != nil {
		d.Abandon()
	}
	w.Say(Failure, "An internal error stopped that: %v. What it had changed is taken back", cause)
}

// guarded runs a worker's work. After a panic, what it returns only reports that.
func (w *Workspace) guarded(name string, work func() (finish func())) (finish func()) {
	defer func() {
		if cause := recover(); cause != nil {
			log.Printf("internal error: %v\n%s", cause, debug.Stack())
			finish = func() { w.Say(Failure, "%s was stopped by an internal error: %v", name, cause) }
		}
	}()
	return work()
}
