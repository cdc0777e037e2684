package session

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/panics"
	"fio-editor/undo"
)

// Cost estimates how long an edit takes, in the time for one cell.
type Cost int

const (
	// ObjectCost is the cost of changing one brush or entity.
	ObjectCost Cost = 200
	// LongCost is the cost from which an edit would hold up a window.
	LongCost Cost = 2_000_000
	// rowsPerStep is how many rows of the tables are brought up to date between two turns of a window.
	rowsPerStep = 10_000
)

// Scheduler runs long work for a session, so that a window can go on meanwhile.
type Scheduler interface {
	// Compute runs work on another goroutine, shows its progress, and then calls finish on the session's
	// goroutine and reports its error. If the user cancels, or cancel is called, it calls cancelled instead.
	Compute(name string, work func(progress func(done float64) error), finish func() error, cancelled func()) (cancel func())
	// Post runs f on the session's goroutine, after input has had a turn.
	Post(f func())
}

// Background is the part of a session's work that outlasts the call that began it: a long edit
// on a worker, and then the rows of the tables that have yet to follow a large change.
type Background struct {
	// Scheduler is nil in a session with no window, where everything is done at once.
	Scheduler Scheduler

	session *Session
	draft   *undo.Draft
	cancel  func()
	// backlog has the changes that the tables have not seen.
	backlog    []document.ObjectChange
	committing bool
	waiting    []func(kept bool)
}

// DoLong is [Session.Do] for an edit that may be long, and calls done, unless that is nil, once it is a step.
// In a window, a costly edit runs on a worker and DoLong returns at once. Change must therefore read the level
// through its transaction, and leave the session alone. Inside another edit it always runs at once.
func (s *Session) DoLong(name string, cost Cost, change func(*undo.Tx), done func()) error {
	if done == nil {
		done = func() {}
	}
	s.Cancel()
	if cost >= LongCost && s.Background.Scheduler != nil && !s.History.Busy() {
		s.Background.start(name, change, done)
		return nil
	}
	err := s.Do(name, change)
	if err == nil {
		done()
	}
	return err
}

func (b *Background) start(name string, change func(*undo.Tx), done func()) {
	draft := b.session.History.Draft(name)
	var err error
	work := func(progress func(float64) error) {
		err = panics.Catch(func() error { return draft.Run(change, progress) })
	}
	finish := func() error {
		kept := false
		defer func() { b.end(draft, kept) }()
		if err == nil {
			err = b.commit(draft)
		}
		kept = err == nil
		if kept {
			done()
		}
		return err
	}
	b.draft = draft
	b.cancel = b.Scheduler.Compute(name, work, finish, func() { b.end(draft, false) })
	b.session.Notify(Picture)
}

func (b *Background) commit(draft *undo.Draft) error {
	b.committing = true
	defer func() { b.committing = false }()
	return draft.Commit()
}

func (b *Background) end(draft *undo.Draft, kept bool) {
	draft.Rollback()
	if b.draft == draft {
		b.draft, b.cancel = nil, nil
		b.resume(kept)
	}
}

// resume goes on with what has been waiting, for as long as that starts no more long work.
func (b *Background) resume(kept bool) {
	if !b.Busy() {
		b.session.Notify(Picture | Objects)
	}
	for len(b.waiting) > 0 && (!kept || !b.Busy()) {
		next := b.waiting[0]
		b.waiting = slices.Delete(b.waiting, 0, 1)
		next(kept)
	}
}

// Editing reports whether a long edit is under way. Other edits are refused meanwhile.
func (b *Background) Editing() bool { return b.draft != nil }

// Busy reports whether a long edit is under way, or the tables lag behind the level.
func (b *Background) Busy() bool { return b.Editing() || len(b.backlog) > 0 }

// WhenIdle calls f as soon as the session is not [Background.Busy], which may be at once.
// Kept is false if the edit that it waited for has failed or was cancelled.
func (b *Background) WhenIdle(f func(kept bool)) {
	if b.Busy() {
		b.waiting = append(b.waiting, f)
	} else {
		f(true)
	}
}

// Cancel gives up the long edit, which leaves the level as it was, and reports whether there was one.
func (b *Background) Cancel() bool {
	editing := b.Editing()
	if editing {
		b.cancel()
	}
	return editing
}

// reconcile brings the tables up to date. Of a large long edit, undo or redo, it leaves most rows for later steps.
func (b *Background) reconcile(c document.ChangeSet) {
	s := b.session
	if b.Scheduler != nil && len(c.Objects) > rowsPerStep && (b.committing || !s.History.Busy()) {
		if len(b.backlog) == 0 {
			b.Scheduler.Post(b.step)
		}
		all := c.Objects
		c.Objects = nil
		b.backlog = slices.Grow(b.backlog, len(all))
		for _, o := range all {
			if canWait(o) {
				b.backlog = append(b.backlog, o)
			} else {
				c.Objects = append(c.Objects, o)
			}
		}
	}
	s.Tables.Reconcile(s.Level(), c)
}

// canWait reports whether the tables hold together without a change: no row is left on a layer that is gone.
func canWait(c document.ObjectChange) bool {
	switch c.New.(type) {
	case *document.Brush, *document.Entity, *document.Patch:
		return c.Old == nil || c.Old.Head().Parent == c.New.Head().Parent
	}
	return false
}

func (b *Background) step() {
	if len(b.backlog) > rowsPerStep {
		defer b.Scheduler.Post(b.step)
	}
	b.reconcileBacklog(rowsPerStep)
}

// CatchUp brings the tables up to date at once, for something that must pick from them now.
func (b *Background) CatchUp() { b.reconcileBacklog(len(b.backlog)) }

func (b *Background) reconcileBacklog(most int) {
	if len(b.backlog) == 0 {
		return
	}
	s, count := b.session, min(most, len(b.backlog))
	changes := b.backlog[:count]
	b.backlog = b.backlog[count:]
	for i := range changes {
		changes[i].New = s.Level().Object(changes[i].ID) // it may have been edited again
	}
	changes = slices.DeleteFunc(changes, func(c document.ObjectChange) bool { return c.New == nil })
	s.Tables.Reconcile(s.Level(), document.ChangeSet{Objects: changes})
	if len(b.backlog) == 0 {
		b.backlog = nil
		b.resume(true)
	}
}
