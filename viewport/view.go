package viewport

import (
	"cmp"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport/camera"
	"fio-editor/viewport/internal/batch"
	"fio-editor/viewport/internal/gpu"
	"fio-editor/viewport/internal/scene"
	"fio-editor/viewport/overlay"
)

// Frame says what one picture shows.
type Frame struct {
	Camera  camera.Camera
	Colors  overlay.Colors
	Overlay *overlay.List
	// GridStep is the spacing of the world grid, which doubles until its lines
	// can be told apart. Zero means no grid.
	GridStep float64
	// CellGrid names a layer whose cells and bounds are outlined in place of the
	// world grid, unless it is seen edge-on.
	CellGrid document.ID
	// Focus names a layer or folder; the other layers are dimmed.
	Focus document.ID
	// Parallax previews it, in views that see a layer face-on.
	Parallax bool
	// Bare leaves out the editor's own marks: grids, icons, shapes, arrows, the
	// selection and cues of height. The overlay is still drawn.
	Bare bool
	// MapOnly is Bare on a clear background, and without the outlines that stand for
	// brushes in flat views.
	MapOnly bool
	Mode    Mode
	// Names labels the entities that have a name, the nearest first.
	Names bool
	// Game is the player's view: Bare, with brushes solid in flat views too, and
	// without triggers, no-draw surfaces and markers. A pickup or a monster with
	// no other look keeps its icon.
	Game bool
	// TerrainDetail colours terrain by the zoom of its tiles, and names the nearest.
	TerrainDetail bool
	// AwaitTerrain waits until the terrain in sight has loaded or failed. It is for a
	// picture that is drawn once.
	AwaitTerrain bool
	// FlickerTicks is the moment at which lights that flicker are shown; at zero they are steady.
	// With Game, the ticks of the tables count instead.
	FlickerTicks int64
	// Neighbors are other levels to draw around this one.
	Neighbors []Neighbor
}

// Mode says how surfaces are shown.
type Mode uint8

// The modes.
const (
	Textured  Mode = iota // materials, shaded by the way they face
	Lit                   // materials under the level's lights, with shadows and fog
	Flat                  // each material as its mean colour
	Wireframe             // the edges of brushes alone
)

// Modes lists every mode, in the order of the menus.
func Modes() []Mode { return []Mode{Textured, Lit, Flat, Wireframe} }

func (m Mode) String() string { return [...]string{"Textured", "Lit", "Flat", "Wireframe"}[m] }

// Stats counts the work of one picture.
type Stats struct {
	DrawCalls, Quads int
	// RowsDrawn counts the brushes and entities in sight, and RowsCulled all others.
	RowsDrawn, RowsCulled int
	// ShadowsDrawn counts the layers of shadow maps that were stale, and Portals the
	// views through portals.
	ShadowsDrawn, Portals int
	// PagesUploaded counts chunks and their reductions, and VerticesUploaded the
	// corners of brushes.
	PagesUploaded, VerticesUploaded int
}

// View draws pictures, and keeps its memory from one to the next.
type View struct {
	renderer *Renderer
	// passes has the view's own first, then one for each portal that it looks through.
	passes  []*cameraPass
	used    int
	shadows batch.Shadows
	maps    gpu.ShadowMaps
	err     error
	picture image.RGBA
	stats   Stats
	// canvas is where the last picture went, if to one.
	canvas  *Canvas
	keeping gpu.Keeping
}

// cameraPass is what one camera draws with.
type cameraPass struct {
	builder *batch.Builder
	view    scene.View
	target  gpu.Target
	windows []*gpu.Target
}

