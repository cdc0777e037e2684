package bundle

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
)

// Terrain is the ground of a terrain layer: pictures that lie flat on the world, north up.
type Terrain struct {
	// Encoding says what number a pixel of heights holds. With "terrarium" it is
	// 256 R + G + B / 256 - 32768; with "grey" it is its brightness, from 0 to 1.
	Encoding string `json:"encoding"`
	// The ground at the middle of that pixel has a Z of Base + Rise × the number.
	Base float64 `json:"base"`
	Rise float64 `json:"rise"`
	// Baked is where the ground has all the detail that its source has.
	Baked Region `json:"baked"`
	// Tiles are in order of zoom. Each picture of a place comes from the last tile there that has one.
	Tiles []TerrainTile `json:"tiles"`
	// NormalScale steepens the slopes that light sees.
	NormalScale float64 `json:"normalScale"`
	// Attribution is the credit that the source asks a game to show.
	Attribution string `json:"attribution,omitempty"`
	// Edits is nil if the ground is as its tiles have it.
	Edits *TerrainEdits `json:"edits,omitempty"`
	// Ramp colours the ground that has no imagery. It is empty if the level leaves that to the game.
	Ramp []RampStop `json:"ramp,omitempty"`
	// Materials lie over the imagery and the ramp. The rule of a later one covers that of an earlier one.
	Materials []TerrainMaterial `json:"materials,omitempty"`
}

// Region is a rectangle of the world, from its south-west corner to its north-east one.
type Region struct {
	Min Vec2 `json:"min"`
	Max Vec2 `json:"max"`
}

// TerrainTile is one square of a terrain, or a whole heightmap.
type TerrainTile struct {
	Zoom int `json:"zoom"`
	Region
	// Heights is a PNG file of the bundle, and the others are PNG or JPEG files. Any may be empty.
	// A normal is 2 × its colour - 1, with red east, green north and blue up.
	Heights string `json:"heights,omitempty"`
	Imagery string `json:"imagery,omitempty"`
	Normals string `json:"normals,omitempty"`
}

func (c *checker) terrain(t *Terrain) {
	if t == nil {
		return
	}
	c.need(t.Encoding == "terrarium" || t.Encoding == "grey", "its terrain has an unknown encoding")
	for _, tile := range t.Tiles {
		c.need(tile.Min[0] < tile.Max[0] && tile.Min[1] < tile.Max[1], "a tile of its terrain covers nothing")
		c.file(tile.Heights)
		c.file(tile.Imagery)
		c.file(tile.Normals)
	}
	c.terrainEdits(t.Edits)
	c.terrainMaterials(t.Materials)
}

// The limits of a [Ground].
const (
	maxHeightsSide = 8193
	keptPixels     = 1 << 24
)

// ErrNoGround is the error of [Ground.Height] beyond a terrain's tiles, and in its holes.
var ErrNoGround = errors.New("there is no ground there")

// Ground reads the heights of a terrain as they are asked for, and keeps some. It
// belongs to one goroutine.
type Ground struct {
	bundle  *Bundle
	terrain *Terrain
	decoded map[string]image.Image
	pixels  int
}

// Ground returns that of a [Layer.Terrain] of the bundle.
func (b *Bundle) Ground(t *Terrain) *Ground {
	return &Ground{bundle: b, terrain: t, decoded: map[string]image.Image{}}
}

// Height returns the Z of the ground at a point of the world, blended from the four nearest pixels, with the terrain's edits.
func (g *Ground) Height(at Vec2) (float64, error) {
	raised, hole := g.terrain.Edits.at(at)
	if hole {
		return 0, ErrNoGround
	}
	for _, t := range slices.Backward(g.terrain.Tiles) {
		if t.Heights == "" || !(at[0] >= t.Min[0] && at[0] <= t.Max[0] && at[1] >= t.Min[1] && at[1] <= t.Max[1]) {
			continue
		}
		m, err := g.heights(t.Heights)
		if err != nil {
			return 0, fmt.Errorf("%s: %s: %w", g.bundle.name, t.Heights, bare(err))
		}
		number := g.sample(m, (at[0]-t.Min[0])/(t.Max[0]-t.Min[0]), (t.Max[1]-at[1])/(t.Max[1]-t.Min[1]))
		return g.terrain.Base + g.terrain.Rise*number + raised, nil
	}
	return 0, ErrNoGround
}

func (g *Ground) heights(file string) (image.Image, error) {
	if m := g.decoded[file]; m != nil {
		return m, nil
	}
	data, err := g.bundle.ReadFile(file)
	if err != nil {
		return nil, err
	}
	size, err := png.DecodeConfig(bytes.NewReader(data))
	const maxInflation = 1032 * 8 // pixels a byte: deflate's best, at one bit each
	switch w, h := size.Width, size.Height; {
	case err != nil:
		return nil, err
	case min(w, h) < 2 || max(w, h) > maxHeightsSide:
		return nil, fmt.Errorf("an image of %d×%d is not between 2 and %d pixels a side", w, h, maxHeightsSide)
	case w*h > len(data)*maxInflation:
		return nil, fmt.Errorf("%d bytes cannot hold %d×%d pixels", len(data), w, h)
	}
	m, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	g.pixels += size.Width * size.Height
	if g.pixels > keptPixels {
		clear(g.decoded)
		g.pixels = size.Width * size.Height
	}
	g.decoded[file] = m
	return m, nil
}

// sample takes a share of the way across and down. Past the outer pixels' middles a
// tile's slope goes on, to meet its neighbour's, and a heightmap is level.
func (g *Ground) sample(m image.Image, u, v float64) float64 {
	grey := g.terrain.Encoding == "grey"
	locate := func(share float64, pixels int) (first int, beyond float64) {
		at := share*float64(pixels) - 0.5
		if grey {
			at = min(max(at, 0), float64(pixels-1))
		}
		first = min(max(int(at), 0), pixels-2)
		return first, at - float64(first)
	}
	number := func(x, y int) float64 {
		if grey {
			c, _ := color.Gray16Model.Convert(m.At(x, y)).(color.Gray16)
			return float64(c.Y) / 0xffff
		}
		c, _ := color.NRGBAModel.Convert(m.At(x, y)).(color.NRGBA)
		return 256*float64(c.R) + float64(c.G) + float64(c.B)/256 - 32768
	}
	x, across := locate(u, m.Bounds().Dx())
	y, down := locate(v, m.Bounds().Dy())
	row := func(y int) float64 { return number(x, y)*(1-across) + number(x+1, y)*across }
	return row(y)*(1-down) + row(y+1)*down
}
