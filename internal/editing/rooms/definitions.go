package rooms

import (
	"reflect"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/undo"
)

// definitions says which room has the latest of what all rooms hold a copy of.
type definitions struct {
	// source is the room in which they were last edited, or zero.
	source document.ID
	// due is set when another room may lack them, and rederive has those whose rule layers may be out of date.
	due      bool
	rederive []document.ID
}

// sharer returns what the rooms share: the definitions of their format, or else the rule sets that have files.
func (e *Editor) sharer() world.Sharer {
	if s, ok := e.store.(world.Sharer); ok {
		return s
	}
	return ruleFiles{}
}

type ruleFiles struct{}

// Share implements [world.Sharer].
func (ruleFiles) Share(from, to *document.Level) (changes document.ChangeSet) {
	for _, own := range to.RuleSets() {
		for _, theirs := range from.RuleSets() {
			if own.File != "" && own.File == theirs.File && !reflect.DeepEqual(own.Rules, theirs.Rules) {
				set := document.Copy(own)
				set.Rules = theirs.Rules
				changes.Objects = append(changes.Objects, document.ObjectChange{ID: own.ID, Old: own, New: set})
				break
			}
		}
	}
	return changes
}

func (e *Editor) noteDefinitions(room document.ID, c document.ChangeSet) {
	r, d := e.loaded[room], &e.definitions
	if r.followsDefinitions && e.Steps.jumping {
		d.rederive = append(d.rederive, room)
	}
	isDefinition := func(o document.ObjectChange) bool {
		switch o.New.(type) {
		case *document.Entity, *document.Brush, *document.Patch, *document.Group:
			return false
		}
		return true
	}
	if slices.ContainsFunc(c.Objects, isDefinition) {
		before := r.Level().Snapshot()
		before.Apply(c.Inverse())
		if !e.sharer().Share(r.Level(), before).Empty() {
			d.source, d.due = room, true
		}
	}
}

// Definitions returns the level in which what the rooms share was last edited, or nil.
func (e *Editor) Definitions() *document.Level {
	if source := e.loaded[e.definitions.source]; source != nil {
		return source.Level()
	}
	return nil
}

// TakeDefinitions gives the other rooms those of a room whose edits were not made here, such as a recovered one.
func (e *Editor) TakeDefinitions(from document.ID) {
	e.definitions.source, e.definitions.due = from, true
}

func isRuleSet(c document.ObjectChange) bool {
	_, is := c.New.(*document.RuleSet)
	return is
}

// shareDefinitions changes the other rooms outside their histories. The one order of undo
// takes the edit back in its own room, and so it is shared again.
func (e *Editor) shareDefinitions() {
	d := &e.definitions
	if source := e.loaded[d.source]; source != nil && d.due {
		for id, r := range e.loaded {
			if changes := e.sharer().Share(source.Level(), r.Level()); r != source && !changes.Empty() {
				r.Level().Apply(changes)
				r.History.Announce(changes)
				if slices.ContainsFunc(changes.Objects, isRuleSet) {
					r.followsDefinitions = true
					d.rederive = append(d.rederive, id)
				}
			}
		}
	}
	for _, id := range d.rederive {
		if r := e.loaded[id]; r != nil {
			r.derive(func(tx *undo.Tx) { r.Rules.RefreshAll(tx) })
		}
	}
	d.due, d.rederive = false, nil
}
