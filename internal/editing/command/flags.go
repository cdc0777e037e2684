package command

import (
	"errors"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/undo"
)

// ChangeFlags alters the Quake 2 flags of faces, as a step with a name. From then on the level is written with flags.
func ChangeFlags(s *session.Session, faces []session.FaceRef, name string, change func(*quakemap.Flags)) error {
	settings := s.Level().Settings()
	if !quakemap.MayHaveFlags(settings) {
		return errors.New("this map is not for Quake 2 or Quake 3, so its faces cannot have flags")
	}
	return s.Do(name, func(tx *undo.Tx) {
		tx.Fail(ChangeFaces(s, faces, name, false, func(f *document.Face, _ []document.Vec3) {
			flags := quakemap.FlagsOf(f)
			change(&flags)
			quakemap.SetFlags(f, flags)
		}))
		if _, flagged := settings.Extra.Get(quakemap.FlagsExtra); !flagged {
			edit.Change(tx, settings.ID, func(o *document.Settings) {
				o.Extra = append(slices.Clip(o.Extra), document.Extra{Key: quakemap.FlagsExtra, Value: quakemap.SomeFlagged})
			})
		}
	})
}

// WholeBrushes lists all faces of the brushes that some faces belong to.
func WholeBrushes(level *document.Level, faces []session.FaceRef) (all []session.FaceRef) {
	seen := map[document.ID]bool{}
	for _, f := range faces {
		if seen[f.Brush] || !f.Exists(level) {
			continue
		}
		seen[f.Brush] = true
		for i := range level.Brush(f.Brush).Solid.Faces() {
			all = append(all, session.FaceRef{Brush: f.Brush, Face: i})
		}
	}
	return all
}
