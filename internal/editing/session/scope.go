package session

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/viewfilter"
	"fio-editor/projection"
)

// Scope narrows editing to a part of the level: the members of an open group, the
// objects that are isolated, or those that a filter lets through. None of these is an edit.
type Scope struct {
	session *Session
	// open is the group or brush entity whose members are edited one by one.
	open      document.ID
	isolating bool
	filter    viewfilter.Filter
}

// ID returns that of the open group, which is zero if there is none.
func (sc *Scope) ID() document.ID { return sc.open }

// Group returns the group or brush entity that is open for editing, or nil.
func (sc *Scope) Group() document.Object { return sc.session.Level().Object(sc.open) }

// Open lets the members of a group or brush entity be edited one by one, and
// sets all else aside. The zero ID closes all.
func (sc *Scope) Open(id document.ID) {
	sc.session.Cancel()
	sc.set(id)
	sc.session.Selection.Set()
}

// Close goes back out to what holds the open group, and selects the group.
func (sc *Scope) Close() {
	if o := sc.Group(); o != nil {
		sc.Open(o.Head().Parent)
		sc.session.Selection.Set(o.Head().ID)
	}
}

// Reset closes all groups and deselects objects and faces. The caller notifies the listener.
func (sc *Scope) Reset() {
	sc.set(document.ID{})
	sc.session.Selection.replace(nil)
	sc.session.hooks.SelectionChanged(false)
}

func (sc *Scope) set(id document.ID) {
	level := sc.session.Level()
	if level.Layer(id) != nil {
		id = document.ID{}
	}
	sc.open = id
	sc.session.Tables.OpenGroup(level, id)
}

// widenTo closes groups until the open one holds all the objects.
func (sc *Scope) widenTo(ids []document.ID) {
	outside := func(id document.ID) bool { return id == sc.open || !sc.session.Level().Within(id, sc.open) }
	for !sc.open.IsZero() && slices.ContainsFunc(ids, outside) {
		sc.set(sc.Group().Head().Parent)
	}
}

// Isolating reports whether all but some objects are put out of sight.
func (sc *Scope) Isolating() bool { return sc.isolating }

// ToggleIsolation shows only the selection, or everything again.
func (sc *Scope) ToggleIsolation() error {
	s := sc.session
	ids := s.Selection.IDs()
	if sc.isolating {
		ids = nil
	} else if len(ids) == 0 {
		return ErrNothingSelected
	}
	sc.isolating = !sc.isolating
	s.Tables.Isolate(s.Level(), ids)
	s.Invalidate()
	return nil
}

// Reachable reports whether an object shows and can be changed now.
func (sc *Scope) Reachable(id document.ID) bool {
	level, t := sc.session.Level(), sc.session.Tables
	for _, rows := range [2]*projection.Rows{&t.Brushes.Rows, &t.Entities.Rows} {
		if slot, ok := rows.Slot(id); ok { // a row knows what it inherits, which saves climbing
			locked := rows.State[slot]&projection.Locked != 0 || t.Layers[rows.Layer[slot]].Locked
			return t.Visible(rows, slot) && !locked && rows.State[slot]&projection.Outside == 0
		}
	}
	if level.Locked(id) || level.Hidden(id) || !sc.open.IsZero() && !level.Within(id, sc.open) {
		return false
	}
	return !sc.isolating && sc.filter.Empty() || slices.ContainsFunc(level.Children(id), sc.Reachable)
}

// Outermost returns what a click on an object selects: the outermost group or
// brush entity that it belongs to, within the open one.
func (sc *Scope) Outermost(id document.ID) document.ID {
	for o := range sc.session.Level().Ancestry(id) {
		if _, isLayer := o.(*document.Layer); isLayer || o.Head().ID == sc.open {
			break
		}
		id = o.Head().ID
	}
	return id
}

// OutermostOf returns what clicks on those of the objects that exist would select, each once.
func (sc *Scope) OutermostOf(ids []document.ID) (out []document.ID) {
	seen := make(map[document.ID]bool, len(ids))
	for _, id := range ids {
		id = sc.Outermost(id)
		if !seen[id] && sc.session.Level().Object(id) != nil {
			seen[id] = true
			out = append(out, id)
		}
	}
	return out
}
