// Package rulecmd holds the commands that make rule layers and edit their rules.
// Each is one undo step, and needs no window.
package rulecmd

import (
	"errors"
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/editing/session"
	"fio-editor/undo"
)

// Place is where a rule or a group stands in its set. A group's Rule is -1.
type Place struct{ Group, Rule int }

// Find returns the place of the rule or group with an ID.
func Find(in *document.Rules, id int) (Place, bool) {
	for g, group := range in.Groups {
		if group.ID == id {
			return Place{g, -1}, true
		}
		if i := slices.IndexFunc(group.Rules, func(r document.Rule) bool { return r.ID == id }); i >= 0 {
			return Place{g, i}, true
		}
	}
	return Place{}, false
}

// Change edits a deep copy of a set's rules.
func Change(s *session.Session, set document.ID, step string, change func(*document.Rules) error) error {
	if _, ok := s.Level().Object(set).(*document.RuleSet); !ok {
		return errors.New("the level has no such rule set")
	}
	return s.Do(step, func(tx *undo.Tx) {
		rules.ChangeSet(tx, set, func(in *document.Rules) { tx.Fail(change(in)) })
	})
}

// changeAt is [Change] for the rule or group with an ID.
func changeAt(s *session.Session, set document.ID, id int, step string, change func(*document.Rules, Place) error) error {
	return Change(s, set, step, func(in *document.Rules) error {
		at, ok := Find(in, id)
		if !ok {
			return fmt.Errorf("the rule set has no rule or group %d", id)
		}
		return change(in, at)
	})
}

// ChangeRule edits a copy of a rule.
func ChangeRule(s *session.Session, set document.ID, id int, step string, change func(*document.Rule)) error {
	return changeAt(s, set, id, step, func(in *document.Rules, at Place) error {
		if at.Rule < 0 {
			return fmt.Errorf("%d is a group, and not a rule", id)
		}
		change(&in.Groups[at.Group].Rules[at.Rule])
		return nil
	})
}

// ChangeGroup edits a copy of a group, or of a rule's group.
func ChangeGroup(s *session.Session, set document.ID, id int, step string, change func(*document.RuleGroup)) error {
	return changeAt(s, set, id, step, func(in *document.Rules, at Place) error {
		change(&in.Groups[at.Group])
		return nil
	})
}

// AddGroup adds an empty group before all others, and returns its ID.
func AddGroup(s *session.Session, set document.ID, name string) (id int, err error) {
	err = Change(s, set, "Add rule group", func(in *document.Rules) error {
		id = insertGroup(in, 0, document.RuleGroup{Name: name})
		return nil
	})
	return id, err
}

// insertGroup gives a group and its rules new IDs, and returns the group's.
func insertGroup(in *document.Rules, index int, group document.RuleGroup) int {
	group.ID = rules.NewID(in)
	group.Rules = slices.Clone(group.Rules)
	in.Groups = slices.Insert(in.Groups, index, group)
	for i := range group.Rules {
		group.Rules[i].ID = rules.NewID(in)
	}
	return group.ID
}

// AddRule adds a rule that asks for a condition on its cell, and returns its ID. It goes before the rule
// with the ID near, or first in the group with that ID, or else first in the set, so that it shows at once.
func AddRule(s *session.Session, set document.ID, near int, center document.Condition) (id int, err error) {
	err = Change(s, set, "Add rule", func(in *document.Rules) error {
		if len(in.Groups) == 0 {
			insertGroup(in, 0, document.RuleGroup{Name: "Rules"})
		}
		at, _ := Find(in, near)
		id = rules.NewID(in)
		rule := document.NewRule(id)
		rule.Pattern[len(rule.Pattern)/2] = center
		group := &in.Groups[at.Group]
		group.Rules = slices.Insert(group.Rules, max(at.Rule, 0), rule)
		return nil
	})
	return id, err
}

