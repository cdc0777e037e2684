package document

import (
	"cmp"
	"slices"
	"sync/atomic"
)

// lazy is a value that is worked out when it is first needed. Readers may race
// to do so: each that finds it missing works it out, and all use the first result.
type lazy[T any] struct{ value atomic.Pointer[T] }

func (z *lazy[T]) get(build func() T) *T {
	if v := z.value.Load(); v != nil {
		return v
	}
	v := build()
	z.value.CompareAndSwap(nil, &v)
	return z.value.Load()
}

// known returns the value if it has been worked out, and otherwise nil.
func (z *lazy[T]) known() *T { return z.value.Load() }

func (z *lazy[T]) forget() { z.value.Store(nil) }

// childList is the children of one parent.
type childList struct {
	members map[ID]struct{}
	sorted  lazy[[]ID]
	highest float64 // no member has a greater Order
}

func (l *Level) childrenOf(parent ID) *childList { return (*l.childLists.get(l.indexChildren))[parent] }

func (l *Level) indexChildren() map[ID]*childList {
	childLists := map[ID]*childList{}
	for id, o := range l.objects {
		if id != l.id {
			addChild(childLists, o.Head())
		}
	}
	return childLists
}

func addChild(childLists map[ID]*childList, n *Node) {
	f := childLists[n.Parent]
	if f == nil {
		f = &childList{members: map[ID]struct{}{}}
		childLists[n.Parent] = f
	}
	f.members[n.ID] = struct{}{}
	if sorted := f.sorted.known(); sorted != nil && n.Order > f.highest {
		*sorted = append(*sorted, n.ID)
	} else {
		f.sorted.forget()
	}
	f.highest = max(f.highest, n.Order)
}

func removeChild(childLists map[ID]*childList, n *Node) {
	f := childLists[n.Parent]
	delete(f.members, n.ID)
	f.sorted.forget()
	if len(f.members) == 0 {
		delete(childLists, n.Parent)
	}
}

func (l *Level) sortByOrder(members map[ID]struct{}) []ID {
	type ranked struct {
		order float64
		id    ID
	}
	list := make([]ranked, 0, len(members))
	for id := range members {
		list = append(list, ranked{l.objects[id].Head().Order, id})
	}
	slices.SortFunc(list, func(a, b ranked) int { return cmp.Or(cmp.Compare(a.order, b.order), a.id.Compare(b.id)) })
	sorted := make([]ID, len(list))
	for i, r := range list {
		sorted[i] = r.id
	}
	return sorted
}
