package document

// AutotileSetKind says which parts of a tile an autotile set marks.
type AutotileSetKind uint8

// The kinds of autotile set.
const (
	CornerAutotile AutotileSetKind = iota
	EdgeAutotile
	MixedAutotile
)

// Uses reports whether sets of this kind mark position i of a [Wang].
func (k AutotileSetKind) Uses(i int) bool {
	return k == MixedAutotile || (k == CornerAutotile) == (i%2 == 1)
}

// Wang gives the [Autotile] at the eight positions around a tile, clockwise
// from the top edge: even positions are edges and odd ones corners. Zero is no
// autotile, and n is the set's Terrains[n-1].
type Wang [8]uint8

// AutotileSet says which tiles of a tileset join which. Tiled calls it a Wang set, or a terrain set.
type AutotileSet struct {
	Name string
	Kind AutotileSetKind
	// Terrains lists the set's autotiles. It has nothing to do with a [TerrainLayer].
	Terrains []Autotile
	Marks    []AutotileMark // sorted by tile
	Fields   Fields
	Extra    Extras
}

// Autotile is one kind of surface in an autotile set, such as grass or water.
type Autotile struct {
	Name   string
	Color  Color
	Weight float64
	Fields Fields
	Extra  Extras
}

// AutotileMark says which autotiles one tile shows.
type AutotileMark struct {
	Tile TileID
	Wang Wang
}

// Transformations says how the autotile brush may flip and turn the tiles of a
// tileset, to get shapes that its sets lack and to vary the others.
type Transformations struct {
	FlipX, FlipY, Rotate bool
	// PreferUntransformed keeps flipped and turned tiles for the shapes that no tile has as it is.
	PreferUntransformed bool
}
