package edit

import (
	"slices"

	"fio-editor/document"
	"fio-editor/undo"
)

// renamedField returns the field that one edit of a class has given another name, if any.
func renamedField(old, now *document.Class) (from, to string) {
	for i, def := range old.Defs {
		if _, stays := now.Def(def.Name); stays || len(now.Defs) != len(old.Defs) {
			continue
		}
		if _, moved := old.Def(now.Defs[i].Name); !moved {
			return def.Name, now.Defs[i].Name
		}
	}
	return "", ""
}

// Renames reports whether an edit of a class has renamed it or one of its fields, or has changed
// how fields hold the values of an enum.
func Renames(old, now *document.Class) bool {
	from, _ := renamedField(old, now)
	return old.Name != now.Name || from != "" || respells(old.Enum, now.Enum)
}

// FollowClass keeps the entities of a class and the rules that place them with it, and their values with their
// fields, after an edit that [Renames]. So it does with the values of a record or an enum.
// The level must know the class as now.
func FollowClass(tx *undo.Tx, old, now *document.Class) {
	level := tx.Level()
	defer followType(tx, old, now) // last, since it may change the class itself
	// Where another class answers to either name, the entities are that one's.
	if was := level.Class(old.Name); level.Class(now.Name) != now || was != nil && was != now {
		return
	}
	for _, o := range slices.Collect(level.Walk(document.ID{})) {
		if e, ok := o.(*document.Entity); !ok || e.Class != old.Name {
			continue
		}
		Change(tx, o.Head().ID, func(e *document.Entity) { e.Class, e.Fields = now.Name, withRenamedField(e.Fields, old, now) })
	}
	changeRules(tx, func(r *document.Rule) {
		if r.Object.Class == old.Name {
			r.Object.Class, r.Object.Fields = now.Name, withRenamedField(r.Object.Fields, old, now)
		}
	})
}
