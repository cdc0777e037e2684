package edit

import (
	"image"
	"reflect"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/rules/placed"
	"fio-editor/undo"
)

// shiftPlacements keeps the pins and the placed objects of an object layer with the cells of its source,
// which have moved by d. The objects stay where they are, but get the IDs of their new cells.
func shiftPlacements(tx *undo.Tx, layer document.ID, d image.Point) {
	Change(tx, layer, func(l *document.Layer) {
		link := *l.Rules
		link.Pinned = slices.Clone(link.Pinned)
		for i := range link.Pinned {
			link.Pinned[i] = link.Pinned[i].Add(d)
		}
		l.Rules = &link
	})

	before := tx.Level().Snapshot()
	var ids []document.ID
	shifted := map[document.ID]placed.Placement{}
	for _, id := range before.Children(layer) {
		if p, ok := placed.Of(before.Object(id)); ok {
			ids = append(ids, id)
			shifted[id] = placed.Placement{Rule: p.Rule, At: p.At.Add(d)}
		}
	}
	if len(ids) == 0 {
		return
	}
	originals := Subtrees(before, ids)
	renamed := newNames(originals, func(id document.ID) document.ID {
		if p, ok := shifted[id]; ok {
			return p.ID(layer)
		}
		return document.NewID()
	})
	TakeUpTiles(tx, originals)
	for _, id := range ids {
		tx.Delete(id)
	}
	redirectLinks(tx, renamed)
	addRenamed(tx, before, originals, renamed, document.Vec3{}, func(document.Object) document.ID { return layer })
	for _, id := range ids {
		was, _ := placed.Of(before.Object(id))
		Change(tx, renamed[id], func(o document.Object) {
			n := o.Head()
			n.Extra, n.Order = shifted[id].Note(n.Extra), before.Object(id).Head().Order
			if n.Order == was.Order() {
				n.Order = shifted[id].Order()
			}
		})
	}
}

// redirectLinks makes the references and wires of a level lead to the new IDs of objects.
func redirectLinks(tx *undo.Tx, renamed renaming) {
	for _, original := range slices.Collect(tx.Level().Walk(document.ID{})) {
		o := original.Clone()
		o.Head().Fields = renamed.references(o.Head().Fields)
		if e, ok := o.(*document.Entity); ok {
			e.Wires = slices.Clone(e.Wires)
			for i := range e.Wires {
				e.Wires[i].Target = renamed.follow(e.Wires[i].Target)
			}
		}
		if !reflect.DeepEqual(o, original) {
			tx.Put(o)
		}
	}
}
