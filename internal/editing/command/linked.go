package command

import (
	"errors"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/linked"
	"fio-editor/internal/editing/session"
	"fio-editor/undo"
)

var errNotLinked = errors.New("select a linked group")

// DuplicateLinked adds a linked copy of a group at an offset. Other objects are grouped first.
func DuplicateLinked(s *session.Session, ids []document.ID, offset document.Vec3) error {
	return replaceObjects(s, "Duplicate linked", ids, func(tx *undo.Tx) []document.ID {
		group := ids[0]
		if len(ids) > 1 || document.Find[*document.Group](tx.Level(), group) == nil {
			group = edit.Group(tx, ids)
			tx.Update()
		}
		return []document.ID{linked.Duplicate(tx, group, offset)}
	})
}

// LinkedGroups lists the nearest linked group that each object is or lies in, each once.
func LinkedGroups(s *session.Session, ids []document.ID) (groups []*document.Group) {
	seen := map[*document.Group]bool{nil: true}
	for _, id := range ids {
		if g := s.Linked.Around(id); !seen[g] {
			seen[g] = true
			groups = append(groups, g)
		}
	}
	return groups
}

// SelectLinked selects all the copies of the linked groups that objects are or lie in.
func SelectLinked(s *session.Session, ids []document.ID) error {
	var all []document.ID
	seen := map[document.ID]bool{}
	for _, g := range LinkedGroups(s, ids) {
		for _, other := range s.Linked.Copies(g) {
			if !seen[other.ID] && !s.Level().Locked(other.ID) {
				seen[other.ID] = true
				all = append(all, other.ID)
			}
		}
	}
	if len(all) == 0 {
		return errNotLinked
	}
	s.Cancel()
	s.Scope.Reset()
	s.Selection.Set(all...)
	return nil
}

// SeparateLinked makes the linked groups that objects are or lie in independent of their copies.
func SeparateLinked(s *session.Session, ids []document.ID) error {
	groups := LinkedGroups(s, ids)
	if len(groups) == 0 {
		return errNotLinked
	}
	return s.Do("Separate linked group", func(tx *undo.Tx) {
		for _, g := range groups {
			linked.Separate(tx, g.ID)
		}
	})
}
