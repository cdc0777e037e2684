package viewport

import (
	"encoding/binary"
	"image"

	"fio-editor/projection"
	"fio-editor/viewport/internal/gpu"
)

// Canvas is memory that keeps a view's picture from one frame to the next, so that
// a software renderer has to draw only what changes. Its pixels are blue, green,
// red and alpha, as window systems take them, in rows from the top.
type Canvas struct {
	pix  []byte
	size image.Point
	// holds is the view whose last picture this is.
	holds   *View
	changed []image.Rectangle
}

// NewCanvas returns a canvas in some memory, which has four bytes for each pixel
// and which nothing else writes to.
func NewCanvas(pix []byte, size image.Point) *Canvas { return &Canvas{pix: pix, size: size} }

func (c *Canvas) from(p image.Point) []byte { return c.pix[4*(p.Y*c.size.X+p.X):] }

// DrawOn brings a canvas up to date, at the canvas's size. It returns the parts
// that have changed, in a list that the next call writes over.
func (v *View) DrawOn(c *Canvas, t *projection.Tables, f Frame) []image.Rectangle {
	keeping := gpu.LostByCaller
	if v.canvas == c && c.holds == v {
		keeping = gpu.KeptByCaller
	}
	c.holds = nil // until the picture is whole
	c.changed = c.changed[:0]
	f.Camera.Size = c.size
	v.draw(t, f, keeping, c.take)
	v.canvas, c.holds = c, v
	return c.changed
}

func (c *Canvas) take(target *gpu.Target, part image.Rectangle) {
	shift, patches, patched := target.Patches()
	if !patched {
		target.ReadBGRA(c.from(part.Min), 4*c.size.X, image.Rectangle{Max: part.Size()})
		c.changed = append(c.changed, part)
		return
	}
	if shift == (image.Point{}) {
		c.changed = append(c.changed, patches...)
	} else {
		c.scroll(shift)
		c.changed = append(c.changed, part)
	}
	for _, r := range patches {
		target.ReadBGRA(c.from(r.Min), 4*c.size.X, r)
	}
}

// scroll moves the picture as one run of bytes. What wraps around an edge is among the patches.
func (c *Canvas) scroll(by image.Point) {
	pix, offset := c.pix[:4*c.size.X*c.size.Y], 4*(by.Y*c.size.X+by.X)
	if offset > 0 {
		copy(pix[offset:], pix)
	} else {
		copy(pix, pix[-offset:])
	}
}

// Set replaces the canvas's picture by one of the same size.
func (c *Canvas) Set(picture *image.RGBA) {
	c.holds = nil
	for y := range c.size.Y {
		from, to := picture.Pix[y*picture.Stride:][:4*c.size.X], c.from(image.Pt(0, y))
		const redAndBlue = 0x00ff00ff00ff00ff
		for ; len(from) >= 8; from, to = from[8:], to[8:] {
			two := binary.LittleEndian.Uint64(from)
			binary.LittleEndian.PutUint64(to, two&^redAndBlue|two<<16&0x00ff000000ff0000|two>>16&0x000000ff000000ff)
		}
		if len(from) > 0 {
			to[0], to[1], to[2], to[3] = from[2], from[1], from[0], from[3]
		}
	}
}
