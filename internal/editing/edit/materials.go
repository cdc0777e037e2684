package edit

import (
	"fio-editor/document"
	"fio-editor/internal/editing/uv"
)

// CountMaterial returns how many faces of a brush wear a material. A patch counts as one face.
func CountMaterial(o document.Object, material document.Path) (faces int) {
	switch o := o.(type) {
	case *document.Brush:
		for _, f := range o.Solid.Faces() {
			if uv.SameMaterial(f.Material, material) {
				faces++
			}
		}
	case *document.Patch:
		if uv.SameMaterial(o.Material, material) {
			faces++
		}
	}
	return faces
}

// WithMaterialReplaced returns a copy of a brush or patch that wears to in place of from, in the
// same alignment. An object that does not wear from is returned as it is.
func WithMaterialReplaced(o document.Object, from, to document.Path) document.Object {
	if CountMaterial(o, from) == 0 {
		return o
	}
	o = o.Clone()
	switch o := o.(type) {
	case *document.Brush:
		o.Solid = o.Solid.WithMaterials(func(p document.Path) document.Path {
			if uv.SameMaterial(p, from) {
				return to
			}
			return p
		})
	case *document.Patch:
		o.Material = to
	}
	return o
}
