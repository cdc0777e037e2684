package edit

import (
	"fmt"
	"image"

	"fio-editor/document"
	"fio-editor/internal/base/look"
)

// MakeOfTiles gives an entity the look of a block of cells, of which the empty ones are holes.
func MakeOfTiles(level *document.Level, e *document.Entity, span image.Point, cellAt func(image.Point) document.Cell) error {
	if span.X*span.Y > look.MaxTiles {
		return fmt.Errorf("%d × %d is more than the %d tiles that one entity can be made of", span.X, span.Y, look.MaxTiles)
	}
	rows := make([]document.Value, span.Y)
	for y := range rows {
		rows[y] = document.Value{Kind: document.ListValue, List: make([]document.Value, span.X)}
		for x := range span.X {
			tile := document.Value{Kind: document.TileValue}
			cell := cellAt(image.Pt(x, y))
			if set := level.Tileset(cell.Sheet()); set != nil && !cell.Empty() {
				tile = look.OfTile(set, cell.Tile()).Value()
				tile.Clip.Orient = cell.Orient() &^ document.Turn120
			}
			rows[y].List[x] = tile
		}
	}
	e.Fields = e.Fields.With(look.TilesField, document.Value{Kind: document.ListValue, List: rows})
	return nil
}
