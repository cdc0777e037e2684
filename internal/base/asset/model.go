package asset

import (
	"github.com/go-gl/mathgl/mgl32"

	"fio-editor/document"
)

// UnitsPerMetre is the size in a level of one unit of a model's file.
const UnitsPerMetre = 32

// Model is a mesh in level units, with Z up and its front to the east, so that
// it faces along an entity's yaw. It has at least one triangle, and all its
// numbers are finite. Nobody writes to it.
type Model struct {
	Parts  []Part // one for each material
	Bounds document.Box
	// Warnings name what the file has that is left out, as "file:line: cause".
	Warnings []string
	// Incomplete is a [*MaterialsError] if a material file could not be read, is
	// damaged or lacks a material, and otherwise nil.
	Incomplete error
}

// MaterialsError says why a model has its shape but not its materials. It does
// not unwrap, since a cause of "no such file" would be taken to be about the model.
type MaterialsError struct {
	Model document.Path
	Cause error // it starts with the material file's name
}

func (e *MaterialsError) Error() string {
	return e.Cause.Error() + "; " + e.Model.Base() + " takes its materials from it"
}

// Part is the triangles that share a material. What shows is the product of its
// texture, which repeats, its colour and the colours of its vertices.
type Part struct {
	Vertices []Vertex
	// Indices has three for each triangle, counter-clockwise from outside.
	Indices []uint32
	// Texture is an image file, and Image a picture held in the model's own file.
	// At most one is set.
	Texture document.Path
	Image   *Image
	Color   document.Color
	Alpha   AlphaMode
	// DoubleSided triangles show from behind too.
	DoubleSided bool
	// Unlit triangles keep their brightness whatever the light, as a flame does.
	Unlit bool
}

// Vertex is a corner of triangles.
type Vertex struct {
	Pos    mgl32.Vec3
	Normal mgl32.Vec3 // of length 1
	UV     mgl32.Vec2 // from 0,0 at the texture's top left to 1,1 at its bottom right
	Color  document.Color
}

// AlphaMode says what a part's alpha means.
type AlphaMode uint8

// The alpha modes.
const (
	Opaque  AlphaMode = iota // it is ignored
	CutOut                   // below a half is a hole
	Blended                  // it is the opacity
)
