package share

import (
	"cmp"
	"reflect"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/io/ldtk/internal/identity"
	"fio-editor/undo"
)

// classPair is a class, record or enum before and after some edits.
type classPair struct{ old, now *document.Class }

// renamedFields returns the new name of each field that has one. A field is known by its uid.
// One that has none yet is known by its place, unless there are fewer than before.
func renamedFields(old, now *document.Class) map[string]string {
	uidOf := func(def document.FieldDef) string {
		uid, _ := def.Extra.Get(identity.UIDExtra)
		return uid
	}
	renames := map[string]string{}
	for i, def := range old.Defs {
		uid := uidOf(def)
		if at := slices.IndexFunc(now.Defs, func(d document.FieldDef) bool { return uid != "" && uidOf(d) == uid }); at >= 0 {
			renames[def.Name] = now.Defs[at].Name
			continue
		}
		if _, stays := now.Def(def.Name); stays || len(old.Defs) > len(now.Defs) {
			continue
		}
		if _, taken := old.Def(now.Defs[i].Name); !taken && (uid == "" || uidOf(now.Defs[i]) == "") {
			renames[def.Name] = now.Defs[i].Name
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
		members := renamedFields(p.old, p.now)
		if p.old.Kind == document.EnumClass {
			members = fieldtype.RenamedValues(p.old.Enum, p.now.Enum)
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
