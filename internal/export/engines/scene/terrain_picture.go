package scene

import (
	"image"
	"math"

	"fio-editor/internal/terrain/paint"
	"fio-editor/projection"
)

// maxPaintPixels is how many pixels each way the picture of terrain takes for the sake of its paint.
const maxPaintPixels = 1024

// picture colours the ground as the views do from far away, where each material has one colour.
func (g grid) picture(art *projection.Art) *image.NRGBA {
	colors := paint.Colors{TerrainLook: g.terrain.Look, Shore: g.terrain.Shore, Peak: g.terrain.Peak}
	if g.Imagery != nil && len(colors.Materials) == 0 {
		return g.Imagery
	}
	for _, m := range colors.Materials {
		colors.Means[m.Slot] = art.Pictures[g.terrain.Pictures[m.Slot]].Gist().Mean
	}
	size := g.pictureSize()
	m := image.NewNRGBA(image.Rectangle{Max: size})
	columns, rows := nearestLines(g.Columns, size.X), nearestLines(g.Rows, size.Y)
	for y, row := range rows {
		var spot paint.Spot
		for x, column := range columns {
			if x == 0 || column != columns[x-1] {
				spot.Height, spot.Slope = g.height(column, row), g.normal(column, row).Vec2().Len()
			}
			u, v := (float64(x)+0.5)/float64(size.X), (float64(y)+0.5)/float64(size.Y)
			if g.Imagery != nil {
				spot.Imagery = g.Imagery.NRGBAAt(int(u*float64(g.Imagery.Rect.Dx())), int(v*float64(g.Imagery.Rect.Dy())))
			}
			if len(colors.Materials) > 0 {
				spot.Weights = g.edits.Weights(g.At(u, v))
			}
			m.SetNRGBA(x, y, colors.At(spot))
		}
	}
	return m
}

// pictureSize has a pixel for each of the imagery or else for each cell, and up to a limit one for each node that can be painted.
func (g grid) pictureSize() image.Point {
	size := g.Even
	if g.Imagery != nil {
		size = g.Imagery.Rect.Size()
	}
	if len(g.terrain.Look.Materials) == 0 || !g.edits.Edited() {
		return size
	}
	nodes := func(meters float64) int { return int(min(math.Ceil(meters/g.edits.Grid.Step), maxPaintPixels)) }
	return image.Pt(max(size.X, nodes(g.Max[0]-g.Min[0])), max(size.Y, nodes(g.Max[1]-g.Min[1])))
}

// nearestLines returns the index of the line that is nearest to the middle of each pixel. The lines go from 0 to 1.
func nearestLines(lines []float64, pixels int) []int {
	nearest, line := make([]int, pixels), 0
	for i := range nearest {
		at := (float64(i) + 0.5) / float64(pixels)
		for line+1 < len(lines) && lines[line+1]-at < at-lines[line] {
			line++
		}
		nearest[i] = line
	}
	return nearest
}
