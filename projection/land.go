package projection

import (
	"iter"

	"fio-editor/document"
	"fio-editor/internal/terrain"
)

// Land is the ground of a terrain layer. Its tiles are in the streamer, which
// all tables of one source of assets share.
type Land struct {
	terrain.Rendering
	// Streamer is nil for other layers, and if the source of assets has no terrain.
	Streamer *terrain.Streamer
}

func (t *Tables) land(l *document.Layer, origin document.Vec3) Land {
	provider, ok := t.Art.source.(terrain.Provider)
	if !ok || l.Kind != document.TerrainLayer {
		return Land{}
	}
	return Land{terrain.RenderingOf(l.Land, origin), provider.Terrain().Streamer(l.Land.Site)}
}

// Lands yields the terrain layers that show.
func (t *Tables) Lands() iter.Seq[*Layer] {
	return func(yield func(*Layer) bool) {
		for _, slot := range t.Order {
			if l := &t.Layers[slot]; l.Land.Streamer != nil && l.Shows() && !yield(l) {
				return
			}
		}
	}
}

// Under returns the point of the ground that is under or over p, as far as it is loaded.
func (l *Land) Under(p document.Vec3) (document.Vec3, bool) {
	at := l.Place(p)
	height, ok := l.Streamer.GroundHeight(at)
	return document.Vec3{p[0], p[1], l.ToWorld(at, height)[2]}, ok
}

// GroundUnder returns the highest such point of all terrain that shows.
func (t *Tables) GroundUnder(p document.Vec3) (ground document.Vec3, found bool) {
	for l := range t.Lands() {
		if at, ok := l.Land.Under(p); ok && (!found || at[2] > ground[2]) {
			ground, found = at, true
		}
	}
	return ground, found
}
