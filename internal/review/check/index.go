package check

import (
	"maps"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/editing/prefab"
)

type set map[document.ID]struct{}

func (s set) addAll(other set) { maps.Copy(s, other) }

func (s set) sorted() []document.ID { return slices.SortedFunc(maps.Keys(s), document.ID.Compare) }

// index maps keys to objects, and holds no empty set.
type index[K comparable] map[K]set

func (x index[K]) add(k K, id document.ID) {
	if x[k] == nil {
		x[k] = set{}
	}
	x[k][id] = struct{}{}
}

func (x index[K]) remove(k K, id document.ID) {
	delete(x[k], id)
	if len(x[k]) == 0 {
		delete(x, k)
	}
}

type keyKind uint8

const (
	byID keyKind = iota
	byName
	byClass
	byBehavior
	bySettings
	bySheet
	byStartRank
)

// key is something that objects have, or depend on.
type key struct {
	kind keyKind
	id   document.ID
	name string
}

// behaving returns the entities that behave as a built-in class.
func (c *Checker) behaving(name string) set { return c.holders[key{kind: byBehavior, name: name}] }

// file brings up to date what an object is known by, and the assets that it uses.
func (c *Checker) file(id document.ID) {
	old, r := c.records[id], &record{}
	if old == nil {
		old = &record{}
	}
	o := c.level.Object(id)
	if e, ok := o.(*document.Entity); ok {
		if e.Name != "" {
			r.holds = append(r.holds, key{kind: byName, name: e.Name})
		}
		e = c.level.Effective(e)
		o = e
		behavior := classes.Behavior(c.level, e)
		if behavior != "" {
			r.holds = append(r.holds, key{kind: byBehavior, name: behavior})
		}
		if rank := classes.RankStart(e, behavior); rank != classes.NotAStart && !prefab.IsOutline(c.level, e) {
			r.holds = append(r.holds, startKey(rank))
		}
	}
	if o != nil {
		r.uses, r.watches = c.usesOf(o), old.watches
	} else {
		c.watchers.refile(id, old.watches, nil)
	}
	c.holders.refile(id, old.holds, r.holds)
	c.reuse(id, old.uses, r.uses)
	c.records[id] = r
	if o == nil {
		delete(c.records, id)
	}
}

func (x index[K]) refile(id document.ID, old, now []K) {
	if slices.Equal(old, now) {
		return
	}
	for _, k := range old {
		x.remove(k, id)
	}
	for _, k := range now {
		x.add(k, id)
	}
}

// examine applies the rules that concern one object.
func (c *Checker) examine(id document.ID) {
	delete(c.found, id)
	o := c.level.Object(id)
	if o == nil {
		return
	}
	if e, ok := o.(*document.Entity); ok {
		o = c.level.Effective(e)
	}
	x := &exam{Checker: c, object: o}
	x.run()
	r := c.records[id]
	c.watchers.refile(id, r.watches, x.watches)
	r.watches = x.watches
	if len(x.problems) > 0 {
		c.found[id] = x.problems
	}
}

// class looks a class up once for all its entities.
func (c *Checker) class(name string) *document.Class {
	class, known := c.classes[name]
	if !known {
		class = c.level.Class(name)
		c.classes[name] = class
	}
	return class
}
