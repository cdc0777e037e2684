package classes

import (
	"slices"

	"fio-editor/document"
)

// Script returns the script that the entity's class names, or "".
func (r Reader) Script() document.Path {
	if r.class == nil {
		return ""
	}
	return r.class.Script
}

// OwnInputs lists the inputs that the entity's class declares. The caller must not write to the list.
func (r Reader) OwnInputs() []string {
	if r.class == nil {
		return nil
	}
	return r.class.Inputs
}

// Outputs lists those of the entity's class and of its built-in behaviour.
func (r Reader) Outputs() (names []string) {
	for _, c := range [2]*document.Class{r.class, r.builtin} {
		if c != nil {
			names = slices.Concat(names, c.Outputs)
		}
	}
	return names
}

// UsesScripts reports whether any entity of a level has a script. One that has can spawn any class and set any tile.
func UsesScripts(level *document.Level) bool {
	if !slices.ContainsFunc(level.Classes(), func(c *document.Class) bool { return c.Script != "" }) {
		return false
	}
	for o := range level.Walk(document.ID{}) {
		if e, ok := o.(*document.Entity); ok && Read(level, e).Script() != "" {
			return true
		}
	}
	return false
}
