package workspace

import (
	"time"

	"fio-editor/ui/internal/jobs"
)

// scheduler runs the long edits of a level as jobs.
type scheduler struct{ work *Workspace }

// Compute implements [session.Scheduler].
func (s scheduler) Compute(name string, work func(progress func(float64) error), finish func() error, cancelled func()) (cancel func()) {
	job := s.work.Jobs.RunCancellable(name, func(job *jobs.Job) func() {
		work(job.SetProgress)
		return func() { s.work.Log.Report(finish()) }
	}, cancelled)
	return job.Cancel
}

// inputTurn is how long the main thread is left with nothing posted. Fyne would otherwise run several steps before it reads input.
const inputTurn = 2 * time.Millisecond

// Post implements [session.Scheduler].
func (s scheduler) Post(f func()) { time.AfterFunc(inputTurn, func() { s.work.Jobs.Post(f) }) }

// InTurn runs a command at once, or else after the long edit of the level in front. The command is
// dropped if that edit is cancelled or fails, or if another level has come to the front by then.
func (w *Workspace) InTurn(command func()) {
	d := w.active
	if d == nil {
		command()
		return
	}
	d.Background.WhenIdle(func(kept bool) {
		if kept && w.active == d {
			command()
		}
	})
}
