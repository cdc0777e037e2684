package projection

import (
	"cmp"
	"iter"
	"math"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/edits"
)

// Terrain is what a terrain layer shows. Its tiles are in the streamer, which
// all tables of one source of assets share.
type Terrain struct {
	terrain.Rendering
	// Streamer is nil for other layers, and if the source of assets has no terrain.
	Streamer *terrain.Streamer
	// Shore and Peak are the heights that are coloured as the sea's edge and as snow.
	Shore, Peak float64
	// Edits is what has been sculpted, painted and cut out, on the nodes of EditGrid. It is nil for other layers.
	Edits    *edits.Table
	EditGrid document.GroundGrid
	// Drawn is the same edits, as the views read them.
	Drawn edits.Drawn
	// Look is how it is coloured. Pictures has the index in [Art.Pictures] of each of its materials, by slot.
	Look     document.TerrainLook
	Pictures [document.GroundMaterials]int32

	baked terrain.Area
}

func (t *Tables) resolveTerrain(l *document.Layer, row *Layer) Terrain {
	if l.Kind != document.TerrainLayer {
		return Terrain{}
	}
	edited := cmp.Or(row.Land.Edits, &edits.Table{})
	provider, ok := t.Art.source.(terrain.Provider)
	if !ok {
		return Terrain{Edits: edited}
	}
	result := Terrain{
		Rendering: terrain.RenderingOf(l.Land, row.Origin), Streamer: provider.Terrain().Streamer(l.Land.Site),
		Peak: 3400, baked: terrain.Around(l.Land.BakeCenter, l.Land.BakeSize.Mul(0.5)),
		Edits: edited, EditGrid: l.Land.EditGrid, Drawn: edits.Drawn{Grid: l.Land.EditGrid, Table: edited}, Look: l.Look,
	}
	for _, m := range l.Look.Materials {
		result.Pictures[m.Slot] = t.Art.picture(m.Image, document.Color{})
	}
	if rise := math.Abs(l.Land.White - l.Land.Black); l.Land.Single() && rise > 0 {
		result.Shore = min(l.Land.Black, l.Land.White) - rise/100 // black is dry land
		result.Peak = result.Shore + rise
	}
	return result
}

// TerrainLayers yields the terrain layers that show.
func (t *Tables) TerrainLayers() iter.Seq[*Layer] {
	return func(yield func(*Layer) bool) {
		for _, slot := range t.Order {
			if l := &t.Layers[slot]; l.Land.Streamer != nil && l.Shows() && !yield(l) {
				return
			}
		}
	}
}

// Surface returns the edited ground, as far as it is loaded.
func (l *Terrain) Surface() edits.Surface {
	return edits.Surface{Rendering: l.Rendering, Field: edits.Field{Grid: l.EditGrid, Chunks: l.Edits}, Source: l.Streamer}
}

// Under returns the point of the terrain that is under or over p, as far as it is loaded. A hole has none.
func (l *Terrain) Under(p document.Vec3) (document.Vec3, bool) {
	surface := l.Surface()
	return surface.Under(p)
}

// TerrainUnder returns the highest such point of all terrain that shows.
func (t *Tables) TerrainUnder(p document.Vec3) (highest document.Vec3, found bool) {
	for l := range t.TerrainLayers() {
		if at, ok := l.Land.Under(p); ok && (!found || at[2] > highest[2]) {
			highest, found = at, true
		}
	}
	return highest, found
}

// bounds returns the box around a heightmap, or else around the area that an
// export bakes. Where that is not loaded, it lies at the datum.
func (l *Terrain) bounds() document.Box {
	area, box := l.baked, document.EmptyBox()
	if layout := l.Streamer.Layout(); layout != nil && layout.Single {
		area = layout.Extent
	}
	const steps = 8
	for i := range (steps + 1) * (steps + 1) {
		size := area.Max.Sub(area.Min).Mul(1.0 / steps)
		at := area.Min.Add(document.Vec2{size[0] * float64(i%(steps+1)), size[1] * float64(i/(steps+1))})
		height, ok := l.Streamer.HeightAt(at)
		if !ok {
			height = l.Datum
		}
		box = box.Add(l.ToWorld(at, height))
	}
	return box
}
