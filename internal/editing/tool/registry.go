package tool

import (
	"cmp"
	"fmt"
	"slices"

	"fio-editor/document"
)

// Registry lists the tools. Its zero value is empty.
type Registry struct {
	// Markers add their marks to every view, whichever tool is active.
	Markers []Marker

	all []*Descriptor
}

// Register adds tools. It stops at the first that is incomplete, or whose ID is taken.
func (r *Registry) Register(tools ...*Descriptor) error {
	for _, d := range tools {
		switch {
		case d.ID == "" || d.Name == "" || d.New == nil || len(d.Layers) == 0:
			return fmt.Errorf("the tool %q needs an ID, a name, kinds of layer and a New function", cmp.Or(d.ID, d.Name))
		case d.Yields != "" && d.YieldWhen == nil:
			return fmt.Errorf("the tool %q does not say when it yields the key %s", d.ID, d.Yields)
		case r.Get(d.ID) != nil:
			return fmt.Errorf("there is a tool with the ID %q already", d.ID)
		}
		r.all = append(r.all, d)
	}
	return nil
}

// All lists the tools in the order of their registration. The caller must not write to the list.
func (r *Registry) All() []*Descriptor { return r.all }

// Get returns the tool with an ID, or nil.
func (r *Registry) Get(id string) *Descriptor {
	return r.first(func(d *Descriptor) bool { return d.ID == id })
}

// Default returns the first tool that serves a kind of layer in every level, or nil.
func (r *Registry) Default(kind document.LayerKind) *Descriptor {
	return r.first(func(d *Descriptor) bool { return d.Serves(kind) && d.Levels == AllLevels })
}

func (r *Registry) first(matches func(*Descriptor) bool) *Descriptor {
	if i := slices.IndexFunc(r.all, matches); i >= 0 {
		return r.all[i]
	}
	return nil
}

// Sections returns the listed tools by [Descriptor.Section], each section where its first tool was registered.
func (r *Registry) Sections() (sections [][]*Descriptor) {
	for _, d := range r.all {
		if d.Unlisted {
			continue
		}
		i := slices.IndexFunc(sections, func(section []*Descriptor) bool { return section[0].Section == d.Section })
		if i < 0 {
			i = len(sections)
			sections = append(sections, nil)
		}
		sections[i] = append(sections[i], d)
	}
	return sections
}
