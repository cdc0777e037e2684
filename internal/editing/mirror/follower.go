package mirror

import (
	"errors"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

// Follower makes what happens on one side of a level's plane happen on the other, in the same undo step.
type Follower struct {
	history *undo.History
	// index is nil while the level has no plane at work. It is right about all objects but the unsettled.
	index *index
	// unsettled has the objects that changed since the last step ended. A drag may put them back unseen.
	unsettled map[document.ID]bool
	// resting is set while the changes are the follower's own.
	resting bool
}

// Follow starts following the edits of a history. Add it after the other derivers, so that it sees what they make.
func Follow(h *undo.History) *Follower {
	f := &Follower{history: h}
	h.Derive(f.derive)
	h.Observe(undo.Observer{Changed: f.changed, Committed: f.settle})
	return f
}

func (f *Follower) changed(c document.ChangeSet) {
	if f.index != nil {
		for _, o := range c.Objects {
			f.unsettled[o.ID] = true
		}
	}
}

func (f *Follower) settle(document.ChangeSet) {
	if f.index == nil || f.history.Busy() {
		return
	}
	level := f.history.Level()
	if plane, ok := Of(level); !ok || plane.Paused {
		f.index, f.unsettled = nil, nil
		return
	}
	for id := range f.unsettled {
		f.index.put(id, level.Object(id))
	}
	f.unsettled = map[document.ID]bool{}
}

func (f *Follower) derive(tx *undo.Tx, changes document.ChangeSet) {
	if plane, ok := Of(tx.Level()); ok && !plane.Paused && !f.resting && len(changes.Objects) > 0 {
		f.begin(tx, plane, changes).follow()
	}
}

// begin brings the index to the level as it was before some changes.
func (f *Follower) begin(tx *undo.Tx, plane Plane, changes document.ChangeSet) *pass {
	if f.index == nil {
		f.index, f.unsettled = newIndex(), map[document.ID]bool{}
		for o := range tx.Level().Walk(document.ID{}) {
			f.index.put(o.Head().ID, o)
		}
	}
	f.changed(changes)
	p := newPass(tx, plane, f.index, changes.Objects)
	for id := range f.unsettled {
		f.index.put(id, p.before(id))
	}
	return p
}

// AddTwins gives a twin to each of the objects that has none and lies on one side of the plane, even
// while that is paused. In a group that lies across the plane, it does so for each member.
func (f *Follower) AddTwins(tx *undo.Tx, ids []document.ID) {
	plane, ok := Of(tx.Level())
	if !ok {
		tx.Fail(errors.New("place a mirror first, with the Mirror tool"))
		return
	}
	tx.Update()
	p := f.begin(tx, plane, document.ChangeSet{})
	lacking := p.withoutTwins(edit.Roots(tx.Level(), ids))
	if len(lacking) == 0 {
		tx.Fail(errors.New("all that is selected has a mirror image already, or lies across the mirror"))
	}
	p.addTwins(lacking)
	p.relinkAdded()
	f.resting = true
	defer func() { f.resting = false }()
	tx.Update()
}
