// Package atlas packs the regions of a level's art into pages. Each region has
// its own padded block and its own reductions, so none bleeds into another at
// any zoom. It is free of GL.
package atlas

import (
	"cmp"
	"image"
	"maps"
	"math"
	"math/bits"
	"slices"

	"fio-editor/internal/base/asset"
	"fio-editor/projection"
)

const (
	// reductions is how many times a region is halved, at most.
	reductions = 4
	// A page's side is between these, unless one region needs more.
	minSide, usualSide = 256, 2048
	// An [Entry] can address no more than this.
	maxSide, maxPages = 1 << 13, 1 << 6
)

// Atlas is the packed art of one level. The zero Atlas is empty.
type Atlas struct {
	// Side is that of a page's square of full-size art. The reductions lie to its
	// right, each below the one before, so a page is half as wide again.
	Side  int
	Pages []*Page
	// Indexed is set when some art has indices for palettes to colour.
	Indexed bool

	places  map[source]Entry
	images  []*asset.Image // by picture: what its places hold
	entries []Entry        // by region
	shelf   image.Rectangle
}

// Page is one layer of the atlas.
type Page struct {
	Colors *image.RGBA
	// Indices has two bytes a texel: an index, and 255 if palettes apply to it.
	// It is nil when the page has no indexed art.
	Indices []uint8
	// Dirty is set by every change, for the user to clear.
	Dirty bool
}

// Entry is a row of the region table, as art.glsl reads it.
type Entry struct {
	Place uint32 // x | y<<13 | page<<26
	Size  uint32 // width | height<<14 | reductions<<28
}

// source is a part of a picture.
type source struct {
	picture int32
	rect    image.Rectangle
}

func sourceOf(r *projection.Region) source { return source{r.Picture, r.Rect} }

// Width returns the width of a page.
func (a *Atlas) Width() int { return a.Side + a.Side/2 }

// Update writes the regions that are repainted over their old texels, and adds
// those that are new, packing all again if they do not fit.
// No page gets wider than limit; a region that is too large for that is halved.
func (a *Atlas) Update(art *projection.Art, limit int) {
	a.repaint(art)
	if a.Side == 0 || !a.add(art, false) {
		area, largest := 0, 0
		for i := range art.Regions {
			block, _ := blockOf(art.Regions[i].Rect.Size())
			area, largest = area+block.X*block.Y, max(largest, block.X, block.Y)
		}
		needed := func(pages float64) int { return int(math.Sqrt(1.3 * float64(area) / pages)) }
		side := max(min(needed(1), usualSide), needed(maxPages/2), largest, minSide)
		*a = Atlas{Side: min(1<<bits.Len(uint(side-1)), limit/2, maxSide), places: map[source]Entry{}}
		a.add(art, true)
	}
	a.entries, a.images = a.entries[:0], a.images[:0]
	for i := range art.Pictures {
		a.images = append(a.images, art.Pictures[i].Image)
	}
	for i := range art.Regions {
		a.entries = append(a.entries, a.places[sourceOf(&art.Regions[i])])
	}
}

// repaint brings the places of the pictures that have new images up to date.
// Those that no region has any more are given up.
func (a *Atlas) repaint(art *projection.Art) {
	repainted := func(picture int32) bool {
		return int(picture) < len(a.images) && a.images[picture] != art.Pictures[picture].Image
	}
	var cutter cutter
	kept := map[source]bool{}
	for i := range art.Regions {
		s := sourceOf(&art.Regions[i])
		if !repainted(s.picture) || a.places[s].Size == 0 || kept[s] {
			continue
		}
		p := &art.Pictures[s.picture]
		kept[s] = true
		if alike(a.images[s.picture], p.Image, s.rect) {
			continue
		}
		t := cutter.cut(p, s.rect)
		for max(t.size.X, t.size.Y) > a.Side {
			t = t.halved()
		}
		a.write(t, a.places[s])
	}
	maps.DeleteFunc(a.places, func(s source, _ Entry) bool { return repainted(s.picture) && !kept[s] })
}

