package document

// TerrainSet is [AutotileSet].
//
// Deprecated: Use [AutotileSet].
type TerrainSet = AutotileSet

// TerrainKind is [AutotileSetKind].
//
// Deprecated: Use [AutotileSetKind].
type TerrainKind = AutotileSetKind

// Terrain is [Autotile].
//
// Deprecated: Use [Autotile].
type Terrain = Autotile

// TerrainMark is [AutotileMark].
//
// Deprecated: Use [AutotileMark].
type TerrainMark = AutotileMark

// CornerTerrain is [CornerAutotile].
//
// Deprecated: Use [CornerAutotile].
const CornerTerrain = CornerAutotile

// EdgeTerrain is [EdgeAutotile].
//
// Deprecated: Use [EdgeAutotile].
const EdgeTerrain = EdgeAutotile

// MixedTerrain is [MixedAutotile].
//
// Deprecated: Use [MixedAutotile].
const MixedTerrain = MixedAutotile

// Landscape is [TerrainSettings].
//
// Deprecated: Use [TerrainSettings].
type Landscape = TerrainSettings

// Site is [TerrainDataset].
//
// Deprecated: Use [TerrainDataset].
type Site = TerrainDataset

// NewLandscape is [NewTerrainSettings].
//
// Deprecated: Use [NewTerrainSettings].
func NewLandscape() Landscape { return NewTerrainSettings() }
