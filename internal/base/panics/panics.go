// Package panics turns a panic into an error, so that a bug ends one piece of
// work and not the program. The stack goes to the standard log, once for each place.
package panics

import (
	"fmt"
	"log"
	"runtime"
	"runtime/debug"
	"sync"
)

// Site is the innermost calls of a panic. Panics with equal sites are one bug.
type Site [12]uintptr

// Error is a panic that has been recovered.
type Error struct {
	// Value is what was given to panic.
	Value any
	Site  Site
}

func (e *Error) Error() string { return fmt.Sprintf("an internal error: %v", e.Value) }

// logged has the sites whose stacks are in the log, of which a process has one.
var logged sync.Map

// Recovered takes the result of recover, in the deferred function that called it.
// It returns nil if there was no panic.
func Recovered(value any) *Error {
	if value == nil {
		return nil
	}
	e := &Error{Value: value}
	const ownFrames = 3 // Callers, Recovered and the deferred function
	runtime.Callers(ownFrames, e.Site[:])
	if _, again := logged.LoadOrStore(e.Site, true); !again {
		log.Printf("internal error: %v\n%s", value, debug.Stack())
	}
	return e
}

// Catch returns the error of f, or an [*Error] if it panics.
func Catch(f func() error) (err error) {
	defer Recover(&err)
	return f()
}

// Recover, when deferred, stores a panic in err as an [*Error].
func Recover(err *error) {
	if e := Recovered(recover()); e != nil {
		*err = e
	}
}

// Log, when deferred, ends a panic that nobody else can be told of.
func Log() { _ = Recovered(recover()) }
