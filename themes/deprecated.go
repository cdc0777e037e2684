package themes

// IconLandLayer is [IconTerrainLayer].
//
// Deprecated: Use [IconTerrainLayer].
const IconLandLayer = IconTerrainLayer
