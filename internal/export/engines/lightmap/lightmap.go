// Package lightmap lays the triangles of a mesh out on a square, for an engine to bake light
// into. Triangles that are joined and nearly flat form a chart, which keeps its shape. No two
// triangles overlap, charts are [Gap] pixels apart, and all have the same pixels to the metre.
package lightmap

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	// Gap is the least number of pixels between two charts. Half of it lies between a chart and the edge.
	Gap = 4
	// MaxSize is the side of the largest lightmap, unless the gaps alone need more. A large mesh gets larger pixels.
	MaxSize = 2048
)

// Triangle is three finite corners.
type Triangle [3][3]float32

// Options says how to unwrap.
type Options struct {
	// Pixel is the side of a pixel on the mesh.
	Pixel float64
	// HeightField promises that no triangle lies over another along Y. The mesh is then one
	// chart as seen from above, which has no seams, but fewer pixels where it is steep.
	HeightField bool
}

// Layout is where the triangles are in a lightmap.
type Layout struct {
	// Size is the side of the lightmap in pixels.
	Size int
	// Faces runs beside the triangles.
	Faces []Face
}

// Face is the place of one triangle. Corners that are in one place and one chart have the same UV.
type Face struct {
	Chart int
	UVs   [3][2]float32
}

// Unwrap lays out at least one triangle. The same triangles give the same layout.
func Unwrap(triangles []Triangle, o Options) Layout {
	var charts []*chart
	if o.HeightField {
		charts = []*chart{fromAbove(triangles)}
	} else {
		charts = findCharts(triangles)
	}
	slices.SortStableFunc(charts, func(a, b *chart) int { return cmp.Compare(b.size()[1], a.size()[1]) })
	pixel, side := fit(charts, o.Pixel)

	layout := Layout{Size: int(side), Faces: make([]Face, len(triangles))}
	for number, c := range charts {
		corner := c.at.Add(c.block(pixel).Sub(c.size().Mul(1 / pixel)).Mul(0.5)) // it lies in the middle of its block
		for _, i := range c.members {
			layout.Faces[i].Chart = number
			for j, p := range c.flatten(triangles[i]) {
				uv := corner.Add(p.Sub(c.lo).Mul(1 / pixel)).Mul(1 / side)
				layout.Faces[i].UVs[j] = [2]float32{float32(uv[0]), float32(uv[1])}
			}
		}
	}
	return layout
}

// fit places the charts with the smallest pixel, from one up, at which they fit into the largest lightmap.
func fit(charts []*chart, least float64) (pixel, side float64) {
	longest := 0.0
	for _, c := range charts {
		longest = max(longest, c.size()[0], c.size()[1])
	}
	for pixel = max(least, longest/(MaxSize-Gap)); ; pixel *= max(side/MaxSize, 1.05) {
		side = pack(charts, pixel)
		if side <= MaxSize || pixel >= longest {
			return pixel, side
		}
	}
}

// pack puts the charts, which come tallest first, on the shelves of a small square, and returns its side in pixels.
func pack(charts []*chart, pixel float64) (side float64) {
	area := 0.0
	for _, c := range charts {
		block := c.block(pixel)
		area += block[0] * block[1]
		side = max(side, block[0], block[1])
	}
	side = max(side, math.Ceil(math.Sqrt(area)))
	for !shelve(charts, pixel, side) {
		side = math.Ceil(side * 1.02)
	}
	return side
}

func shelve(charts []*chart, pixel, side float64) (fits bool) {
	var at mgl64.Vec2
	bottom := 0.0
	for _, c := range charts {
		block := c.block(pixel)
		if at[0]+block[0] > side {
			at = mgl64.Vec2{0, bottom}
		}
		c.at = at
		at[0] += block[0]
		bottom = max(bottom, at[1]+block[1])
	}
	return bottom <= side
}
