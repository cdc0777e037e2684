package command

import (
	"errors"

	"fio-editor/document"
	"fio-editor/internal/editing/mirror"
	"fio-editor/internal/editing/session"
	"fio-editor/undo"
)

// SetMirror places the plane across which edits are mirrored. It moves no object.
func SetMirror(s *session.Session, plane mirror.Plane) error {
	return s.Do("Place the mirror", func(tx *undo.Tx) { mirror.Set(tx, plane) })
}

// RemoveMirror ends mirror editing, and leaves both sides as they are.
func RemoveMirror(s *session.Session) error { return s.Do("Remove the mirror", mirror.Remove) }

// PauseMirror lets edits stay on their own side, or has them mirrored again.
func PauseMirror(s *session.Session, paused bool) error {
	plane, ok := mirror.Of(s.Level())
	if !ok {
		return errors.New("the level has no mirror")
	}
	name := "Resume the mirror"
	if paused {
		name = "Pause the mirror"
	}
	plane.Paused = paused
	return s.Do(name, func(tx *undo.Tx) { mirror.Set(tx, plane) })
}

// MirrorAcross adds the mirror images of those of the objects that have none.
func MirrorAcross(s *session.Session, ids []document.ID) error {
	return editObjects(s, "Mirror", ids, func(tx *undo.Tx) { s.Mirror.AddTwins(tx, ids) })
}
