// Package pix is a canvas for pixel art. A pixel is a letter that names an ink
// of the kit, so that art can be drawn in text and recoloured by letter.
package pix

import (
	"image"
	"image/color"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
)

// Clear is the pixel that shows nothing. Drawing it leaves what was there.
const Clear byte = 0

// Canvas is a picture. Drawing outside it does nothing.
type Canvas struct {
	W, H int
	pix  []byte
}

// New returns a clear canvas.
func New(w, h int) *Canvas { return &Canvas{w, h, make([]byte, w*h)} }

// Shaded returns a canvas on which each pixel is ink's answer.
func Shaded(w, h int, ink func(x, y int) byte) *Canvas {
	c := New(w, h)
	for i := range c.pix {
		c.pix[i] = ink(i%w, i/w)
	}
	return c
}

// Tile is [Shaded] for one square tile.
func Tile(ink func(x, y int) byte) *Canvas { return Shaded(kit.Unit, kit.Unit, ink) }

// Parse reads rows of letters that are set apart by white space. A dot is clear,
// and so is what a short row lacks.
func Parse(text string) *Canvas {
	rows, w := strings.Fields(text), 0
	for _, row := range rows {
		w = max(w, len(row))
	}
	return Shaded(w, len(rows), func(x, y int) byte {
		if x >= len(rows[y]) || rows[y][x] == '.' {
			return Clear
		}
		return rows[y][x]
	})
}

// At returns a pixel; outside the canvas it is clear.
func (c *Canvas) At(x, y int) byte {
	if x < 0 || y < 0 || x >= c.W || y >= c.H {
		return Clear
	}
	return c.pix[y*c.W+x]
}

// Set draws a pixel. A shadow that falls on something darkens it.
func (c *Canvas) Set(x, y int, ink byte) {
	if ink == Clear || x < 0 || y < 0 || x >= c.W || y >= c.H {
		return
	}
	if under := c.At(x, y); ink == kit.Shadow && under != Clear {
		ink = Darker(under)
	}
	c.pix[y*c.W+x] = ink
}

// Draw lays src on c with its top left at x, y, and returns c.
func (c *Canvas) Draw(src *Canvas, x, y int) *Canvas {
	for i, ink := range src.pix {
		c.Set(x+i%src.W, y+i/src.W, ink)
	}
	return c
}

// Rect fills a rectangle, and returns c.
func (c *Canvas) Rect(x, y, w, h int, ink byte) *Canvas {
	return c.Draw(Shaded(w, h, func(int, int) byte { return ink }), x, y)
}

// Oval returns a filled ellipse.
func Oval(w, h int, ink byte) *Canvas {
	return Shaded(w, h, func(x, y int) byte {
		if dx, dy := (2*x+1-w)*h, (2*y+1-h)*w; dx*dx+dy*dy > w*w*h*h {
			return Clear
		}
		return ink
	})
}

// Part returns a copy of a rectangle of c.
func (c *Canvas) Part(left, top, w, h int) *Canvas {
	return Shaded(w, h, func(x, y int) byte { return c.At(left+x, top+y) })
}

// Mirrored returns c with left and right swapped.
func (c *Canvas) Mirrored() *Canvas {
	return Shaded(c.W, c.H, func(x, y int) byte { return c.At(c.W-1-x, y) })
}

// Recolored returns c with each letter of from replaced by its match in to.
func (c *Canvas) Recolored(from, to string) *Canvas {
	return Shaded(c.W, c.H, func(x, y int) byte { return swap(c.At(x, y), from, to) })
}

// Outlined returns c with a line around it, a pixel larger on every side.
func (c *Canvas) Outlined(ink byte) *Canvas {
	out := New(c.W+2, c.H+2)
	shape := Shaded(c.W, c.H, func(x, y int) byte { return If(c.At(x, y) != Clear, ink, Clear) })
	return out.Draw(shape, 0, 1).Draw(shape, 2, 1).Draw(shape, 1, 0).Draw(shape, 1, 2).Draw(c, 1, 1)
}

// Standing returns a w×h canvas with c centred on it, lift pixels above its foot.
func (c *Canvas) Standing(w, h, lift int) *Canvas { return New(w, h).Draw(c, (w-c.W)/2, h-c.H-lift) }

// Shadowed returns c over a shadow of the given size at its foot.
func (c *Canvas) Shadowed(w, h int) *Canvas {
	return Oval(w, h, kit.Shadow).Standing(c.W, c.H, 0).Draw(c, 0, 0)
}

// Image returns c in the given inks.
func (c *Canvas) Image(inks kit.ColorTable) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, c.W, c.H))
	for i, ink := range c.pix {
		m.SetNRGBA(i%c.W, i/c.W, inks[ink])
	}
	return m
}

// Indexed returns c as an indexed image in the kit's inks, less its translucent shadows.
func (c *Canvas) Indexed() *image.Paletted {
	var palette color.Palette
	for _, ink := range kit.Inks().Indexed() {
		palette = append(palette, ink)
	}
	m, letters := image.NewPaletted(image.Rect(0, 0, c.W, c.H), palette), kit.IndexedLetters()
	for i, ink := range c.pix {
		m.Pix[i] = uint8(max(strings.IndexByte(letters, ink), 0))
	}
	return m
}

// Sheet is a canvas that is cut into the tiles of a tileset.
type Sheet struct {
	*Canvas
	tileset *document.Tileset
}

// NewSheet returns a clear sheet of the size that a tileset expects.
func NewSheet(t *document.Tileset) Sheet { return Sheet{New(t.ImageSize.X, t.ImageSize.Y), t} }

// Put draws pictures on a tile and on those to its right.
func (s Sheet) Put(first document.TileID, pictures ...*Canvas) {
	for i, c := range pictures {
		_, r := s.tileset.Art(kit.Beside(first, i, 0))
		s.Draw(c, r.Min.X, r.Min.Y)
	}
}

// Animate draws the frames of an animation from a tile to the right.
func (s Sheet) Animate(first document.TileID, frame func(n int) *Canvas) {
	for n := range kit.Frames {
		s.Put(kit.Beside(first, n, 0), frame(n))
	}
}
