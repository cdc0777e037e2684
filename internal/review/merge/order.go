package merge

import (
	"slices"

	"fio-editor/document"
)

func setOf[K comparable](list []K) map[K]bool {
	set := make(map[K]bool, len(list))
	for _, k := range list {
		set[k] = true
	}
	return set
}

func filter[K any](list []K, keep func(K) bool) []K {
	return slices.DeleteFunc(slices.Clone(list), func(k K) bool { return !keep(k) })
}

// mergeOrder lists the items of ours and theirs that stay. Those that both have
// take the order of the side that changed it; if both did, and differently, ours
// wins and clashed is set. What one side alone has stays at the end if it is
// there, and otherwise after the item before it. Compare breaks ties, so that it
// does not matter which side is ours.
func mergeOrder[K comparable](lists [3][]K, stays func(K) bool, compare func(a, b K) int) (out []K, clashed bool) {
	inBase := setOf(lists[base])
	inOurs := setOf(lists[ours])
	inTheirs := setOf(lists[theirs])
	shared := func(k K) bool { return inOurs[k] && inTheirs[k] && stays(k) }
	var old [3][]K
	for side, list := range lists {
		old[side] = filter(list, func(k K) bool { return inBase[k] && shared(k) })
	}
	lead := ours
	if !slices.Equal(old[theirs], old[base]) && !slices.Equal(old[theirs], old[ours]) {
		clashed = !slices.Equal(old[ours], old[base])
		if !clashed {
			lead = theirs
		}
	}

	type slot struct {
		after       K
		first, last bool
	}
	runs := map[slot][2][]K{}
	for i, list := range lists[ours:] {
		at, run := slot{first: true}, []K(nil)
		flush := func(at slot) {
			if len(run) > 0 {
				both := runs[at]
				both[i], run = run, nil
				runs[at] = both
			}
		}
		for _, k := range list {
			if shared(k) {
				flush(at)
				at = slot{after: k}
			} else if stays(k) {
				run = append(run, k)
			}
		}
		flush(slot{last: true})
	}
	emit := func(at slot) {
		a, b := runs[at][0], runs[at][1]
		if slices.CompareFunc(a, b, compare) > 0 {
			a, b = b, a
		}
		out = append(append(out, a...), b...)
	}
	emit(slot{first: true})
	for _, k := range filter(lists[lead], shared) {
		out = append(out, k)
		emit(slot{after: k})
	}
	emit(slot{last: true})
	return out, clashed
}

// sameOrder reports whether two lists agree on the order of what both have.
func sameOrder(a, b []document.ID) bool {
	inA, inB := setOf(a), setOf(b)
	shared := func(id document.ID) bool { return inA[id] && inB[id] }
	return slices.Equal(filter(a, shared), filter(b, shared))
}

// siblings names objects whose order among each other matters.
type siblings struct {
	parent document.ID
	noun   string // set at the top of the level, where each kind has its own list
}

// childrenByParent lists the children of each parent of the result, in order.
func (m *merger) childrenByParent() map[document.ID][]document.ID {
	lists := map[siblings][3][]document.ID{}
	var groups []siblings
	for side, level := range m.sides {
		for o := range level.Walk(document.ID{}) {
			s := siblings{parent: o.Head().Parent}
			if s.parent.IsZero() {
				s.noun = document.Noun(o)
			}
			all, seen := lists[s]
			if !seen {
				groups = append(groups, s)
			}
			all[side] = append(all[side], o.Head().ID)
			lists[s] = all
		}
	}
	childrenByParent := map[document.ID][]document.ID{}
	for _, s := range groups {
		stays := func(id document.ID) bool {
			parent, kept := m.parents[id]
			return kept && parent == s.parent
		}
		versions := lists[s]
		disputed := slices.ContainsFunc(versions[base], func(id document.ID) bool { return m.disputes[id].order })
		if disputed {
			versions[base] = versions[theirs] // so that our order wins
		}
		order, clashed := mergeOrder(versions, stays, document.ID.Compare)
		if disputed {
			clashed = !sameOrder(filter(versions[ours], stays), versions[theirs])
		}
		childrenByParent[s.parent] = append(childrenByParent[s.parent], order...)
		if clashed {
			what := "both sides changed the order of its children"
			if s.noun != "" {
				what = "both sides changed the order of its " + s.noun + " list"
			}
			r := record{What: what, Kind: orderConflict}
			for _, id := range lists[s][theirs] {
				r.Order = append(r.Order, textID(id))
			}
			m.note(s.parent, r)
		}
	}
	return childrenByParent
}
