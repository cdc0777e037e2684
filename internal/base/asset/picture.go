package asset

import (
	"image"
	"image/color"

	"fio-editor/document"
)

// maxPlaceholder bounds the side of a placeholder, whose size comes from a
// file's claim about an image that is not there.
const maxPlaceholder = 2048

// Placeholder returns the loud picture that stands for a missing one.
func Placeholder(size image.Point) *image.NRGBA {
	if size.X <= 0 || size.Y <= 0 {
		size = image.Pt(16, 16)
	}
	out := image.NewNRGBA(image.Rect(0, 0, min(size.X, maxPlaceholder), min(size.Y, maxPlaceholder)))
	colors := [2]color.NRGBA{{R: 255, B: 255, A: 255}, {R: 32, B: 32, A: 255}}
	for y := range out.Rect.Dy() {
		for x := range out.Rect.Dx() {
			out.SetNRGBA(x, y, colors[(x/8+y/8)&1])
		}
	}
	return out
}

// TilePicture returns what a cell shows, with colour key, palette and square
// orientation applied, or the placeholder when its art is missing.
func TilePicture(src Source, level *document.Level, c document.Cell) image.Image {
	ts := level.Tileset(c.Sheet())
	if ts == nil {
		return Placeholder(level.Settings().Grid.Cell)
	}
	path, rect := ts.Art(c.Tile())
	if path == "" {
		return Placeholder(ts.TileSize)
	}
	m, err := src.Image(path)
	if err == nil && rect.Empty() {
		rect = m.RGBA.Rect
	}
	if err != nil || !rect.In(m.RGBA.Rect) {
		return Placeholder(rect.Size())
	}
	return oriented(m.Recolored(rect, ts.ColorKey, level.Palette(c.Palette())), c.Orient())
}

func oriented(art *image.NRGBA, o document.Orient) *image.NRGBA {
	if o&^document.Turn120 == 0 {
		return art
	}
	size := art.Rect.Size()
	if o&document.FlipDiagonal != 0 {
		size.X, size.Y = size.Y, size.X
	}
	out := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			from := image.Pt(x, y)
			if o&document.FlipX != 0 {
				from.X = size.X - 1 - x
			}
			if o&document.FlipY != 0 {
				from.Y = size.Y - 1 - y
			}
			if o&document.FlipDiagonal != 0 {
				from.X, from.Y = from.Y, from.X
			}
			out.SetNRGBA(x, y, art.NRGBAAt(from.X, from.Y))
		}
	}
	return out
}

// SheetPicture returns the whole image of a tileset with its colour key and,
// unless p is nil, a palette applied. It is the placeholder when the image is
// missing or the tileset is a collection. The caller must not write to it.
func SheetPicture(src Source, ts *document.Tileset, p *document.Palette) image.Image {
	if !ts.IsCollection() {
		if m, err := src.Image(ts.Image); err == nil {
			if ts.ColorKey.A == 0 && (p == nil || m.Indexed == nil) {
				return m.RGBA
			}
			return m.Recolored(m.RGBA.Rect, ts.ColorKey, p)
		}
	}
	return Placeholder(ts.ImageSize)
}
