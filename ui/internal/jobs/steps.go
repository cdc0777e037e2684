package jobs

import (
	"errors"

	"fio-editor/internal/base/panics"
)

// Steps is long work that only the main thread may do.
type Steps struct {
	// Prepare runs first, on a worker.
	Prepare func() error
	// Step does a little of the work, and reports whether there is more.
	Step func() (more bool)
	// Done follows the last step, and Failed an error of Prepare or a panic.
	// Finally follows either, and a cancel too.
	Done, Finally func()
	Failed        func(error)
}

// RunSteps runs steps as a job that can be cancelled. The window goes on between them.
func (r *Runner) RunSteps(name string, s Steps) {
	job := &Job{Name: name}
	job.Cancel = func() { job.cancelled.Store(true) }
	r.Start(job, func() func() {
		err := panics.Catch(s.Prepare)
		stepped := make(chan error, 1)
		for more := true; more && err == nil; {
			r.post(func() {
				stepped <- panics.Catch(func() error {
					more = s.Step()
					return job.Err()
				})
			})
			err = <-stepped
		}
		return func() {
			defer s.Finally()
			switch {
			case errors.Is(err, ErrCancelled):
				r.log.Infof("%s was cancelled", name)
			case err != nil:
				s.Failed(err)
			default:
				s.Done()
			}
		}
	})
}
