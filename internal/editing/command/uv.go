package command

import (
	"errors"
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/base/boxes"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/uv"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
)

func faceOf(level *document.Level, ref session.FaceRef) uv.Face {
	return uv.Face{Face: ref.In(level), Polygon: ref.Polygon(level)}
}

// Unfold lays out faces of a level, which must exist. See [uv.Unfold].
func Unfold(level *document.Level, refs []session.FaceRef, straight bool) *uv.Layout {
	faces := make([]uv.Face, len(refs))
	for i, ref := range refs {
		faces[i] = faceOf(level, ref)
	}
	return uv.Unfold(faces, straight)
}

// PutLooks gives each face the look at its index.
func PutLooks(tx *undo.Tx, faces []session.FaceRef, looks []uv.Look) {
	for i, ref := range faces {
		edit.Reshape(tx, ref.Brush, func(was document.Solid) (document.Solid, error) {
			return solid.WithFace(was, ref.Face, func(f *document.Face) { f.Material, f.Mapping = looks[i].Material, looks[i].Mapping })
		})
	}
}

// layoutChange makes new looks for the faces of a layout.
type layoutChange func(*uv.Layout) ([]uv.Look, error)

// changeLayout gives faces the looks that change makes of their layout, as a step with a name.
func changeLayout(s *session.Session, faces []session.FaceRef, name string, straight bool, change layoutChange) error {
	if err := checkFaces(s, faces...); err != nil {
		return err
	}
	if len(faces) > uv.MaxFaces {
		return fmt.Errorf("select at most %d faces", uv.MaxFaces)
	}
	looks, err := change(Unfold(s.Level(), faces, straight))
	if err != nil {
		return err
	}
	return s.Do(name, func(tx *undo.Tx) { PutLooks(tx, faces, looks) })
}

// WrapMaterial lets the material of the face at an index run on over the other faces.
// With straight it turns with them, as round the front of an arch.
func WrapMaterial(s *session.Session, faces []session.FaceRef, lead int, straight bool) error {
	return changeLayout(s, faces, "Wrap material", straight, func(l *uv.Layout) ([]uv.Look, error) { return l.Wrapped(lead) })
}

// FitToStrip lays a strip of a trim sheet of a size along faces.
func FitToStrip(s *session.Session, faces []session.FaceRef, strip document.TrimStrip, size document.Vec2) error {
	return changeLayout(s, faces, "Fit to "+strip.Name, true, func(l *uv.Layout) ([]uv.Look, error) { return l.Fitted(strip, size), nil })
}

// SetStrips replaces the strips that the level has for a material. Without any, those of the project count.
func SetStrips(s *session.Session, material document.Path, strips []document.TrimStrip) error {
	if err := uv.CheckStrips(strips); err != nil {
		return err
	}
	return s.Do("Edit strips", func(tx *undo.Tx) {
		edit.Change(tx, tx.Level().Settings().ID, func(o *document.Settings) { o.Trims = uv.WithStrips(o.Trims, material, strips) })
	})
}

// SelectAdjoiningFaces adds to the selected faces those of the same material that carry them on, flat or round a bend.
func SelectAdjoiningFaces(s *session.Session) error {
	level, found := s.Level(), append([]session.FaceRef(nil), s.Selection.Faces()...)
	if len(found) == 0 {
		return errors.New("select a face first, by a Shift-click")
	}
	var brushes []*document.Brush
	for o := range level.Walk(document.ID{}) {
		if b, ok := o.(*document.Brush); ok && !level.Hidden(b.ID) && !level.Locked(b.ID) {
			brushes = append(brushes, b)
		}
	}
	has := map[session.FaceRef]bool{}
	for _, ref := range found {
		has[ref] = true
	}
	for next := 0; next < len(found); next++ {
		for _, ref := range continuations(level, brushes, faceOf(level, found[next])) {
			if !has[ref] {
				has[ref], found = true, append(found, ref)
			}
		}
		if len(found) > uv.MaxFaces {
			return fmt.Errorf("the surface has more than %d faces; hide a part of it", uv.MaxFaces)
		}
	}
	s.Selection.SetFaces(found...)
	return nil
}

func continuations(level *document.Level, brushes []*document.Brush, from uv.Face) (found []session.FaceRef) {
	reach := from.Reach()
	for _, b := range brushes {
		if !boxes.Meet(b.Solid.Bounds(), reach) {
			continue
		}
		for i, f := range b.Solid.Faces() {
			ref := session.FaceRef{Brush: b.ID, Face: i}
			if uv.SameMaterial(f.Material, from.Material) && uv.Continues(from, faceOf(level, ref)) {
				found = append(found, ref)
			}
		}
	}
	return found
}
