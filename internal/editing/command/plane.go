package command

import (
	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/undo"
)

// TurnLevel stands the whole level on a plane.
func TurnLevel(s *session.Session, to document.Plane) error {
	step := [...]string{document.Floor: "Lay the level on the floor", document.Wall: "Stand the level on the wall"}[to]
	return s.Do(step, func(tx *undo.Tx) { edit.TurnLevel(tx, to) })
}

// SetController says how the level is played.
func SetController(s *session.Session, c document.Controller) error {
	return s.Do("Set controller", func(tx *undo.Tx) {
		edit.Change(tx, s.Level().Settings().ID, func(settings *document.Settings) { settings.Play.Controller = c })
	})
}
