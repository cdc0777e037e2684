package undo

import (
	"fmt"
	"reflect"

	"fio-editor/document"
)

// Replace gives the level the content of another, as read from its file, and counts
// it as saved. It is one step, in which only what differs changes.
func (h *History) Replace(name string, with *document.Level) error {
	h.interrupt()
	changes, err := difference(h.level, with)
	if err != nil {
		return err
	}
	h.level.Apply(changes)
	h.Announce(changes)
	if !changes.Empty() {
		h.push(step{name: name, changes: changes})
	}
	h.MarkSaved(h.State())
	return nil
}

// Restart forgets every step, and counts the level as saved.
func (h *History) Restart() {
	h.interrupt()
	h.steps = nil
	h.done = 0
	h.absorbed = journal{}
	h.MarkSaved(h.State())
}

// difference returns what turns one level into another, but for the level's own ID.
func difference(from, to *document.Level) (c document.ChangeSet, err error) {
	settings := document.Copy(to.Settings())
	settings.ID = from.Settings().ID
	all := to.Everything()
	for _, o := range all.Objects {
		if o.ID == to.Settings().ID {
			o.ID, o.New = settings.ID, settings
		}
		o.Old = from.Object(o.ID)
		if o.Old != nil && reflect.TypeOf(o.Old) != reflect.TypeOf(o.New) {
			return c, fmt.Errorf("%s has become another kind of object; close the level and open it again", document.Describe(o.Old))
		}
		if !reflect.DeepEqual(o.Old, o.New) {
			c.Objects = append(c.Objects, o)
		}
	}
	for _, k := range all.Chunks {
		k.Old = from.Chunk(k.Layer, k.At)
		if !reflect.DeepEqual(k.Old, k.New) {
			c.Chunks = append(c.Chunks, k)
		}
	}
	gone := from.Everything().Inverse()
	for _, o := range gone.Objects {
		if o.ID != settings.ID && to.Object(o.ID) == nil {
			c.Objects = append(c.Objects, o)
		}
	}
	for _, k := range gone.Chunks {
		if to.Chunk(k.Layer, k.At) == nil {
			c.Chunks = append(c.Chunks, k)
		}
	}
	return c, nil
}
