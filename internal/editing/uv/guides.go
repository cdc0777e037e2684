package uv

import (
	"math"
	"slices"

	"fio-editor/document"
)

// Guides are the lines of a material that snap to faces: the edges of each repeat of its image, and those of its strips.
type Guides struct {
	// Size is that of the image, in texels.
	Size   document.Vec2
	Strips []document.TrimStrip
}

// Lines lists where the guides cross an axis within one repeat, from 0 upward.
func (g Guides) Lines(axis int) []float64 {
	lines := []float64{0}
	for _, t := range g.Strips {
		if AcrossAxis(t) == axis {
			lines = append(lines, math.Mod(float64(t.Start), g.Size[axis]), math.Mod(float64(t.Start+t.Size), g.Size[axis]))
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// Apart returns [Guides.Lines] if they are at least some texels apart on average. Otherwise
// it returns the edge of the image alone, or nothing if even its repeats are closer.
func (g Guides) Apart(axis int, texels float64) []float64 {
	lines := g.Lines(axis)
	switch {
	case g.Size[axis] < texels:
		return nil
	case g.Size[axis] < texels*float64(len(lines)):
		return lines[:1]
	}
	return lines
}

// toNearest returns the way from a texel to the nearest of some lines, which repeat. It is infinite if there are none.
func toNearest(lines []float64, period, texel float64) float64 {
	nearest := math.Inf(1)
	for _, line := range lines {
		nearest = shorter(nearest, math.Remainder(line-texel, period))
	}
	return nearest
}

func shorter(a, b float64) float64 {
	if math.Abs(b) < math.Abs(a) {
		return b
	}
	return a
}
