package workspace

import (
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/review/check"
)

// countOf counts the entities of a class in the rooms that have been read, but for one.
func (wd *World) countOf(class string, except document.ID) (count int) {
	for _, room := range wd.World().Rooms {
		if room.ID != except {
			count += wd.Index.Count(room.ID, class)
		}
	}
	return count
}

// overLimits reports the classes that have more entities in all the rooms together than they allow in a world.
func (wd *World) overLimits() (problems []check.Problem) {
	d := wd.rooms.docs[wd.InHand]
	if d == nil {
		return nil
	}
	for _, c := range d.Level().Classes() {
		if c.Limit.Count == 0 || c.Limit.Scope != document.PerWorld {
			continue
		}
		if count := wd.countOf(c.Name, document.ID{}); count > c.Limit.Count {
			problems = append(problems, check.Problem{
				Severity: check.Warning, Rule: check.OverLimit,
				Message: fmt.Sprintf("%s: the world has %d, and %s", c.Name, count, edit.DescribeLimit(c.Limit)),
			})
		}
	}
	return problems
}
