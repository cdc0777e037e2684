package command

import (
	"errors"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/session"
	"fio-editor/internal/editing/uv"
	"fio-editor/undo"
)

// Wearers is what wears a material in a part of a level, and can be changed.
type Wearers struct {
	Material document.Path
	// Count is how many faces and patches wear it, and Locked how many more do that are locked.
	Count, Locked int

	objects []document.ID
	faces   []session.FaceRef
}

// FindWearers looks for a material in the whole level, or only in the selected faces or objects.
func FindWearers(s *session.Session, material document.Path, selectionOnly bool) Wearers {
	level, w := s.Level(), Wearers{Material: material}
	objects := level.Walk(document.ID{})
	if selectionOnly {
		objects = slices.Values(edit.Subtrees(level, s.Selection.IDs()))
		for _, f := range s.Selection.Faces() {
			if uv.SameMaterial(f.In(level).Material, material) && w.add(level, f.Brush, 1) {
				w.faces = append(w.faces, f)
			}
		}
	}
	for o := range objects {
		if n := edit.CountMaterial(o, material); n > 0 && w.add(level, o.Head().ID, n) {
			w.objects = append(w.objects, o.Head().ID)
		}
	}
	return w
}

// add counts faces of an object, and reports whether they can be changed.
func (w *Wearers) add(level *document.Level, id document.ID, faces int) bool {
	if level.Locked(id) {
		w.Locked += faces
		return false
	}
	w.Count += faces
	return true
}

// ReplaceMaterial puts another material on what [FindWearers] has found, and keeps its alignment.
func ReplaceMaterial(s *session.Session, w Wearers, with document.Path) error {
	const step = "Replace material"
	switch {
	case w.Material == with:
		return errors.New("choose two different materials")
	case w.Count == 0:
		return errors.New("nothing there wears that material, or all that does is locked")
	case len(w.faces) > 0:
		return ChangeFaces(s, w.faces, step, false, func(f *document.Face, _ []document.Vec3) { f.Material = with })
	}
	return s.Do(step, func(tx *undo.Tx) {
		for _, id := range w.objects {
			if o := tx.Level().Object(id); o != nil {
				tx.Put(edit.WithMaterialReplaced(o, w.Material, with))
			}
		}
	})
}
