package rooms

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/undo"
)

// Steps is the one order of undo of a world and its rooms. Each room keeps its own
// history, and this says whose turn it is. Its methods are those of [undo.History].
type Steps struct {
	editor *Editor
	list   []step
	done   int
	// newest has the latest state of each history that has been seen.
	newest  map[*undo.History]undo.State
	jumping bool
}

// step is a step of one room's history, a change of the world, or both.
type step struct {
	name string
	room document.ID
	// position is how many of the history's steps are applied after this one.
	history  *undo.History
	position int
	// before and after are nil if the world stays as it is.
	before, after *world.World
}

// Len returns the number of steps, undone ones included.
func (s *Steps) Len() int { return len(s.list) }

// Name returns the name of step i, with its room unless that is in hand.
func (s *Steps) Name(i int) string {
	st := s.list[i]
	if r, ok := s.editor.world.Room(st.room); ok && st.before == nil && st.room != s.editor.InHand {
		return st.name + " in " + r.Name
	}
	return st.name
}

// Position returns how many steps are applied.
func (s *Steps) Position() int { return s.done }

// Undo takes back the last applied step, if there is one.
func (s *Steps) Undo() { s.Jump(s.done - 1) }

// Redo applies the next undone step, if there is one.
func (s *Steps) Redo() { s.Jump(s.done + 1) }

// Jump undoes or redoes until position steps are applied, and shows the room of the last of them.
func (s *Steps) Jump(position int) {
	position = min(max(position, 0), len(s.list))
	if position == s.done {
		return
	}
	e := s.editor
	w, positions, room := s.stateAt(position)
	s.done = position
	s.jumping = true
	for history, at := range positions {
		history.Jump(at)
	}
	s.jumping = false
	e.set(w)
	if room != e.InHand {
		e.Reveal(room)
	}
}

// stateAt returns the world at a position, where each history must go to be there, and the room of the last step on the way.
func (s *Steps) stateAt(position int) (w *world.World, positions map[*undo.History]int, room document.ID) {
	w, positions = s.editor.world, map[*undo.History]int{}
	pass := func(st step, to *world.World, at int) {
		if to != nil {
			w = to
		}
		if st.history != nil {
			positions[st.history] = at
		}
		room = st.room
	}
	for i := s.done - 1; i >= position; i-- {
		pass(s.list[i], s.list[i].before, s.list[i].position-1)
	}
	for i := s.done; i < position; i++ {
		pass(s.list[i], s.list[i].after, s.list[i].position)
	}
	return w, positions, room
}

// SavedAt reports whether the world and its rooms are as saved with position steps applied.
func (s *Steps) SavedAt(position int) bool {
	w, positions, _ := s.stateAt(position)
	for id, r := range s.editor.loaded {
		at, moved := positions[r.History]
		if !moved {
			at = r.History.Position()
		}
		if !r.History.SavedAt(at) && w.Index(id) >= 0 {
			return false
		}
	}
	return s.editor.fitted(w).Equal(s.editor.saved)
}

// HasSteps reports whether any step is one of a room's level.
func (s *Steps) HasSteps(room document.ID) bool {
	return slices.ContainsFunc(s.list, func(st step) bool { return st.room == room })
}

func (s *Steps) push(st step) {
	s.list = append(slices.Delete(s.list, s.done, len(s.list)), st)
	s.done = len(s.list)
}

// follow takes in what has happened to a room's history: a new step, one merged with the
// last, or an undo or a redo that a dialog has made by itself.
func (s *Steps) follow(room document.ID, h *undo.History) {
	if s.jumping {
		return
	}
	kept := h.Position() // how many of its steps stay applied and in their places
	isNew := h.State() > s.newest[h]
	if isNew {
		s.newest[h] = h.State()
		s.list = slices.Delete(s.list, s.done, len(s.list))
		kept--
	}
	applied, undone := s.without(s.list[:s.done], h, kept), s.list[s.done:]
	listed := 0
	for _, st := range applied {
		if st.history == h {
			listed = st.position
		}
	}
	if !isNew && listed == h.Position() && slices.Equal(applied, s.list[:s.done]) {
		return
	}
	own := func(position int) step {
		return step{name: h.Name(position - 1), room: room, history: h, position: position}
	}
	for position := listed + 1; position <= h.Position(); position++ {
		applied = append(applied, own(position))
	}
	s.done = len(applied)
	for position := h.Position() + 1; position <= h.Len(); position++ {
		applied = append(applied, own(position))
	}
	s.list = slices.Concat(applied, s.without(undone, h, 0))
}

// without returns some steps, less those of a history that come after a position. What they did to the world stays.
func (s *Steps) without(steps []step, h *undo.History, position int) (rest []step) {
	for _, st := range steps {
		if st.history == h && st.position > position {
			st.history = nil
		}
		if st.history != nil || st.before != nil {
			rest = append(rest, st)
		}
	}
	return rest
}
