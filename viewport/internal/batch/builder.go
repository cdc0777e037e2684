package batch

import (
	"image"
	"math"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/projection"
	"fio-editor/viewport/internal/scene"
	"fio-editor/viewport/internal/text"
	"fio-editor/viewport/overlay"
)

// Options is what a frame shows besides the level; see viewport.Frame.
type Options struct {
	Colors          overlay.Colors
	Overlay         *overlay.List
	GridStep        float64
	CellGrid, Focus document.ID
	// Bare leaves out editor marks, and MapOnly brushes as well.
	Bare, MapOnly bool
	Game, Names   bool
	Detail        bool
	Mode          Mode
	// Portals is how many may be seen through.
	Portals int
	// Tier and Shadows are needed in the Lit mode.
	Tier    Tier
	Shadows *Shadows
}

// Builder makes the lists of one view, and keeps its memory between them.
type Builder struct {
	List
	Texts text.Cache

	view    scene.View
	options Options
	// hairline is the width of the thinnest line, in whole pixels.
	hairline float32
	// bias counts the layers drawn so far.
	bias float32

	sorter  sorter
	layers  []layerState
	patches []patch
	pending []Quad
	items   []item
	outline []document.Vec2
	found   []int32
	links   []projection.Link

	// What is in sight of the entities.
	sprites, icons           spriteBatch
	figures, models, portals []item
	lights, casters          []item
	lamps                    []Lamp
	selected                 []int32
	labelRects               []image.Rectangle
	entitiesSeen             int

	// What is in sight of the brushes. outside is set when they are seen from without.
	visibleBrushes, translucent, tools []item
	faces                              []face
	offsets                            []document.Vec3
	drawn                              segments
	occlusion                          occlusionBuffer
	outside                            bool

	// viewers has one for each terrain layer, and whole is the frustum of all pieces of the view.
	viewers []*terrain.Viewer
	whole   scene.Frustum
	named   []*terrain.Tile
}

// NewBuilder returns a builder with no memory yet.
func NewBuilder() *Builder { return &Builder{} }

// Build replaces the list by that of a frame.
func (b *Builder) Build(v *scene.View, o *Options) {
	b.reset()
	b.view = *v
	b.options = *o
	b.bias = 0
	b.options.Bare = o.Bare || o.MapOnly || o.Game
	b.hairline = float32(max(math.Floor(v.Camera.Scale), 1))
	b.translucent, b.tools = b.translucent[:0], b.tools[:0]
	marks := !b.options.Bare
	solid := (!v.Flat || o.Game) && o.Mode != Wireframe

	b.resolveLayers()
	b.daylight()
	sky := v.Perspective && !o.MapOnly && (o.Game || b.Light.On || v.Outdoors)
	// Terrain stands for the world grid, except in flat views, where the grid lies over it.
	gridless := b.terrain() && !v.Flat || !marks
	if sky && !gridless { // under the grid; with none it comes later, where less of it is shaded
		b.backdrop()
	}
	gridded := v.Layer(o.CellGrid)
	if !marks || gridded != nil && v.EdgeOn(gridded.Plane) {
		gridded = nil
	}
	var cellLines Draw
	if gridded != nil {
		cellLines = b.cellGrid(gridded)
	} else if !gridless && o.GridStep > 0 {
		b.worldGrid()
	}
	b.occlusion.on, b.outside = false, solid && !o.Game && !b.eyeAmongBrushes()
	b.cullBrushes()
	if solid {
		b.dropHidden()
	}
	b.gatherEntities()
	if solid {
		b.gatherFaces()
		b.drawFaces(b.items)
		b.items = b.items[:0]
	}
	if sky && gridless {
		b.backdrop()
	}
	poses := b.appendPoses(b.models, v.Eye)
	b.openPortals()
	if !v.Flat {
		b.drawModels(b.models, poses, false, nil)
	}
	for _, slot := range v.Order {
		b.layer(slot)
	}
	if v.Flat {
		b.drawModels(b.models, poses, false, nil)
	}
	if gridded != nil {
		b.add(cellLines, int(cellLines.First), int(cellLines.First+cellLines.Count))
		b.bounds(gridded)
	}
	b.billboards()
	b.drawFaces(b.translucent)
	b.drawModels(b.models, poses, true, nil)
	if b.Light.On {
		b.shade()
	}
	b.closedPortals()
	b.drawFaces(b.tools)
	b.sortEdges()
	switch {
	case solid && marks:
		b.solidEdges()
	case !solid && !o.MapOnly:
		b.wireBrushes()
	}
	if marks {
		b.entityMarks()
	} else {
		b.drawIcons()
	}
	if marks && o.Detail {
		b.detailLabels()
	}
	if o.Overlay != nil {
		b.overlay(o.Overlay)
	}
}

