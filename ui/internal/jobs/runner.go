package jobs

import (
	"slices"
	"time"

	"fio-editor/internal/base/panics"
	"fio-editor/ui/internal/messages"
)

// Runner runs jobs. It belongs to the main thread, but for [Runner.Post] and [Runner.PostWarnings].
type Runner struct {
	Writes WriteQueue

	post    func(func())
	log     *messages.Log
	changed func()
	running []*Job
}

// NewRunner returns a runner whose workers hand their results to post, for the main
// thread. It calls changed whenever a job starts or ends.
func NewRunner(post func(func()), log *messages.Log, changed func()) *Runner {
	return &Runner{post: post, log: log, changed: changed}
}

// Post runs f on the main thread, later. It may be called on any goroutine.
func (r *Runner) Post(f func()) { r.post(f) }

// PostWarnings logs warnings. It may be called on any goroutine.
func (r *Runner) PostWarnings(warnings []string) {
	if len(warnings) == 0 {
		return
	}
	r.post(func() {
		for _, warning := range warnings {
			r.log.Warnf("%s", warning)
		}
	})
}

// Current returns the oldest job that is under way, or nil.
func (r *Runner) Current() *Job {
	if len(r.running) == 0 {
		return nil
	}
	return r.running[0]
}

// Run runs work on another goroutine, and then on the main thread the function that it returns.
func (r *Runner) Run(name string, work func() (finish func())) { r.Start(&Job{Name: name}, work) }

// RunCancellable is [Runner.Run] for work that changes nothing until it finishes.
// Cancelling it calls cancelled at once, and its result is thrown away.
func (r *Runner) RunCancellable(name string, work func(*Job) (finish func()), cancelled func()) *Job {
	j := &Job{Name: name}
	j.Cancel = func() {
		j.cancelled.Store(true)
		if r.remove(j) {
			r.log.Infof("%s was cancelled", name)
			cancelled()
		}
	}
	r.Start(j, func() func() { return work(j) })
	return j
}

// Start is [Runner.Run] for a job that the caller has made.
func (r *Runner) Start(j *Job, work func() (finish func())) {
	j.Began = time.Now()
	r.running = append(r.running, j)
	r.changed()
	name := j.Name // which a cancel changes
	go func() {
		var finish func()
		err := panics.Catch(func() error {
			finish = work()
			return nil
		})
		r.post(func() {
			wanted := r.remove(j)
			switch {
			case !wanted:
			case err != nil:
				r.log.Failf("%s was stopped by %v", name, err)
			default:
				finish()
			}
		})
	}()
}

// remove takes a job off the list, and reports whether it was still there.
func (r *Runner) remove(j *Job) bool {
	i := slices.Index(r.running, j)
	if i >= 0 {
		r.running = slices.Delete(r.running, i, i+1)
		r.changed()
	}
	return i >= 0
}
