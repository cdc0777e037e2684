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
	columns, rows := cellsOf(g.Columns, size.X), cellsOf(g.Rows, size.Y)
	heights, slopes := make([]float64, len(g.Columns)), make([]float64, len(g.Columns))
	for y, row := range rows {
		for x := range g.Columns {
			heights[x] = row.blend(g.height(x, row.line), g.height(x, row.line+1))
			slopes[x] = row.blend(g.normal(x, row.line).Vec2().Len(), g.normal(x, row.line+1).Vec2().Len())
		}
		for x, column := range columns {
			spot := paint.Spot{
				Height: column.blend(heights[column.line], heights[column.line+1]),
				Slope:  column.blend(slopes[column.line], slopes[column.line+1]),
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

// inCell is a place that lies a share of the way from one line of the grid to the next.
type inCell struct {
	line  int
	share float64
}

func (c inCell) blend(atLine, atNext float64) float64 { return atLine + (atNext-atLine)*c.share }

// cellsOf returns where the middle of each pixel lies among lines that go from 0 to 1.
func cellsOf(lines []float64, pixels int) []inCell {
	cells, line := make([]inCell, pixels), 0
	for i := range cells {
		at := (float64(i) + 0.5) / float64(pixels)
		for line+2 < len(lines) && lines[line+1] < at {
			line++
		}
		cells[i] = inCell{line, (at - lines[line]) / (lines[line+1] - lines[line])}
	}
	return cells
}
