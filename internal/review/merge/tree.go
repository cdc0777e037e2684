package merge

import (
	"fmt"
	"slices"

	"fio-editor/document"
)

// place gives every object its parent. Where the sides disagree, or their move
// would close a cycle with ours, it stays where we have it.
func (m *merger) place() {
	var movedByThem []document.ID
	for _, id := range m.ids {
		v := m.versions(id)
		if v[ours] == nil {
			m.parents[id] = v[theirs].Head().Parent
			continue
		}
		our := v[ours].Head().Parent
		m.parents[id] = our
		if v[theirs] == nil || v[theirs].Head().Parent == our {
			continue
		}
		known := v[base] != nil && !m.disputes[id].parent
		switch their := v[theirs].Head().Parent; {
		case known && v[base].Head().Parent == our:
			m.parents[id], movedByThem = their, append(movedByThem, id)
		case !known || v[base].Head().Parent != their:
			m.noteMove(id, "it is in %s in ours and in %s in theirs")
		}
	}
	for again := true; again; {
		again = false
		for _, id := range movedByThem {
			if our := m.sides[ours].Object(id).Head().Parent; m.parents[id] != our && m.inCycle(id) {
				m.parents[id], again = our, true
				m.noteMove(id, "it is in %s in ours; their move into %s would put it inside itself")
			}
		}
	}
}

func (m *merger) inCycle(id document.ID) bool {
	seen := map[document.ID]bool{}
	at := id
	for ; !at.IsZero() && !seen[at]; at = m.parents[at] {
		seen[at] = true
	}
	return at == id
}

func (m *merger) noteMove(id document.ID, format string) {
	home := func(side int) string {
		if parent := m.sides[side].Object(m.sides[side].Object(id).Head().Parent); parent != nil {
			return document.Describe(parent)
		}
		return "the top of the level"
	}
	r := record{What: fmt.Sprintf(format, home(ours), home(theirs)), Kind: moveConflict}
	for o := range m.sides[theirs].Ancestry(id) {
		r.Moves = append(r.Moves, placeOf(m.sides[theirs], o))
	}
	slices.Reverse(r.Moves)
	m.note(id, r)
}

// deleter returns the side that deleted an object which the other still has.
func (m *merger) deleter(id document.ID) (side int, deleted bool) {
	switch v := m.versions(id); {
	case id.IsZero() || v[base] == nil:
		return 0, false
	case v[ours] == nil:
		return ours, true
	default:
		return theirs, v[theirs] == nil
	}
}

// deletedWith returns the topmost object that went in the same deletion as id.
func (m *merger) deletedWith(id document.ID) document.ID {
	for {
		if _, deleted := m.deleter(m.parents[id]); !deleted {
			return id
		}
		id = m.parents[id]
	}
}

// resolveDeletions takes deleted objects out of the result. A deleted branch
// stays whole, with one conflict at its top, if the other side worked in it.
func (m *merger) resolveDeletions() {
	contested := map[document.ID]*record{}
	contest := func(id document.ID, deed string) *record {
		top := m.deletedWith(id)
		if contested[top] == nil {
			side, _ := m.deleter(top)
			contested[top] = &record{
				What: fmt.Sprintf("%s deleted it, and %s %s", sideNames[side], sideNames[ours+theirs-side], deed),
				Kind: deleteConflict, DeletedBy: sideNames[side],
			}
		}
		return contested[top]
	}
	for _, id := range m.ids {
		if side, deleted := m.deleter(id); deleted {
			if deed := m.describeEdits(id, ours+theirs-side); deed != "" {
				contest(id, deed)
			}
			continue
		}
		if side, deleted := m.deleter(m.parents[id]); deleted {
			r := contest(m.parents[id], "put something in it")
			if o := m.sides[side].Object(id); o != nil {
				r.Moves = append(r.Moves, placeOf(m.sides[side], o))
			}
		}
		if len(m.records[id]) > 0 { // a move, whose other end must be there to choose
			home := m.sides[theirs].Object(id).Head().Parent
			if _, deleted := m.deleter(home); deleted {
				contest(home, "put something in it")
			}
		}
	}
	gone := filter(m.ids, func(id document.ID) bool {
		_, deleted := m.deleter(id)
		return deleted && contested[m.deletedWith(id)] == nil
	})
	for _, id := range gone {
		delete(m.parents, id)
	}
	for id, r := range contested {
		m.note(id, *r)
	}
}

// describeEdits says what a side did with an object of the base, or nothing.
func (m *merger) describeEdits(id document.ID, side int) string {
	old, now := m.sides[base].Object(id), m.sides[side].Object(id)
	switch {
	case !same(bare(old), bare(now)) || old.Head().Parent != now.Head().Parent:
		if m.deletedWith(id) != id {
			return "changed " + document.Describe(now) + " in it"
		}
		return "changed it"
	case len(m.repainted(id, side)) > 0:
		return "changed its cells"
	case m.newlyUses(now, side):
		return "made new use of it"
	}
	return ""
}
