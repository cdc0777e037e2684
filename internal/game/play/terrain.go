package play

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/edits"
)

// WithAssets returns o with the terrain and the models that a source of assets has, if any. Set o.Source first.
func (o Options) WithAssets(assets asset.Source) Options {
	if assets != nil {
		o.Source.ReadModel = assets.Model
	}
	if provider, ok := assets.(terrain.Provider); ok {
		o.Terrain = &provider.Terrain().Sources
	}
	return o
}

// terrainLayer is a terrain layer that shows.
type terrainLayer struct {
	*document.Layer
	terrain.Rendering
	*terrainSource
	edited edits.Field
	// surface is nil until the layer is attached, and if it has no heights.
	surface  *collide.Terrain
	attached bool
}

// terrainSource is the terrain of a dataset. Its heights and err are set once opened is closed.
type terrainSource struct {
	opened  chan struct{}
	heights *terrain.Heightfield
	err     error
	// warning is the last one given, which an edit of another layer does not repeat.
	warning string
}

func openTerrainSource(dataset document.TerrainDataset, sources *terrain.Sources) *terrainSource {
	s := &terrainSource{opened: make(chan struct{})}
	go func() { // a heightmap is decoded whole
		defer close(s.opened)
		if sources == nil {
			s.err = errors.New("this run reads no tiles")
			return
		}
		var p *terrain.Pyramid
		p, s.err = terrain.Open(dataset, *sources)
		if s.err == nil {
			s.heights = terrain.NewHeightfield(p)
		}
	}()
	return s
}

// readTerrain takes the terrain layers from the level. Those whose dataset is the same keep their tiles.
func (r *Room) readTerrain() {
	before := r.terrains
	r.terrains, r.space.Terrains = nil, nil
	for _, layer := range r.level.Layers() {
		if layer.Kind != document.TerrainLayer {
			continue
		}
		place := r.level.Placement(layer)
		if place.Hidden {
			continue
		}
		l := &terrainLayer{Layer: layer, Rendering: terrain.RenderingOf(layer.Land, place.Origin), edited: edits.Of(r.level, layer)}
		if i := slices.IndexFunc(before, func(o *terrainLayer) bool { return o.ID == l.ID && o.Land.Site == l.Land.Site }); i >= 0 {
			l.terrainSource = before[i].terrainSource
		} else {
			l.terrainSource = openTerrainSource(layer.Land.Site, r.game.options.Terrain)
		}
		r.terrains = append(r.terrains, l)
	}
}

// prepareTerrain readies the terrain for a tick.
func (r *Room) prepareTerrain() {
	for _, l := range r.terrains {
		r.attachTerrain(l)
		if l.surface != nil {
			l.heights.Trim()
		}
	}
}

// attachTerrain waits until a layer's source is open, and puts it into the space.
func (r *Room) attachTerrain(l *terrainLayer) {
	if l.attached {
		return
	}
	<-l.opened
	l.attached = true
	warn := func(err error) {
		if text := fmt.Sprintf("%s: %v", document.Describe(l.Layer), err); text != l.warning {
			l.warning = text
			r.warn(l.ID, text)
		}
	}
	err := l.err
	if err == nil && !r.space.Frame.Upright() {
		err = errors.New("on this plane and grid, only the first-person controller walks on terrain")
	}
	if err == nil {
		err = l.makeSurface(r.tuning.Width)
	}
	if err != nil {
		warn(fmt.Errorf("it has no ground: %w", err))
		return
	}
	l.heights.OnFailure = warn
	r.space.Terrains = append(r.space.Terrains, l.surface)
}

// makeSurface uses the greatest zoom, unless a walker of a width would cross its tiles in a few steps.
func (l *terrainLayer) makeSurface(walker float64) error {
	heights := l.heights
	side := func() float64 { return heights.Width(heights.Zoom) * l.UnitsPerMeter }
	heights.Zoom = heights.MaxZoom
	for heights.Zoom > heights.MinZoom && side() < 8*walker {
		heights.Zoom--
	}
	if side() < walker {
		return errors.New("its tiles are smaller than the player; give it more units a metre")
	}
	// Two cells to each pixel of the largest tile make the drawn mesh exactly, and 512 that of a usual one.
	cells := 2048
	for cells > 512 && side()/float64(cells) < walker/4 {
		cells /= 2
	}
	for l.edited.Edited() && heights.Width(heights.Zoom)/float64(cells) > l.edited.Grid.Step*1.001 { // each node of the edits counts
		cells *= 2
	}
	lattice := document.GroundGrid{Corner: heights.Corner, Step: heights.Width(heights.Zoom) / float64(cells)}
	l.surface = &collide.Terrain{
		Corner: l.ToWorld(heights.Corner, 0).Vec2(), Cell: side() / float64(cells),
		Node: func(x, y int) (float64, bool) {
			height, ok := heights.Node(cells, x, y)
			return l.ToWorld(document.Vec2{}, height+l.edited.Offset(lattice.Place(image.Pt(x, y))))[2], ok
		},
		Hole: func(x, y int) bool {
			return l.edited.Hole(lattice.Place(image.Pt(x, y)).Add(document.Vec2{lattice.Step / 2, -lattice.Step / 2}))
		},
	}
	return nil
}

// ReloadTerrain forgets all tiles, so that they are read again.
func (g *Game) ReloadTerrain() {
	for _, r := range g.rooms {
		r.terrains = nil
		r.planner.Graph.Clear()
		r.readTerrain()
	}
}

// Ready starts to read the terrain that the next ticks need, and reports whether
// the next one can run without waiting. Calling it makes no difference to the run.
func (g *Game) Ready() bool { return g.here.ready() }

func (r *Room) ready() bool {
	ready := true
	for _, l := range r.terrains {
		select {
		case <-l.opened:
		default:
			return false // layers are attached in their order
		}
		r.attachTerrain(l)
		if l.surface != nil {
			ready = r.terrainReady(l) && ready
		}
	}
	return ready
}

func (r *Room) terrainReady(l *terrainLayer) bool {
	side, ready := l.heights.Width(l.heights.Zoom), true
	around := func(p document.Vec3, reach float64) terrain.Area {
		metres := min((reach+4*r.tuning.Width+2*l.surface.Cell)/l.UnitsPerMeter, 4*side)
		return terrain.Around(l.Place(p), document.Vec2{metres, metres})
	}
	for _, p := range r.game.players {
		ready = l.heights.Ready(around(p.Pos, (p.Vel.Len()+r.tuning.Speed)*2*behavior.TickSeconds)) && ready
	}
	for _, t := range r.ticking() {
		if t.walks() {
			ready = l.heights.Ready(around(t.Pos, min(max(t.Sight, 0), hysteresis*r.parkDistance()))) && ready
		}
	}
	for i := 0; ready && i < len(r.game.players); i++ { // ahead of need, so that walking seldom waits
		l.heights.Ready(around(r.game.players[i].Pos, side*l.UnitsPerMeter/2))
	}
	return ready
}

// awaitsTerrain reports whether a player has been put elsewhere during this tick, where
// the terrain may not be ready. It then stands still until the next.
func (p *player) awaitsTerrain(r *Room) bool { return p.Teleported && len(r.terrains) > 0 }

// awaitsTerrain is that of a player for a character, which may also have been woken or spawned.
func (t *actor) awaitsTerrain() bool {
	r := t.room
	if len(r.terrains) == 0 {
		return false
	}
	return t.walks() && (t.wokeAt == r.game.now || t.Pos.Sub(t.drawn).Len() > 2*r.tuning.Width)
}
