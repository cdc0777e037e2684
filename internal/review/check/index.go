package check

import (
	"maps"
	"slices"
	"strconv"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/base/instance"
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
	byType
	byTrait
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

// indexedTraits are those by which rules look entities up.
var indexedTraits = [...]behavior.Traits{behavior.Start, behavior.Portal, behavior.Gameplay, behavior.Exit}

func traitKey(trait behavior.Traits) key { return key{kind: byTrait, name: strconv.Itoa(int(trait))} }

// withTrait returns the entities that have one of the indexedTraits.
func (c *Checker) withTrait(trait behavior.Traits) set { return c.holders[traitKey(trait)] }

// reindex brings up to date what an object is known by, and the assets that it uses.
func (c *Checker) reindex(id document.ID) {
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
		reader := classes.ReadOwn(c.level, e)
		for _, trait := range indexedTraits {
			if reader.Has(trait) {
				r.holds = append(r.holds, traitKey(trait))
			}
		}
		if rank := reader.StartRank(); rank != classes.NotAStart && !instance.IsOutline(c.level, e) {
			r.holds = append(r.holds, startKey(rank))
		}
	}
	if o != nil {
		r.uses, r.watches = c.usesOf(o), old.watches
	} else {
		c.watchers.replace(id, old.watches, nil)
	}
	c.holders.replace(id, old.holds, r.holds)
	c.replaceUses(id, old.uses, r.uses)
	c.records[id] = r
	if o == nil {
		delete(c.records, id)
	}
}

func (x index[K]) replace(id document.ID, old, now []K) {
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

// checkObject applies the rules that concern one object.
func (c *Checker) checkObject(id document.ID) {
	delete(c.found, id)
	o := c.level.Object(id)
	if o == nil {
		return
	}
	if e, ok := o.(*document.Entity); ok {
		o = c.level.Effective(e)
	}
	x := &objectCheck{Checker: c, object: o}
	x.run()
	r := c.records[id]
	c.watchers.replace(id, r.watches, x.watches)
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
