// Package batch turns a view of the tables into a list of draw calls: mask,
// gather, key, sort, run. It is free of GL, and once its buffers have grown a
// frame allocates nothing.
package batch

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/projection"
)

// List is one frame, ready for the GPU. Positions are relative to the eye, once
// a draw's Offset is added.
type List struct {
	Draws   []Draw
	Quads   []Quad
	Points  []Point
	Indices []uint32 // into the brush vertices
	// Pages must be on the GPU before the quads that name them are drawn.
	Pages          []Page
	Sprites        []Sprite
	Poses          []Pose
	TerrainPatches []TerrainPatch
	// TerrainVertices has the mesh of each patch in turn.
	TerrainVertices []terrain.Vertex
	TerrainCoats    []TerrainCoat
	TerrainShadow   TerrainShadow
	// Windows are the portals whose views must be drawn first.
	Windows []int32

	Light Light
	// Cones has the beam of each of the Lamps.
	Lamps []Lamp
	Cones []Cone
	// ShadowPasses must be drawn, from ShadowDraws, before anything is shaded.
	ShadowPasses []ShadowPass
	ShadowDraws  []Draw
}

// Sprite is one instance of a card, whose corner and edges are measured along a draw's Right and Down.
type Sprite struct {
	Pos [3]float32
	// Pull brings it nearer along the line of sight.
	Pull   float32
	Corner [2]float32
	Edges  [4]float32
	Look   projection.Look
	Color  [4]uint8
}

// Pose is one instance of a model: three axes and a position.
type Pose [12]float32

// Mode is viewport.Mode.
type Mode uint8

// The modes.
const (
	Textured Mode = iota
	Lit
	Flat
	Wireframe
)

// Quad is one instance: a parallelogram and what fills it.
type Quad struct {
	Corner, U, V [3]float32
	// Word is a look, or for a page its slot in the pool.
	Word uint32
	// Color multiplies a look. For a page it is the first and last column and row
	// that may be read.
	Color [4]uint8
	// Part is where the quad starts and ends in its look, page or image. A look
	// runs from 0 to 1, and repeats beyond that.
	Part  [4]float32
	Shade float32
	// Cut takes the corners off a look: see cut.
	Cut [2]float32
}

// Point is an end of a line or a corner of a triangle.
type Point struct {
	Pos   [3]float32
	Color document.Color
	Width float32 // in pixels
}

// Page is 32×32 texels that stand for a node of a layer's chunks.
type Page struct {
	Quad        int32
	Layer, Node int32
	Level       int
	// Colors is set when the texels are colours, and not looks.
	Colors bool
	// Stamp changes whenever the texels would.
	Stamp uint64
}

// Kind says what a draw's First and Count refer to, and how they are shaded.
type Kind uint8

// The kinds of draw, in runs by what they draw from.
const (
	Tiles          Kind = iota // quads of looks
	LookPages                  // quads of pages
	ColorPages                 // quads of pages
	Picture                    // a quad of Draw.Picture
	Text                       // a quad of Draw.Text
	Portal                     // a quad; with Glow, Picture indexes Windows
	Backdrop                   // a quad of sky
	Sprites                    // sprites, sharp
	Icons                      // sprites, smooth
	Lines                      // points
	ThinLines                  // points, one pixel wide and not smoothed
	Triangles                  // points
	Faces                      // indices, textured by Draw.Picture
	CutOutFaces                // the same, and the picture's alpha counts
	PlainFaces                 // indices, shaded but not textured
	Water                      // indices
	Clouds                     // indices: the sky with Draw.Picture
	Sky                        // indices: the sky without
	Fills                      // indices, in one colour
	Edges                      // indices, in one colour
	ThinEdges                  // the same, one pixel wide and not smoothed
	Models                     // poses of a Part of Draw.Model
	CutOutModels               // the same, and the picture's alpha counts
	Terrain                    // terrain patches
	TerrainImagery             // the same, with imagery
	Shade                      // lamps, of which the first Part have shadows, for the pixels at Corner
	KindCount
)

// Depth says how a draw uses the depth buffer.
type Depth uint8

// The uses of depth.
const (
	Ignore Depth = iota
	Test
	Write // test, and write where anything shows
	Prime // write depth alone, where the art is mostly solid
	Once  // cover each pixel at most once
)

// Draw is one draw call.
type Draw struct {
	Kind         Kind
	First, Count int32
	Offset       [3]float32
	// Tint is straight RGBA. Faces are mixed with it by its alpha; all else is multiplied.
	Tint  [4]float32
	Blend document.Blend
	Depth Depth
	// Bias decides between surfaces in one plane: the greater is in front.
	Bias float32
	// Pull brings lines nearer by the length of so many pixels, and Width adds to their width.
	Pull, Width float32

	Picture int32
	Repeat  [2]bool
	Text    *image.RGBA
	// Sharp enlarges Text by whole texels.
	Sharp bool

	// Color multiplies faces, and those with no more alpha than Cutoff are holes.
	Color  [4]float32
	Cutoff float32
	// Opaque draws are not blended. Glow keeps them from being shaded, and Translucent
	// ones take the light of what is behind them.
	Opaque, Glow, Translucent bool
	Mirrored, OneSided, Wire  bool
	// Whole icons are not cut by what is in front: each shows if its anchor does.
	Whole bool
	// Stands is set for sprites that stand on their anchors, and Spots for lamps of which some have a beam and no shadows.
	Stands, Spots bool
	Model, Part   int32
	Right, Down   [3]float32
	Corner        image.Point
	Size          [2]float32
}

func (l *List) reset() {
	*l = List{
		Draws: l.Draws[:0], Quads: l.Quads[:0], Points: l.Points[:0], Indices: l.Indices[:0], Pages: l.Pages[:0],
		Sprites: l.Sprites[:0], Poses: l.Poses[:0], Windows: l.Windows[:0], Lamps: l.Lamps[:0], Cones: l.Cones[:0],
		ShadowPasses: l.ShadowPasses[:0], ShadowDraws: l.ShadowDraws[:0],
		TerrainPatches: l.TerrainPatches[:0], TerrainVertices: l.TerrainVertices[:0], TerrainCoats: l.TerrainCoats[:0],
	}
}

// add draws the elements from first to end, if there are any.
func (l *List) add(d Draw, first, end int) {
	d.First, d.Count = int32(first), int32(end-first)
	if d.Count > 0 {
		l.Draws = append(l.Draws, d)
	}
}

var (
	white = [4]float32{1, 1, 1, 1}
	whole = [4]float32{0, 0, 1, 1}
)

func narrow(v document.Vec3) [3]float32 {
	return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])}
}

func floats(c document.Color) [4]float32 {
	return [4]float32{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255, float32(c.A) / 255}
}

// tinted returns c multiplied by tint.
func tinted(c document.Color, tint [4]float32) [4]uint8 {
	out := [4]uint8{c.R, c.G, c.B, c.A}
	for i, v := range out {
		out[i] = uint8(float32(v)*tint[i] + 0.5)
	}
	return out
}

// faded returns c with its alpha multiplied by a share from 0 to 1.
func faded(c document.Color, share float64) document.Color {
	c.A = uint8(float64(c.A)*min(max(share, 0), 1) + 0.5)
	return c
}

var (
	opaqueWhite = document.Color{R: 255, G: 255, B: 255, A: 255}
	opaqueBlack = document.Color{A: 255}
)
