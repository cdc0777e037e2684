package session

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/geom/solid"
)

// FaceRef names one face of a brush by its index in [document.Solid.Faces].
type FaceRef struct {
	Brush document.ID
	Face  int
}

// Exists reports whether a level has the face.
func (f FaceRef) Exists(level *document.Level) bool {
	b := level.Brush(f.Brush)
	return b != nil && f.Face >= 0 && f.Face < len(b.Solid.Faces())
}

// In returns the face, which must exist.
func (f FaceRef) In(level *document.Level) document.Face {
	return level.Brush(f.Brush).Solid.Faces()[f.Face]
}

// Polygon returns the corners of the face, which must exist.
func (f FaceRef) Polygon(level *document.Level) []document.Vec3 {
	return level.Brush(f.Brush).Solid.Polygon(f.Face)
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
