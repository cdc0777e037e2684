package linked

import (
	"cmp"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
)

// edits answers what one edit has done to a level.
type edits struct {
	level *document.Level
	// old has what each changed object was, and nil for a new one.
	old map[document.ID]document.Object
	// left has, for each parent, the children that were deleted or taken elsewhere, as they were.
	left map[document.ID][]document.Object
	// holders has the objects under which something has changed, however deep.
	holders map[document.ID]bool
}

func newEdits(level *document.Level, changes document.ChangeSet) *edits {
	e := &edits{
		level: level, old: map[document.ID]document.Object{}, left: map[document.ID][]document.Object{}, holders: map[document.ID]bool{},
	}
	for _, c := range changes.Objects {
		if hidesOrLocks(c) {
			continue
		}
		e.old[c.ID] = c.Old
		if c.New != nil {
			e.markHolders(c.New.Head().Parent)
		}
		if c.Old != nil && (c.New == nil || c.New.Head().Parent != c.Old.Head().Parent) {
			parent := c.Old.Head().Parent
			e.left[parent] = append(e.left[parent], c.Old)
			e.markHolders(parent)
		}
	}
	return e
}

// hidesOrLocks reports whether a change is about how a member shows in the editor, which each copy decides for itself.
func hidesOrLocks(c document.ObjectChange) bool {
	return c.Old != nil && c.New != nil && (c.Old.Head().Hidden != c.New.Head().Hidden || c.Old.Head().Locked != c.New.Head().Locked)
}

func (e *edits) markHolders(parent document.ID) {
	for o := range e.level.Ancestry(parent) {
		if e.holders[o.Head().ID] {
			return
		}
		e.holders[o.Head().ID] = true
	}
}

func (e *edits) changed(id document.ID) bool {
	_, changed := e.old[id]
	return changed
}

// arrived reports whether an object is new under its parent.
func (e *edits) arrived(o document.Object) bool {
	old, changed := e.old[o.Head().ID]
	return changed && (old == nil || old.Head().Parent != o.Head().Parent)
}

// placedWhole reports whether a group has been added or transformed. Its members then change without being edited.
func (e *edits) placedWhole(g *document.Group) bool {
	old, ok := e.old[g.ID].(*document.Group)
	if !ok {
		return e.changed(g.ID)
	}
	was, _ := quakemap.Transformation(old)
	now, _ := quakemap.Transformation(g)
	return was != now
}

// formerChildren lists the children that a parent had before the edit, as they were.
func (e *edits) formerChildren(parent document.ID) []document.Object {
	children := slices.Clone(e.left[parent])
	for _, id := range e.level.Children(parent) {
		if o := e.level.Object(id); !e.arrived(o) {
			children = append(children, cmp.Or(e.old[id], o))
		}
	}
	slices.SortStableFunc(children, func(a, b document.Object) int { return cmp.Compare(a.Head().Order, b.Head().Order) })
	return children
}
