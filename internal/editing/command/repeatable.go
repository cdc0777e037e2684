package command

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/undo"
)

// recorder returns the function that offers a command for repeating, once it has been done to some
// objects. Only what is done to the selection is repeated.
func recorder(s *session.Session, verb string, ids []document.ID, again func([]document.ID) error) func() {
	if !slices.Equal(ids, s.Selection.IDs()) {
		return func() {}
	}
	return func() { s.Repeats.Record(verb, func() error { return again(s.Selection.IDs()) }) }
}

// RecordDrag offers for repeating a drag that has mapped the selection by m; verb names it.
func RecordDrag(s *session.Session, verb string, m mgl64.Mat4) {
	if m != mgl64.Ident4() {
		s.Repeats.Record(verb, func() error {
			return transform(s, verb, s.Selection.IDs(), func(*session.Extent) mgl64.Mat4 { return m })
		})
	}
}

// RecordCopy offers for repeating a drag that has copied the selection.
func RecordCopy(s *session.Session) {
	s.Repeats.Record("Duplicate", func() error { return Duplicate(s, s.Selection.IDs(), document.Vec3{}) })
}

// RecordShear offers for repeating a drag that has sheared the selection by m.
func RecordShear(s *session.Session, m mgl64.Mat4) {
	s.Repeats.Record("Shear", func() error {
		ids := s.Selection.Extent().IDs
		return editObjects(s, "Shear", ids, func(tx *undo.Tx) { edit.Shear(tx, ids, m, s.Options().TextureLock) })
	})
}
