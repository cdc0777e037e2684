// Package edit holds the operations on a level: each takes a transaction and
// makes one change that a level designer would name. It knows nothing of
// pointers, windows or files. An operation that cannot be done spoils the
// transaction with the reason.
package edit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/undo"
)

// Change swaps the object with an ID for a copy that change has altered. It
// does nothing if the object is not a T.
func Change[T document.Object](tx *undo.Tx, id document.ID, change func(T)) {
	if o, ok := tx.Level().Object(id).(T); ok {
		o = document.Copy(o)
		change(o)
		tx.Put(o)
	}
}

// Roots returns those of ids that exist and do not lie under another of them.
func Roots(level *document.Level, ids []document.ID) []document.ID {
	roots := make([]document.ID, 0, len(ids))
	eachRoot(level, ids, func(id document.ID, _ document.Object) { roots = append(roots, id) })
	return roots
}

// eachRoot looks each object up once, and climbs once for a run of siblings.
func eachRoot(level *document.Level, ids []document.ID, visit func(document.ID, document.Object)) {
	holders := map[document.ID]bool{}
	for _, id := range ids {
		if level.HasChildren(id) {
			holders[id] = true
		}
	}
	var parent document.ID
	covered := holders[parent]
	for _, id := range ids {
		o := level.Object(id)
		if o == nil {
			continue
		}
		if len(holders) > 0 && o.Head().Parent != parent {
			parent, covered = o.Head().Parent, false
			for above := range level.Ancestry(id) {
				covered = covered || holders[above.Head().Parent]
			}
		}
		if !covered {
			visit(id, o)
		}
	}
}

// Subtrees lists the objects with the given IDs and all under them, each once
// and before its children.
func Subtrees(level *document.Level, ids []document.ID) []document.Object {
	all := make([]document.Object, 0, len(ids))
	eachRoot(level, ids, func(id document.ID, o document.Object) {
		all = append(all, o)
		if level.HasChildren(id) {
			all = slices.AppendSeq(all, level.Walk(id))
		}
	})
	return all
}

// Move displaces objects, with everything under them.
func Move(tx *undo.Tx, ids []document.ID, d document.Vec3) {
	defer TakeUpTiles(tx, Subtrees(tx.Level(), ids))()
	objects := Subtrees(tx.Level(), ids)
	for i, o := range objects {
		if !tx.Progress(i, len(objects)) {
			return
		}
		if m := moved(o, d); m != o {
			tx.Put(m)
		}
	}
}

func moved(o document.Object, d document.Vec3) document.Object {
	if d == (document.Vec3{}) {
		return o
	}
	switch o := o.(type) {
	case *document.Entity:
		e := document.Copy(o)
		e.Pos = e.Pos.Add(d)
		return e
	case *document.Brush:
		b := document.Copy(o)
		b.Solid = b.Solid.Moved(d)
		return b
	case *document.Patch:
		return o.Moved(d)
	case *document.Group:
		m := mgl64.Translate3D(d[0], d[1], d[2])
		return transformedGroup(quakemap.TransformedGroup(o, m), m)
	case *document.Catalog, *document.Class, *document.Layer, *document.Palette, *document.RuleSet,
		*document.Settings, *document.Sheet, *document.Stamp:
		// These have no position of their own.
	}
	return o
}

// Delete removes objects, with everything under them. It fails if one is locked.
func Delete(tx *undo.Tx, ids []document.ID) {
	TakeUpTiles(tx, Subtrees(tx.Level(), ids))
	for _, id := range Roots(tx.Level(), ids) {
		if tx.Level().Locked(id) {
			tx.Fail(fmt.Errorf("%s is locked", document.Describe(tx.Level().Object(id))))
		}
		tx.Delete(id)
	}
}

// Place moves objects under parent, just after the sibling after; the zero ID
// puts them first. They keep their sequence and their place in the world.
func Place(tx *undo.Tx, ids []document.ID, parent, after document.ID) {
	level := tx.Level()
	ids = Roots(level, ids)
	moving := make(map[document.ID]bool, len(ids))
	for _, id := range ids {
		moving[id] = true
	}
	siblings := level.Children(parent)
	cut := slices.Index(siblings, after) + 1
	isMoving := func(id document.ID) bool { return moving[id] }
	before := slices.DeleteFunc(slices.Clone(siblings[:cut]), isMoving)
	behind := slices.DeleteFunc(slices.Clone(siblings[cut:]), isMoving)
	sequence := slices.Concat(before, ids, behind)
	if slices.Equal(sequence, siblings) {
		return
	}

	lo, step := 0.0, 1.0
	if len(before) > 0 {
		lo = level.Object(before[len(before)-1]).Head().Order
	}
	if len(behind) > 0 {
		step = (level.Object(behind[0]).Head().Order - lo) / float64(len(ids)+1)
	}
	if step < 1e-3 { // the gap is used up: number all the siblings anew
		ids = sequence
		lo = 0
		step = 1
	}
	for i, id := range ids {
		Change(tx, id, func(o document.Object) {
			if layer, ok := o.(*document.Layer); ok && layer.Parent != parent {
				layer.Origin = level.Placement(layer).Origin
				if folder := level.Layer(parent); folder != nil {
					layer.Origin = layer.Origin.Sub(level.Placement(folder).Origin)
				}
			}
			o.Head().Parent, o.Head().Order = parent, lo+step*float64(i+1)
		})
	}
}

