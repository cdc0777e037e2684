package gpu

import (
	"image"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"fio-editor/internal/terrain"
	"fio-editor/viewport/internal/batch"
)

// terrainResources is what terrain keeps on the GPU, for all levels.
type terrainResources struct {
	// tiles is addressed by [terrain.Tile.Slot].
	tiles []terrainTile
	grain uint32
	// heights has a row of [terrain.Vertex] for each patch of the list of the pass with the number filled.
	heights uint32
	filled  uint64

	// The mesh has so many cells each way.
	cells                    int
	array, vertices, indices uint32
	count                    int32
	// numbers is scratch memory, as [Device.matrix] is.
	numbers batch.TerrainNumbers
}

type terrainTile struct {
	of     *terrain.Tile
	pixels uint32
}

// FreeTiles deletes the textures of the terrain tiles that have been evicted.
func (d *Device) FreeTiles() {
	for i := range d.terrain.tiles {
		if t := &d.terrain.tiles[i]; t.of != nil && t.of.Evicted() {
			gl.DeleteTextures(1, &t.pixels)
			*t = terrainTile{}
		}
	}
}

// UploadTile copies a terrain tile to the GPU.
func (d *Device) UploadTile(tile *terrain.Tile) {
	g := &d.terrain
	tile.Slot = slices.Index(g.tiles, terrainTile{})
	if tile.Slot < 0 {
		tile.Slot, g.tiles = len(g.tiles), append(g.tiles, terrainTile{})
	}
	t := terrainTile{of: tile, pixels: newTexture(pictureUnit, gl.TEXTURE_2D)}
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, minFilter(d.Software))
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.LINEAR)
	setRepeat([2]bool{})
	for level, m := range append([]*image.NRGBA{tile.Pixels}, tile.Mipmaps...) { // their alpha is never read
		gl.TexImage2D(gl.TEXTURE_2D, int32(level), gl.RGBA8, int32(m.Rect.Dx()), int32(m.Rect.Dy()), 0, gl.RGBA, gl.UNSIGNED_BYTE,
			address(m.Pix))
	}
	g.tiles[tile.Slot] = t
}

// bindTile binds the texture of a tile, or none if another device has it.
func (g *terrainResources) bindTile(unit uint32, tile *terrain.Tile) {
	var texture uint32
	if tile != nil && tile.Slot < len(g.tiles) && g.tiles[tile.Slot].of == tile {
		texture = g.tiles[tile.Slot].pixels
	}
	bind(unit, gl.TEXTURE_2D, texture)
}

func (d *Device) drawTerrain(pass *Pass, p *program, draw *batch.Draw) {
	g, layers, list := &d.terrain, &pass.Level.terrain, pass.List
	features := batch.TerrainFeatures(draw.Part)
	g.bindMesh(pass.Tier.TerrainCells)
	g.bindGrain(d.Software)
	if g.filled != d.frame {
		g.filled = d.frame
		g.fillHeights(list)
		layers.expire(d.frame)
	}
	layers.bindLook(pass.Level.tables, draw.Model, d.Software)
	p.set3(uAmbient, list.Light.Ambient)
	p.set4(uFog, list.Light.Fog)
	for i := draw.First; i < draw.First+draw.Count; i++ {
		patch := &list.TerrainPatches[i]
		g.bindTile(pictureUnit, patch.Tiles[terrain.Imagery])
		g.bindTile(normalsUnit, patch.Tiles[terrain.Normals])
		if features&batch.TerrainBlended != 0 {
			g.bindTile(coarsePictureUnit, patch.Coarse[terrain.Imagery])
			g.bindTile(coarseNormalsUnit, patch.Coarse[terrain.Normals])
		}
		if features&batch.TerrainEdited != 0 {
			layers.bindWindow(&patch.Window, d.frame)
		}
		if patch.Coats > 0 {
			gl.Uniform4fv(p.at[uCoats], 4*patch.Coats, &list.TerrainCoats[patch.FirstCoat].Place[0])
			gl.Uniform1i(p.at[uCount], patch.Coats)
		}
		g.numbers = patch.TerrainNumbers
		gl.Uniform4fv(p.at[uLand], int32(unsafe.Sizeof(g.numbers)/unsafe.Sizeof(g.numbers.Place)), &g.numbers.Place[0])
		p.set4(uTint, patch.Tint)
		gl.DrawElementsWithOffset(gl.TRIANGLES, g.count, gl.UNSIGNED_SHORT, 0)
	}
}

// fillHeights binds the vertices of a list's patches.
func (g *terrainResources) fillHeights(list *batch.List) {
	if g.heights == 0 {
		g.heights = newTexture(verticesUnit, gl.TEXTURE_2D)
	}
	bind(verticesUnit, gl.TEXTURE_2D, g.heights)
	rows := len(list.TerrainPatches)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RG32F, int32(len(list.TerrainVertices)/rows), int32(rows), 0, gl.RG, gl.FLOAT,
		address(list.TerrainVertices))
}

// bindMesh binds a square of cells, each split from north-west to south-east, with a skirt on each edge.
// The skirts only hide the specks that rounding leaves where a corner lies on a neighbour's edge.
func (g *terrainResources) bindMesh(cells int) {
	if g.array == 0 {
		g.array = newArray(1)
		g.vertices = generate(gl.GenBuffers)
		g.indices = generate(gl.GenBuffers)
	}
	gl.BindVertexArray(g.array)
	if g.cells == cells {
		return
	}
	var corners [][3]float32
	var indices []uint16
	corner := func(x, y, skirt int) uint16 {
		corners = append(corners, [3]float32{float32(x) / float32(cells), float32(y) / float32(cells), float32(skirt)})
		return uint16(len(corners) - 1)
	}
	quad := func(a, b, c, d uint16) { indices = append(indices, a, b, c, a, c, d) } // counter-clockwise
	at := func(x, y int) uint16 { return uint16(y*(cells+1) + x) }
	for i := range (cells + 1) * (cells + 1) {
		corner(i%(cells+1), i/(cells+1), 0)
	}
	for i := range cells * cells {
		x, y := i%cells, i/cells
		quad(at(x, y), at(x, y+1), at(x+1, y+1), at(x+1, y))
	}
	// Each edge runs from its start to the right, as seen from outside.
	for _, e := range [4]struct{ x, y, dx, dy int }{{0, 0, 0, 1}, {cells, cells, 0, -1}, {cells, 0, -1, 0}, {0, cells, 1, 0}} {
		left := corner(e.x, e.y, 1)
		for i := range cells {
			x, y := e.x+i*e.dx, e.y+i*e.dy
			right := corner(x+e.dx, y+e.dy, 1)
			quad(at(x, y), left, right, at(x+e.dx, y+e.dy))
			left = right
		}
	}
	gl.BindBuffer(gl.ARRAY_BUFFER, g.vertices)
	gl.BufferData(gl.ARRAY_BUFFER, byteSize(corners), address(corners), gl.STATIC_DRAW)
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, g.indices)
	gl.BufferData(gl.ELEMENT_ARRAY_BUFFER, byteSize(indices), address(indices), gl.STATIC_DRAW)
	gl.VertexAttribPointerWithOffset(0, 3, gl.FLOAT, false, 0, 0)
	g.cells, g.count = cells, int32(len(indices))
}
