// Package snap rounds points to a grid, and directions to the axes of the world.
package snap

import (
	"math"

	"fio-editor/document"
)

// To rounds each coordinate of p to a multiple of step.
func To(p document.Vec3, step float64) document.Vec3 {
	for axis := range p {
		p[axis] = math.Round(p[axis]/step)*step + 0 // adding zero turns a negative zero positive
	}
	return p
}

// Key rounds a place so that the corners of different brushes compare equal.
func Key(p document.Vec3) document.Vec3 { return To(p, 1.0/256) }

// Axis returns the unit vector of an axis: 0 for X, 1 for Y and 2 for Z.
func Axis(axis int) (v document.Vec3) {
	v[axis] = 1
	return v
}

// MainAxis returns the axis along which v is longest.
func MainAxis(v document.Vec3) int {
	main := 0
	for axis := range 3 {
		if math.Abs(v[axis]) > math.Abs(v[main]) {
			main = axis
		}
	}
	return main
}

// ToMainAxis returns the part of d that lies along its main axis.
func ToMainAxis(d document.Vec3) (out document.Vec3) {
	axis := MainAxis(d)
	out[axis] = d[axis]
	return out
}
