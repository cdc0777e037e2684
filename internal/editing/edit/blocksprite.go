package edit

import (
	"errors"
	"image"

	"fio-editor/document"
)

// ErrNoBlock is the answer of what needs [BlockSprite] to succeed.
var ErrNoBlock = errors.New("these tiles are not one picture; pick one tile, or a rectangle of tiles from a sheet that has no spacing")

// BlockSprite returns the sprite that shows a whole pattern: its one tile, or the part of
// a sheet's image that its tiles fill. It reports false for any other pattern.
func BlockSprite(level *document.Level, p Pattern) (document.Sprite, bool) {
	if len(p.Cells) == 0 || p.IsValues() {
		return document.Sprite{}, false
	}
	first := p.Cells[0]
	if len(p.Cells) == 1 {
		return document.Sprite{Tile: first.Cell.WithHeight(0)}, true
	}
	set := level.Tileset(first.Cell.Sheet())
	if set == nil || set.IsCollection() {
		return document.Sprite{}, false
	}
	var whole image.Rectangle
	for _, c := range p.Cells {
		plain := c.Cell.WithHeight(0) == document.TileCell(first.Cell.Sheet(), c.Cell.Tile())
		if !plain || c.At.Sub(first.At) != c.Cell.Tile().Place().Sub(first.Cell.Tile().Place()) {
			return document.Sprite{}, false
		}
		_, part := set.Art(c.Cell.Tile())
		whole = whole.Union(part)
	}
	if whole.Dx()*whole.Dy() != len(p.Cells)*set.TileSize.X*set.TileSize.Y {
		return document.Sprite{}, false
	}
	return document.Sprite{Image: set.Image, Rect: whole}, true
}

// SpriteSize returns the size of a sprite in units, or zero if only its image file knows.
func SpriteSize(level *document.Level, s document.Sprite) document.Vec2 { return spriteSize(level, s) }
