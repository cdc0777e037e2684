package edits

import (
	"math"

	"fio-editor/document"
	"fio-editor/internal/terrain"
)

// Source is the unedited ground. A [terrain.Heightfield] waits for its tiles and always gives
// the same answer, and a [terrain.Streamer] answers from what it has loaded.
type Source interface {
	// MeshHeight returns the height of the finest mesh at a place, if there is ground.
	MeshHeight(at document.Vec2) (height float64, ok bool)
}

// Surface is the ground of a layer with its edits, as it stands in the world.
type Surface struct {
	terrain.Rendering
	Field
	Source Source
}

// SurfaceOf returns the ground of a terrain layer.
func SurfaceOf(level *document.Level, layer *document.Layer, source Source) *Surface {
	return &Surface{terrain.RenderingOf(layer.Land, level.Placement(layer).Origin), Of(level, layer), source}
}

// Height returns the edited height at a place, in metres. It takes no notice of holes.
func (s *Surface) Height(at document.Vec2) (height float64, ok bool) {
	height, ok = s.Source.MeshHeight(at)
	return height + s.Offset(at), ok
}

// Drape is [Surface.Under] that takes no notice of holes.
func (s *Surface) Drape(p document.Vec3) (document.Vec3, bool) {
	at := s.Place(p)
	height, ok := s.Height(at)
	return document.Vec3{p[0], p[1], s.ToWorld(at, height)[2]}, ok
}

// Under returns the point of the ground under or over a world position. A hole has none.
func (s *Surface) Under(p document.Vec3) (document.Vec3, bool) {
	ground, ok := s.Drape(p)
	return ground, ok && !s.Hole(s.Place(p))
}

// GridFor returns the grid that the first edit of a terrain gives it. Its nodes are about
// a player's width apart, or closer if the source is finer. Every vertex of the source's
// finest mesh is a node, unless that would bring them closer than an eighth of a metre.
func GridFor(l document.TerrainSettings) document.GroundGrid {
	const (
		usualStep = 32    // units
		leastStep = 0.125 // metres
		cells     = 512   // of the finest mesh, to a usual tile
	)
	step, corner := l.Spacing/2, document.Vec2{}
	if !l.Single() {
		globe := terrain.Globe(l.Site)
		step, corner = globe.Width(l.MaxZoom)/cells, globe.Corner
	}
	for step*l.UnitsPerMeter > usualStep*math.Sqrt2 {
		step /= 2
	}
	for step < leastStep {
		step *= 2
	}
	// A corner that is a whole number of chunks from the source's own keeps each chunk within one square of the quadtree.
	side := step * document.ChunkSide
	return document.GroundGrid{Corner: document.Vec2{math.Remainder(corner[0], side), math.Remainder(corner[1], side)}, Step: step}
}
