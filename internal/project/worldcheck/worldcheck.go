// Package worldcheck finds the problems that no level shows by itself: links between the
// rooms of a world, arrivals in other levels, and limits on a whole world. The window's
// Problems and the check command share it. It reads no files.
package worldcheck

import (
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/base/world"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/project/index"
	"fio-editor/internal/review/check"
)

// World is what is known of a world and its rooms.
type World struct {
	Layout *world.World
	// Index has the entities of the rooms that have been read, by room.
	Index *index.Index[document.ID]
	// Reading is set while rooms are still to come, so that no target is called missing yet.
	Reading bool
	// Outside answers for the levels that are no rooms of it.
	Outside Levels
}

// Find returns an entity of any room that has been read, with that room.
func (w World) Find(id document.ID) (world.Room, index.Entry, bool) {
	for key, entry := range w.Index.Find(id) {
		if room, present := w.Layout.Room(key); present {
			return room, entry, true
		}
	}
	return world.Room{}, index.Entry{}, false
}

// Room turns the problems that a room has when it is taken by itself into those that it has in the world.
func (w World) Room(room world.Room, alone []check.Problem) (problems []check.Problem) {
	start, _ := w.Layout.StartRoom()
	for _, p := range alone {
		holds := p.Rule != check.NoStart || room.ID == start.ID
		if p.Missing != nil {
			p, holds = w.acrossRooms(p)
		}
		if holds {
			problems = append(problems, p)
		}
	}
	return append(problems, w.arrivals(room)...)
}

// InRoom returns a problem's message with the name of its room.
func InRoom(room world.Room, p check.Problem) string {
	return fmt.Sprintf("In %s: %s", room.Name, p.Message)
}

// Count counts the entities of a class in the rooms that have been read, but for one.
func (w World) Count(class string, except document.ID) (count int) {
	for _, room := range w.Layout.Rooms {
		if room.ID != except {
			count += w.Index.Count(room.ID, class)
		}
	}
	return count
}

// OverLimits reports the classes that have more entities in all the rooms together than they allow in a world.
func (w World) OverLimits(classes []*document.Class) (problems []check.Problem) {
	for _, c := range classes {
		if c.Limit.Count == 0 || c.Limit.Scope != document.PerWorld {
			continue
		}
		if count := w.Count(c.Name, document.ID{}); count > c.Limit.Count {
			problems = append(problems, check.Problem{
				Severity: check.Warning, Rule: check.OverLimit,
				Message: fmt.Sprintf("%s: the world has %d, and %s", c.Name, count, edit.DescribeLimit(c.Limit)),
			})
		}
	}
	return problems
}

// Repeats drops what is wrong with a file that many rooms use, after the first of them has said it.
type Repeats map[string]bool

// Said reports whether a problem has been passed before and need not be said again.
func (r Repeats) Said(p check.Problem) bool {
	said := r[p.Message]
	if p.Rule == check.MissingAsset || p.Rule == check.Reading {
		r[p.Message] = true
	}
	return said
}
