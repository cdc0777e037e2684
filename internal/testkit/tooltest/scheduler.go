package tooltest

// Scheduler stands in for the window's jobs. It keeps a session's long work until a test lets it run.
type Scheduler struct {
	// Progress is the last that was reported, and Err what the last long edit ended with.
	Progress float64
	Err      error

	queue []func()
}

// WithScheduler has the editor's long edits wait for [Scheduler.Step], as they wait for a worker in the window.
func (ed *Editor) WithScheduler() *Scheduler {
	s := &Scheduler{}
	ed.Background.Scheduler = s
	return s
}

// Compute implements [session.Scheduler].
func (s *Scheduler) Compute(_ string, work func(progress func(float64) error), finish func() error, cancelled func()) (cancel func()) {
	wanted := true
	s.Post(func() {
		work(func(done float64) error {
			s.Progress = done
			return nil
		})
		if wanted {
			s.Err = finish()
		}
	})
	return func() {
		wanted = false
		cancelled()
	}
}

// Post implements [session.Scheduler].
func (s *Scheduler) Post(f func()) { s.queue = append(s.queue, f) }

// Step runs the oldest piece of work.
func (s *Scheduler) Step() {
	next := s.queue[0]
	s.queue = s.queue[1:]
	next()
}

// Finish runs all the work that there is.
func (s *Scheduler) Finish() {
	for len(s.queue) > 0 {
		s.Step()
	}
}
