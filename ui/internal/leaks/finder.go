package leaks

import (
	"context"

	"fio-editor/internal/base/panics"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/export/exported"
	"fio-editor/internal/review/check"
	"fio-editor/internal/review/leak"
	"fio-editor/ui/internal/app"
	"fio-editor/ui/internal/problems"
	"fio-editor/ui/internal/workspace"
	"fio-editor/undo"
)

// finder looks for a leak in the level in front after each edit, while it is switched on.
// Its search is no job, since nothing waits for it.
type finder struct {
	env *app.Env
	fly func()
	on  bool

	// doc and state are what was last searched, or is being searched.
	doc    *workspace.Doc
	state  undo.State
	cancel context.CancelFunc
	// found stays until the next search has ended, and is nil for a sealed level.
	found   *leak.Leak
	problem check.Problem
	// announce is set until the first result for a level has been told.
	announce bool
}

func (f *finder) toggle() {
	f.on = !f.on
	app.FindPanel[*problems.Panel](f.env).SetSource("leaks", f.problems)
	f.follow()
}

func (f *finder) stop() {
	if f.cancel != nil {
		f.cancel()
		f.cancel = nil
	}
}

// current returns the leak of the level in front, or nil.
func (f *finder) current() *leak.Leak {
	if f.doc != f.env.Doc() {
		return nil
	}
	return f.found
}

func (f *finder) problems() []check.Problem {
	if f.current() == nil {
		return nil
	}
	return []check.Problem{f.problem}
}

func (f *finder) follow() {
	d := f.env.Doc()
	if !f.on {
		d = nil
	}
	if d != f.doc {
		f.stop()
		f.doc, f.found = d, nil
		f.announce = true
		f.env.Work.Touch(session.Picture | workspace.Faults)
	} else if d == nil || d.Busy() || d.History.State() == f.state {
		return
	}
	if d != nil {
		f.search(d)
	}
}

func (f *finder) search(d *workspace.Doc) {
	f.stop()
	ctx, cancel := context.WithCancel(context.Background())
	f.state, f.cancel = d.History.State(), cancel
	snapshot := d.Level().Snapshot()
	go func() {
		var found *leak.Leak
		var problem check.Problem
		err := panics.Catch(func() (err error) {
			level, _ := exported.Level(snapshot) // the warnings are of wires
			found, err = leak.Find(ctx, level)
			if found != nil {
				problem = found.Problem(level)
			}
			return err
		})
		f.env.Work.Jobs.Post(func() {
			if ctx.Err() == nil {
				f.take(found, problem, err)
			}
		})
	}()
}

func (f *finder) take(found *leak.Leak, problem check.Problem, err error) {
	f.stop()
	log := f.env.Work.Log
	switch {
	case err != nil:
		log.Failf("Leaks cannot be looked for: %v", err)
	case found == nil && (f.announce || f.found != nil):
		log.Infof("%s is sealed", f.doc.Name())
	case found != nil && (f.announce || f.found == nil):
		log.Warnf("%s", problem.Message)
	}
	problem.Fix = check.Fix{Title: "Fly there", Run: f.fly}
	f.found, f.problem = found, problem
	f.announce = false
	f.env.Work.Touch(session.Picture | workspace.Faults)
}