// AppendTable appends an entry for each region: that of the frame it shows now.
func (a *Atlas) AppendTable(to []Entry, art *projection.Art) []Entry {
	for i := range art.Regions {
		to = append(to, a.entries[art.Regions[i].Shown])
	}
	return to
}

// blockOf returns the room that art of a size takes, and how often it is halved.
func blockOf(size image.Point) (image.Point, int) {
	n := min(bits.Len(uint(max(size.X, size.Y)-1)), reductions)
	return image.Pt(alignUp(size.X, n), alignUp(size.Y, n)), n
}

func alignUp(v, shift int) int { return (v + 1<<shift - 1) >> shift << shift }

// add places the regions that have no place, and reports whether they fitted.
func (a *Atlas) add(art *projection.Art, grow bool) bool {
	var fresh []source
	for i := range art.Regions {
		s := sourceOf(&art.Regions[i])
		if _, ok := a.places[s]; !ok {
			fresh, a.places[s] = append(fresh, s), Entry{}
		}
	}
	slices.SortStableFunc(fresh, func(p, q source) int { return cmp.Compare(q.rect.Dy(), p.rect.Dy()) })
	var cutter cutter
	for _, s := range fresh {
		t := cutter.cut(&art.Pictures[s.picture], s.rect)
		for max(t.size.X, t.size.Y) > a.Side {
			if !grow {
				return false
			}
			t = t.halved()
		}
		block, n := blockOf(t.size)
		at, ok := a.reserve(block, n)
		if !ok && !grow {
			return false
		}
		if !ok && len(a.Pages) == maxPages {
			continue
		}
		if !ok {
			a.Pages = append(a.Pages, &Page{Colors: image.NewRGBA(image.Rect(0, 0, a.Width(), a.Side))})
			a.shelf = image.Rectangle{}
			at, _ = a.reserve(block, n)
		}
		a.places[s] = Entry{uint32(at.X | at.Y<<13 | (len(a.Pages)-1)<<26), uint32(t.size.X | t.size.Y<<14 | n<<28)}
		a.write(t, a.places[s])
	}
	return true
}

// reserve finds room on the last page, aligned so that a block's reductions
// share no texel with another's.
func (a *Atlas) reserve(block image.Point, shift int) (image.Point, bool) {
	at := image.Pt(alignUp(a.shelf.Max.X, shift), a.shelf.Min.Y)
	bottom := a.shelf.Max.Y
	if at.X+block.X > a.Side || at.Y+block.Y > bottom || at.Y != alignUp(at.Y, shift) {
		at = image.Pt(0, alignUp(bottom, shift))
		bottom = at.Y + block.Y
	}
	if len(a.Pages) == 0 || bottom > a.Side {
		return at, false
	}
	a.shelf = image.Rect(0, at.Y, at.X+block.X, bottom)
	return at, true
}

// write uses up t.
func (a *Atlas) write(t texels, e Entry) {
	page := a.Pages[e.Place>>26]
	at := image.Pt(int(e.Place%maxSide), int(e.Place>>13%maxSide))
	halvings := int(e.Size >> 28)
	if t.indices != nil && page.Indices == nil {
		page.Indices, a.Indexed = make([]uint8, 2*a.Width()*a.Side), true
	}
	page.Dirty = true
	for n := 0; n <= halvings; n++ {
		corner := at
		if n > 0 {
			t, corner = t.halved(), image.Pt(a.Side+at.X>>n, a.Side-2*a.Side>>n+at.Y>>n)
		}
		for y, w := 0, t.size.X; y < t.size.Y; y++ {
			to := (corner.Y+y)*a.Width() + corner.X
			copy(page.Colors.Pix[4*to:], t.colors[4*y*w:4*(y+1)*w])
			if t.indices != nil {
				copy(page.Indices[2*to:], t.indices[2*y*w:2*(y+1)*w])
			} else if page.Indices != nil {
				clear(page.Indices[2*to:][:2*w])
			}
		}
	}
}
