package mapimage

import (
	"fmt"
	"image"

	"fio-editor/document"
)

// losses counts the cells that a map image does not hold whole.
type losses struct{ heights, blanks, twins int }

// notes says what is lost when area of a layer becomes a map image.
func (lost losses) notes(level *document.Level, l *document.Layer, area image.Rectangle) (notes []string) {
	stacked, outside := 0, 0
	for _, at := range level.ChunkPositions(l.ID) {
		chunk := level.Chunk(l.ID, at)
		stacked += len(chunk.Loose)
		if at.Rect().In(area) {
			continue
		}
		for i, c := range &chunk.Cells {
			if !c.Empty() && !at.Cell(i).In(area) {
				outside++
			}
		}
	}
	for _, loss := range []struct {
		count int
		text  string
	}{
		{lost.heights, "heights are left out"},
		{stacked, "stacked and off-grid tiles are left out"},
		{len(l.CellFields), "the fields of single cells are left out"},
		{outside, "cells outside the layer's bounds are left out"},
		{lost.blanks, "empty cells are written as the value 0"},
		{lost.twins, "tiles that the catalog lists under several ids get the lowest"},
	} {
		if loss.count > 0 {
			notes = append(notes, fmt.Sprintf("%s (%d in all)", loss.text, loss.count))
		}
	}
	if area.Min != (image.Point{}) {
		notes = append(notes, fmt.Sprintf("the image's top left pixel is the cell at column %d, row %d", area.Min.X, area.Min.Y))
	}
	if origin := level.Placement(l).Origin; origin != (document.Vec3{}) {
		notes = append(notes, fmt.Sprintf("the layer's origin (%g, %g, %g) is left out", origin[0], origin[1], origin[2]))
	}
	if l.Grid.Kind != document.Orthogonal || l.Grid.Oblique() {
		notes = append(notes, "the layer's grid is not orthogonal, which the image does not record")
	}
	return notes
}
