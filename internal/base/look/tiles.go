package look

import (
	"cmp"
	"image"
	"iter"

	"fio-editor/document"
)

// TilesField names the field of an entity that is made of tiles. It is a list of rows, and
// each row is a list of tiles, of which one with no image is a hole. They fill the entity's rectangle.
const TilesField = "tiles"

// PalettesField names the field that has the key of each tile's palette, in rows like those
// of [TilesField]. An entity whose tiles all have their own colours lacks it.
const PalettesField = "tile_palettes"

// MaxTiles is the most tiles, holes included, that one entity is made of.
const MaxTiles = 4096

// Tiles is the block of tiles that an entity is made of. The zero Tiles has none.
type Tiles struct {
	rows, palettes []document.Value
	columns        int
	size           document.Vec2
}

// TilesOf returns the tiles of an entity. It has none unless it is a rectangle with no sprite.
func TilesOf(e *document.Entity) Tiles {
	if e.Shape.Kind != document.RectShape || !e.Sprite.IsZero() || e.Shape.Size[0] <= 0 || e.Shape.Size[1] <= 0 {
		return Tiles{}
	}
	v, _ := e.Fields.Get(TilesField)
	palettes, _ := e.Fields.Get(PalettesField)
	t := Tiles{rows: v.List, palettes: palettes.List, size: e.Shape.Size}
	for _, row := range t.rows {
		t.columns = max(t.columns, len(row.List))
	}
	if t.columns*len(t.rows) <= MaxTiles {
		for range t.All() {
			return t
		}
	}
	return Tiles{}
}

// Empty reports whether there are no tiles.
func (t Tiles) Empty() bool { return t.columns == 0 }

// Span returns the number of columns and rows.
func (t Tiles) Span() image.Point { return image.Pt(t.columns, len(t.rows)) }

// All yields each tile with its cell.
func (t Tiles) All() iter.Seq2[image.Point, document.Value] {
	return func(yield func(image.Point, document.Value) bool) {
		for y, row := range t.rows {
			for x, v := range row.List {
				if v.Kind == document.TileValue && v.File != "" && !yield(image.Pt(x, y), v) {
					return
				}
			}
		}
	}
}

// Palette returns the key of the palette that colours the tile in a cell, or 0.
func (t Tiles) Palette(cell image.Point) document.PaletteKey {
	if cell.Y >= len(t.palettes) || cell.X >= len(t.palettes[cell.Y].List) {
		return 0
	}
	return document.PaletteKey(t.palettes[cell.Y].List[cell.X].Int)
}

// Corner returns the top left of a cell, measured from that of the rectangle.
func (t Tiles) Corner(cell image.Point) document.Vec2 {
	return document.Vec2{t.size[0] * float64(cell.X) / float64(t.columns), t.size[1] * float64(cell.Y) / float64(len(t.rows))}
}

// Blocks covers the tiles with rectangles of cells, and leaves the holes out.
func (t Tiles) Blocks() []image.Rectangle {
	var runs []image.Rectangle
	for cell := range t.All() {
		if n := len(runs); n > 0 && runs[n-1].Min.Y == cell.Y && runs[n-1].Max.X == cell.X {
			runs[n-1].Max.X++
		} else {
			runs = append(runs, document.CellRect(cell))
		}
	}
	var blocks []image.Rectangle
	for _, run := range runs {
		if n := len(blocks); n > 0 && blocks[n-1].Min.X == run.Min.X && blocks[n-1].Max == image.Pt(run.Max.X, run.Min.Y) {
			blocks[n-1].Max.Y++
		} else {
			blocks = append(blocks, run)
		}
	}
	return blocks
}

// OfTile returns a tile as a part of its image. The tile's animation comes along
// if its frames lie evenly spaced on that image; all then last as long as the first.
func OfTile(set *document.Tileset, id document.TileID) (s document.Sprite) {
	s.Image, s.Rect = set.Art(id)
	animation := set.Tile(id).Animation
	frames := animation.Frames
	if len(frames) < 2 || len(frames) > document.MaxSpriteFrames || set.IsCollection() {
		return s
	}
	_, first := set.Art(frames[0].Tile)
	_, second := set.Art(frames[1].Tile)
	step := second.Min.Sub(first.Min)
	for i, f := range frames {
		if _, rect := set.Art(f.Tile); rect != first.Add(step.Mul(i)) {
			return s
		}
	}
	s.Rect = first
	s.Frames, s.FrameStep = len(frames), step
	s.FrameMillis = cmp.Or(animation.FrameTicks*1000/document.TicksPerSecond, frames[0].Millis)
	return s
}
