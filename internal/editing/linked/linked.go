// Package linked keeps the copies of a linked group alike, as TrenchBroom does. Each copy is an
// ordinary group that is stored whole. What is done to the members of one is done to those of
// the others, by the map that takes the one to the other, in the same undo step.
package linked

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/undo"
)

// Groups follows the linked groups of one level.
type Groups struct {
	level *document.Level
	// seen has, for each link, the groups that have ever had it. The level says which still do.
	seen map[string]map[document.ID]bool
}

// Follow keeps the linked groups of a history's level alike from now on.
func Follow(h *undo.History) *Groups {
	l := &Groups{level: h.Level(), seen: map[string]map[document.ID]bool{}}
	for o := range l.level.Walk(document.ID{}) {
		l.note(o)
	}
	h.Derive(l.derive)
	h.Observe(undo.Observer{Changed: l.noteAll})
	return l
}

func (l *Groups) note(o document.Object) {
	g, ok := o.(*document.Group)
	if !ok || quakemap.Link(g) == "" {
		return
	}
	link := quakemap.Link(g)
	if l.seen[link] == nil {
		l.seen[link] = map[document.ID]bool{}
	}
	l.seen[link][g.ID] = true
}

func (l *Groups) noteAll(changes document.ChangeSet) {
	for _, c := range changes.Objects {
		l.note(c.New)
	}
}

// Copies lists the groups that have the link of g, g among them. A group that is linked to nothing has none.
func (l *Groups) Copies(g *document.Group) []*document.Group {
	link := quakemap.Link(g)
	var copies []*document.Group
	for _, id := range slices.SortedFunc(maps.Keys(l.seen[link]), document.ID.Compare) {
		if other := document.Find[*document.Group](l.level, id); other != nil && quakemap.Link(other) == link {
			copies = append(copies, other)
		}
	}
	if len(copies) < 2 {
		return nil
	}
	return copies
}

// Around returns the nearest group that has copies and that an object is or lies in, or nil.
func (l *Groups) Around(id document.ID) *document.Group {
	for o := range l.level.Ancestry(id) {
		if g, ok := o.(*document.Group); ok && l.Copies(g) != nil {
			return g
		}
	}
	return nil
}

func (l *Groups) derive(tx *undo.Tx, changes document.ChangeSet) {
	l.noteAll(changes)
	if len(l.seen) == 0 {
		return
	}
	l.separatePlainCopies(tx, changes)
	edits := newEdits(l.level, changes)
	done := map[document.ID]bool{}
	for _, source := range l.editedGroups(edits) {
		if done[source.ID] {
			continue
		}
		for _, target := range l.Copies(source) {
			if target.ID == source.ID || done[target.ID] {
				continue
			}
			if l.level.Within(target.ID, source.ID) || l.level.Within(source.ID, target.ID) {
				tx.Fail(fmt.Errorf("the linked group %q cannot hold a copy of itself", source.Name))
				return
			}
			t := &transfer{tx: tx, edits: edits, source: source, done: done}
			t.run(target)
		}
		done[source.ID] = true
	}
}

// separatePlainCopies gives a link of its own to each new copy of a group that was linked to
// nothing. TrenchBroom writes a link on every group, so having one says nothing by itself.
func (l *Groups) separatePlainCopies(tx *undo.Tx, changes document.ChangeSet) {
	added := map[document.ID]bool{}
	for _, c := range changes.Objects {
		if _, ok := c.New.(*document.Group); ok && c.Old == nil {
			added[c.ID] = true
		}
	}
	var plain []*document.Group
	wasAlone := map[string]bool{}
	for id := range added {
		g := document.Find[*document.Group](l.level, id)
		link := quakemap.Link(g)
		if _, known := wasAlone[link]; !known {
			wasAlone[link] = len(slices.DeleteFunc(l.Copies(g), func(c *document.Group) bool { return added[c.ID] })) == 1
		}
		if wasAlone[link] {
			plain = append(plain, g)
		}
	}
	for _, g := range plain {
		tx.Put(quakemap.WithLink(g, quakemap.NewLink()))
	}
}

// editedGroups lists the groups with copies whose members have changed, outer ones first.
func (l *Groups) editedGroups(e *edits) []*document.Group {
	var groups []*document.Group
	depths := map[document.ID]int{}
	for id := range e.holders {
		g := document.Find[*document.Group](l.level, id)
		if g == nil || e.placedWhole(g) || l.Copies(g) == nil {
			continue
		}
		groups = append(groups, g)
		for range l.level.Ancestry(id) {
			depths[id]++
		}
	}
	slices.SortFunc(groups, func(a, b *document.Group) int { return cmp.Or(depths[a.ID]-depths[b.ID], a.ID.Compare(b.ID)) })
	return groups
}
