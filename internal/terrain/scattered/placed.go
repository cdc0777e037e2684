package scattered

import (
	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/edits"
)

// Placed is a scattered thing in the world. Its scale includes that of its kind.
type Placed struct {
	Pos        document.Vec3
	Yaw, Scale float64
}

// Place returns the things of a layer by the key of their kind, for an export. It also
// counts those that it leaves out, because they have no ground or their kind is unknown.
func Place(level *document.Level, layer *document.Layer, ground Ground) (byKind map[uint32][]Placed, lost int) {
	byKind = map[uint32][]Placed{}
	origin := level.Placement(layer).Origin
	for _, at := range level.ChunkPositions(layer.ID) {
		for _, thing := range level.Chunk(layer.ID, at).Scattered {
			kind, stands := layer.ScatterKind(thing.Kind)
			pos := origin.Add(thing.Place(at).Vec3(float64(thing.Z)))
			if stands && !thing.Fixed {
				pos, stands = ground.TerrainUnder(pos)
			}
			if stands {
				byKind[kind.Key] = append(byKind[kind.Key], Placed{pos, thing.Yaw(), thing.Scale() * kind.Scale})
			} else {
				lost++
			}
		}
	}
	return byKind, lost
}

// ExactGround is the terrain of a level at its finest, as play has it. It reads tiles as it needs them, and waits for them.
type ExactGround struct {
	Level   *document.Level
	Sources terrain.Sources

	opened   bool
	surfaces []*edits.Surface
	heights  []*terrain.Heightfield
}

// TerrainUnder implements [Ground]. A terrain that is hidden or cannot be opened has no ground.
func (g *ExactGround) TerrainUnder(p document.Vec3) (highest document.Vec3, found bool) {
	if !g.opened {
		g.open()
	}
	for i, surface := range g.surfaces {
		g.heights[i].Trim()
		if at, ok := surface.Under(p); ok && (!found || at[2] > highest[2]) {
			highest, found = at, true
		}
	}
	return highest, found
}

func (g *ExactGround) open() {
	g.opened = true
	for _, layer := range g.Level.Layers() {
		if layer.Kind != document.TerrainLayer || g.Level.Hidden(layer.ID) {
			continue
		}
		if pyramid, err := terrain.Open(layer.Land.Site, g.Sources); err == nil {
			heights := terrain.NewHeightfield(pyramid)
			g.heights, g.surfaces = append(g.heights, heights), append(g.surfaces, edits.SurfaceOf(g.Level, layer, heights))
		}
	}
}
