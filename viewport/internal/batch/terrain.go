package batch

import (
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

// TerrainView returns a view as a layer's streamer takes it. It keeps frustum.
func TerrainView(v *scene.View, frustum *scene.Frustum, l *projection.Layer, tier Tier) terrain.View {
	*frustum = v.Through(document.Vec2{}, document.Vec2{float64(v.Camera.Size.X), float64(v.Camera.Size.Y)})
	look := &l.Land.Look
	view := terrain.View{
		Rendering: l.Land.Rendering, Eye: v.Eye, Frustum: frustum, Cells: tier.TerrainCells, Edits: &l.Land.Drawn,
		Radius: look.Radius, Detail: look.Detail, Thresholds: look.Thresholds,
	}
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
			patches := l.Land.Streamer.Draw(b.viewers[used], view)
			b.TerrainVertices = b.viewers[used].AppendMeshes(b.TerrainVertices)
			b.terrainLayer(l, patches)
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

// terrainLayer adds a draw for each run of patches that need the same program. Its Part is their
// [TerrainFeatures], and its Model the slot of the layer.
func (b *terrainBuilder) terrainLayer(l *projection.Layer, patches []terrain.Patch) {
	run := Draw{
		Depth: b.depth(Write), Opaque: true, OneSided: !b.view.Flat, Wire: b.options.Mode == Wireframe, Model: b.view.Order[l.Rank],
	}
	first := len(b.TerrainPatches)
	for i := range patches {
		end, kind := len(b.TerrainPatches), Terrain
		if b.pictured(&patches[i]) {
			kind = TerrainImagery
		}
		features := int32(b.appendPatch(l, &patches[i]))
		if kind != run.Kind || features != run.Part {
			b.add(run, first, end)
			first = end
			run.Kind, run.Part = kind, features
		}
	}
	b.add(run, first, len(b.TerrainPatches))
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
