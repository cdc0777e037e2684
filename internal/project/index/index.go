// Package index finds entities by their IDs among many levels, of which most are not
// open, so that a reference or a wire can lead from one level into another. It keeps a
// few facts about each entity, and reads no files itself.
package index

import (
	"iter"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
)

// Entry is what is known of an entity.
type Entry struct {
	ID          document.ID
	Name, Class string
	// Pos is its place in its own level.
	Pos document.Vec3
	// Inputs lists what a wire can tell it.
	Inputs []string
	// Targets lists the IDs that its references and wires lead to.
	Targets []document.ID
	// Exit is set for a level changer.
	Exit *Exit
}

// Index has the entries of some levels, each under a key such as its file. The zero
// Index is empty. It belongs to one goroutine.
type Index[K comparable] struct {
	levels map[K]map[document.ID]Entry
	// owners has several keys for an ID if a level has been copied whole.
	owners map[document.ID][]K
	// linking has the IDs of those entries of each level that have targets or are exits.
	linking  map[K]map[document.ID]bool
	revision int
}

// Scan returns the entries of a level. It may run on any goroutine.
func Scan(level *document.Level) (entries []Entry) {
	for o := range level.Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok {
			entries = append(entries, EntryOf(level, e))
		}
	}
	return entries
}

// EntryOf returns the entry of one entity.
func EntryOf(level *document.Level, e *document.Entity) Entry {
	entry := Entry{ID: e.ID, Name: e.Name, Class: level.Effective(e).Class, Pos: e.Pos, Inputs: edit.Inputs(level, e)}
	entry.Exit = exitOf(level, e)
	add := func(target document.ID) {
		if !target.IsZero() && !slices.Contains(entry.Targets, target) {
			entry.Targets = append(entry.Targets, target)
		}
	}
	for _, w := range e.Wires {
		add(w.Target)
	}
	e.Fields.Map(func(v document.Value) document.Value {
		add(v.Ref)
		return v
	})
	return entry
}

// Set replaces the entries of a level.
func (x *Index[K]) Set(key K, entries []Entry) {
	if x.levels == nil {
		x.levels = map[K]map[document.ID]Entry{}
		x.owners = map[document.ID][]K{}
		x.linking = map[K]map[document.ID]bool{}
	}
	x.Remove(key)
	x.levels[key] = make(map[document.ID]Entry, len(entries))
	x.linking[key] = map[document.ID]bool{}
	for _, entry := range entries {
		x.put(key, entry)
	}
}

// Update follows some changes to a level that the index has. It costs what they touch.
func (x *Index[K]) Update(key K, level *document.Level, changes document.ChangeSet) {
	if !x.Has(key) {
		return
	}
	for _, c := range changes.Objects {
		if _, was := c.Old.(*document.Entity); was {
			x.drop(key, c.ID)
		}
		if e, is := c.New.(*document.Entity); is {
			x.put(key, EntryOf(level, e))
		}
	}
}

// Remove forgets a level.
func (x *Index[K]) Remove(key K) {
	for id := range x.levels[key] {
		x.drop(key, id)
	}
	delete(x.levels, key)
	delete(x.linking, key)
	x.revision++
}

func (x *Index[K]) put(key K, entry Entry) {
	x.levels[key][entry.ID] = entry
	if !slices.Contains(x.owners[entry.ID], key) {
		x.owners[entry.ID] = append(x.owners[entry.ID], key)
	}
	if len(entry.Targets) > 0 || entry.Exit != nil {
		x.linking[key][entry.ID] = true
	}
	x.revision++
}

func (x *Index[K]) drop(key K, id document.ID) {
	delete(x.levels[key], id)
	delete(x.linking[key], id)
	x.owners[id] = slices.DeleteFunc(x.owners[id], func(owner K) bool { return owner == key })
	if len(x.owners[id]) == 0 {
		delete(x.owners, id)
	}
	x.revision++
}

// Revision changes at least whenever an answer of the index does.
func (x *Index[K]) Revision() int { return x.revision }

// Has reports whether the index has a level.
func (x *Index[K]) Has(key K) bool { return x.levels[key] != nil }

// Find yields each level that has an entity with an ID, with its entry there.
func (x *Index[K]) Find(id document.ID) iter.Seq2[K, Entry] {
	return func(yield func(K, Entry) bool) {
		for _, key := range x.owners[id] {
			if !yield(key, x.levels[key][id]) {
				return
			}
		}
	}
}

// Entries lists those of a level, by ID.
func (x *Index[K]) Entries(key K) (entries []Entry) {
	for _, entry := range x.levels[key] {
		entries = append(entries, entry)
	}
	slices.SortFunc(entries, func(a, b Entry) int { return a.ID.Compare(b.ID) })
	return entries
}

// Named lists the entities of a level that have a name, in no order.
func (x *Index[K]) Named(key K, name string) (ids []document.ID) {
	for id, entry := range x.levels[key] {
		if entry.Name == name {
			ids = append(ids, id)
		}
	}
	return ids
}

// Count returns how many entities of a class a level has.
func (x *Index[K]) Count(key K, class string) (count int) {
	for _, entry := range x.levels[key] {
		if entry.Class == class {
			count++
		}
	}
	return count
}

// Link leads from an entity to an ID that its own level lacks.
type Link struct {
	From   Entry
	Target document.ID
}

// Outgoing lists the links that leave a level, by the IDs of their entities.
func (x *Index[K]) Outgoing(key K) (links []Link) {
	for id := range x.linking[key] {
		from := x.levels[key][id]
		for _, target := range from.Targets {
			if _, inside := x.levels[key][target]; !inside {
				links = append(links, Link{from, target})
			}
		}
	}
	slices.SortStableFunc(links, func(a, b Link) int { return a.From.ID.Compare(b.From.ID) })
	return links
}
