package solid

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"fio-editor/document"
)

// Shape is a kind of primitive.
type Shape uint8

// The shapes.
const (
	Box Shape = iota
	Wedge
	Cylinder
	Cone
	Sphere
	Stairs
	Arch
)

// Axis is an axis of the world.
type Axis uint8

// The axes.
const (
	AxisZ Axis = iota
	AxisX
	AxisY
)

// Direction is a way along an axis of the world.
type Direction uint8

// The directions.
const (
	// Auto climbs along the longer side of the box, and passes through an arch
	// along the shorter.
	Auto Direction = iota
	East
	North
	Up
	West
	South
	Down
)

// The limits of a [Spec].
const (
	MaxSides  = 256 // and segments
	MaxDetail = 3
	MaxSteps  = 1024
)

// Spec describes a primitive. All but Bounds may be left zero.
type Spec struct {
	Shape    Shape
	Bounds   document.Box
	Material document.Path
	// Axis is the one along which the shape stands.
	Axis Axis
	// Direction is the way one walks up a wedge or stairs, or through an arch.
	Direction Direction
	// Sides of a cylinder or cone; 8 if zero.
	Sides int
	// Detail 1, 2 or 3 gives a sphere 20, 80 or 320 faces; 2 if zero.
	Detail int
	// StepHeight of stairs; 16 if zero. The last step may be lower.
	StepHeight float64
	// Segments of an arch; 8 if zero.
	Segments int
	// Thickness of an arch's ring; if zero, 16, or less in a small box.
	Thickness float64
	// FillCorners adds the corners above an arch, so that it fits a square doorway.
	FillCorners bool
}

// Build returns a primitive that reaches all six sides of its box: several solids
// for stairs and arches, else one. Vertices are whole numbers, or the plainest
// fractions that keep the shape.
func Build(spec Spec) ([]document.Solid, error) {
	f, err := newFrame(spec)
	if err != nil {
		return nil, err
	}
	if spec.Shape == Box {
		s, err := document.NewBox(spec.Bounds, spec.Material)
		if err != nil {
			return nil, err
		}
		return []document.Solid{s}, nil
	}
	parts, precision, err := outline(spec, f.size)
	if err != nil {
		return nil, err
	}
	for _, step := range [...]float64{1, 0.5, 0.125, 1.0 / 64, 1.0 / 1024} {
		if step > precision && step > minDistance {
			continue
		}
		if solids := f.solids(parts, step); solids != nil {
			return solids, nil
		}
	}
	return nil, errors.New("the box is too small for a shape with so many parts")
}

// frame stands a shape in its box. Shapes are drawn from the origin to size, with
// x forward, y across and z up.
type frame struct {
	bounds   document.Box
	material document.Path
	axes     [3]int // of the world, for x, y and z
	backward bool
	size     vec
}

func newFrame(spec Spec) (frame, error) {
	size := spec.Bounds.Size()
	switch {
	case spec.Axis > AxisY || spec.Direction > Down:
		return frame{}, errors.New("there is no such axis or direction")
	case !finite(size[:]...) || min(size[0], size[1], size[2]) <= minDistance:
		return frame{}, errors.New("the box needs a width, a depth and a height")
	}
	for axis := range 3 {
		if max(-spec.Bounds.Min[axis], spec.Bounds.Max[axis]) > document.WorldLimit {
			return frame{}, errOutside
		}
	}
	up := (int(spec.Axis) + 2) % 3
	forward, across := (up+1)%3, (up+2)%3
	f := frame{bounds: spec.Bounds, material: spec.Material}
	if spec.Shape == Wedge || spec.Shape == Stairs || spec.Shape == Arch {
		if spec.Direction != Auto {
			forward, f.backward = int(spec.Direction-East)%3, spec.Direction >= West
		} else if (size[across] > size[forward]) != (spec.Shape == Arch) {
			forward = across
		}
	}
	if forward == up {
		return frame{}, errors.New("the direction must lie across the axis of the shape")
	}
	f.axes = [3]int{forward, 3 - forward - up, up}
	f.size = vec{size[forward], size[f.axes[1]], size[up]}
	return f, nil
}

// place puts a point in the world, on a multiple of step from the middle of the
// box, so that rounding keeps the shape symmetric. Points on the box stay there.
func (f frame) place(p vec, step float64) (out vec) {
	if f.backward {
		p[0] = f.size[0] - p[0]
	}
	for i, axis := range f.axes {
		low, high := f.bounds.Min[axis], f.bounds.Max[axis]
		switch x := p[i]; {
		case x < epsilon:
			out[axis] = low
		case x > f.size[i]-epsilon:
			out[axis] = high
		default:
			middle := roundTo((low+high)/2, step)
			out[axis] = min(max(middle+roundTo(roundTo(low+x-middle, 0x1p-20), step), low), high)
		}
	}
	return out
}

// solids returns nil if rounding to step would cost a part a vertex.
func (f frame) solids(parts [][]vec, step float64) []document.Solid {
	var all []document.Solid
	for _, part := range parts {
		points := make([]vec, len(part))
		for i, p := range part {
			points[i] = f.place(p, step)
		}
		s, err := Hull(points)
		if err != nil || len(Vertices(s)) != len(points) {
			return nil
		}
		all = append(all, s.WithMaterials(func(document.Path) document.Path { return f.material }))
	}
	return all
}

// outline returns the vertices of each part of a shape, and the coarsest rounding
// that would not show.
func outline(spec Spec, size vec) (parts [][]vec, precision float64, err error) {
	switch spec.Shape {
	case Wedge:
		return [][]vec{prism(size, 1, vec{}, vec{size[0], 0, 0}, vec{size[0], 0, size[2]})}, 1, nil
	case Cylinder, Cone:
		sides := cmp.Or(spec.Sides, 8)
		if sides < 3 || sides > MaxSides {
			return nil, 0, fmt.Errorf("a round shape has from 3 to %d sides, not %d", MaxSides, sides)
		}
		return [][]vec{round(size, sides, spec.Shape == Cone)}, min(size[0], size[1]) / float64(2*sides), nil
	case Sphere:
		detail := cmp.Or(spec.Detail, 2)
		if detail < 1 || detail > MaxDetail {
			return nil, 0, fmt.Errorf("a sphere's detail is from 1 to %d, not %d", MaxDetail, detail)
		}
		return [][]vec{sphere(size, detail)}, min(size[0], size[1], size[2]) / 32, nil
	case Stairs:
		return stairs(size, cmp.Or(spec.StepHeight, 16))
	case Arch:
		thickness := cmp.Or(spec.Thickness, min(16, math.Exp2(math.Floor(math.Log2(min(size[1]/2, size[2])/4)))))
		return arch(size, cmp.Or(spec.Segments, 8), thickness, spec.FillCorners)
	}
	return nil, 0, errors.New("there is no such shape")
}
