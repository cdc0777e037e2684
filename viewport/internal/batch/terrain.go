package batch

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/projection"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/internal/scene"
	"fio-editor/viewport/overlay"
)

// terrainBuilder adds the terrain layers.
type terrainBuilder struct {
	*frame
	// viewers has one for each terrain layer, and whole is the frustum of all pieces of the view.
	viewers []*terrain.Viewer
	whole   scene.Frustum
	named   []*terrain.Tile
}

// TerrainPatch is a patch of terrain. Its numbers are what ground.vert calls uLand,
// and are measured from the eye, so that they are small wherever on Earth that is.
type TerrainPatch struct {
	// Place is its north-west corner, its side, and the eye's height in metres.
	// Clip is the part of it that has terrain.
	Place, Clip [4]float32
	// Each of these three is a terrain.Part, and then: the side of the tile in
	// pixels; the units that a metre rises; the scale of the slopes that light sees.
	Heights, Imagery, Normals [4]float32
	Skirts                    [4]float32
	// Grain is where its corner lies in the grain, its side there, and the least length of a skirt.
	Grain [4]float32
	// Ramp takes a height to its colour, and then has the height scale.
	Ramp [4]float32

	Tint  [4]float32
	Tiles [terrain.Channels]*terrain.Tile
}

// grainSide is the metres after which the grain repeats.
const grainSide = 256

// TerrainView returns a view as a layer's streamer takes it. It keeps frustum.
func TerrainView(v *scene.View, frustum *scene.Frustum, l *projection.Layer, tier Tier) terrain.View {
	*frustum = v.Through(document.Vec2{}, document.Vec2{float64(v.Camera.Size.X), float64(v.Camera.Size.Y)})
	view := terrain.View{Rendering: l.Land.Rendering, Eye: v.Eye, Frustum: frustum, Cells: tier.TerrainCells}
	if !v.Perspective {
		view.Zoom = v.Camera.Zoom / v.Camera.Scale
	}
	return view
}

// draw draws the terrain layers, and reports whether any terrain shows.
func (b *terrainBuilder) draw() bool {
	v, used := &b.view, 0
	for l := range v.TerrainLayers() {
		if b.options.MapOnly {
			break
		}
		if used == len(b.viewers) {
			b.viewers = append(b.viewers, new(terrain.Viewer))
		}
		view := TerrainView(v, &b.whole, l, b.options.Tier)
		if v.EdgeOn(document.Floor) { // for its section, the terrain is loaded as if from above
			c := v.Camera
			c.Kind, c.Size.Y = camera.Top, v.Camera.Size.X
			above := scene.New(v.Tables, c, false)
			l.Land.Streamer.Draw(b.viewers[used], TerrainView(&above, &b.whole, l, b.options.Tier))
			b.section(l)
		} else {
			b.terrainLayer(l, l.Land.Streamer.Draw(b.viewers[used], view))
		}
		used++
	}
	b.leave(used)
	return len(b.TerrainPatches) > 0
}

func (b *terrainBuilder) leave(from int) {
	for _, viewer := range b.viewers[from:] {
		viewer.Release()
	}
}

func (b *terrainBuilder) terrainLayer(l *projection.Layer, patches []terrain.Patch) {
	d := Draw{Depth: b.depth(Write), Opaque: true, OneSided: !b.view.Flat, Wire: b.options.Mode == Wireframe}
	first := len(b.TerrainPatches)
	for i := range patches {
		b.TerrainPatches = append(b.TerrainPatches, b.terrainPatch(l, &patches[i]))
		pictured := func(i int) bool { return patches[i].Parts[terrain.Imagery].Tile != nil && b.options.Mode != Flat }
		if i+1 == len(patches) || pictured(i) != pictured(i+1) {
			d.Kind = Terrain
			if pictured(i) {
				d.Kind = TerrainImagery
			}
			b.add(d, first, len(b.TerrainPatches))
			first = len(b.TerrainPatches)
		}
	}
}

