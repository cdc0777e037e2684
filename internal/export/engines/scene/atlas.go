package scene

import (
	"fmt"
	"image"
	"math/bits"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/projection"
)

const (
	// A page is so wide and at most so high, unless one picture needs more.
	pageWidth, pageHeight = 1024, 2048
	// rim is how far the edge texels of a tile are repeated, so that its neighbour never shows.
	rim = 2
)

// atlas packs the tiles and sprites that are used, with their palettes and colour
// keys applied. Those that are opaque, cut out and blended have pages of their own.
type atlas struct {
	art    *projection.Art
	places map[projection.Look]place
	pages  []*page
}

// place is where a look lies in the atlas, in texels.
type place struct {
	*page
	lo, hi document.Vec2
}

// page is filled in rows. Its picture has no image until it is settled.
type page struct {
	*Picture
	alpha      asset.AlphaMode
	next, used image.Point
	images     []placedImage
}

type placedImage struct {
	at     image.Point
	texels *image.NRGBA
}

// alphaOf judges a picture as the editor shows it, which blends every soft texel.
func alphaOf(m *image.NRGBA) (mode asset.AlphaMode) {
	for texel := range slices.Chunk(m.Pix, 4) {
		switch {
		case texel[3] == 0:
			mode = asset.CutOut
		case texel[3] < 255:
			return asset.Blended
		}
	}
	return mode
}

// place returns where a region shows at the start, upright and in a palette's colours.
func (a *atlas) place(region int32, palette document.PaletteKey) place {
	look := projection.NewLook(a.art.Regions[region].Shown, palette)
	if p, ok := a.places[look]; ok {
		return p
	}
	texels := a.art.Texels(look)
	alpha, room := alphaOf(texels), texels.Rect.Inset(-rim).Size()
	i := slices.IndexFunc(a.pages, func(p *page) bool { return p.alpha == alpha && p.makeRoom(room) })
	if i < 0 {
		name := fmt.Sprintf("atlas %d", len(a.pages)+1)
		i, a.pages = len(a.pages), append(a.pages, &page{Picture: &Picture{Name: name, Atlas: true}, alpha: alpha})
	}
	p := a.pages[i]
	p.images = append(p.images, placedImage{p.next, texels})
	lo, hi := p.next.Add(image.Pt(rim, rim)), p.next.Add(room).Sub(image.Pt(rim, rim))
	p.next.X += room.X
	p.used = image.Pt(max(p.used.X, p.next.X), max(p.used.Y, p.next.Y+room.Y))
	a.places[look] = place{p, document.Vec2{float64(lo.X), float64(lo.Y)}, document.Vec2{float64(hi.X), float64(hi.Y)}}
	return a.places[look]
}

// makeRoom reports whether something of a size fits, and starts a row if it needs one.
func (p *page) makeRoom(size image.Point) bool {
	at := p.next
	if at.X+size.X > pageWidth {
		at = image.Pt(0, p.used.Y)
	}
	if at.X+size.X > pageWidth || at.Y+size.Y > pageHeight {
		return false
	}
	p.next = at
	return true
}

// normalizeUVs turns the UVs of a part from texels into shares of its page, once all has been placed.
func (a *atlas) normalizeUVs(part *Part) {
	p := a.pages[slices.IndexFunc(a.pages, func(p *page) bool { return p.Picture == part.Material.Picture })]
	if p.Image == nil {
		p.paint()
	}
	w, h := float32(p.Image.Rect.Dx()), float32(p.Image.Rect.Dy())
	for i := range part.Vertices {
		uv := &part.Vertices[i].UV
		uv[0], uv[1] = uv[0]/w, uv[1]/h
	}
}

func (p *page) paint() {
	// Some engines rescale a picture whose sides are no powers of two.
	side := func(n int) int { return 1 << bits.Len(uint(n-1)) }
	p.Image = image.NewNRGBA(image.Rect(0, 0, side(p.used.X), side(p.used.Y)))
	width, painted := p.Image.Rect.Dx(), make([]bool, len(p.Image.Pix)/4)
	for _, h := range p.images {
		size := h.texels.Rect.Size()
		for y := range size.Y + 2*rim {
			for x := range size.X + 2*rim {
				p.Image.SetNRGBA(h.at.X+x, h.at.Y+y, h.texels.NRGBAAt(min(max(x-rim, 0), size.X-1), min(max(y-rim, 0), size.Y-1)))
				painted[(h.at.Y+y)*width+h.at.X+x] = true
			}
		}
	}
	// The edges run on into the rest, which would be black specks where an engine makes mipmaps anyway.
	for i, done := range painted {
		from := i - 1
		if i%width == 0 || i/width >= p.used.Y {
			from = i - width
		}
		if !done {
			copy(p.Image.Pix[4*i:][:4], p.Image.Pix[4*from:])
		}
	}
}
