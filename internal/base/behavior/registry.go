package behavior

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"fio-editor/document"
)

// Registry is a set of behaviours. It never changes, so levels and goroutines can
// share one. The zero Registry is empty. A level is given one by [document.Level.ShareBehaviors].
type Registry struct {
	entries []*Entry
	byName  map[string]*Entry
}

// Entry is a registered behaviour. Nobody may write to it.
type Entry struct {
	Definition
	// SharedClass is one copy of [Definition.Class] for all who only read it.
	SharedClass *document.Class
}

// With returns a registry that has some more behaviours after those of r.
func (r *Registry) With(definitions ...Definition) (*Registry, error) {
	grown := &Registry{entries: slices.Clone(r.entries), byName: map[string]*Entry{}}
	maps.Copy(grown.byName, r.byName)
	for _, d := range definitions {
		switch {
		case d.Name == "":
			return nil, errors.New("a behaviour has no name")
		case grown.byName[d.Name] != nil:
			return nil, fmt.Errorf("there is a behaviour named %q already", d.Name)
		}
		entry := &Entry{Definition: d, SharedClass: d.Class()}
		grown.entries = append(grown.entries, entry)
		grown.byName[d.Name] = entry
	}
	return grown, nil
}

// Lookup returns the behaviour of a name, or nil.
func (r *Registry) Lookup(name string) *Entry { return r.byName[name] }

// Classes returns a fresh class for each behaviour, in the order of registration.
func (r *Registry) Classes() []*document.Class {
	classes := make([]*document.Class, len(r.entries))
	for i, entry := range r.entries {
		classes[i] = entry.Class()
	}
	return classes
}
