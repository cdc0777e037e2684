package projection

import (
	"iter"

	"fio-editor/document"
)

// Land is [Terrain].
//
// Deprecated: Use [Terrain].
type Land = Terrain

// Lands is [Tables.TerrainLayers].
//
// Deprecated: Use [Tables.TerrainLayers].
func (t *Tables) Lands() iter.Seq[*Layer] { return t.TerrainLayers() }

// GroundUnder is [Tables.TerrainUnder].
//
// Deprecated: Use [Tables.TerrainUnder].
func (t *Tables) GroundUnder(p document.Vec3) (document.Vec3, bool) { return t.TerrainUnder(p) }