// Draw returns a picture of the camera's size, opaque unless f.MapOnly is set.
// The next call writes over it.
func (v *View) Draw(t *projection.Tables, f Frame) *image.RGBA {
	size := image.Pt(max(f.Camera.Size.X, 1), max(f.Camera.Size.Y, 1))
	bytes := 4 * size.X * size.Y
	v.picture = image.RGBA{Pix: slices.Grow(v.picture.Pix[:0], bytes)[:bytes], Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
	v.canvas = nil
	v.draw(t, f, gpu.KeptByTarget, func(target *gpu.Target, part image.Rectangle) { target.Read(&v.picture, part) })
	return &v.picture
}

// draw hands each piece of a picture to take, with the renderer's context current.
func (v *View) draw(t *projection.Tables, f Frame, keeping gpu.Keeping, take func(*gpu.Target, image.Rectangle)) {
	f.Camera.Size = image.Pt(max(f.Camera.Size.X, 1), max(f.Camera.Size.Y, 1))
	v.stats = Stats{}
	v.keeping = keeping
	if len(f.Neighbors) > 0 {
		v.keeping = gpu.KeptByTarget // they are drawn over the whole picture, not over patches of it
	}
	v.renderer.do(func() { v.drawPieces(t, &f, take) })
}

func (v *View) drawPieces(t *projection.Tables, f *Frame, take func(*gpu.Target, image.Rectangle)) {
	r, view := v.renderer, scene.New(t, f.Camera, f.Parallax)
	if r.levels[t] == nil {
		r.levels[t] = r.device.NewLevel(t)
	}
	r.uploadTerrain(t, &view, f)
	options := batch.Options{
		Colors: f.Colors, Overlay: f.Overlay, GridStep: f.GridStep, CellGrid: f.CellGrid, Focus: f.Focus,
		Bare: f.Bare, MapOnly: f.MapOnly, Game: f.Game, Names: f.Names, Mode: batch.Mode(f.Mode),
		Tier: r.quality.tier(), Shadows: &v.shadows, Detail: f.TerrainDetail, FlickerTicks: f.FlickerTicks,
	}
	if f.Game {
		options.FlickerTicks = t.Ticks()
	}
	v.err = nil
	if f.Mode == Lit {
		v.err = r.device.PrepareLight()
		if v.err != nil {
			options.Mode = batch.Textured
		}
	}
	for y := 0; y < f.Camera.Size.Y; y += r.pieceSide {
		for x := 0; x < f.Camera.Size.X; x += r.pieceSide {
			view.Crop(image.Rect(x, y, x+r.pieceSide, y+r.pieceSide).Intersect(image.Rectangle{Max: f.Camera.Size}))
			v.used = 0
			if options.Mode == batch.Lit {
				v.shadows.Begin(t, options.Tier)
			}
			target := v.drawPass(view, options, backgroundOf(&view, f), 0, options.Tier.Portals)
			for _, n := range f.Neighbors {
				v.drawNeighbor(n, f, options, target, view.Part)
			}
			take(target, view.Part)
		}
	}
}

// drawPass draws a view that lies beyond so many portals, and at most budget
// further views through the portals that it sees.
func (v *View) drawPass(view scene.View, o batch.Options, background document.Color, depth, budget int) *gpu.Target {
	s, device := v.nextPass(), v.renderer.device
	o.Portals = budget
	if depth == o.Tier.PortalDepth {
		o.Portals = 0
	}
	s.view, s.windows = view, s.windows[:0]
	s.builder.Build(&s.view, &o)
	list := &s.builder.List
	pass := gpu.Pass{
		Level: v.renderer.levels[view.Tables], Target: &s.target, List: list, View: &s.view, Background: background,
		Tier: o.Tier, Shadows: &v.maps, Keeping: v.keeping,
	}
	if list.Light.On {
		v.stats.VerticesUploaded += device.DrawShadows(&pass)
	}
	o.Bare = true
	o.Overlay = nil
	budget -= len(list.Windows)
	for _, portal := range list.Windows {
		before := v.used
		s.windows = append(s.windows, v.drawPass(view.Beyond(portal), o, background, depth+1, budget))
		budget -= v.used - before - 1
	}
	pass.Windows = s.windows
	v.stats.Quads += len(list.Quads) + len(list.Sprites)
	pages, vertices := device.Run(&pass)

	if depth == 0 {
		v.stats.RowsDrawn = s.builder.RowsInSight()
		v.stats.RowsCulled = view.Brushes.Len() + view.Entities.Len() - v.stats.RowsDrawn
	}
	v.stats.DrawCalls += len(list.Draws)
	v.stats.ShadowsDrawn += len(list.ShadowPasses)
	v.stats.Portals += len(list.Windows)
	v.stats.PagesUploaded += pages
	v.stats.VerticesUploaded += vertices
	return &s.target
}

func (v *View) nextPass() *cameraPass {
	if v.used == len(v.passes) {
		v.passes = append(v.passes, &cameraPass{builder: batch.NewBuilder()})
	}
	v.used++
	return v.passes[v.used-1]
}

func backgroundOf(v *scene.View, f *Frame) document.Color {
	color := f.Colors.Background
	switch {
	case f.MapOnly:
		return document.Color{}
	case v.Background.A != 0 && v.FaceOn(v.Plane):
		color = v.Background
	}
	color.A = 255
	return color
}

// Stats returns the counts of the last picture.
func (v *View) Stats() Stats { return v.stats }

// Err says why the last picture is Textured although Lit was asked for, or lacks
// something that the driver cannot draw. Otherwise it returns nil.
func (v *View) Err() error { return cmp.Or(v.err, v.renderer.device.Err()) }

// Close frees the view's framebuffers and shadow maps.
func (v *View) Close() {
	v.renderer.do(func() {
		for _, s := range v.passes {
			s.target.Delete()
			s.builder.Leave()
		}
		v.maps.Delete()
	})
	v.shadows = batch.Shadows{}
	v.canvas = nil
}
