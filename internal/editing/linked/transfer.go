package linked

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

// slack is how far, in units, a member may stand from where its copy says and still count as the same.
const slack = 0.01

// transfer makes the members of one copy of a linked group like those of the copy that was edited.
// A member keeps its ID, and one that is already right is not touched, so its text in a map stays.
type transfer struct {
	tx     *undo.Tx
	edits  *edits
	source *document.Group
	// done collects the groups that have been made like their source, nested ones included.
	done map[document.ID]bool

	m mgl64.Mat4
	// counterparts has the ID of the target's member for each of the source's.
	counterparts map[document.ID]document.ID
	fresh        map[document.ID]bool
}

func (t *transfer) run(target *document.Group) {
	m, ok := between(t.source, target)
	if !ok {
		t.tx.Fail(fmt.Errorf("a copy of the linked group %q has a damaged %s; separate it from the others to edit it",
			t.source.Name, quakemap.TransformationKey))
		return
	}
	t.m = m
	t.counterparts = map[document.ID]document.ID{t.source.ID: target.ID}
	t.fresh = map[document.ID]bool{}
	t.match(t.source.ID, target.ID)
	t.done[target.ID] = true
	for _, member := range slices.Collect(t.tx.Level().Walk(t.source.ID)) {
		if t.tx.Err() == nil {
			t.update(member)
		}
	}
}

// between returns the map from one copy of a group to another. It is false if either has a damaged transformation.
func between(source, target *document.Group) (mgl64.Mat4, bool) {
	from, fromOK := quakemap.Transformation(source)
	to, toOK := quakemap.Transformation(target)
	m := to.Mul4(from.Inv())
	for i, v := range m {
		if whole := math.Round(v); math.Abs(v-whole) < 1e-9 { // so that a quarter turn keeps corners on the grid
			m[i] = whole + 0
		}
	}
	return m, fromOK && toOK && math.Abs(m.Det()) > 1e-12
}

// kind is what a member and its counterpart have in common. Members of one kind go together in their order.
type kind struct {
	object reflect.Type
	class  string
}

func kindOf(o document.Object) kind {
	k := kind{object: reflect.TypeOf(o)}
	if e, ok := o.(*document.Entity); ok {
		k.class = e.Class
	}
	return k
}

// match gives each member under source a counterpart under target, and deletes the members there that have none.
func (t *transfer) match(source, target document.ID) {
	level := t.tx.Level()
	waiting := map[kind][]document.ID{}
	for _, o := range t.edits.formerChildren(target) {
		waiting[kindOf(o)] = append(waiting[kindOf(o)], o.Head().ID)
	}
	kept := map[document.ID]bool{}
	for _, o := range t.edits.formerChildren(source) {
		id, queue := o.Head().ID, waiting[kindOf(o)]
		if len(queue) == 0 {
			continue
		}
		other := queue[0]
		waiting[kindOf(o)] = queue[1:]
		if t.edits.changed(other) && !t.edits.changed(id) {
			t.refuse()
		}
		if isChild(level, id, source) && isChild(level, other, target) {
			t.counterparts[id] = other
			kept[other] = true
		}
	}
	gained := slices.ContainsFunc(level.Children(source), func(id document.ID) bool { return t.edits.arrived(level.Object(id)) })
	for _, id := range slices.Clone(level.Children(target)) {
		if kept[id] {
			continue
		}
		if t.edits.arrived(level.Object(id)) && !gained {
			t.refuse()
		}
		t.tx.Delete(id)
	}
	for _, id := range level.Children(source) {
		if other, ok := t.counterparts[id]; !ok {
			t.add(id, target)
		} else if level.HasChildren(id) || level.HasChildren(other) {
			t.match(id, other)
		}
	}
}

func isChild(level *document.Level, id, parent document.ID) bool {
	o := level.Object(id)
	return o != nil && o.Head().Parent == parent
}

func (t *transfer) refuse() {
	t.tx.Fail(fmt.Errorf("two copies of the linked group %q cannot be changed differently; edit one, and the others follow", t.source.Name))
}

