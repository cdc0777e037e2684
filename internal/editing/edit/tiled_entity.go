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
	setTilePalettes(e, span, func(at image.Point) document.PaletteKey { return cellAt(at).Palette() })
	return nil
}

// setTilePalettes stores the palettes of the tiles that an entity is made of, if any has one.
func setTilePalettes(e *document.Entity, span image.Point, paletteAt func(image.Point) document.PaletteKey) {
	rows, used := make([]document.Value, span.Y), false
	for y := range rows {
		rows[y] = document.Value{Kind: document.ListValue, List: make([]document.Value, span.X)}
		for x := range span.X {
			key := paletteAt(image.Pt(x, y))
			rows[y].List[x] = document.Value{Kind: document.IntValue, Int: int64(key)}
			used = used || key != 0
		}
	}
	e.Fields = e.Fields.Without(look.PalettesField)
	if used {
		e.Fields = e.Fields.With(look.PalettesField, document.Value{Kind: document.ListValue, List: rows})
	}
}

// Entity makes an entity of the other level, which the caller has copied, show in the transaction's level what it showed there.
func (a *Importer) Entity(e *document.Entity) {
	e.Sprite.Tile = a.Cell(e.Sprite.Tile)
	if _, has := e.Fields.Get(look.PalettesField); !has || a.from == a.tx.Level() {
		return
	}
	if tiles := look.TilesOf(e); !tiles.Empty() {
		setTilePalettes(e, tiles.Span(), func(at image.Point) document.PaletteKey { return a.palette(tiles.Palette(at)) })
	}
}
