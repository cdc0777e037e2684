// Package jobs runs slow work on other goroutines and hands the results to the main
// thread. It lists that work for the status bar, and keeps the writes of files in order.
package jobs

import (
	"errors"
	"path/filepath"
	"sync/atomic"
	"time"
)

// ErrCancelled is how an open, a save or an export ends when the user has given it up.
var ErrCancelled = errors.New("it was cancelled")

// Job is work under way on another goroutine.
type Job struct {
	Name  string
	Began time.Time
	// Cancel gives the work up. It is nil for work that has to run to its end.
	Cancel func()

	written   atomic.Int64
	percent   atomic.Int32
	cancelled atomic.Bool
}

// NewWrite returns a job that writes a file. Cancelling it fails its next write,
// so that what is on disk is always known.
func NewWrite(verb, file string) *Job {
	j := &Job{Name: verb + " " + filepath.Base(file)}
	j.Cancel = func() {
		j.cancelled.Store(true)
		j.Name = "Cancelling"
		j.Cancel = nil
	}
	return j
}

// Err returns [ErrCancelled] once the job is cancelled. A worker may call it.
func (j *Job) Err() error {
	if j.cancelled.Load() {
		return ErrCancelled
	}
	return nil
}

// SetProgress records the share of the work that is done, from 0 to 1, and returns [Job.Err].
func (j *Job) SetProgress(done float64) error {
	j.percent.Store(int32(100 * done))
	return j.Err()
}

// SetWritten records how many bytes are written, and returns [Job.Err].
func (j *Job) SetWritten(bytes int64) error {
	j.written.Store(bytes)
	return j.Err()
}

// Percent returns how much of the work is done, or 0 if that is not known.
func (j *Job) Percent() int { return int(j.percent.Load()) }

// Written returns how many bytes a save or an export has written so far.
func (j *Job) Written() int64 { return j.written.Load() }
