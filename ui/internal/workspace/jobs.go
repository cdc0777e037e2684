package workspace

import (
	"errors"
	"io"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"fio-editor/document"
	"fio-editor/internal/base/atomicfile"
	"fio-editor/internal/base/panics"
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
	read      atomic.Int32 // in hundredths
	cancelled atomic.Bool
}

// writingJob returns a job that writes a file. Cancelling it fails its next
// write, so that what is on disk is always known.
func writingJob(verb, file string) *Job {
	j := &Job{Name: verb + " " + filepath.Base(file)}
	j.Cancel = func() {
		j.cancelled.Store(true)
		j.Name, j.Cancel = "Cancelling", nil
	}
	return j
}

// progress is told on the worker how much is written, and says whether to go on.
func (j *Job) progress(written int64) error {
	j.written.Store(written)
	if j.cancelled.Load() {
		return ErrCancelled
	}
	return nil
}

// reading is told on the worker what share is read, and says whether to go on.
func (j *Job) reading(done float64) error {
	j.read.Store(int32(100 * done))
	if j.cancelled.Load() {
		return ErrCancelled
	}
	return nil
}

// Percent returns how much of its input an open or an export has read, or 0 if that is not known.
func (j *Job) Percent() int { return int(j.read.Load()) }

// reporting passes a job's writes on.
type reporting struct {
	to  io.Writer
	job *Job
}

func (r reporting) Write(p []byte) (int, error) {
	if err := r.job.progress(r.job.Written() + int64(len(p))); err != nil {
		return 0, err
	}
	return r.to.Write(p)
}

// Export replaces a file with what write produces on a worker, and calls failed
// with any error but a cancel.
func (w *Workspace) Export(file string, write func(io.Writer) error, failed func(error)) {
	w.ExportPrepared(file, "Wrote "+file, func(func(float64) error) (func(io.Writer) error, error) { return write, nil }, failed)
}

// ExportPrepared is [Workspace.Export] for a file that takes long work before its
// first byte. That work calls progress now and then, with its share that is done
// or 0, and ends with any error from it. Success is told in the words of wrote.
func (w *Workspace) ExportPrepared(
	file, wrote string, prepare func(progress func(done float64) error) (write func(io.Writer) error, err error), failed func(error),
) {
	job := writingJob("Writing", file)
	queued := w.writes.addExport(document.PathOf(file))
	w.run(job, func() func() {
		err := queued.run(func() error {
			write, err := prepare(job.reading)
			if err != nil {
				return err
			}
			job.read.Store(0)
			return atomicfile.Write(file, func(to io.Writer) error { return write(reporting{to, job}) })
		})
		return func() {
			w.writes.end(queued, err)
			_, panicked := errors.AsType[*panics.Error](err)
			switch {
			case panicked:
				w.Say(Failure, "Writing %s was stopped by %v", filepath.Base(file), err)
			case errors.Is(err, ErrCancelled):
				w.Say(Info, "Writing %s was cancelled", filepath.Base(file))
			case err != nil:
				failed(err)
			default:
				w.Say(Info, "%s", wrote)
			}
		}
	})
}

// Written returns how many bytes a save has written so far.
func (j *Job) Written() int64 { return j.written.Load() }

// Job returns the oldest work that is under way, or nil.
func (w *Workspace) Job() *Job {
	if len(w.jobs) == 0 {
		return nil
	}
	return w.jobs[0]
}

// Work runs work on another goroutine, and then on the main thread the
// function that it returns.
func (w *Workspace) Work(name string, work func() (finish func())) { w.run(&Job{Name: name}, work) }

// workOrDrop is [Workspace.Work] for work that changes nothing until it
// finishes. Cancelling it calls dropped at once, and its result is thrown away.
func (w *Workspace) workOrDrop(name string, work func(*Job) (finish func()), dropped func()) {
	j := &Job{Name: name}
	j.Cancel = func() {
		j.cancelled.Store(true)
		if w.end(j) {
			w.Say(Info, "%s was cancelled", name)
			dropped()
		}
	}
	w.run(j, func() func() { return work(j) })
}

func (w *Workspace) run(j *Job, work func() (finish func())) {
	j.Began = time.Now()
	w.jobs = append(w.jobs, j)
	w.Touch(Messages)
	name := j.Name // which a cancel changes
	go func() {
		var finish func()
		err := panics.Catch(func() error {
			finish = work()
			return nil
		})
		w.post(func() {
			switch {
			case !w.end(j):
			case err != nil:
				w.Say(Failure, "%s was stopped by %v", name, err)
			default:
				finish()
			}
		})
	}()
}

// end takes a job off the list, and reports whether it was still there.
func (w *Workspace) end(j *Job) bool {
	i := slices.Index(w.jobs, j)
	if i >= 0 {
		w.jobs = slices.Delete(w.jobs, i, i+1)
		w.Touch(Messages)
	}
	return i >= 0
}
