package gamemodel

import (
	"image/color"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
)

// The versions of a BSP file.
const quakeBSP, halfLifeBSP = 29, 30

// bspFile has the lists of a compiled map that its faces are made from.
type bspFile struct {
	*reader
	points, mappings, edges, faceEdges list
	textureLump                        int
	textures                           list // of offsets from textureLump
	// surfaces has those of byTexture in the order in which they were met.
	surfaces  []*surface
	byTexture map[int]*surface
}

// bsp reads the first model of a compiled map, as Quake's boxes of ammunition and health are.
func (r *reader) bsp() {
	const firstFaceAt, faceCountAt = 56, 60
	if v := r.int32(0); v != quakeBSP && v != halfLifeBSP {
		r.failf("it is not a BSP file of version %d or %d", quakeBSP, halfLifeBSP)
	}
	lump := func(index, size int) list { return r.list(r.int32(4+8*index), r.int32(8+8*index)/size, size) }
	b := &bspFile{
		reader: r, points: lump(3, 12), mappings: lump(6, 40), edges: lump(12, 4), faceEdges: lump(13, 4),
		byTexture: map[int]*surface{},
	}
	if textures := lump(2, 1); textures.count > 0 {
		b.textureLump, b.textures = textures.start, r.list(textures.start+4, r.int32(textures.start), 4)
	}
	faces, model := lump(7, 20), r.item(lump(14, 64), 0)
	for i := 0; i < r.int32(model+faceCountAt); i++ {
		b.face(r.item(faces, r.int32(model+firstFaceAt)+i))
	}
	for _, s := range b.surfaces {
		r.addSurface(s)
	}
}

func (b *bspFile) face(at int) {
	firstEdge, edgeCount := b.int32(at+4), b.uint16(at+8)
	mapping := b.item(b.mappings, b.uint16(at+10))
	s, size := b.surface(b.int32(mapping+32)), document.Vec2{1, 1}
	if s.look.Image != nil {
		size = document.Vec2{float64(s.look.Image.RGBA.Rect.Dx()), float64(s.look.Image.RGBA.Rect.Dy())}
	}
	var first, last corner
	for i := 0; i < edgeCount && b.err == nil; i++ {
		edge, end := b.int32(b.item(b.faceEdges, firstEdge+i)), 0
		if edge < 0 { // it runs backwards
			edge, end = -edge, 2
		}
		p := b.vector(b.item(b.points, b.uint16(b.item(b.edges, edge)+end)))
		c := corner{point: b.addPoint(s, p)}
		for axis := range c.uv {
			c.uv[axis] = (p.Dot(b.vector(mapping+16*axis)) + b.float(mapping+16*axis+12)) / size[axis]
		}
		if i == 0 {
			first = c
		} else if i > 1 {
			b.addTriangle(s, [3]corner{first, last, c})
		}
		last = c
	}
}

func (b *bspFile) surface(texture int) *surface {
	if b.byTexture[texture] == nil {
		if len(b.surfaces) == maxParts {
			b.failf("the model uses more than %d materials", maxParts)
		}
		b.byTexture[texture] = &surface{look: b.look(texture)}
		b.surfaces = append(b.surfaces, b.byTexture[texture])
	}
	return b.byTexture[texture]
}

func (b *bspFile) look(texture int) asset.Part {
	const nameSize, widthAt, heightAt, pixelsAt, smallestAt = 16, 16, 20, 24, 36
	offset := -1
	if texture < b.textures.count {
		offset = b.int32(b.item(b.textures, texture))
	}
	at := b.textureLump + offset
	if offset < 0 || b.int32(at+pixelsAt) == 0 {
		b.warnf("it does not hold all its textures, and is shown in grey where one is missing")
		return asset.Part{Color: grey}
	}
	w, h := b.int32(at+widthAt), b.int32(at+heightAt)
	var palette color.Palette
	if b.int32(0) == halfLifeBSP {
		palette, _ = b.ownPalette(at + b.int32(at+smallestAt) + w/8*(h/8))
	} else {
		palette = b.gamePalette()
	}
	return b.picture(at+b.int32(at+pixelsAt), w, h, palette, strings.HasPrefix(b.name(at, nameSize), "{"))
}
