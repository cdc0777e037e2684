package tool

import (
	"fmt"
	"math"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/geom/solid"
	"fio-editor/undo"
	"fio-editor/viewport/camera"
)

// TargetFaces lists the faces that a change of material goes to: the selected
// ones, or else all those of the selected brushes.
func (s *Session) TargetFaces() []FaceRef {
	objects, count := edit.Subtrees(s.Level(), s.selection), 0
	for _, o := range objects {
		if b, ok := o.(*document.Brush); ok {
			count += len(b.Solid.Faces())
		}
	}
	faces := slices.Grow(s.Faces(), count) // growing by steps is a third of selecting 100,000 brushes
	for _, o := range objects {
		if b, ok := o.(*document.Brush); ok {
			for i := range b.Solid.Faces() {
				faces = append(faces, FaceRef{b.ID, i})
			}
		}
	}
	return faces
}

// ChangeFaces alters the material or mapping of each target face. A run of
// steps with one name on the same faces undoes at once if merge is set.
func (s *Session) ChangeFaces(name string, merge bool, change func(f *document.Face, polygon []document.Vec3)) error {
	faces := s.TargetFaces()
	if len(faces) == 0 {
		return errNothingSelected
	}
	return s.Do(name, func(tx *undo.Tx) {
		if merge {
			tx.MergeAs(fmt.Sprint(name, faces[0], len(faces)))
		}
		for _, ref := range faces {
			edit.Change(tx, ref.Brush, func(b *document.Brush) {
				changed, err := solid.WithFace(b.Solid, ref.Face, func(f *document.Face) { change(f, b.Solid.Polygon(ref.Face)) })
				if tx.Fail(err); err == nil {
					b.Solid = changed
				}
			})
		}
	})
}

// UseMaterial makes a material the one that new brushes get, and puts it on the
// selected faces, brushes and patches.
func (s *Session) UseMaterial(material document.Path) error {
	s.SetOptions(func(o *Options) { o.Material = material })
	if len(s.Faces()) > 0 {
		return s.ChangeFaces("Set material", false, func(f *document.Face, _ []document.Vec3) { f.Material = material })
	}
	return s.Do("Set material", func(tx *undo.Tx) {
		edit.SetMaterial(tx, s.selection, material)
		for _, o := range edit.Subtrees(s.Level(), s.selection) {
			edit.Change(tx, o.Head().ID, func(p *document.Patch) { p.Material = material })
		}
	})
}

// nudgeMaterial slides the material of the selected faces to the right and up
// as a camera sees them, along its own axes; a third component turns it.
func (s *Session) nudgeMaterial(cam camera.Camera, direction document.Vec3) error {
	right, up, _ := cam.Basis()
	return s.ChangeFaces("Nudge material", true, func(f *document.Face, polygon []document.Vec3) {
		m := &f.Mapping
		if direction[2] != 0 {
			*m = solid.Rotate(*f, document.EmptyBox().Add(polygon[0]).Add(polygon[len(polygon)/2]).Center(), m.Rotation+15*direction[2])
			return
		}
		onScreen := right.Mul(direction[0]).Add(up.Mul(direction[1]))
		along := document.Vec2{onScreen.Dot(m.U) * m.Scale[0], onScreen.Dot(m.V) * m.Scale[1]}
		axis := 0
		if math.Abs(onScreen.Dot(m.V)) > math.Abs(onScreen.Dot(m.U)) {
			axis = 1
		}
		m.Offset[axis] -= math.Copysign(s.step(), along[axis])
	})
}
