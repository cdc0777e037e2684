package mirror

import (
	"fmt"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rules/placed"
	"fio-editor/undo"
)

// pass follows the changes of one edit boundary.
type pass struct {
	*pairing
	tx *undo.Tx
	// changes are those that the other side may follow, and edited has every object that the edit itself changed.
	changes []document.ObjectChange
	edited  map[document.ID]bool
	// added pairs the twins that this pass has made with their originals.
	added []addedTwin
	names *names
}

func newPass(tx *undo.Tx, plane Plane, x *index, changes []document.ObjectChange) *pass {
	p := &pass{pairing: newPairing(tx.Level(), plane, x, changes), tx: tx, edited: make(map[document.ID]bool, len(changes))}
	for _, c := range changes {
		p.edited[c.ID] = true
		o := c.New
		if o == nil {
			o = c.Old
		}
		if isContent(o) && !p.isGenerated(o) {
			p.changes = append(p.changes, c)
		}
	}
	return p
}

// isGenerated reports whether a change comes from a rule or from a prefab's new content, which reach both sides by themselves.
func (p *pass) isGenerated(o document.Object) bool {
	if _, byRule := placed.Of(o); byRule {
		return true
	}
	now, _ := o.(*document.Group)
	if now == nil || now.Instance == nil {
		now = p.level.InstanceOf(o.Head().Parent)
	}
	if now == nil {
		return false
	}
	was, _ := p.before(now.ID).(*document.Group)
	return was != nil && was.Instance != nil && was.Instance.Revision != now.Instance.Revision
}

// leads reports whether an object has a twin that the edit has left alone. Where an edit changes both twins, both stay as it made them.
func (p *pass) leads(id document.ID) bool {
	twin := p.otherTwin(id)
	return !twin.IsZero() && !p.edited[twin]
}

func (p *pass) follow() {
	var leading []document.ObjectChange
	for _, c := range p.changes {
		if c.Old != nil && p.leads(c.ID) {
			leading = append(leading, c)
			if twin := p.level.Object(p.twinOf(c.ID)); p.level.Locked(twin.Head().ID) && changesContent(c) {
				p.tx.Fail(fmt.Errorf("%s on the other side of the mirror is locked; unlock it, or pause the mirror", document.Describe(twin)))
				return
			}
		}
	}
	p.addTwins(p.needingTwins())
	for _, c := range leading {
		if c.New != nil {
			p.carryName(c)
		}
	}
	for _, c := range leading {
		if c.New != nil && changesContent(c) {
			p.carry(c)
		}
	}
	p.relinkAdded()
	p.deleteTwins(leading)
}

// put changes an object, and remembers what it was.
func (p *pass) put(o document.Object) {
	id := o.Head().ID
	p.olds[id] = p.before(id)
	p.tx.Put(o)
}

// deleteTwins removes the twins of what was deleted, and those that have come to lie on their own original.
// A group stays for as long as it has members.
func (p *pass) deleteTwins(leading []document.ObjectChange) {
	var holders []document.ID
	for _, c := range leading {
		twin := p.level.Object(p.twinOf(c.ID))
		switch {
		case twin == nil:
		case p.holds(c.Old):
			if c.New == nil {
				holders = append(holders, twin.Head().ID)
			}
		case c.New == nil, twin.Head().Parent == c.New.Head().Parent && p.isSymmetrical(c.New) && !p.isSymmetrical(c.Old):
			p.tx.Delete(twin.Head().ID)
		}
	}
	for left := -1; left != len(holders); { // deleting a group may empty the one around it
		left = len(holders)
		holders = slices.DeleteFunc(holders, func(id document.ID) bool {
			empty := !p.level.HasChildren(id)
			if empty {
				edit.Delete(p.tx, []document.ID{id})
			}
			return empty
		})
	}
}