// Duplicate puts a copy of a rule or a group after it, and returns the copy's ID.
func Duplicate(s *session.Session, set document.ID, id int) (copied int, err error) {
	err = changeAt(s, set, id, "Duplicate rules", func(in *document.Rules, at Place) error {
		group := &in.Groups[at.Group]
		if at.Rule < 0 {
			twin := *group
			twin.Name += " copy"
			copied = insertGroup(in, at.Group+1, twin)
			return nil
		}
		twin := group.Rules[at.Rule]
		copied = rules.NewID(in)
		twin.ID = copied
		group.Rules = slices.Insert(group.Rules, at.Rule+1, twin)
		return nil
	})
	return copied, err
}

// Delete removes a rule, or a group with its rules.
func Delete(s *session.Session, set document.ID, id int) error {
	return changeAt(s, set, id, "Delete rules", func(in *document.Rules, at Place) error {
		if group := &in.Groups[at.Group]; at.Rule >= 0 {
			group.Rules = slices.Delete(group.Rules, at.Rule, at.Rule+1)
		} else {
			in.Groups = slices.Delete(in.Groups, at.Group, at.Group+1)
		}
		return nil
	})
}

// Toggle switches a rule or a group off, or on again.
func Toggle(s *session.Session, set document.ID, id int) error {
	return changeAt(s, set, id, "Switch rules on or off", func(in *document.Rules, at Place) error {
		disabled := &in.Groups[at.Group].Disabled
		if at.Rule >= 0 {
			disabled = &in.Groups[at.Group].Rules[at.Rule].Disabled
		}
		*disabled = !*disabled
		return nil
	})
}

// Move puts a rule or a group before what stands at a place now. The place may be one past the last.
func Move(s *session.Session, set document.ID, id int, to Place) error {
	return changeAt(s, set, id, "Move rules", func(in *document.Rules, from Place) error {
		switch {
		case from.Rule < 0 && to.Group >= 0 && to.Group <= len(in.Groups):
			move(&in.Groups, from.Group, &in.Groups, to.Group)
		case to.Group >= 0 && to.Group < len(in.Groups) && to.Rule >= 0 && to.Rule <= len(in.Groups[to.Group].Rules):
			move(&in.Groups[from.Group].Rules, from.Rule, &in.Groups[to.Group].Rules, to.Rule)
		default:
			return errors.New("the rule set has no such place")
		}
		return nil
	})
}

func move[T any](from *[]T, i int, to *[]T, j int) {
	moved := (*from)[i]
	*from = slices.Delete(*from, i, i+1)
	if from == to && j > i {
		j--
	}
	*to = slices.Insert(*to, j, moved)
}

// Resize gives a rule's pattern another size about its middle. What falls outside is dropped.
func Resize(rule *document.Rule, size int) {
	pattern, shift := make([]document.Condition, size*size), (size-rule.Size)/2
	for i, condition := range rule.Pattern {
		if x, y := i%rule.Size+shift, i/rule.Size+shift; min(x, y) >= 0 && max(x, y) < size {
			pattern[y*size+x] = condition
		}
	}
	rule.Size, rule.Pattern = size, pattern
}

// AddValueGroup adds an empty group of values.
func AddValueGroup(s *session.Session, set document.ID) error {
	return Change(s, set, "Add value group", func(in *document.Rules) error {
		var id uint32
		for _, group := range in.ValueGroups {
			id = max(id, group.ID)
		}
		in.ValueGroups = append(in.ValueGroups, document.ValueGroup{ID: id + 1, Name: fmt.Sprint("Group ", id+1)})
		return nil
	})
}

// DeleteValueGroup removes a group of values, unless a rule asks for it.
func DeleteValueGroup(s *session.Session, set document.ID, id uint32) error {
	return Change(s, set, "Delete value group", func(in *document.Rules) error {
		for group, rule := range in.All() {
			if slices.ContainsFunc(rule.Pattern, func(c document.Condition) bool { return c.Kind == document.InGroup && c.Value == id }) {
				return fmt.Errorf("a rule in %q asks for this group of values; change that rule first", group.Name)
			}
		}
		in.ValueGroups = slices.DeleteFunc(in.ValueGroups, func(g document.ValueGroup) bool { return g.ID == id })
		return nil
	})
}
