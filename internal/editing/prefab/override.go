package prefab

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

func memberOf(o document.Object) document.Member {
	n := o.Head()
	m := document.Member{Source: n.ID, Name: n.Name, Fields: n.Fields}
	if e, ok := o.(*document.Entity); ok {
		m.Wires = e.Wires
	}
	return m
}

// link translates what a prefab gave into the IDs of one instance.
type link struct {
	group   *document.Group
	members map[document.ID]document.Member
}

func newLink(g *document.Group, members []document.Member) link {
	l := link{g, make(map[document.ID]document.Member, len(members))}
	for _, m := range members {
		l.members[m.Source] = m
	}
	return l
}

func (l link) follow(source document.ID) document.ID {
	if _, inside := l.members[source]; inside {
		return l.group.MemberID(source)
	}
	return source
}

func (l link) given(source document.ID) (document.Member, bool) {
	m, ok := l.members[source]
	m = redirected(m, l.follow)
	for i := range m.Wires {
		m.Wires[i].ID = l.group.MemberID(m.Wires[i].ID)
	}
	return m, ok
}

// redirected returns a copy of m whose references and wires lead where follow says.
func redirected(m document.Member, follow func(document.ID) document.ID) document.Member {
	m.Fields = m.Fields.Map(func(v document.Value) document.Value {
		v.Ref = follow(v.Ref)
		return v
	})
	m.Wires = slices.Clone(m.Wires)
	for i := range m.Wires {
		m.Wires[i].Target = follow(m.Wires[i].Target)
	}
	return m
}

// redirectedCells is [redirected] for the fields of cells.
func redirectedCells(cells []document.CellFields, follow func(document.ID) document.ID) []document.CellFields {
	return fieldtype.MapCells(cells, func(fields document.Fields) document.Fields {
		return redirected(document.Member{Fields: fields}, follow).Fields
	})
}

func sameField(a, b document.Field) bool { return a.Value.Equal(b.Value) }
func fieldName(f document.Field) string  { return f.Name }
func sameWire(a, b document.Wire) bool   { return a == b }
func wireID(w document.Wire) document.ID { return w.ID }

// merged returns after, with what own has changed of before.
func merged(before, own, after document.Member) document.Member {
	if own.Name != before.Name {
		after.Name = own.Name
	}
	after.Fields = mergedList(before.Fields, own.Fields, after.Fields, fieldName, sameField)
	after.Wires = mergedList(before.Wires, own.Wires, after.Wires, wireID, sameWire)
	return after
}

// mergedList returns after, in which each key that own has changed of before has own's items.
func mergedList[T any, K comparable](before, own, after []T, key func(T) K, same func(a, b T) bool) []T {
	return replaced(after, own, changedKeys(before, own, key, same), key)
}

// replaced returns list with the items of some keys taken from another. They fill the places
// of the old ones, and those that are left over go last. A key may have several items.
func replaced[T any, K comparable](list, from []T, keys []K, key func(T) K) (out []T) {
	all, waiting := byKey(from, key), map[K][]T{}
	for _, k := range keys {
		waiting[k] = all[k]
	}
	for _, x := range list {
		switch items, changed := waiting[key(x)]; {
		case !changed:
			out = append(out, x)
		case len(items) > 0:
			out = append(out, items[0])
			waiting[key(x)] = items[1:]
		}
	}
	for _, k := range keys {
		out = append(out, waiting[k]...)
	}
	return out
}

// changedKeys lists the keys whose items own has added, changed or removed.
func changedKeys[T any, K comparable](before, own []T, key func(T) K, same func(a, b T) bool) (keys []K) {
	if slices.EqualFunc(before, own, func(a, b T) bool { return key(a) == key(b) && same(a, b) }) {
		return nil
	}
	was, now := byKey(before, key), byKey(own, key)
	for _, x := range slices.Concat(own, before) {
		if k := key(x); !slices.EqualFunc(was[k], now[k], same) {
			keys = append(keys, k)
		}
		delete(was, key(x)) // so that it is compared once
		delete(now, key(x))
	}
	return keys
}

func byKey[T any, K comparable](list []T, key func(T) K) map[K][]T {
	items := make(map[K][]T, len(list))
	for _, x := range list {
		items[key(x)] = append(items[key(x)], x)
	}
	return items
}

// Override is one way in which a member differs from its prefab.
type Override struct {
	Member document.ID
	// Field names a field; without one, Wires or Place is set, or else it is the member's name.
	Field string
	Wires bool
	Place bool
}

// Label says what is overridden.
func (o Override) Label() string {
	switch {
	case o.Field != "":
		return o.Field
	case o.Wires:
		return "wires"
	case o.Place:
		return "position"
	}
	return "name"
}

// Overrides lists how the members of an instance differ from what the prefab gave them.
func Overrides(level *document.Level, g *document.Group) (list []Override) {
	l := newLink(g, g.Instance.Members)
	moved := map[document.ID]bool{} // a moved entity stands for its brushes
	for _, m := range g.Instance.Members {
		id := g.MemberID(m.Source)
		if !level.Within(id, g.ID) {
			continue
		}
		moved[id] = hasOwnPlace(m)
		own := memberOf(level.Object(id))
		given, _ := l.given(m.Source)
		if own.Name != given.Name {
			list = append(list, Override{Member: id})
		}
		if hasOwnPlace(m) && !moved[level.Object(id).Head().Parent] {
			list = append(list, Override{Member: id, Place: true})
		}
		for _, name := range changedKeys(given.Fields, own.Fields, fieldName, sameField) {
			list = append(list, Override{Member: id, Field: name})
		}
		if len(changedKeys(given.Wires, own.Wires, wireID, sameWire)) > 0 {
			list = append(list, Override{Member: id, Wires: true})
		}
	}
	return list
}

// Reset gives a member back what its prefab gave it. It needs no prefab file.
func Reset(tx *undo.Tx, g *document.Group, o Override) {
	i := slices.IndexFunc(g.Instance.Members, func(m document.Member) bool { return g.MemberID(m.Source) == o.Member })
	if i < 0 {
		return
	}
	if o.Place {
		resetPlace(tx, g, o.Member)
		return
	}
	given, _ := newLink(g, g.Instance.Members).given(g.Instance.Members[i].Source)
	edit.Change(tx, o.Member, func(member document.Object) {
		n := member.Head()
		e, isEntity := member.(*document.Entity)
		switch {
		case o.Wires && isEntity:
			e.Wires = given.Wires
		case o.Field == "":
			n.Name = given.Name
		default:
			n.Fields = replaced(n.Fields, given.Fields, []string{o.Field}, fieldName)
		}
	})
}
