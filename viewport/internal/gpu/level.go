package gpu

import (
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport/internal/atlas"
)

// regionsWide is how many regions lie in a row of the region table, as the shaders index it.
const regionsWide = 1024

// Level is the GPU's copy of one level's tables. It catches up when it is drawn.
type Level struct {
	tables *projection.Tables
	limit  int

	atlas                                 atlas.Atlas
	table                                 []atlas.Entry
	colors, indices, regions, palettes    uint32
	layout                                atlasLayout
	regionStamp, frameStamp, paletteStamp uint64
	// recolors is set when the level has palettes and art for them to colour.
	recolors bool

	pool     pool
	pictures []picture
	meshes   []mesh
	terrain  terrainLayers

	vertices, brushArray uint32
	capacity             int
	written              uint64
}

// atlasLayout is what the atlas's textures were made for.
type atlasLayout struct {
	side, pages int
	indexed     bool
}

// NewLevel returns an empty copy of t.
func (d *Device) NewLevel(t *projection.Tables) *Level {
	l := &Level{
		tables: t, limit: d.MaxSide, vertices: generate(gl.GenBuffers), brushArray: newArray(4),
		colors: newTexture(atlasUnit, gl.TEXTURE_2D_ARRAY), indices: newTexture(indicesUnit, gl.TEXTURE_2D_ARRAY),
		regions: newTexture(regionsUnit, gl.TEXTURE_2D), palettes: newTexture(palettesUnit, gl.TEXTURE_2D),
		pool: pool{texture: newTexture(poolUnit, gl.TEXTURE_2D)},
	}
	gl.BindBuffer(gl.ARRAY_BUFFER, l.vertices)
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, d.indices)
	setVertexAttributes()
	return l
}

// Delete frees what the copy holds on the GPU.
func (l *Level) Delete() {
	textures := l.terrain.appendTextures([]uint32{l.colors, l.indices, l.regions, l.palettes, l.pool.texture})
	for _, p := range l.pictures {
		textures = append(textures, p.texture)
	}
	for _, m := range l.meshes {
		m.delete()
	}
	buffer, array := l.vertices, l.brushArray
	gl.DeleteTextures(int32(len(textures)), &textures[0])
	gl.DeleteBuffers(1, &buffer)
	gl.DeleteVertexArrays(1, &array)
}

// syncArt binds the level's art, after uploading what has changed in it.
func (l *Level) syncArt() {
	art := &l.tables.Art
	repacked := l.regionStamp != art.RegionStamp
	if repacked {
		l.atlas.Update(art, l.limit)
		l.regionStamp = art.RegionStamp
	}
	l.syncAtlas()

	bind(regionsUnit, gl.TEXTURE_2D, l.regions)
	if repacked || l.frameStamp != art.FrameStamp {
		rows := (len(art.Regions) + regionsWide - 1) / regionsWide
		l.table, l.frameStamp = l.atlas.AppendTable(slices.Grow(l.table[:0], rows*regionsWide), art), art.FrameStamp
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R32UI, 2*regionsWide, int32(rows), 0, gl.RED_INTEGER, gl.UNSIGNED_INT, address(l.table))
	}
	bind(palettesUnit, gl.TEXTURE_2D, l.palettes)
	if l.paletteStamp != art.PaletteStamp {
		upload(atlas.Palettes(art))
		l.paletteStamp = art.PaletteStamp
	}
	l.recolors = l.atlas.Indexed && art.Palettes != [len(art.Palettes)]*document.Palette{}
}

func (l *Level) syncAtlas() {
	a := &l.atlas
	layout := atlasLayout{a.Side, len(a.Pages), a.Indexed}
	remade := layout != l.layout
	w := int32(a.Width())
	h := int32(a.Side)
	send := func(internal int32, format uint32, texels func(*atlas.Page) []uint8) {
		if remade {
			gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, internal, w, h, int32(len(a.Pages)), 0, format, gl.UNSIGNED_BYTE, nil)
		}
		for i, page := range a.Pages {
			if remade || page.Dirty {
				gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, 0, int32(i), w, h, 1, format, gl.UNSIGNED_BYTE, address(texels(page)))
			}
		}
	}
	bind(atlasUnit, gl.TEXTURE_2D_ARRAY, l.colors)
	send(gl.RGBA8, gl.RGBA, func(p *atlas.Page) []uint8 { return p.Colors.Pix })
	bind(indicesUnit, gl.TEXTURE_2D_ARRAY, l.indices)
	if a.Indexed {
		send(gl.RG8, gl.RG, func(p *atlas.Page) []uint8 {
			if p.Indices == nil {
				return make([]uint8, 2*w*h)
			}
			return p.Indices
		})
	}
	for _, page := range a.Pages {
		page.Dirty = false
	}
	l.layout = layout
}

// syncBrushes uploads the vertices that have changed, and returns how many.
func (l *Level) syncBrushes() int {
	all := l.tables.Brushes.Vertices
	var parts []projection.Range
	parts, l.written = l.tables.Brushes.Written(l.written)
	if len(parts) == 0 {
		return 0
	}
	gl.BindBuffer(gl.ARRAY_BUFFER, l.vertices)
	if len(all) > l.capacity {
		l.capacity, parts = cap(all), []projection.Range{{Count: int32(len(all))}}
		gl.BufferData(gl.ARRAY_BUFFER, byteSize(all[:l.capacity]), nil, gl.DYNAMIC_DRAW)
	}
	count := 0
	for _, r := range parts {
		part := all[r.First:][:r.Count]
		gl.BufferSubData(gl.ARRAY_BUFFER, byteSize(all[:r.First]), byteSize(part), address(part))
		count += len(part)
	}
	return count
}

func (l *Level) bindPicture(index int32, coarse bool) *projection.Picture {
	if missing := int(index) + 1 - len(l.pictures); missing > 0 {
		l.pictures = append(l.pictures, make([]picture, missing)...)
	}
	p := &l.tables.Art.Pictures[index]
	l.pictures[index].bind(p, l.limit)
	l.pictures[index].filter(coarse)
	return p
}
