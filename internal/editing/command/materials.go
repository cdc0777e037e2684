package command

import (
	"cmp"
	"fmt"
	"math"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
)

func checkFaces(s *session.Session, faces ...session.FaceRef) error {
	if len(faces) == 0 {
		return session.ErrNothingSelected
	}
	for _, f := range faces {
		if !f.Exists(s.Level()) {
			return fmt.Errorf("the level has no brush %v with a face %d", f.Brush, f.Face)
		}
	}
	return nil
}

// FaceChange alters the material or mapping of a face, whose corners it is given.
type FaceChange func(f *document.Face, polygon []document.Vec3)

// ChangeFaces alters faces as a step with a name. If merge is set, a run of steps
// with one name on the same faces undoes at once.
func ChangeFaces(s *session.Session, faces []session.FaceRef, name string, merge bool, change FaceChange) error {
	if err := checkFaces(s, faces...); err != nil {
		return err
	}
	return s.Do(name, func(tx *undo.Tx) {
		if merge {
			tx.MergeAs(fmt.Sprint(name, faces[0], len(faces)))
		}
		for _, ref := range faces {
			edit.Change(tx, ref.Brush, func(b *document.Brush) {
				changed, err := solid.WithFace(b.Solid, ref.Face, func(f *document.Face) { change(f, b.Solid.Polygon(ref.Face)) })
				tx.Fail(err)
				if err == nil {
					b.Solid = changed
				}
			})
		}
	})
}

// SetFaceMaterial puts a material on faces.
func SetFaceMaterial(s *session.Session, faces []session.FaceRef, material document.Path) error {
	return ChangeFaces(s, faces, "Set material", false, func(f *document.Face, _ []document.Vec3) { f.Material = material })
}

// SetMaterial puts a material on the brushes and patches among and under objects.
func SetMaterial(s *session.Session, ids []document.ID, material document.Path) error {
	return s.Do("Set material", func(tx *undo.Tx) {
		edit.SetMaterial(tx, ids, material)
		for _, o := range edit.Subtrees(s.Level(), ids) {
			edit.Change(tx, o.Head().ID, func(p *document.Patch) { p.Material = material })
		}
	})
}

// UseMaterial makes a material the one that new brushes get, and puts it on the
// selected faces, brushes and patches.
func UseMaterial(s *session.Session, material document.Path) error {
	s.SetOptions(func(o *session.Options) { o.Material = material })
	if faces := s.Selection.Faces(); len(faces) > 0 {
		return SetFaceMaterial(s, faces, material)
	}
	return SetMaterial(s, s.Selection.IDs(), material)
}

// CopyMaterial gives faces the material and mapping of another.
func CopyMaterial(s *session.Session, from session.FaceRef, to ...session.FaceRef) error {
	if err := cmp.Or(checkFaces(s, from), checkFaces(s, to...)); err != nil {
		return err
	}
	source := from.In(s.Level())
	return s.Do("Copy material", func(tx *undo.Tx) {
		for _, f := range to {
			edit.Reshape(tx, f.Brush, func(was document.Solid) (document.Solid, error) {
				return solid.WithFace(was, f.Face, func(face *document.Face) {
					face.Material, face.Mapping = source.Material, solid.CopyMapping(source, *face)
				})
			})
		}
	})
}

// SlideMaterial moves the material of faces by a number of texels, along
// whichever of its own axes comes nearest to a direction of the world.
func SlideMaterial(s *session.Session, faces []session.FaceRef, direction document.Vec3, texels float64) error {
	return ChangeFaces(s, faces, "Nudge material", true, func(f *document.Face, _ []document.Vec3) {
		m := &f.Mapping
		along := document.Vec2{direction.Dot(m.U) * m.Scale[0], direction.Dot(m.V) * m.Scale[1]}
		axis := 0
		if math.Abs(direction.Dot(m.V)) > math.Abs(direction.Dot(m.U)) {
			axis = 1
		}
		m.Offset[axis] -= math.Copysign(1, along[axis]) * texels
	})
}

// TurnMaterial rotates the material of faces about the middle of each.
func TurnMaterial(s *session.Session, faces []session.FaceRef, degrees float64) error {
	return ChangeFaces(s, faces, "Nudge material", true, func(f *document.Face, polygon []document.Vec3) {
		middle := document.EmptyBox().Add(polygon[0]).Add(polygon[len(polygon)/2]).Center()
		f.Mapping = solid.Rotate(*f, middle, f.Mapping.Rotation+degrees)
	})
}
