// Package patch is the geometry of editing Bézier patches: the usual shapes, their caps,
// rows and columns, and the laying of a material. It knows nothing of levels or tools.
//
// No function changes its arguments. Errors are worded for the status bar.
package patch

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
)

// Shape is a kind of patch that is drawn in a box.
type Shape uint8

// The shapes.
const (
	Plane    Shape = iota
	Cylinder       // a tube, open at both ends
	Bevel          // a quarter of a tube, which rounds a corner
	EndCap         // half a tube
	Cone
)

// Spec describes a patch to build.
type Spec struct {
	Shape  Shape
	Bounds document.Box
	// Axis is a unit vector along an axis of the world. A plane faces that way, from
	// that side of the bounds. The other shapes run along it, and a cone points there.
	Axis document.Vec3
	// A bevel rounds the corner, and an end cap the end, that Heading leads away from.
	Heading document.Vec3
	// Rows and Columns are those of a plane: odd, and at least 3.
	Rows, Columns int
}

// Build returns a patch that fills the bounds and faces outwards. It has no identity and no material yet.
func Build(spec Spec) *document.Patch {
	up := document.Vec3{0, 0, 1}
	if spec.Axis[2] != 0 {
		up = document.Vec3{0, 1, 0}
	}
	right := up.Cross(spec.Axis)
	var p *document.Patch
	if spec.Shape == Plane {
		p = grid(spec.Rows, spec.Columns, func(row, column int) document.Vec3 {
			return document.Vec3{2*float64(column)/float64(spec.Columns-1) - 1, 1 - 2*float64(row)/float64(spec.Rows-1), 1}
		})
	} else {
		p = extruded(spec.Shape)
	}
	if spec.Shape == Bevel && spec.Heading.Dot(right) > 0 {
		right = right.Mul(-1)
	}
	if (spec.Shape == Bevel || spec.Shape == EndCap) && spec.Heading.Dot(up) > 0 {
		up = up.Mul(-1)
	}
	half, center := spec.Bounds.Size().Mul(0.5), spec.Bounds.Center()
	toBounds := mgl64.Translate3D(center.Elem()).Mul4(mgl64.Scale3D(half.Elem()))
	p = p.Transformed(toBounds.Mul4(mgl64.Mat3FromCols(right, up, spec.Axis).Mat4()))
	for i := range p.Points {
		p.Points[i].Pos = rounded(p.Points[i].Pos)
	}
	return p
}

// extruded draws the outline of a shape, which runs counter-clockwise, down the Z axis of the cube from -1 to 1.
func extruded(shape Shape) *document.Patch {
	ring := []document.Vec2{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {1, 0}}
	outline := map[Shape][]document.Vec2{
		Cylinder: ring, Cone: ring, Bevel: {{1, -1}, {1, 1}, {-1, 1}}, EndCap: {{1, -1}, {1, 1}, {0, 1}, {-1, 1}, {-1, -1}},
	}[shape]
	return grid(3, len(outline), func(row, column int) document.Vec3 {
		at := outline[column]
		if shape == Cone {
			at = at.Mul(float64(row) / 2)
		}
		return at.Vec3(float64(1 - row))
	})
}

func grid(rows, columns int, at func(row, column int) document.Vec3) *document.Patch {
	p := &document.Patch{Rows: rows, Columns: columns, Points: make([]document.PatchPoint, rows*columns)}
	for i := range p.Points {
		p.Points[i].Pos = at(i/columns, i%columns)
	}
	return p
}

// round keeps the noise of arithmetic out of saved files.
func round(v float64) float64 { return math.Round(v*1e6)/1e6 + 0 }

func rounded(v document.Vec3) document.Vec3 {
	return document.Vec3{round(v[0]), round(v[1]), round(v[2])}
}
