package scene

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/geom/brushmesh"
	"fio-editor/internal/geom/solid"
)

const (
	// leastOccluder is the area in square units of the smallest face that is worth testing against.
	leastOccluder = 64 * 64
	// occluderInset is how far an occluder lies inside its brush, where an engine that draws it shows nothing.
	occluderInset = 0.5
)

// addOccluders gives the root one mesh of the large opaque brushes. Godot takes only an opaque material for an occluder.
func (b *builder) addOccluders(root *Node) {
	var s shell
	for _, brush := range brushmesh.Opaque(b.level, b.brushOptions()) {
		if !hasLargeFace(brush.Solid) {
			continue
		}
		if inner, err := inset(brush.Solid); err == nil {
			s.add(facesOf(inner)...)
		}
	}
	mesh := s.mesh("Occluders", &Material{Name: "occluder", Color: document.Color{A: 255}, Surface: "occluder"})
	if mesh == nil {
		b.warnings = append(b.warnings, "there are no occluders, since no opaque brush has a face of 64 by 64 units")
		return
	}
	n := root.add(newNode("Occluders"))
	n.Mesh, n.hint = mesh, "-occonly"
}

func hasLargeFace(s document.Solid) bool {
	for i := range s.Faces() {
		if solid.FaceArea(s, i) >= leastOccluder {
			return true
		}
	}
	return false
}

// inset fails for a solid that is too thin.
func inset(s document.Solid) (document.Solid, error) {
	faces := slices.Clone(s.Faces())
	for i := range faces {
		normal, _ := faces[i].Plane()
		for j, p := range faces[i].Points {
			faces[i].Points[j] = p.Sub(normal.Mul(occluderInset))
		}
	}
	return document.NewSolid(faces)
}
