package tool

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	motion "fio-editor/internal/game/play/move"
)

// flatness keeps an answer that can take a walk through all objects, since handles ask at every frame.
type flatness struct {
	asked    bool
	revision int
	flat     bool
}

// Flat reports whether the level is a 2D one: it has cells, and is not played in first person.
func (s *Session) Flat() bool {
	level := s.Level()
	switch {
	case !slices.ContainsFunc(level.Layers(), func(l *document.Layer) bool { return l.Kind.HasCells() }):
		return false
	case s.Tables.Brushes.Len() > 0:
		if known := &s.flatness; !known.asked || known.revision != s.revision {
			*known = flatness{true, s.revision, motion.Tuning(level).Controller != document.FirstPerson}
		}
		return s.flatness.flat
	}
	for range s.Tables.Lands() { // the same answer, without a walk through all entities
		return false
	}
	return level.Settings().Play.Controller != document.FirstPerson
}

// Turns says which of an entity's angles, and whether its scale, have any effect.
type Turns struct{ Yaw, Pitch, Roll, Scale bool }

// FlatTurns returns the [Turns] of an entity in a 2D level.
func FlatTurns(level *document.Level, e *document.Entity) Turns {
	r, class := classes.Read(level, e), level.Class(e.Class)
	model, portal := r.File("model") != "", r.Behavior() == "portal"
	pictured := !e.Sprite.IsZero() || class != nil && !class.Marker && !class.Sprite.IsZero()
	return Turns{
		Yaw: model || portal || r.Behavior() == "player_start", Pitch: model || portal,
		Roll: pictured || e.Shape.Kind > document.PointShape, Scale: model,
	}
}
