package mark

import (
	"math"

	"fio-editor/document"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/overlay"
)

// Size labels the sides of a box with their lengths.
func Size(marks *overlay.List, cam camera.Camera, box document.Box) {
	right, up, _ := cam.Basis()
	center, size := box.Center(), box.Size()
	middle, seen := cam.Project(center)
	first := len(marks.Labels)
	for axis := range 3 {
		if !seen || size[axis] == 0 || math.Abs(LineOfSight(cam, center)[axis]) > 0.97 {
			continue
		}
		// Of the four edges along the axis, the lowest on the screen, or for upright ones the leftmost.
		outward := document.Vec2{0, 1}
		if math.Abs(up[axis]) > math.Abs(right[axis]) && (axis == 2 || cam.Kind.Flat()) {
			outward = document.Vec2{-1, 0}
		}
		var at document.Vec3
		var away document.Vec2
		for i := range 8 {
			edge := box.Corner(i)
			edge[axis] = center[axis]
			if pixel, ok := cam.Project(edge); ok && pixel.Sub(middle).Dot(outward) > away.Dot(outward) {
				at, away = edge, pixel.Sub(middle)
			}
		}
		if away.Len() > 0 {
			text := Number(size[axis])
			away = away.Normalize()
			aside := right.Mul(away[0] * (20 + 4*float64(len(text)))).Sub(up.Mul(away[1] * 26))
			label := overlay.Label{At: at.Add(aside.Mul(PointSize(cam, at))), Text: text}
			marks.Labels = append(marks.Labels, clearOf(marks.Labels[first:], label, cam))
		}
	}
}

// clearOf moves a label down the screen until it covers none of some others.
func clearOf(others []overlay.Label, l overlay.Label, cam camera.Camera) overlay.Label {
	const height, letter, padding = 20, 7, 12
	_, up, _ := cam.Basis()
	for range others { // getting clear of one may cover an earlier one
		for _, other := range others {
			own, _ := cam.Project(l.At)
			theirs, _ := cam.Project(other.At)
			d := own.Sub(theirs).Mul(1 / cam.Scale)
			if math.Abs(d[0]) < letter*float64(len(l.Text)+len(other.Text))/2+padding && math.Abs(d[1]) < height-1 {
				l.At = l.At.Sub(up.Mul((height - d[1]) * PointSize(cam, l.At)))
			}
		}
	}
	return l
}

// Corners draws the ends of the edges of a box.
func Corners(marks *overlay.List, box document.Box) {
	for i := range 8 {
		for axis := range 3 {
			from := box.Corner(i)
			marks.Line(overlay.Guide, from, from.Add(box.Corner(i^1<<axis).Sub(from).Mul(0.1)))
		}
	}
}
