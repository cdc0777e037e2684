package linked

import (
	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

// Duplicate adds a copy of a group, displaced by d, that is linked to it, and returns the copy.
func Duplicate(tx *undo.Tx, id document.ID, d document.Vec3) document.ID {
	originals := groupsIn(tx.Level(), id)
	for i, g := range originals {
		if quakemap.Link(g) == "" {
			originals[i] = quakemap.WithLink(g, quakemap.NewLink())
			tx.Put(originals[i])
		}
	}
	copies := edit.Duplicate(tx, []document.ID{id}, d)
	tx.Update() // which separates the copy, as it does any plain one
	if tx.Err() != nil {
		return document.ID{}
	}
	for i, g := range groupsIn(tx.Level(), copies[0]) {
		tx.Put(quakemap.WithLink(g, quakemap.Link(originals[i])))
	}
	return copies[0]
}

// groupsIn lists a group and the groups under it.
func groupsIn(level *document.Level, id document.ID) (groups []*document.Group) {
	for _, o := range edit.Subtrees(level, []document.ID{id}) {
		if g, ok := o.(*document.Group); ok {
			groups = append(groups, g)
		}
	}
	return groups
}

// Separate makes a group, and the groups under it, independent of their copies outside it.
func Separate(tx *undo.Tx, id document.ID) {
	renewed := map[string]string{"": ""}
	for _, g := range groupsIn(tx.Level(), id) {
		link := quakemap.Link(g)
		if _, known := renewed[link]; !known {
			renewed[link] = quakemap.NewLink()
		}
		if link != "" {
			tx.Put(quakemap.WithLink(g, renewed[link]))
		}
	}
}
