package atlas

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/projection"
)

// texels is a rectangle of art: premultiplied colours, and indices as a [Page] has them.
type texels struct {
	size            image.Point
	colors, indices []uint8
}

// cutter copies regions out of pictures. Each cut takes the memory of the one before.
type cutter struct {
	buffer texels
	last   *projection.Picture
	// applies is 255 for the indices of the last picture that palettes may colour.
	applies [256]uint8
}

func (c *cutter) cut(p *projection.Picture, rect image.Rectangle) texels {
	t, inside := texels{size: rect.Size()}, rect.Intersect(p.Image.RGBA.Rect)
	c.buffer.colors = zeroed(c.buffer.colors, 4*t.size.X*t.size.Y)
	t.colors = c.buffer.colors
	place := func(y int) int { return (y-rect.Min.Y)*t.size.X + inside.Min.X - rect.Min.X }
	for y := inside.Min.Y; y < inside.Max.Y; y++ {
		to := t.colors[4*place(y):][:4*inside.Dx()]
		copy(to, row(p.Image, inside, y))
		premultiply(to, p.Key)
	}
	indexed := p.Image.Indexed
	if indexed == nil {
		return t
	}
	if p != c.last {
		c.last = p
		for i, own := range p.Image.Colors(document.Color{}, nil) {
			c.applies[i] = 255
			if asset.Keyed(own, p.Key) {
				c.applies[i] = 0
			}
		}
	}
	c.buffer.indices = zeroed(c.buffer.indices, 2*t.size.X*t.size.Y)
	t.indices = c.buffer.indices
	for y := inside.Min.Y; y < inside.Max.Y; y++ {
		to := t.indices[2*place(y):]
		for x, index := range indexed.Pix[indexed.PixOffset(inside.Min.X, y):][:inside.Dx()] {
			to[2*x], to[2*x+1] = index, c.applies[index]
		}
	}
	return t
}

func zeroed(old []uint8, size int) []uint8 { return append(old[:0], make([]uint8, size)...) }

// row returns the colours of one row of a part of m.
func row(m *asset.Image, part image.Rectangle, y int) []uint8 {
	return m.RGBA.Pix[m.RGBA.PixOffset(part.Min.X, y):][:4*part.Dx()]
}

// alike reports whether a part of two images is sure to give the same texels.
func alike(a, b *asset.Image, part image.Rectangle) bool {
	if a.Indexed != nil || b.Indexed != nil || !part.In(a.RGBA.Rect) || !part.In(b.RGBA.Rect) {
		return false
	}
	for y := part.Min.Y; y < part.Max.Y; y++ {
		if !bytes.Equal(row(a, part, y), row(b, part, y)) {
			return false
		}
	}
	return true
}

// premultiply changes a run of colours in place, and clears those of the key.
func premultiply(colors []uint8, key document.Color) {
	for ; len(colors) >= 4; colors = colors[4:] {
		if colors[3] == 255 && key.A == 0 {
			continue
		}
		c := document.Color{R: colors[0], G: colors[1], B: colors[2], A: colors[3]}
		if c.A == 0 || asset.Keyed(c, key) {
			clear(colors[:4])
			continue
		}
		q := Premultiplied(c)
		colors[0], colors[1], colors[2] = q.R, q.G, q.B
	}
}

// Premultiplied returns c with its colour scaled by its alpha.
func Premultiplied(c document.Color) color.RGBA {
	scale := func(v uint8) uint8 { return uint8((uint32(v)*uint32(c.A) + 127) / 255) }
	return color.RGBA{R: scale(c.R), G: scale(c.G), B: scale(c.B), A: c.A}
}

// halved averages colours two by two, repeating an odd last row or column.
// Indices cannot be averaged, so the first of each four is kept. It writes over t.
func (t texels) halved() texels {
	// spread gives each channel of a colour 16 bits, so that four colours add up at once.
	spread := func(colors []uint8, x int) uint64 {
		c := uint64(binary.LittleEndian.Uint32(colors[4*x:]))
		return (c | c<<24) & lanes
	}
	w, to := t.size.X, 0
	for y := 0; y < t.size.Y; y += 2 {
		upper, lower := t.colors[4*y*w:], t.colors[4*min(y+1, t.size.Y-1)*w:]
		for x := 0; x < w; x, to = x+2, to+1 {
			next := min(x+1, w-1)
			mean := (spread(upper, x) + spread(upper, next) + spread(lower, x) + spread(lower, next) + 2*(lanes/255)) >> 2 & lanes
			binary.LittleEndian.PutUint32(t.colors[4*to:], uint32(mean|mean>>24))
			if t.indices != nil {
				t.indices[2*to], t.indices[2*to+1] = t.indices[2*(y*w+x)], t.indices[2*(y*w+x)+1]
			}
		}
	}
	t.size, t.colors = t.size.Add(image.Pt(1, 1)).Div(2), t.colors[:4*to]
	return t
}

const lanes = 0x00ff_00ff_00ff_00ff

// Whole returns all of a picture, premultiplied, and halved until no side exceeds limit.
func Whole(p *projection.Picture, limit int) *image.RGBA {
	t := new(cutter).cut(&projection.Picture{Image: &asset.Image{RGBA: p.Image.RGBA}, Key: p.Key}, p.Image.RGBA.Rect)
	for max(t.size.X, t.size.Y) > limit {
		t = t.halved()
	}
	return &image.RGBA{Pix: t.colors, Stride: 4 * t.size.X, Rect: image.Rectangle{Max: t.size}}
}

// Palettes returns a row of colours for each palette key, as art.glsl reads them.
func Palettes(art *projection.Art) *image.RGBA {
	m := image.NewRGBA(image.Rect(0, 0, 256, len(art.Palettes)))
	for key, p := range &art.Palettes {
		for i := range 256 {
			switch {
			case p != nil && i == p.Transparent:
			case p != nil && i < len(p.Colors):
				m.SetRGBA(i, key, Premultiplied(p.Colors[i]))
			default:
				m.SetRGBA(i, key, color.RGBA{R: 255}) // no premultiplied colour is this
			}
		}
	}
	return m
}
