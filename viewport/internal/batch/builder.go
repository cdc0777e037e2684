package batch

import (
	"math"

	"fio-editor/document"
	"fio-editor/projection"
	"fio-editor/viewport/internal/scene"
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
	// FlickerTicks is the moment at which lights that flicker are shown. They are steady at zero.
	FlickerTicks int64
}

// Builder makes the lists of one view, and keeps its memory between them.
type Builder struct {
	frame
	brushes  brushBuilder
	entities entityBuilder
	scatter  scatterBuilder
	tiles    tileBuilder
	grids    gridBuilder
	lighting lightBuilder
	terrain  terrainBuilder
}

// NewBuilder returns a builder with no memory yet.
func NewBuilder() *Builder {
	b := &Builder{}
	b.brushes = brushBuilder{frame: &b.frame}
	b.entities = entityBuilder{frame: &b.frame}
	b.scatter = scatterBuilder{frame: &b.frame, entities: &b.entities}
	b.tiles = tileBuilder{frame: &b.frame, entities: &b.entities}
	b.grids = gridBuilder{frame: &b.frame}
	b.lighting = lightBuilder{frame: &b.frame, entities: &b.entities}
	b.lighting.casters = casterBuilder{frame: &b.frame, brushes: &b.brushes, entities: &b.entities, tiles: &b.tiles, scatter: &b.scatter}
	b.terrain = terrainBuilder{frame: &b.frame}
	return b
}

// Build replaces the list by that of a frame.
func (b *Builder) Build(v *scene.View, o *Options) {
	b.reset()
	b.tiles.kept.restart()
	b.view = *v
	b.options = *o
	b.bias = 0
	b.options.Bare = o.Bare || o.MapOnly || o.Game
	b.hairline = float32(max(math.Floor(v.Camera.Scale), 1))
	b.brushes.translucent, b.brushes.tools = b.brushes.translucent[:0], b.brushes.tools[:0]
	marks := !b.options.Bare
	solid := (!v.Flat || o.Game) && o.Mode != Wireframe

	b.resolveLayers()
	b.lighting.daylight()
	sky := v.Perspective && !o.MapOnly && (o.Game || b.Light.On || v.Outdoors)
	// Terrain stands for the world grid, except in flat views, where the grid lies over it.
	gridless := b.terrain.draw() && !v.Flat || !marks
	if sky && !gridless { // under the grid; with none it comes later, where less of it is shaded
		b.lighting.backdrop()
	}
	gridded := v.Layer(o.CellGrid)
	if !marks || gridded != nil && v.EdgeOn(gridded.Plane) {
		gridded = nil
	}
	var cellLines Draw
	if gridded != nil {
		cellLines = b.grids.cellGrid(gridded)
	} else if !gridless && o.GridStep > 0 {
		b.grids.worldGrid()
	}
	b.occlusion.on, b.brushes.outside = false, solid && !o.Game && !b.brushes.eyeAmongBrushes()
	b.brushes.cullBrushes()
	if solid {
		b.brushes.dropHidden()
	}
	b.entities.gatherEntities()
	b.scatter.gather()
	if solid {
		b.brushes.gatherFaces()
		b.brushes.drawFaces(b.items)
		b.items = b.items[:0]
	}
	if sky && gridless {
		b.lighting.backdrop()
	}
	poses := b.entities.appendPoses(b.entities.models, v.Eye)
	b.entities.openPortals()
	if !v.Flat {
		b.models(poses, false)
	}
	for _, slot := range v.Order {
		b.layer(slot)
	}
	if v.Flat {
		b.models(poses, false)
	}
	if gridded != nil {
		b.add(cellLines, int(cellLines.First), int(cellLines.First+cellLines.Count))
		b.grids.bounds(gridded)
	}
	b.scatter.billboards()
	b.entities.billboards()
	if o.Overlay != nil {
		b.pictures(o.Overlay)
	}
	b.brushes.drawFaces(b.brushes.translucent)
	b.models(poses, true)
	if b.Light.On {
		b.lighting.shade()
	}
	b.entities.closedPortals()
	b.brushes.drawFaces(b.brushes.tools)
	b.brushes.sortEdges()
	switch {
	case solid && marks:
		b.brushes.solidEdges()
	case !solid && !o.MapOnly:
		b.brushes.wireBrushes()
	}
	if marks {
		b.entities.entityMarks()
	} else {
		b.entities.drawIcons()
	}
	if marks && o.Detail {
		b.terrain.detailLabels()
	}
	if o.Overlay != nil {
		b.overlay(o.Overlay)
	}
}

// models draws the parts of the entities' and the scattered models that are see-through, or all the others.
func (b *Builder) models(firstPose int, translucent bool) {
	b.entities.drawModels(b.entities.models, firstPose, translucent, nil)
	b.scatter.drawModels(b.scatter.staged, translucent, nil)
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
		b.tiles.cells(slot)
	case l.Picture != projection.None:
		b.tiles.imageLayer(l)
	case l.Kind == document.ObjectLayer:
		b.entities.lyingSprites(l)
		b.entities.texts(l)
	}
	if len(b.Draws) == before {
		b.bias--
	}
}

// RowsInSight returns how many brushes, entities and scattered things the last list shows.
func (b *Builder) RowsInSight() int {
	return len(b.visibleBrushes) + b.entities.entitiesSeen + b.scatter.seen
}

func (b *Builder) overlay(o *overlay.List) {
	roles := &b.options.Colors.Roles
	b.tiles.ghost(b.view.Layer(o.Ghost.Layer), o.Ghost.Cells)

	first := len(b.Points)
	for _, t := range o.Triangles {
		for _, p := range t.Corners {
			b.point(p, faded(roles[t.Role%overlay.RoleCount], 0.25), 0)
		}
	}
	b.add(Draw{Kind: Triangles, Tint: white}, first, len(b.Points))

	first = len(b.Points)
	for _, l := range o.Lines {
		width := b.hairline
		if l.Width > 0 {
			width = b.points(l.Width)
		}
		b.line(l.From, l.To, roles[l.Role%overlay.RoleCount], width)
	}
	b.casedLines(first, Ignore)

	for _, l := range o.Labels {
		b.label(l)
	}
	b.notes(o.Notes)
}

// Leave gives up the terrain that the builder's view wanted.
func (b *Builder) Leave() { b.terrain.leave(0) }
