package gpu

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"fio-editor/internal/terrain"
	"fio-editor/viewport/internal/batch"
)

// terrainResources is what terrain keeps on the GPU, for all levels.
type terrainResources struct {
	// tiles is addressed by [terrain.Tile.Slot].
	tiles []terrainTile
	grain uint32

	// The mesh has so many cells each way.
	cells                    int
	array, vertices, indices uint32
	count                    int32
	// numbers is scratch memory, as [Device.matrix] is.
	numbers [8][4]float32
}

type terrainTile struct {
	of              *terrain.Tile
	heights, pixels uint32
}

// FreeTiles deletes the textures of the terrain tiles that have been evicted.
func (d *Device) FreeTiles() {
	for i := range d.terrain.tiles {
		if t := &d.terrain.tiles[i]; t.of != nil && t.of.Evicted() {
			gl.DeleteTextures(1, &t.heights)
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
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, [2]int32{gl.LINEAR_MIPMAP_LINEAR, gl.LINEAR_MIPMAP_NEAREST}[number(d.Software)])
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.LINEAR)
	setRepeat([2]bool{})
	for level, m := range append([]*image.NRGBA{tile.Pixels}, tile.Mipmaps...) { // their alpha is never read
		gl.TexImage2D(gl.TEXTURE_2D, int32(level), gl.RGBA8, int32(m.Rect.Dx()), int32(m.Rect.Dy()), 0, gl.RGBA, gl.UNSIGNED_BYTE,
			address(m.Pix))
	}
	if side := int32(tile.Side + 2); tile.Channel == terrain.Heights {
		t.heights = newTexture(pictureUnit, gl.TEXTURE_2D)
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R32F, side, side, 0, gl.RED, gl.FLOAT, address(tile.Heights))
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.LINEAR)
	}
	g.tiles[tile.Slot] = t
}

// textures returns those of a tile, or none if another device has it.
func (g *terrainResources) textures(tile *terrain.Tile) terrainTile {
	if tile == nil || tile.Slot >= len(g.tiles) || g.tiles[tile.Slot].of != tile {
		return terrainTile{}
	}
	return g.tiles[tile.Slot]
}

func (d *Device) drawTerrain(pass *Pass, p *program, draw *batch.Draw) {
	g, light := &d.terrain, &pass.List.Light
	g.bindMesh(pass.Tier.TerrainCells)
	g.bindGrain(d.Software)
	p.set3(uAmbient, light.Ambient)
	p.set4(uFog, light.Fog)
	for i := draw.First; i < draw.First+draw.Count; i++ {
		patch := &pass.List.TerrainPatches[i]
		bind(depthsUnit, gl.TEXTURE_2D, g.textures(patch.Tiles[terrain.Heights]).heights)
		bind(pictureUnit, gl.TEXTURE_2D, g.textures(patch.Tiles[terrain.Imagery]).pixels)
		bind(normalsUnit, gl.TEXTURE_2D, g.textures(patch.Tiles[terrain.Normals]).pixels)
		g.numbers = [...][4]float32{
			patch.Place, patch.Clip, patch.Heights, patch.Imagery, patch.Normals, patch.Skirts, patch.Grain, patch.Ramp,
		}
		gl.Uniform4fv(p.at[uLand], int32(len(g.numbers)), &g.numbers[0][0])
		p.set4(uTint, patch.Tint)
		gl.DrawElementsWithOffset(gl.TRIANGLES, g.count, gl.UNSIGNED_SHORT, 0)
	}
}

// bindMesh binds a square of cells, each split from north-west to south-east, with a skirt on each edge.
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
	for edge, e := range [4]struct{ x, y, dx, dy int }{{0, 0, 0, 1}, {cells, cells, 0, -1}, {cells, 0, -1, 0}, {0, cells, 1, 0}} {
		left := corner(e.x, e.y, edge+1)
		for i := range cells {
			x, y := e.x+i*e.dx, e.y+i*e.dy
			right := corner(x+e.dx, y+e.dy, edge+1)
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

// bindGrain binds a noise that repeats, and averages one half.
func (g *terrainResources) bindGrain(coarse bool) {
	if g.grain == 0 {
		const side = 128
		m := image.NewRGBA(image.Rect(0, 0, side, side))
		for i := range side * side {
			sum := 0.5
			for period, weight := 8, 0.36; period <= side; period, weight = 2*period, 0.85*weight {
				sum += weight * noise(float64(i%side*period)/side, float64(i/side*period)/side, period)
			}
			m.Pix[4*i] = uint8(255 * min(max(sum, 0), 1))
		}
		g.grain = newMipmapped(m, gl.LINEAR)
		if coarse {
			gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST)
		}
	}
	bind(grainUnit, gl.TEXTURE_2D, g.grain)
}

// noise is smooth, lies between -0.5 and 0.5, and repeats after period.
func noise(x, y float64, period int) float64 {
	lattice := func(x, y int) float64 {
		h := uint32(x%period+period*(y%period+period)) * 0x9e3779b1
		h = (h ^ h>>15) * 0x85ebca6b
		return float64((h^h>>13)*0xc2b2ae35)/math.MaxUint32 - 0.5
	}
	mix := func(a, b, t float64) float64 { return a + (b-a)*t*t*(3-2*t) }
	i, j := int(x), int(y)
	row := func(j int) float64 { return mix(lattice(i, j), lattice(i+1, j), x-float64(i)) }
	return mix(row(j), row(j+1), y-float64(j))
}
