package linked

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/editing/edit"
	"fio-editor/undo"
)

// The keys of a map that are not fields of an entity.
const (
	NameKey     = "targetname"
	PositionKey = "origin"
)

// keepOwn gives the fresh copy of a member what its counterpart does not share: the name of a group,
// and the keys of an entity that either of the two protects.
func keepOwn(o, counterpart document.Object) {
	if g, ok := o.(*document.Group); ok {
		g.Name = counterpart.Head().Name
	}
	e, ok := o.(*document.Entity)
	if !ok {
		return
	}
	own, _ := counterpart.(*document.Entity)
	for _, key := range slices.Concat(quakemap.ProtectedKeys(e), quakemap.ProtectedKeys(own), []string{quakemap.ProtectedKey}) {
		copyKey(e, own, key)
	}
}

// copyKey gives an entity what another has under one key of a map.
func copyKey(to, from *document.Entity, key string) {
	switch key {
	case NameKey:
		to.Name = from.Name
	case PositionKey:
		to.Pos = from.Pos
	case quakemap.AngleKey, quakemap.AnglesKey, quakemap.MangleKey:
		to.Yaw, to.Pitch, to.Roll = from.Yaw, from.Pitch, from.Roll
	}
	if v, ok := from.Fields.Get(key); ok {
		to.Fields = to.Fields.With(key, v)
	} else {
		to.Fields = to.Fields.Without(key)
	}
}

// Protect has an entity in a linked group keep one of its keys for itself.
func Protect(tx *undo.Tx, id document.ID, key string) {
	edit.Change(tx, id, func(e *document.Entity) {
		if keys := quakemap.ProtectedKeys(e); !slices.Contains(keys, key) {
			e.Fields = quakemap.WithProtectedKeys(e.Fields, append(keys, key))
		}
	})
}

// Share ends what [Protect] began. The entity takes the value of a copy that shares the key, if there is one.
func (l *Groups) Share(tx *undo.Tx, id document.ID, key string) {
	edit.Change(tx, id, func(e *document.Entity) {
		e.Fields = quakemap.WithProtectedKeys(e.Fields, slices.DeleteFunc(quakemap.ProtectedKeys(e), func(k string) bool { return k == key }))
		group := l.Around(id)
		if group == nil {
			return
		}
		for _, other := range l.Copies(group) {
			twin := l.level.Entity(l.counterpart(id, group.ID, other.ID))
			m, ok := between(other, group)
			if other == group || twin == nil || !ok || slices.Contains(quakemap.ProtectedKeys(twin), key) {
				continue
			}
			mapped, err := edit.Transformed(l.level, twin, m, true)
			tx.Fail(err)
			if shared, ok := mapped.(*document.Entity); ok {
				copyKey(e, shared, key)
			}
			return
		}
	})
}

// counterpart returns the member under target that stands for one under source. It is zero if there is none.
func (l *Groups) counterpart(id, source, target document.ID) document.ID {
	if id == source {
		return target
	}
	member := l.level.Object(id)
	alike := func(parent document.ID) []document.ID {
		return slices.DeleteFunc(slices.Clone(l.level.Children(parent)), func(sibling document.ID) bool {
			return kindOf(l.level.Object(sibling)) != kindOf(member)
		})
	}
	others := alike(l.counterpart(member.Head().Parent, source, target))
	if i := slices.Index(alike(member.Head().Parent), id); i < len(others) {
		return others[i]
	}
	return document.ID{}
}