func (b *terrainBuilder) terrainPatch(l *projection.Layer, p *terrain.Patch) TerrainPatch {
	source, eye := &l.Land, b.view.Eye
	west := p.Area.Min[0]
	north := p.Area.Max[1]
	side := p.Area.Max[0] - p.Area.Min[0]
	corner := source.ToWorld(document.Vec2{west, north}, 0).Sub(eye)
	shown, _ := p.Area.Within(source.Streamer.Layout().Extent)
	four := func(a, b, c, d float64) [4]float32 { return [4]float32{float32(a), float32(b), float32(c), float32(d)} }
	g := TerrainPatch{
		Place:  four(corner[0], corner[1], side*source.UnitsPerMeter, -corner[2]/source.Rise()),
		Clip:   four((shown.Min[0]-west)/side, (north-shown.Max[1])/side, (shown.Max[0]-west)/side, (north-shown.Min[1])/side),
		Skirts: p.Skirts,
		Grain:  four(math.Mod(west, grainSide)/grainSide, math.Mod(-north, grainSide)/grainSide, side/grainSide, side/256),
		Ramp:   four(source.Shore, 1/(source.Peak-source.Shore), source.HeightScale, 0),
	}
	part := func(c terrain.Channel, last float64) [4]float32 {
		g.Tiles[c] = p.Parts[c].Tile
		return [4]float32{p.Parts[c].U, p.Parts[c].V, p.Parts[c].Side, float32(last)}
	}
	heights := p.Parts[terrain.Heights].Tile
	g.Heights, g.Imagery = part(terrain.Heights, float64(heights.Side)), part(terrain.Imagery, source.Rise())
	g.Normals = part(terrain.Normals, source.HeightScale*source.NormalScale)
	switch {
	case b.options.Detail && !b.options.Bare:
		g.Tint = floats(faded(detailColors[heights.Zoom%len(detailColors)], 0.55))
	case b.dimmed(l):
		g.Tint = floats(faded(b.options.Colors.Background, 1-dimming))
	}
	return g
}

var detailColors = [...]document.Color{
	{R: 230, G: 60, B: 60, A: 255}, {R: 60, G: 110, B: 240, A: 255}, {R: 240, G: 210, B: 50, A: 255}, {R: 170, G: 80, B: 230, A: 255},
	{R: 50, G: 200, B: 90, A: 255}, {R: 245, G: 140, B: 40, A: 255}, {R: 50, G: 205, B: 220, A: 255},
}

// detailLabels names the nearest tiles of heights that show, each in the middle of its first patch.
func (b *terrainBuilder) detailLabels() {
	const most = 24
	b.named = b.named[:0]
	for i := range b.TerrainPatches {
		g := &b.TerrainPatches[i]
		tile, fresh := g.Tiles[terrain.Heights], len(b.named) < most
		for _, other := range b.named {
			fresh = fresh && other != tile
		}
		if !fresh {
			continue
		}
		b.named = append(b.named, tile)
		share, side := float64(g.Heights[2]), float64(g.Place[2])
		at := document.Vec3{
			float64(g.Place[0]) + (0.5-float64(g.Heights[0]))/share*side, float64(g.Place[1]) - (0.5-float64(g.Heights[1]))/share*side,
			(tile.Height(0.5, 0.5) - float64(g.Place[3])) * float64(g.Imagery[3]),
		}
		b.label(overlay.Label{At: b.view.Eye.Add(at), Text: tile.String()})
	}
}

// section draws, in a view from the front or the side, where the terrain cuts the upright plane through its middle.
func (b *terrainBuilder) section(l *projection.Layer) {
	v, first := &b.view, len(b.Points)
	if b.options.Bare {
		return
	}
	const step = 4 // pixels
	var last document.Vec3
	joined := false
	for x := 0; x < v.Camera.Size.X+step; x += step {
		p, ok := l.Land.Under(v.Eye.Add(v.Right.Mul((float64(x) - float64(v.Camera.Size.X)/2) / v.Camera.Zoom)))
		if ok && joined {
			b.line(last, p, document.Color{R: 0x7a, G: 0xa8, B: 0x58, A: 0xff}, b.points(2))
		}
		last, joined = p, ok
	}
	b.lines(first, Ignore)
}
