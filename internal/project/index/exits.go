package index

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
)

// Exit says where a level changer leads. The zero Exit ends the game.
type Exit struct {
	// Level may be relative to the level changer's own.
	Level document.Path
	// The player comes in at Arrival, or else at the entity that is called ArrivalName.
	Arrival     document.ID
	ArrivalName string
}

// exitOf returns nil for an entity that is no level changer.
func exitOf(level *document.Level, e *document.Entity) *Exit {
	reader := classes.Read(level, e)
	if !reader.Has(behavior.Exit) {
		return nil
	}
	id, name := reader.Target(classes.ArrivalField)
	return &Exit{Level: reader.File("level"), Arrival: id, ArrivalName: name}
}

// HasArrival reports whether it names an entity to come in at.
func (x Exit) HasArrival() bool { return !x.Arrival.IsZero() || x.ArrivalName != "" }

// ArrivesAt reports whether an entity is its arrival.
func (x Exit) ArrivesAt(id document.ID, name string) bool {
	return id == x.Arrival || x.Arrival.IsZero() && name == x.ArrivalName
}

// Exits lists the level changers of a level, by ID.
func (x *Index[K]) Exits(key K) (changers []Entry) {
	for id := range x.linking[key] {
		if entry := x.levels[key][id]; entry.Exit != nil {
			changers = append(changers, entry)
		}
	}
	slices.SortFunc(changers, func(a, b Entry) int { return a.ID.Compare(b.ID) })
	return changers
}
