package session

import (
	"errors"
	"slices"
	"strings"

	"fio-editor/undo"
)

// Repeats lists the commands that have copied, moved or turned the selection since it was made, so
// that they can be run again. The list outlasts the selection, and serves the next one too, until
// a command on that starts a new list. A command that is undone leaves the list until it is redone.
type Repeats struct {
	session *Session
	list    []repeatable
	// restarts is set while the next command would start a new list.
	restarts bool
	// newest is the latest state that the history has had, and position where it last stood.
	newest   undo.State
	position int
}

type repeatable struct {
	verb string
	run  func() error
	// position is that of the history after the command.
	position int
}

// Record adds a command that has just become an undo step. Run does the same to whatever is selected
// when it is called. A command that is part of a larger edit, such as a script or a repeat, is not added.
func (r *Repeats) Record(verb string, run func() error) {
	history := r.session.History
	if history.Busy() {
		return
	}
	if r.restarts {
		r.list, r.restarts = nil, false
	}
	r.list = append(r.list, repeatable{verb, run, history.Position()})
	r.session.Notify(Steps)
}

// applied returns the commands that are not undone.
func (r *Repeats) applied() []repeatable {
	if i := slices.IndexFunc(r.list, func(c repeatable) bool { return c.position > r.position }); i >= 0 {
		return r.list[:i]
	}
	return r.list
}

// stepped forgets the undone commands once a new step has taken their place.
func (r *Repeats) stepped() {
	history := r.session.History
	if state := history.State(); state > r.newest {
		r.newest, r.list = state, r.applied()
	}
	r.position = history.Position()
}

// Any reports whether there is a command to repeat.
func (r *Repeats) Any() bool { return len(r.applied()) > 0 }

// Summary names the commands, as in "Duplicate, Rotate".
func (r *Repeats) Summary() string {
	const most = 4
	var verbs []string
	for _, c := range r.applied() {
		verbs = append(verbs, c.verb)
	}
	verbs = slices.Compact(verbs)
	if len(verbs) > most {
		verbs = append(verbs[:most], "…")
	}
	return strings.Join(verbs, ", ")
}

// Clear empties the list.
func (r *Repeats) Clear() {
	r.list = nil
	r.session.Notify(Steps)
}

// Run runs the commands on the selection, as one undo step. If one fails, nothing changes.
func (r *Repeats) Run() error {
	s := r.session
	if !r.Any() {
		return errors.New("there is nothing to repeat; duplicate, move or turn something first")
	}
	selected := s.Selection.IDs()
	err := s.Do("Repeat "+r.Summary(), func(tx *undo.Tx) {
		for _, c := range r.applied() {
			if tx.Err() == nil {
				tx.Fail(c.run())
			}
		}
	})
	if err != nil {
		s.Selection.SetEdited(selected...)
	}
	return err
}
