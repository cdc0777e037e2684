package geom

import (
	"slices"

	"fio-editor/document"
)

// Turn returns twice the area of a triangle, which is positive when a, b, c run clockwise in the picture.
func Turn(a, b, c document.Vec2) float64 {
	return (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0])
}

// InTriangle reports whether p lies in the triangle a, b, c or on an edge, and is
// none of its corners. The triangle must run the way for which turn is positive.
func InTriangle[P comparable](a, b, c, p P, turn func(a, b, c P) float64) bool {
	return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0
}

// HoldsCorner reports whether another corner of a clockwise polygon lies in the triangle a, b, c, which is then no ear.
func HoldsCorner(a, b, c document.Vec2, polygon []document.Vec2) bool {
	return slices.ContainsFunc(polygon, func(p document.Vec2) bool { return InTriangle(a, b, c, p, Turn) })
}

// Neighbors returns corner i of a polygon between the one before it and the one after.
func Neighbors[C any](polygon []C, i int) (before, corner, after C) {
	n := len(polygon)
	return polygon[(i+n-1)%n], polygon[i], polygon[(i+1)%n]
}

// FindEar goes once round a polygon from corner start, and returns the first
// corner that isEar accepts. If there is none, it returns where it began, and false.
func FindEar[C any](polygon []C, start int, isEar func(before, corner, after C) bool) (int, bool) {
	for step := range polygon {
		i := (start + step) % len(polygon)
		if isEar(Neighbors(polygon, i)) {
			return i, true
		}
	}
	return start % len(polygon), false
}

// ClipEar cuts corner i off a polygon, in place, and returns its triangle and what is left.
func ClipEar[C any](polygon []C, i int) (ear [3]C, rest []C) {
	ear[0], ear[1], ear[2] = Neighbors(polygon, i)
	return ear, slices.Delete(polygon, i, i+1)
}

// Triangulate cuts a clockwise polygon into triangles of three corners each, and
// uses the slice up. None is without area. Of a polygon that crosses itself it returns what it can.
func Triangulate(polygon []document.Vec2) (triangles []document.Vec2) {
	isEar := func(a, b, c document.Vec2) bool {
		turn := Turn(a, b, c)
		return turn == 0 || turn > 0 && !HoldsCorner(a, b, c, polygon)
	}
	for start := 0; len(polygon) >= 3; {
		i, ok := FindEar(polygon, start, isEar)
		if !ok {
			break
		}
		ear, rest := ClipEar(polygon, i)
		if Turn(ear[0], ear[1], ear[2]) > 0 {
			triangles = append(triangles, ear[:]...)
		}
		polygon, start = rest, i
	}
	return triangles
}
