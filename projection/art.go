package projection

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
)

// Art is the images of a level, and the regions of them that tiles and sprites show.
type Art struct {
	Pictures []Picture
	Regions  []Region
	Models   []Model
	// Palettes is addressed by key; those that the level lacks are nil.
	Palettes [256]*document.Palette
	// Overhang is the farthest that any tile reaches from its cell, in texels.
	Overhang float64

	// SheetStamp changes when cells may name other regions than before,
	// RegionStamp when Regions changes in any way but animation, FrameStamp when
	// an animation steps, PaletteStamp when a palette changes, and PictureStamp when
	// a picture may have another image.
	SheetStamp, RegionStamp, FrameStamp, PaletteStamp, PictureStamp uint64

	source       asset.Source
	clock        *clock
	pictureIDs   map[pictureKey]int32
	modelIDs     map[document.Path]int32
	embedded     map[*asset.Image]int32 // the pictures inside models
	libraries    []document.Path
	wholeRegions map[int32]int32 // picture to the region that is all of it
	partRegions  map[part]int32
	colorKeys    map[document.Path]document.Color // of the tilesets' images; sprites that are cut from one share its key
	ticks        int64                            // the moment that animations show
	sheets       [document.MaxSheetKey + 1]sheet
	animations   []animation
	refused      []MissingAsset // sheets that could not be given regions
}

// Picture is an image with its colour key. Its index never changes.
type Picture struct {
	Path document.Path
	Key  document.Color
	// Image is the placeholder when Err is set.
	Image *asset.Image
	Err   error

	gist Gist
}

type pictureKey struct {
	path document.Path
	key  document.Color
}

// Region is a rectangle of a picture, and how it sits in a cell.
type Region struct {
	Picture int32
	Rect    image.Rectangle
	// Size is how large it is drawn, and Offset how far from the cell's bottom left.
	Size, Offset        document.Vec2
	FitGrid, KeepAspect bool
	// Side textures the sides of a raised cell; it is NoRegion when the tile names none.
	Side int32
	// Shown is the region whose texels show now: itself, unless it is animated.
	Shown int32

	animation int32 // index in Art.animations, plus one
	varies    bool  // its frames differ in size
	coverage  coverage
}

// coverage is what a region's texels tell, found when first asked for.
type coverage struct {
	stamp  uint64
	opaque bool
	lo, hi document.Vec2
}

// The regions that every level has.
const (
	NoRegion      int32 = iota
	MissingRegion       // the loud placeholder
	SolidRegion         // plain white, to be tinted
	MarkerRegion        // stands for an entity with no look
	PinRegion           // stands for a point
	firstFreeRegion
)

// Look is all that the GPU needs of a cell: 20 bits of region, then 4 of
// orientation and 8 of palette. The zero Look shows nothing.
type Look uint32

const maxRegions = 1 << 20

// NewLook returns a region upright, in the colours of a palette.
func NewLook(region int32, p document.PaletteKey) Look { return Look(region) | Look(p)<<24 }

// Region returns the index in [Art.Regions].
func (l Look) Region() int32 { return int32(l & (maxRegions - 1)) }

// Plain reports whether it is one of the white icons, which take their entity's colour.
func (l Look) Plain() bool { return l.Region() == MarkerRegion || l.Region() == PinRegion }

// Palette returns the palette that colours it.
func (l Look) Palette() document.PaletteKey { return document.PaletteKey(l >> 24) }

// Look resolves a cell of a tile layer.
func (a *Art) Look(c document.Cell) Look {
	return NewLook(a.RegionOf(c), c.Palette()) | Look(c.Orient())<<20
}

func (a *Art) init(src asset.Source, c *clock) {
	a.source, a.clock = src, c
	a.pictureIDs, a.wholeRegions = map[pictureKey]int32{}, map[int32]int32{}
	a.modelIDs, a.embedded = map[document.Path]int32{}, map[*asset.Image]int32{}
	for _, m := range builtinPictures() {
		a.Pictures = append(a.Pictures, Picture{Image: asset.NewImage(m)})
	}
	a.resetRegions()
}

func (a *Art) resetRegions() {
	a.Regions = a.Regions[:0]
	a.animations = nil
	a.refused = nil
	a.Overhang = 0
	clear(a.wholeRegions)
	a.partRegions = map[part]int32{}
	a.colorKeys = map[document.Path]document.Color{}
	clear(a.sheets[:])
	for _, p := range [firstFreeRegion]int32{SolidPicture, missingPicture, SolidPicture, markerPicture, pinPicture} {
		a.addRegion(p, image.Rectangle{})
	}
	a.Regions[MissingRegion].FitGrid, a.Regions[SolidRegion].FitGrid = true, true
	a.SheetStamp = a.clock.next()
}

