package search

import (
	"fmt"
	"image"
	"iter"
	"strings"

	"fio-editor/document"
)

// Tiles yields each tile or value of a layer, stacked ones too, without its flips, palette and height.
func Tiles(level *document.Level, layer document.ID) iter.Seq2[image.Point, document.Cell] {
	return func(yield func(image.Point, document.Cell) bool) {
		for at, c := range level.Cells(layer) {
			if !yield(at, c.Art()) {
				return
			}
		}
		for _, at := range level.ChunkPositions(layer) {
			for _, t := range level.Chunk(layer, at).Loose {
				if !yield(at.Cell(t.Index), t.Cell.Art()) {
					return
				}
			}
		}
	}
}

// TileText names a tile in the same way in every level that has its picture, as in
// "cave.png (3, 1) hazard". It is empty for an empty cell.
func TileText(level *document.Level, c document.Cell) string {
	if c.Empty() {
		return ""
	}
	if c.IsValue() {
		return fmt.Sprintf("value (%d)", c.Value())
	}
	at, ts := c.Tile().Place(), level.Tileset(c.Sheet())
	if ts == nil {
		return fmt.Sprintf("missing tileset (%d, %d)", at.X, at.Y)
	}
	picture, _ := ts.Art(c.Tile())
	text := picture.Base()
	if !ts.IsCollection() {
		text += fmt.Sprintf(" (%d, %d)", at.X, at.Y)
	}
	return strings.TrimSpace(text + " " + ts.Tile(c.Tile()).Class)
}

// layerTileText is [TileText] with the name that a layer gives a value.
func layerTileText(level *document.Level, l *document.Layer, c document.Cell) string {
	for _, v := range l.Values {
		if c == document.ValueCell(v.Value) && v.Name != "" {
			return v.Name + " " + TileText(level, c)
		}
	}
	return TileText(level, c)
}