func (b *Builder) layer(slot int32) {
	l := &b.view.Layers[slot]
	if !l.Shows() {
		return
	}
	before := len(b.Draws)
	b.bias++
	switch {
	case l.Kind.HasCells():
		b.cells(slot)
	case l.Picture != projection.None:
		b.imageLayer(l)
	case l.Kind == document.ObjectLayer:
		b.lyingSprites(l)
		b.texts(l)
	}
	if len(b.Draws) == before {
		b.bias--
	}
}

// dimming is how much shows of the layers that are out of focus.
const dimming = 0.35

func (b *Builder) dimmed(l *projection.Layer) bool {
	if b.view.GroupIsOpen() && !b.options.Bare && l.Kind != document.ObjectLayer {
		return true
	}
	if b.options.Focus.IsZero() {
		return false
	}
	for l.ID != b.options.Focus {
		if l.Parent == projection.None {
			return true
		}
		l = &b.view.Layers[l.Parent]
	}
	return false
}

func (b *Builder) tint(l *projection.Layer) [4]float32 {
	var t [4]float32
	for i, v := range l.Tint {
		t[i] = float32(min(max(v, 0), 1))
	}
	if l.Kind == document.ValueLayer { // half a colour over art is mud, so it fades late
		t[3] *= 2 - t[3]
	}
	if b.dimmed(l) {
		t[3] *= dimming
	}
	return t
}

// depth returns use in a view that has depth. In a flat one, layers cover one
// another in order, and only the solid brushes of a game hide them.
func (b *Builder) depth(use Depth) Depth {
	switch {
	case !b.view.Flat:
		return use
	case b.options.Game && len(b.visibleBrushes) > 0 && use != Ignore:
		return Test
	}
	return Ignore
}

// canvas places a layer's quads. They are measured from a whole-numbered point
// of the picture near the eye, so that corners which tiles share are the same
// float32 and no seam can open between them.
type canvas struct {
	*projection.Layer
	anchor document.Vec2
	// origin is that of the picture, with parallax, and base the anchor's place in the world.
	origin, base document.Vec3
	tint         [4]float32
	draw         Draw
}

func (b *Builder) canvas(l *projection.Layer) canvas {
	c := canvas{Layer: l, origin: l.Origin.Add(b.view.Shift(l)), tint: b.tint(l)}
	eye := l.Plane.ToPicture(b.view.Eye.Sub(c.origin))
	c.anchor = document.Vec2{math.Round(eye[0]), math.Round(eye[1])}
	c.base = c.origin.Add(l.Plane.ToWorld(c.anchor))
	c.draw = Draw{Offset: narrow(c.base.Sub(b.view.Eye)), Tint: c.tint, Blend: l.Blend, Bias: b.bias, Depth: b.depth(Write)}
	if c.draw.Depth == Write && (l.Blend != document.BlendNormal || c.tint[3] < 1 || l.Kind == document.ValueLayer) {
		c.draw.Depth = Test // what lies behind shows through
	}
	return c
}

// quad returns the parallelogram at corner of the picture, moved by lift.
func (c *canvas) quad(corner, u, v document.Vec2, lift document.Vec3) Quad {
	return Quad{
		Corner: narrow(c.Plane.ToWorld(corner.Sub(c.anchor)).Add(lift)),
		U:      narrow(c.Plane.ToWorld(u)), V: narrow(c.Plane.ToWorld(v)),
		Part: whole, Shade: 1,
	}
}

// enqueue holds a quad back until flush has sorted it by key.
func (b *Builder) enqueue(key uint64, q Quad) {
	b.items = append(b.items, item{key, int32(len(b.pending))})
	b.pending = append(b.pending, q)
}

// flush draws the pending quads, in the order of their keys if they may overlap.
func (b *Builder) flush(d Draw, overlapping bool) {
	first := len(b.Quads)
	if overlapping {
		b.sorter.sort(b.items)
	}
	for _, it := range b.items {
		b.Quads = append(b.Quads, b.pending[it.index])
	}
	b.items, b.pending = b.items[:0], b.pending[:0]
	d.Tint = white
	if overlapping {
		b.paintInOrder(d, first, len(b.Quads))
	} else {
		b.add(d, first, len(b.Quads))
	}
}

// paintInOrder draws the elements from first to end. Where they must write depth,
// that is laid down beforehand, so that those in one plane do not fight.
func (b *Builder) paintInOrder(d Draw, first, end int) {
	d.Tint = white
	if d.Depth == Write {
		prime := d
		prime.Depth, prime.Cutoff = Prime, 0.5
		b.add(prime, first, end)
		d.Depth, d.Bias = Test, d.Bias+0.5
	}
	b.add(d, first, end)
}
