package tool

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/geom/solid"
	"fio-editor/viewport/overlay"
)

// FaceRef names one face of a brush by its index in [document.Solid.Faces].
type FaceRef struct {
	Brush document.ID
	Face  int
}

// Faces lists the selected faces, all of which exist, in the order in which they
// were selected. Faces and objects are never selected together. The caller must
// not write to the list.
func (s *Session) Faces() []FaceRef { return s.faces }

// SelectFaces replaces the selection with those of the faces that exist.
func (s *Session) SelectFaces(faces ...FaceRef) {
	s.setSelection(nil)
	seen := make(map[FaceRef]bool, len(faces))
	for _, f := range faces {
		if b := s.Level().Brush(f.Brush); b != nil && f.Face >= 0 && f.Face < len(b.Solid.Faces()) && !seen[f] {
			seen[f], s.faces = true, append(s.faces, f)
		}
	}
	if len(s.faces) > 0 && s.kind.OnCells() {
		s.kind = Select
		s.followTool()
	}
	s.notify(Selected | Tooling | Picture)
}

// followFaces keeps the selected faces on the same sides of their brushes, and
// reports whether that changed the list.
func (s *Session) followFaces(changes []document.ObjectChange) bool {
	if len(s.faces) == 0 {
		return false
	}
	before := map[document.ID]document.Solid{}
	for _, c := range changes {
		if b, ok := c.Old.(*document.Brush); ok {
			before[b.ID] = b.Solid
		}
	}
	kept := make([]FaceRef, 0, len(s.faces))
	for _, f := range s.faces {
		b := s.Level().Brush(f.Brush)
		if b == nil {
			continue
		}
		if old, changed := before[f.Brush]; changed && f.Face < len(old.Faces()) {
			f.Face = sameFace(old, f.Face, b.Solid)
		}
		if f.Face >= 0 && f.Face < len(b.Solid.Faces()) {
			kept = append(kept, f)
		}
	}
	changed := !slices.Equal(kept, s.faces)
	s.faces = kept
	return changed
}

// sameFace returns the face of now that face i of old has become, or -1.
func sameFace(old document.Solid, i int, now document.Solid) int {
	face := old.Faces()[i]
	if j := slices.IndexFunc(now.Faces(), func(f document.Face) bool { return f.Points == face.Points }); j >= 0 {
		return j
	}
	if len(old.Faces()) == len(now.Faces()) {
		return i
	}
	normal, _ := face.Plane()
	j := solid.Facing(now, normal)
	if n, _ := now.Faces()[j].Plane(); n.Dot(normal) < 0.99 {
		return -1
	}
	return j
}

func (s *Session) face(f FaceRef) document.Face {
	return s.Level().Brush(f.Brush).Solid.Faces()[f.Face]
}

func (s *Session) polygon(f FaceRef) []document.Vec3 {
	return s.Level().Brush(f.Brush).Solid.Polygon(f.Face)
}

// markFaces outlines the selected faces and does not tint them, so that their
// materials can be judged.
func (s *Session) markFaces(marks *overlay.List) {
	for _, f := range s.faces {
		if s.Level().Brush(f.Brush) != nil {
			markOutline(marks, overlay.Selection, s.polygon(f), 2.5)
		}
	}
}

func markOutline(marks *overlay.List, role overlay.Role, corners []document.Vec3, width float32) {
	for i, p := range corners {
		marks.Lines = append(marks.Lines, overlay.Line{From: p, To: corners[(i+1)%len(corners)], Role: role, Width: width})
	}
}
