package ruletool

import (
	"image"
	"iter"

	"fio-editor/document"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/editing/tool"
	"fio-editor/viewport/overlay"
	"fio-editor/viewport/pick"
)

// markUntiled shows those values of an invisible value layer that its rules give no tile, since nothing else would.
func markUntiled(ctl *tool.Controller, source *document.Layer, marks *overlay.List, view pick.View) {
	level := ctl.Level()
	if !level.Hidden(source.ID) && source.Opacity > 0 {
		return
	}
	var followers []document.ID
	for _, l := range rules.Layers(level) {
		if l.Rules.Source == source.ID && !level.Hidden(l.ID) {
			followers = append(followers, l.ID)
		}
	}
	if len(followers) == 0 {
		return
	}
	_, cells := sight(ctl, source, view)
	marks.Ghost.Layer = source.ID
	for pos := range chunksIn(cells) {
		marks.Ghost.Cells = append(marks.Ghost.Cells, untiledIn(level, source.ID, followers, pos)...)
	}
}

// untiledIn lists the values of one chunk on which none of some layers has a tile.
func untiledIn(level *document.Level, source document.ID, layers []document.ID, pos document.ChunkPos) (untiled []document.PlacedCell) {
	chunk := level.Chunk(source, pos)
	if chunk == nil {
		return nil
	}
	values := chunk.Cells
	for _, layer := range layers {
		tiles := level.Chunk(layer, pos)
		if tiles == nil {
			continue
		}
		for i, tile := range &tiles.Cells {
			if !tile.Empty() {
				values[i] = 0
			}
		}
		for _, t := range tiles.Loose {
			values[t.Index] = 0
		}
	}
	for i, value := range &values {
		if !value.Empty() {
			untiled = append(untiled, document.PlacedCell{At: pos.Cell(i), Cell: value})
		}
	}
	return untiled
}

// chunksIn yields the place of each chunk that holds a part of a range.
func chunksIn(cells image.Rectangle) iter.Seq[document.ChunkPos] {
	return func(yield func(document.ChunkPos) bool) {
		first, _ := document.Locate(cells.Min)
		corner := first.Rect().Min
		for y := corner.Y; y < cells.Max.Y; y += document.ChunkSide {
			for x := corner.X; x < cells.Max.X; x += document.ChunkSide {
				if pos, _ := document.Locate(image.Pt(x, y)); !yield(pos) {
					return
				}
			}
		}
	}
}