// add gives a member and all under it new counterparts, which update then puts in their place.
func (t *transfer) add(id, parent document.ID) {
	level := t.tx.Level()
	copies := edit.Subtrees(level, edit.CopyFrom(t.tx, level, []document.ID{id}, parent, document.Vec3{}))
	if t.tx.Err() != nil {
		return
	}
	for i, o := range edit.Subtrees(level, []document.ID{id}) {
		t.counterparts[o.Head().ID] = copies[i].Head().ID
		t.fresh[copies[i].Head().ID] = true
	}
}

// update makes the counterpart of a member like it.
func (t *transfer) update(member document.Object) {
	level, n := t.tx.Level(), member.Head()
	old := level.Object(t.counterparts[n.ID])
	if g, ok := member.(*document.Group); ok {
		if g.Instance != nil && len(g.Instance.Tiles) > 0 {
			t.tx.Fail(fmt.Errorf("the linked group %q cannot hold %q, because that prefab paints tiles", t.source.Name, g.Name))
		}
		if t.edits.holders[n.ID] {
			t.done[old.Head().ID] = true
		}
	}
	if !t.edits.changed(n.ID) && !t.fresh[old.Head().ID] && t.inPlace(member, old) {
		if old.Head().Order != n.Order {
			edit.Change(t.tx, old.Head().ID, func(o document.Object) { o.Head().Order = n.Order })
		}
		return
	}
	mapped, err := edit.Transformed(level, member, t.m, true)
	t.tx.Fail(err)
	if err != nil {
		return
	}
	o := mapped.Clone()
	quakemap.DropSource(o)
	t.rename(o, old.Head())
	if !t.fresh[old.Head().ID] {
		t.keepPlace(o, member, old)
		keepOwn(o, old)
	}
	t.tx.Put(o)
}

// keepPlace gives the fresh copy of an entity its counterpart's numbers for what the edit has left alone.
// Several angles can mean the same facing, and a map should change only where it was edited.
func (t *transfer) keepPlace(o, member, counterpart document.Object) {
	was, ok := t.edits.old[member.Head().ID].(*document.Entity)
	if !ok {
		return
	}
	e, _ := o.(*document.Entity)
	now, _ := member.(*document.Entity)
	own, _ := counterpart.(*document.Entity)
	if was.Yaw == now.Yaw && was.Pitch == now.Pitch && was.Roll == now.Roll {
		e.Yaw, e.Pitch, e.Roll = own.Yaw, own.Pitch, own.Roll
	}
	if was.Pos == now.Pos && t.inPlace(member, counterpart) {
		e.Pos = own.Pos
	}
}

// inPlace reports whether a counterpart stands where a member says. The position of a brush entity says nothing.
func (t *transfer) inPlace(member, counterpart document.Object) bool {
	from, placed := edit.Anchor(member)
	to, _ := edit.Anchor(counterpart)
	return !placed || t.tx.Level().HasChildren(member.Head().ID) || mgl64.TransformCoordinate(from, t.m).Sub(to).Len() < slack
}

// rename gives a fresh copy of a member the identity of its counterpart, and leads its wires and references within the target.
func (t *transfer) rename(o document.Object, as *document.Node) {
	n := o.Head()
	n.ID = as.ID
	n.Parent = as.Parent
	n.Extra = as.Extra
	n.Hidden, n.Locked = as.Hidden, as.Locked
	n.Fields = n.Fields.Map(func(v document.Value) document.Value {
		v.Ref = t.follow(v.Ref)
		return v
	})
	if e, ok := o.(*document.Entity); ok {
		e.Wires = slices.Clone(e.Wires)
		for i, w := range e.Wires {
			e.Wires[i].ID = e.ID.Derive(fmt.Sprint("wire ", i))
			e.Wires[i].Target = t.follow(w.Target)
		}
	}
}

func (t *transfer) follow(id document.ID) document.ID {
	if to, inside := t.counterparts[id]; inside {
		return to
	}
	return id
}