// addRegion appends a region of a picture; an empty rect is all of it.
func (a *Art) addRegion(picture int32, rect image.Rectangle) *Region {
	if whole := a.Pictures[picture].Image.RGBA.Rect; rect.Empty() {
		rect = whole
	}
	size := document.Vec2{float64(rect.Dx()), float64(rect.Dy())}
	a.Regions = append(a.Regions, Region{Picture: picture, Rect: rect, Size: size, Shown: int32(len(a.Regions))})
	a.RegionStamp = a.clock.next()
	return &a.Regions[len(a.Regions)-1]
}

// whole returns the region that is all of an image.
func (a *Art) whole(path document.Path) int32 {
	p := a.picture(path, a.colorKeys[path])
	if _, ok := a.wholeRegions[p]; !ok {
		if len(a.Regions) == maxRegions {
			return MissingRegion
		}
		a.wholeRegions[p] = a.addRegion(p, image.Rectangle{}).Shown
	}
	return a.wholeRegions[p]
}

func (a *Art) picture(path document.Path, key document.Color) int32 {
	if path == "" {
		return checkerPicture
	}
	id, ok := a.pictureIDs[pictureKey{path, key}]
	if !ok {
		id = int32(len(a.Pictures))
		a.Pictures, a.pictureIDs[pictureKey{path, key}] = append(a.Pictures, Picture{Path: path, Key: key}), id
		a.load(&a.Pictures[id])
	}
	return id
}

func (a *Art) reload() {
	a.PictureStamp = a.clock.next()
	for _, id := range a.pictureIDs {
		a.load(&a.Pictures[id])
	}
	for i := range a.Models {
		a.loadModel(&a.Models[i])
	}
}

func (a *Art) setPalettes(level *document.Level) {
	clear(a.Palettes[:])
	for _, p := range level.Palettes() {
		a.Palettes[p.Key] = p
	}
	a.PaletteStamp = a.clock.next()
}

// Texels returns a copy of what a look shows when it is upright and still.
func (a *Art) Texels(l Look) *image.NRGBA {
	r := &a.Regions[l.Region()]
	return a.texels(r, r.Rect, l.Palette())
}

func (a *Art) texels(r *Region, part image.Rectangle, palette document.PaletteKey) *image.NRGBA {
	p := &a.Pictures[r.Picture]
	return p.Image.Recolored(part, p.Key, a.Palettes[palette])
}

// Covers reports whether a look now shows anything at a place in it, from 0,0
// at its top left to 1,1.
func (a *Art) Covers(l Look, at document.Vec2) bool {
	r := &a.Regions[a.Regions[l.Region()].Shown]
	w, h := r.Rect.Dx(), r.Rect.Dy()
	texel := r.Rect.Min.Add(image.Pt(min(int(at[0]*float64(w)), w-1), min(int(at[1]*float64(h)), h-1)))
	return a.texels(r, document.CellRect(texel), l.Palette()).Pix[3] != 0
}

// Opaque reports whether a region has no clear or translucent texel.
func (a *Art) Opaque(region int32) bool { return a.examine(region).opaque }

// Content returns the part of a region, from 0,0 to 1,1, outside which it is
// clear under every palette of the level.
func (a *Art) Content(region int32) (lo, hi document.Vec2) {
	t := a.examine(region)
	return t.lo, t.hi
}

func (a *Art) examine(region int32) *coverage {
	r, stamp := &a.Regions[region], max(a.SheetStamp, a.PaletteStamp)
	if r.coverage.stamp == stamp {
		return &r.coverage
	}
	own := a.texels(r, r.Rect, 0)
	shown := shownPart(own)
	for _, p := range &a.Palettes {
		if p != nil && shown != own.Rect && a.Pictures[r.Picture].Image.Indexed != nil {
			shown = shown.Union(shownPart(a.texels(r, r.Rect, p.Key)))
		}
	}
	share := func(p image.Point) document.Vec2 {
		return document.Vec2{float64(p.X) / float64(own.Rect.Dx()), float64(p.Y) / float64(own.Rect.Dy())}
	}
	r.coverage = coverage{stamp, own.Opaque(), share(shown.Min), share(shown.Max)}
	return &r.coverage
}

func shownPart(m *image.NRGBA) image.Rectangle {
	var part image.Rectangle
	for i, w := 0, m.Rect.Dx(); i < len(m.Pix)/4; i++ {
		if p := image.Pt(i%w, i/w); m.Pix[4*i+3] != 0 && !p.In(part) {
			part = part.Union(document.CellRect(p))
		}
	}
	return part
}
