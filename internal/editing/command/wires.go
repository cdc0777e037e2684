package command

import (
	"errors"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/undo"
)

// AddWire gives an entity a wire, which gets an ID of its own. An entity that
// [edit.UsesTargets] gets the key that stands for the wire's input instead.
func AddWire(s *session.Session, from document.ID, w document.Wire) error {
	if edit.UsesTargets(s.Level(), s.Level().Entity(from)) {
		return changeLinks(s, "Add wire", from, -1, func(tx *undo.Tx) { edit.SetTarget(tx, from, edit.TargetKeyFor(w.Input), w.Target) })
	}
	w.ID = document.NewID()
	return changeWires(s, "Add wire", from, -1, func(wires []document.Wire) []document.Wire { return append(wires, w) })
}

// ChangeWire edits one of an entity's wires.
func ChangeWire(s *session.Session, from document.ID, index int, change func(*document.Wire)) error {
	return changeWires(s, "Change wire", from, index, func(wires []document.Wire) []document.Wire {
		change(&wires[index])
		return wires
	})
}

// RemoveWire takes one of an entity's wires away.
func RemoveWire(s *session.Session, from document.ID, index int) error {
	return changeWires(s, "Remove wire", from, index, func(wires []document.Wire) []document.Wire {
		return slices.Delete(wires, index, index+1)
	})
}

// RemoveTarget takes away the wire that a key of a Quake map stands for.
func RemoveTarget(s *session.Session, from document.ID, key string) error {
	return changeLinks(s, "Remove wire", from, -1, func(tx *undo.Tx) { edit.RemoveTarget(tx, from, key) })
}

// changeWires gives change a copy of an entity's wires, if it has one at the index.
func changeWires(s *session.Session, step string, from document.ID, index int, change func([]document.Wire) []document.Wire) error {
	return changeLinks(s, step, from, index, func(tx *undo.Tx) {
		edit.Change(tx, from, func(e *document.Entity) { e.Wires = change(slices.Clone(e.Wires)) })
	})
}

// changeLinks runs an edit of an entity that is not locked, and has a wire at the index unless that is negative.
func changeLinks(s *session.Session, step string, from document.ID, index int, change func(*undo.Tx)) error {
	switch e := s.Level().Entity(from); {
	case e == nil || index >= len(e.Wires):
		return errors.New("that wire or its entity is gone")
	case s.Level().Locked(from):
		return errors.New(session.Title(e) + " is locked")
	}
	return s.Do(step, change)
}
