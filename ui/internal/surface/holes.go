package surface

import (
	"image"
	"math"
)

// RoundedHole returns the rectangles that make up a hole with round corners.
func RoundedHole(r image.Rectangle, radius int) []image.Rectangle {
	radius = min(radius, r.Dx()/2, r.Dy()/2)
	parts := []image.Rectangle{image.Rect(r.Min.X, r.Min.Y+radius, r.Max.X, r.Max.Y-radius)}
	for row := range radius {
		rise := float64(radius-row) - 0.5
		inset := radius - int(math.Round(math.Sqrt(float64(radius*radius)-rise*rise)))
		left, right := r.Min.X+inset, r.Max.X-inset
		parts = append(parts, image.Rect(left, r.Min.Y+row, right, r.Min.Y+row+1), image.Rect(left, r.Max.Y-row-1, right, r.Max.Y-row))
	}
	return parts
}

// subtract returns rectangles that cover what the holes leave of r.
func subtract(r image.Rectangle, holes []image.Rectangle) []image.Rectangle {
	parts := []image.Rectangle{r}
	for _, hole := range holes {
		var rest []image.Rectangle
		for _, part := range parts {
			cut := hole.Intersect(part)
			if cut.Empty() {
				rest = append(rest, part)
				continue
			}
			for _, side := range [4]image.Rectangle{
				image.Rect(part.Min.X, part.Min.Y, part.Max.X, cut.Min.Y), image.Rect(part.Min.X, cut.Max.Y, part.Max.X, part.Max.Y),
				image.Rect(part.Min.X, cut.Min.Y, cut.Min.X, cut.Max.Y), image.Rect(cut.Max.X, cut.Min.Y, part.Max.X, cut.Max.Y),
			} {
				if !side.Empty() {
					rest = append(rest, side)
				}
			}
		}
		parts = rest
	}
	return parts
}
