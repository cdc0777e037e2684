package mirror

import (
	"cmp"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/foreign"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/editing/edit"
)

type addedTwin struct{ original, twin document.ID }

// needingTwins returns the objects that get a twin, with all under them: those that the edit
// has made on one side, and those that it has moved off the plane.
func (p *pass) needingTwins() (roots []document.ID) {
	bothSides := p.madeTwinsItself()
	settled := p.followCrossing()
	seen := map[document.ID]bool{}
	for _, c := range p.changes {
		var root document.ID
		switch o := p.level.Object(c.ID); {
		case o == nil || settled[c.ID]:
		case c.Old != nil:
			if !p.holds(o) && p.sideOf(c.Old) == across && p.sideOf(o) != across && p.otherTwin(c.ID).IsZero() {
				root = p.outermostOffPlane(o)
			}
		case p.gathers(o):
			p.addHolderTwin(o)
		case !bothSides && p.isNewRoot(o) && p.isNewOnOneSide(o, settled):
			root = c.ID
		}
		if !root.IsZero() && !seen[root] {
			seen[root] = true
			roots = append(roots, root)
		}
	}
	return roots
}

// madeTwinsItself reports whether the edit has made an object together with its mirror image,
// as a paste of both sides or a ring about the plane does. Such an edit needs no more.
func (p *pass) madeTwinsItself() bool {
	made := newIndex()
	for _, c := range p.changes {
		if c.Old != nil || p.holds(c.New) || p.sideOf(c.New) == across {
			continue
		}
		if len(p.imagesOf(c.New, made, p.level.Object)) > 0 {
			return true
		}
		made.put(c.ID, c.New)
	}
	return false
}

// gathers reports whether a new object is a group or an entity that was put around objects which were there before.
func (p *pass) gathers(o document.Object) bool {
	for member := range p.level.Walk(o.Head().ID) {
		if p.before(member.Head().ID) != nil {
			return true
		}
	}
	return false
}

// isNewRoot reports whether a new object is not a part of a larger new one, such as a pasted group or a copied layer.
func (p *pass) isNewRoot(o document.Object) bool {
	parent := p.level.Object(o.Head().Parent)
	if p.before(o.Head().Parent) != nil {
		return true
	}
	if _, isLayer := parent.(*document.Layer); isLayer {
		return len(p.level.Children(o.Head().Parent)) == 1 // a layer that was added to take it
	}
	return p.gathers(parent)
}

func (p *pass) isNewOnOneSide(o document.Object, settled map[document.ID]bool) bool {
	all := edit.Subtrees(p.level, []document.ID{o.Head().ID})
	i := slices.IndexFunc(all, func(o document.Object) bool { return !p.holds(o) })
	return i >= 0 && p.sideOf(all...) != across && !settled[all[i].Head().ID]
}

// outermostOffPlane returns the largest group around an object that has no twin and lies on one side, or else the object.
func (p *pass) outermostOffPlane(o document.Object) document.ID {
	root := o.Head().ID
	for above := range p.level.Ancestry(o.Head().Parent) {
		id := above.Head().ID
		if !isContent(above) || !p.otherTwin(id).IsZero() || p.sideOf(edit.Subtrees(p.level, []document.ID{id})...) == across {
			break
		}
		root = id
	}
	return root
}

func (p *pass) withoutTwins(ids []document.ID) (lacking []document.ID) {
	for _, id := range ids {
		if p.otherTwin(id).IsZero() && p.sideOf(edit.Subtrees(p.level, []document.ID{id})...) != across && !p.hasPairedMember(id) {
			lacking = append(lacking, id)
		} else {
			lacking = append(lacking, p.withoutTwins(p.level.Children(id))...)
		}
	}
	return lacking
}

func (p *pass) hasPairedMember(id document.ID) bool {
	return slices.ContainsFunc(p.level.Children(id), func(member document.ID) bool { return !p.otherTwin(member).IsZero() })
}

// parentFor returns the parent of the twin of something under a parent.
func (p *pass) parentFor(parent document.ID) document.ID { return cmp.Or(p.twinOf(parent), parent) }

// idFor returns the ID of an object's new twin. A member of an instance gets the one that it has in the instance's twin.
func (p *pass) idFor(id document.ID) document.ID {
	wanted := pairedID(id)
	if g := p.level.InstanceOf(p.level.Object(id).Head().Parent); g != nil {
		other := document.Find[*document.Group](p.level, p.otherTwin(g.ID))
		isOwn := func(m document.Member) bool { return g.MemberID(m.Source) == id }
		if other != nil && slices.ContainsFunc(g.Instance.Members, isOwn) {
			wanted = other.MemberID(g.Instance.Members[slices.IndexFunc(g.Instance.Members, isOwn)].Source)
		}
	}
	if p.level.Object(wanted) != nil || p.olds[wanted] != nil {
		return document.NewID()
	}
	return wanted
}

// addHolderTwin makes the group or entity that will take the twins of what a new one has gathered.
func (p *pass) addHolderTwin(o document.Object) {
	id := o.Head().ID
	if !p.twins[id].IsZero() {
		return
	}
	leads := false
	for member := range p.level.Walk(id) {
		leads = leads || p.before(member.Head().ID) != nil && p.leads(member.Head().ID)
	}
	if !leads {
		return
	}
	if parent := p.level.Object(o.Head().Parent); isContent(parent) && p.before(parent.Head().ID) == nil {
		p.addHolderTwin(parent)
	}
	var twin document.Object
	switch o := o.(type) {
	case *document.Entity:
		twin = p.reflectedEntity(o)
	case *document.Group:
		twin = quakemap.TransformedGroup(o, p.plane.Matrix()).Clone()
	default:
		return
	}
	n := twin.Head()
	n.ID, n.Parent = p.idFor(id), p.parentFor(n.Parent)
	n.Extra = quakemap.WithoutSource(foreign.WithoutIDs(n.Extra))
	p.tx.Add(twin)
	p.noteAdded(id, n.ID)
}

// addTwins adds the mirror images of objects. An entity whose class limits its number gets none.
func (p *pass) addTwins(roots []document.ID) {
	roots = slices.DeleteFunc(edit.Roots(p.level, roots), func(id document.ID) bool {
		return slices.ContainsFunc(edit.Subtrees(p.level, []document.ID{id}), p.isLimited)
	})
	if len(roots) == 0 {
		return
	}
	originals := edit.Subtrees(p.level, roots)
	copies := edit.DuplicateAs(p.tx, roots, p.idFor, func(o document.Object) document.ID { return p.parentFor(o.Head().Parent) })
	for i, id := range roots {
		roots[i] = copies[id]
	}
	edit.Transform(p.tx, roots, p.plane.Matrix(), true)
	for _, o := range originals {
		id := o.Head().ID
		edit.Change(p.tx, copies[id], func(e *document.Entity) { edit.TurnTravel(e, p.plane.Matrix()) })
		p.noteAdded(id, copies[id])
	}
}

func (p *pass) isLimited(o document.Object) bool {
	e, ok := o.(*document.Entity)
	if !ok {
		return false
	}
	class := p.level.Class(p.level.Effective(e).Class)
	return class != nil && class.Limit.Count > 0
}

func (p *pass) noteAdded(original, twin document.ID) {
	p.olds[twin] = nil
	p.pair(original, twin)
	if e := p.level.Entity(original); e != nil {
		p.added = append(p.added, addedTwin{original, twin})
		edit.Change(p.tx, twin, func(t *document.Entity) { t.Name = p.nameOfTwin(e.Name) })
	}
}
