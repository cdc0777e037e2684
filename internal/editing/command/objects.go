// Package command holds the edits that menus and scripts ask for. Each takes a
// session and what it works on, and needs no window, camera or pointer. Each is
// one undo step, or a part of the step of an enclosing [session.Session.Do], and
// changes nothing if it fails. Those that make objects select them.
package command

import (
	"errors"
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/prefab"
	"fio-editor/internal/editing/session"
	"fio-editor/undo"
)

// begin cancels any gesture, and checks that there are objects and that they exist.
func begin(s *session.Session, ids []document.ID) error {
	s.Cancel()
	if len(ids) == 0 {
		return session.ErrNothingSelected
	}
	for _, id := range ids {
		if s.Level().Object(id) == nil {
			return fmt.Errorf("the level has no object %v", id)
		}
	}
	return nil
}

// editObjects runs an edit as a step that is named by a verb and the objects.
func editObjects(s *session.Session, verb string, ids []document.ID, change func(*undo.Tx)) error {
	if err := begin(s, ids); err != nil {
		return err
	}
	return s.Do(verb+" "+s.Describe(ids), change)
}

// editManyObjects is editObjects by way of [session.Session.DoLong], so change must leave the session alone.
func editManyObjects(s *session.Session, verb string, ids []document.ID, change func(*undo.Tx), done func()) error {
	if err := begin(s, ids); err != nil {
		return err
	}
	return s.DoLong(verb+" "+s.Describe(ids), session.CostOf(s.Level(), ids), change, done)
}

// replaceObjects is editObjects, and then selects what the edit returns.
func replaceObjects(s *session.Session, verb string, ids []document.ID, change func(*undo.Tx) []document.ID) error {
	var result []document.ID
	err := editObjects(s, verb, ids, func(tx *undo.Tx) { result = change(tx) })
	if err == nil {
		s.Selection.SetEdited(result...)
	}
	return err
}

// changeEach edits a copy of each of the objects that is a T.
func changeEach[T document.Object](s *session.Session, verb string, ids []document.ID, change func(T)) error {
	return editObjects(s, verb, ids, func(tx *undo.Tx) {
		for _, id := range ids {
			edit.Change(tx, id, change)
		}
	})
}

// Delete removes objects; verb names the step.
func Delete(s *session.Session, ids []document.ID, verb string) error {
	return editManyObjects(s, verb, ids, func(tx *undo.Tx) { edit.Delete(tx, ids) }, nil)
}

// Duplicate adds copies of objects at an offset.
func Duplicate(s *session.Session, ids []document.ID, offset document.Vec3) error {
	var copies []document.ID
	elsewhere := s.Elsewhere()
	duplicate := func(tx *undo.Tx) { copies = edit.HoldLimits(tx, edit.Duplicate(tx, ids, offset), elsewhere) }
	record := recorder(s, "Duplicate", ids, func(ids []document.ID) error { return Duplicate(s, ids, offset) })
	return editManyObjects(s, "Duplicate", ids, duplicate, func() {
		s.Selection.SetEdited(copies...)
		record()
	})
}

// Group ties objects into a group.
func Group(s *session.Session, ids []document.ID) error {
	return replaceObjects(s, "Group", ids, func(tx *undo.Tx) []document.ID { return []document.ID{edit.Group(tx, ids)} })
}

// MakeBrushEntity makes brushes an entity of a class.
func MakeBrushEntity(s *session.Session, ids []document.ID, class string) error {
	return replaceObjects(s, "Make "+class+" of", ids, func(tx *undo.Tx) []document.ID { return []document.ID{edit.Own(tx, ids, class)} })
}

// Ungroup dissolves groups and brush entities.
func Ungroup(s *session.Session, ids []document.ID) error {
	return replaceObjects(s, "Ungroup", ids, func(tx *undo.Tx) (members []document.ID) {
		hasMembers := slices.ContainsFunc(ids, s.Level().HasChildren)
		for _, id := range edit.Roots(s.Level(), ids) {
			prefab.Unlink(tx, id)
			members = append(members, edit.Dissolve(tx, id)...)
		}
		if !hasMembers {
			tx.Fail(errors.New("select a group or a brush entity"))
		}
		return members
	})
}

// MoveToLayer puts objects in front of all others on an object layer.
func MoveToLayer(s *session.Session, ids []document.ID, layer document.ID) error {
	if err := begin(s, ids); err != nil {
		return err
	}
	l := s.Level().Layer(layer)
	if l == nil || l.Kind != document.ObjectLayer {
		return errors.New("objects can only be moved to an object layer")
	}
	err := s.Do("Move to "+l.Name, func(tx *undo.Tx) { edit.Append(tx, ids, layer) })
	if err == nil {
		s.Selection.Set(ids...)
	}
	return err
}

// BringForward moves an object or a layer in front of the next of its siblings.
func BringForward(s *session.Session, id document.ID) error {
	return editObjects(s, "Bring forward", []document.ID{id}, func(tx *undo.Tx) { edit.Restack(tx, id, 1) })
}

// SendBack moves an object or a layer behind the previous of its siblings.
func SendBack(s *session.Session, id document.ID) error {
	return editObjects(s, "Send back", []document.ID{id}, func(tx *undo.Tx) { edit.Restack(tx, id, -1) })
}

// SetHidden hides or shows objects.
func SetHidden(s *session.Session, ids []document.ID, hidden bool) error {
	verb := "Show"
	if hidden {
		verb = "Hide"
	}
	return changeEach(s, verb, ids, func(o document.Object) { o.Head().Hidden = hidden })
}

// SetLocked locks or unlocks objects.
func SetLocked(s *session.Session, ids []document.ID, locked bool) error {
	verb := "Unlock"
	if locked {
		verb = "Lock"
	}
	return changeEach(s, verb, ids, func(o document.Object) { o.Head().Locked = locked })
}

// ShowAll ends isolation, and shows everything that is hidden but layers.
func ShowAll(s *session.Session) error {
	if s.Scope.Isolating() {
		if err := s.Scope.ToggleIsolation(); err != nil {
			return err
		}
	}
	return clearFlag(s, "Show all objects", func(n *document.Node) *bool { return &n.Hidden })
}

// UnlockAll unlocks everything but layers.
func UnlockAll(s *session.Session) error {
	return clearFlag(s, "Unlock all objects", func(n *document.Node) *bool { return &n.Locked })
}

func clearFlag(s *session.Session, step string, flag func(*document.Node) *bool) error {
	level := s.Level()
	return s.Do(step, func(tx *undo.Tx) {
		for _, o := range slices.Collect(level.Walk(document.ID{})) {
			if id := o.Head().ID; *flag(o.Head()) && level.Layer(id) == nil {
				edit.Change(tx, id, func(o document.Object) { *flag(o.Head()) = false })
			}
		}
	})
}

// SetClass gives entities a class.
func SetClass(s *session.Session, ids []document.ID, class string) error {
	return changeEach(s, "Set class of", ids, func(e *document.Entity) {
		e.Class = class
		e.Fields = s.FieldsForNew(e)
	})
}
