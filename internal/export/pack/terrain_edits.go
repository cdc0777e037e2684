package pack

import (
	"slices"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/io/bundle"
)

// editsVersion is the version of a level's JSON whose terrain has edits, materials or colours of its own.
// A reader of version 1 would show the ground without them.
const editsVersion = 2

func hasEditedTerrain(l bundle.Layer) bool {
	t := l.Terrain
	return t != nil && (t.Edits != nil || len(t.Materials) > 0 || len(t.Ramp) > 0)
}

// editsOf returns the edits of a terrain layer, or nil if it has none.
func editsOf(level *document.Level, l *document.Layer, at terrain.Rendering) *bundle.TerrainEdits {
	positions, grid := level.ChunkPositions(l.ID), l.Land.EditGrid
	if len(positions) == 0 {
		return nil
	}
	out := &bundle.TerrainEdits{
		Corner: at.ToWorld(grid.Corner, 0).Vec2(), Step: grid.Step * at.UnitsPerMeter, Rise: at.Rise() / document.OffsetsPerMeter,
	}
	for _, position := range positions {
		out.Chunks = append(out.Chunks, terrainChunk(position, level.Ground(l.ID, position)))
	}
	return out
}

func terrainChunk(at document.ChunkPos, g *document.GroundChunk) bundle.TerrainChunk {
	out := bundle.TerrainChunk{Column: at.Cell(0).X, Row: at.Cell(0).Y, Holes: slices.Collect(g.Holes.All())}
	if g.Offsets != [len(g.Offsets)]int32{} {
		out.Offsets = g.Offsets[:]
	}
	for slot := range document.GroundMaterials {
		weights := make([]uint16, len(g.Weights))
		for i := range weights {
			weights[i] = uint16(g.Weights[i][slot])
		}
		if slices.Max(weights) > 0 {
			out.Paint = append(out.Paint, bundle.TerrainPaint{Slot: slot, Weights: weights})
		}
	}
	return out
}
