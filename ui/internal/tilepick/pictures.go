// Package tilepick lets the user choose a tile, or a block of tiles, as a part of an image,
// and makes the small pictures by which panels show such parts and the values of enums.
package tilepick

import (
	"fmt"
	"image"
	"image/draw"
	"weak"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
)

// Part is a rectangle of an image. An empty Rect is all of it, and an empty Image is nothing.
type Part struct {
	Image document.Path
	Rect  image.Rectangle
}

// String names a part for a button.
func (p Part) String() string {
	switch {
	case p.Image == "":
		return "None"
	case p.Rect.Empty():
		return p.Image.Base()
	}
	return fmt.Sprintf("%s %d, %d", p.Image.Base(), p.Rect.Min.X, p.Rect.Min.Y)
}

// Pictures gives the same picture for the same request, until an image is read again. The zero value is ready for use.
type Pictures struct {
	parts    map[partKey]image.Image
	swatches map[document.Color]image.Image
}

type partKey struct {
	whole weak.Pointer[image.NRGBA]
	rect  image.Rectangle
}

// Of returns a part, or nil if it cannot be read.
func (p *Pictures) Of(src asset.Source, part Part) image.Image {
	if part.Image == "" || src == nil {
		return nil
	}
	decoded, err := src.Image(part.Image)
	if err != nil {
		return nil
	}
	if part.Rect.Empty() {
		return decoded.RGBA
	}
	key := partKey{weak.Make(decoded.RGBA), part.Rect.Intersect(decoded.RGBA.Rect)}
	if key.rect.Empty() {
		return nil
	}
	if p.parts == nil {
		p.parts = map[partKey]image.Image{}
	}
	if p.parts[key] == nil {
		m := image.NewNRGBA(image.Rectangle{Max: key.rect.Size()})
		draw.Draw(m, m.Rect, decoded.RGBA, key.rect.Min, draw.Src)
		p.parts[key] = m
	}
	return p.parts[key]
}

// OfValue returns the icon of an enum's value, or else a patch of its colour, or nil.
func (p *Pictures) OfValue(src asset.Source, v document.EnumValue) image.Image {
	if icon := p.Of(src, Part{v.Icon, v.IconRect}); icon != nil || v.Color.A == 0 {
		return icon
	}
	if p.swatches == nil {
		p.swatches = map[document.Color]image.Image{}
	}
	if p.swatches[v.Color] == nil {
		m := image.NewNRGBA(image.Rect(0, 0, 16, 16))
		draw.Draw(m, m.Rect.Inset(2), image.NewUniform(v.Color), image.Point{}, draw.Src)
		p.swatches[v.Color] = m
	}
	return p.swatches[v.Color]
}
