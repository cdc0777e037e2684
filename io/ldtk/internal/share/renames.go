package share

import (
	"cmp"
	"reflect"
	"slices"

	"fio-editor/document"
	"fio-editor/io/ldtk/internal/identity"
	"fio-editor/undo"
)

// classPair is a class, record or enum before and after some edits.
type classPair struct{ old, now *document.Class }

// renamed returns the new name of each item that has one. An item is known by its
// identity if it has one, and otherwise by its place, unless there are fewer than before.
func renamed[T any](old, now []T, describe func(T) (name, identity string)) map[string]string {
	var names, identities []string
	for _, item := range now {
		name, id := describe(item)
		names, identities = append(names, name), append(identities, id)
	}
	renames := map[string]string{}
	for i, item := range old {
		name, id := describe(item)
		if at := slices.Index(identities, id); id != "" && at >= 0 {
			renames[name] = names[at]
			continue
		}
		taken := func(other T) bool {
			otherName, _ := describe(other)
			return otherName == names[i]
		}
		if len(old) <= len(now) && !slices.Contains(names, name) && !slices.ContainsFunc(old, taken) && (id == "" || identities[i] == "") {
			renames[name] = names[i]
		}
	}
	return renames
}

// renaming is what has been renamed in one class, record or enum.
type renaming struct {
	name    string
	members map[string]string
}

// followRenames keeps entities with their classes, values with their fields, and enums' values with their enums.
func followRenames(tx *undo.Tx, pairs []classPair) {
	if len(pairs) == 0 {
		return
	}
	byKind := map[document.ClassKind]map[string]renaming{document.EntityClass: {}, document.RecordClass: {}, document.EnumClass: {}}
	for _, p := range pairs {
		members := renamed(p.old.Defs, p.now.Defs, func(def document.FieldDef) (string, string) {
			uid, _ := def.Extra.Get(identity.UIDExtra)
			return def.Name, uid
		})
		if p.old.Kind == document.EnumClass {
			members = renamed(p.old.Enum.Values, p.now.Enum.Values, func(v document.EnumValue) (string, string) { return v.Name, "" })
		}
		byKind[p.old.Kind][p.old.Name] = renaming{p.now.Name, members}
	}
	follow := func(class *string, fields *document.Fields, kind document.ClassKind) {
		r := byKind[kind][*class]
		*class = cmp.Or(r.name, *class)
		if len(*fields) == 0 {
			return
		}
		*fields = fields.Map(func(v document.Value) document.Value {
			if enum, ok := byKind[document.EnumClass][v.Type]; ok {
				v.Type, v.Text = enum.name, cmp.Or(enum.members[v.Text], v.Text)
			}
			return v
		})
		for i, f := range *fields {
			(*fields)[i].Name = cmp.Or(r.members[f.Name], f.Name)
		}
	}
	level := tx.Level()
	putIfChanged := func(o document.Object) {
		if !reflect.DeepEqual(o, level.Object(o.Head().ID)) {
			tx.Put(o)
		}
	}
	for _, o := range slices.Collect(level.Walk(document.ID{})) {
		if original, ok := o.(*document.Entity); ok {
			e := document.Copy(original)
			follow(&e.Class, &e.Fields, document.EntityClass)
			putIfChanged(e)
		}
	}
	settings := document.Copy(level.Settings())
	follow(&settings.Class, &settings.Fields, document.RecordClass)
	putIfChanged(settings)
}