// Restack moves an object past its next sibling in the outliner: towards the
// front for a positive direction, and otherwise towards the back.
func Restack(tx *undo.Tx, id document.ID, direction int) {
	level := tx.Level()
	o := level.Object(id)
	if o == nil {
		return
	}
	parent := o.Head().Parent
	siblings := Outline(level, parent)
	switch i := slices.Index(siblings, id); {
	case direction > 0 && i+1 < len(siblings):
		Place(tx, []document.ID{id}, parent, siblings[i+1])
	case direction < 0 && i > 0:
		Place(tx, siblings[i-1:i], parent, id)
	}
}

// Outline lists the children of a parent that the outliner shows: all but the
// level's tilesets, palettes and the like.
func Outline(level *document.Level, parent document.ID) []document.ID {
	if !parent.IsZero() {
		return level.Children(parent)
	}
	return slices.DeleteFunc(slices.Clone(level.Children(parent)), func(id document.ID) bool { return level.Layer(id) == nil })
}

// InDrawingOrder returns ids sorted so that siblings keep their sequence.
func InDrawingOrder(level *document.Level, ids []document.ID) []document.ID {
	ids = Roots(level, ids)
	slices.SortStableFunc(ids, func(a, b document.ID) int {
		x, y := level.Object(a).Head(), level.Object(b).Head()
		if c := x.Parent.Compare(y.Parent); c != 0 || x.Order == y.Order {
			return c
		}
		if x.Order < y.Order {
			return -1
		}
		return 1
	})
	return ids
}

// Group ties objects into a new group and returns it.
func Group(tx *undo.Tx, ids []document.ID) document.ID {
	return enclose(tx, ids, &document.Group{Node: document.Node{ID: document.NewID(), Name: "Group"}})
}

// Own makes brushes the body of a new entity of a class, and returns it.
func Own(tx *undo.Tx, brushes []document.ID, class string) document.ID {
	bounds := document.EmptyBox()
	for _, id := range brushes {
		if b := tx.Level().Brush(id); b != nil {
			bounds = bounds.Union(b.Solid.Bounds())
		} else if p, ok := tx.Level().Object(id).(*document.Patch); ok {
			bounds = bounds.Union(p.Bounds())
		} else {
			tx.Fail(errors.New("only brushes and patches can become a brush entity"))
			return document.ID{}
		}
	}
	e := &document.Entity{Node: document.Node{ID: document.NewID()}, Class: class, Pos: bounds.Center()}
	TravelOwnSize(tx.Level(), e, bounds.Size())
	return enclose(tx, brushes, e)
}

func enclose(tx *undo.Tx, ids []document.ID, holder document.Object) document.ID {
	ids = InDrawingOrder(tx.Level(), ids)
	if len(ids) == 0 {
		tx.Fail(errors.New("nothing is selected"))
		return document.ID{}
	}
	n := holder.Head()
	n.Parent = tx.Level().Object(ids[0]).Head().Parent
	if owner := tx.Level().Entity(n.Parent); owner != nil {
		n.Parent = owner.Parent
	}
	tx.Add(holder)
	Place(tx, ids, n.ID, document.ID{})
	return n.ID
}

// Dissolve removes a group or a brush entity and leaves what it held in its
// place. It returns what it held.
func Dissolve(tx *undo.Tx, id document.ID) []document.ID {
	members := slices.Clone(tx.Level().Children(id))
	if len(members) > 0 {
		Place(tx, members, tx.Level().Object(id).Head().Parent, id)
		tx.Delete(id)
	}
	return members
}

// Resize stretches a brush so that it fills the box to. Its materials keep
// their scale and their place in the world.
func Resize(tx *undo.Tx, id document.ID, to document.Box) {
	Change(tx, id, func(b *document.Brush) {
		from := b.Solid.Bounds()
		if size := to.Size(); min(size[0], size[1], size[2]) <= 0 {
			tx.Fail(errors.New("a brush needs a size above zero on every axis"))
		}
		faces := slices.Clone(b.Solid.Faces())
		for i := range faces {
			for j, p := range faces[i].Points {
				for axis := range 3 {
					faces[i].Points[j][axis] = to.Min[axis] + (p[axis]-from.Min[axis])*to.Size()[axis]/from.Size()[axis]
				}
			}
		}
		solid, err := document.NewSolid(faces)
		tx.Fail(err)
		b.Solid = solid
	})
}

// SetMaterial puts a material on every face of the brushes among and under ids.
func SetMaterial(tx *undo.Tx, ids []document.ID, material document.Path) {
	for _, o := range Subtrees(tx.Level(), ids) {
		Change(tx, o.Head().ID, func(b *document.Brush) {
			b.Solid = b.Solid.WithMaterials(func(document.Path) document.Path { return material })
		})
	}
}

// Append moves objects under parent, in front of all that it holds.
func Append(tx *undo.Tx, ids []document.ID, parent document.ID) {
	var last document.ID
	if children := tx.Level().Children(parent); len(children) > 0 {
		last = children[len(children)-1]
	}
	Place(tx, InDrawingOrder(tx.Level(), ids), parent, last)
}
