// Package asset holds decoded images and models, and the interface through which
// the drawing side gets them. It reads no files itself.
package asset

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io/fs"

	"fio-editor/document"
)

// Image is a decoded picture whose top left is 0,0. Nobody writes to it.
type Image struct {
	RGBA *image.NRGBA
	// Indexed is nil unless the file is indexed.
	Indexed *image.Paletted
	// Animation is nil unless it is several frames side by side.
	Animation *Animation
}

// Source finds assets by path. It returns the same *Image or *Model for a path
// until the file is read again.
type Source interface {
	Image(document.Path) (*Image, error)
	Model(document.Path) (*Model, error)
	// Material returns the path, for Image, of the material with a name (see
	// [document.Path.Named]) in the first of the libraries that has it.
	Material(name string, libraries []document.Path) (document.Path, error)
}

// Material is one picture of a library.
type Material struct {
	Name    string        // for [document.NamedMaterial]
	Path    document.Path // for [Source.Image]
	Library document.Path // the WAD file or folder that it is in
}

// ImagesOnly completes a [Source] that has no models and no named materials.
type ImagesOnly struct{}

// Model implements [Source].
func (ImagesOnly) Model(p document.Path) (*Model, error) {
	return nil, fmt.Errorf("%s: %w", p, fs.ErrNotExist)
}

// Material implements [Source].
func (ImagesOnly) Material(name string, _ []document.Path) (document.Path, error) {
	return "", fmt.Errorf("%s: %w", name, fs.ErrNotExist)
}

// NewImage converts a decoded picture. It may keep src's pixels.
func NewImage(src image.Image) *Image {
	bounds := image.Rectangle{Max: src.Bounds().Size()}
	switch src := src.(type) {
	case *image.NRGBA:
		return &Image{RGBA: &image.NRGBA{Pix: src.Pix, Stride: src.Stride, Rect: bounds}}
	case *image.Paletted:
		m := &Image{Indexed: &image.Paletted{Pix: src.Pix, Stride: src.Stride, Rect: bounds, Palette: src.Palette}}
		m.RGBA = m.Recolored(bounds, document.Color{}, nil)
		return m
	case *image.RGBA:
		if src.Opaque() { // then premultiplying has changed nothing
			return &Image{RGBA: &image.NRGBA{Pix: src.Pix, Stride: src.Stride, Rect: bounds}}
		}
	case *image.YCbCr, *image.Gray: // which are drawn quickly only onto an RGBA
		opaque := image.NewRGBA(bounds)
		draw.Draw(opaque, bounds, src, src.Bounds().Min, draw.Src)
		return NewImage(opaque)
	}
	out := image.NewNRGBA(bounds)
	draw.Draw(out, bounds, src, src.Bounds().Min, draw.Src)
	return &Image{RGBA: out}
}

// Recolored returns a copy of the part r of m. Texels of the colour key are
// clear, unless the key's alpha is 0, and an indexed image takes p's colours
// when p is not nil.
func (m *Image) Recolored(r image.Rectangle, key document.Color, p *document.Palette) *image.NRGBA {
	out := image.NewNRGBA(image.Rectangle{Max: r.Size()})
	if m.Indexed != nil {
		colors := m.Colors(key, p)
		inside := r.Intersect(m.Indexed.Rect)
		for y := inside.Min.Y; y < inside.Max.Y; y++ {
			row := out.Pix[out.PixOffset(inside.Min.X-r.Min.X, y-r.Min.Y):]
			for x, index := range m.Indexed.Pix[m.Indexed.PixOffset(inside.Min.X, y):][:inside.Dx()] {
				c := colors[index]
				*(*[4]uint8)(row[4*x:]) = [4]uint8{c.R, c.G, c.B, c.A}
			}
		}
		return out
	}
	inside := r.Intersect(m.RGBA.Rect)
	for y := inside.Min.Y; y < inside.Max.Y; y++ {
		row := out.Pix[out.PixOffset(inside.Min.X-r.Min.X, y-r.Min.Y):][:4*inside.Dx()]
		copy(row, m.RGBA.Pix[m.RGBA.PixOffset(inside.Min.X, y):])
		for i := 0; key.A != 0 && i < len(row); i += 4 {
			if row[i] == key.R && row[i+1] == key.G && row[i+2] == key.B {
				clear(row[i : i+4])
			}
		}
	}
	return out
}

// Colors returns what each index of an indexed image shows. An index whose own
// colour is the key stays clear under every palette.
func (m *Image) Colors(key document.Color, p *document.Palette) *[256]document.Color {
	var colors [256]document.Color
	for i := range colors {
		if i < len(m.Indexed.Palette) {
			colors[i], _ = color.NRGBAModel.Convert(m.Indexed.Palette[i]).(color.NRGBA)
		}
		switch {
		case Keyed(colors[i], key), p != nil && i == p.Transparent:
			colors[i] = document.Color{}
		case p != nil && i < len(p.Colors):
			colors[i] = p.Colors[i]
		}
	}
	return &colors
}

// Keyed reports whether the colour key makes c clear.
func Keyed(c, key document.Color) bool {
	return key.A != 0 && c.R == key.R && c.G == key.G && c.B == key.B
}
