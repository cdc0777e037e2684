// Package loss gathers what a format cannot hold, for a writer to say before it writes.
package loss

import (
	"fmt"
	"slices"

	"fio-editor/document"
)

// List holds each kind of loss once. The zero List is empty.
type List []entry

type entry struct {
	what        string
	first, last document.Object
	count       int
}

// Add notes a loss in an object. One in the level's settings is the level's own.
func (l *List) Add(what string, o document.Object) {
	i := slices.IndexFunc(*l, func(x entry) bool { return x.what == what })
	if i < 0 {
		i, *l = len(*l), append(*l, entry{what: what, first: o})
	}
	if x := &(*l)[i]; x.last != o {
		x.last, x.count = o, x.count+1
	}
}

// AddIf is [List.Add] when lost is set.
func (l *List) AddIf(lost bool, what string, o document.Object) {
	if lost {
		l.Add(what, o)
	}
}

// Lines says each loss, with the first object that has it.
func (l *List) Lines() (lines []string) {
	for _, x := range *l {
		switch _, whole := x.first.(*document.Settings); {
		case x.count > 1:
			lines = append(lines, fmt.Sprintf("%s: %s and %d more", x.what, describe(x.first), x.count-1))
		case whole:
			lines = append(lines, x.what)
		default:
			lines = append(lines, x.what+": "+describe(x.first))
		}
	}
	return lines
}

// describe calls an entity that has no name by its class, so that the user can find it.
func describe(o document.Object) string {
	if e, ok := o.(*document.Entity); ok && e.Name == "" && e.Class != "" {
		return "the " + e.Class
	}
	return document.Describe(o)
}
