// Package matchtiles is the built-in tileset of the special tiles in Tiled's
// automapping rules, such as Empty and Other.
package matchtiles

import (
	"image"

	"fio-editor/document"
)

const (
	// File is the name by which Tiled's maps refer to the tileset.
	File document.Path = ":/automap-tiles.tsx"
	// Name is what Tiled calls it.
	Name = "AutoMap Rules"
	// Image is its art.
	Image document.Path = document.BuiltinPrefix + "art/automap-tiles.png"
	// Side is the width and height of a tile.
	Side = 32
	// Property is the field that makes a tile of any tileset a special one.
	Property = "MatchType"
)

// Type is the value of a tile's [Property].
type Type string

// The types.
const (
	Negate   Type = "Negate"
	Ignore   Type = "Ignore"
	NonEmpty Type = "NonEmpty"
	Empty    Type = "Empty"
	Other    Type = "Other"
)

// Types lists the types in the order of their tiles.
func Types() []Type { return []Type{Negate, Ignore, NonEmpty, Empty, Other} }

// Is reports whether a path names the tileset.
func Is(file document.Path) bool { return file == File || file == "qrc"+File }

// Tileset returns a new copy of the tileset.
func Tileset() *document.Tileset {
	ts := &document.Tileset{
		Image: Image, ImageSize: image.Pt(Side*len(Types()), Side), TileSize: image.Pt(Side, Side), FitGrid: true, KeepAspect: true,
	}
	for i, t := range Types() {
		fields := document.Fields{{Name: Property, Value: document.Value{Text: string(t)}}}
		ts.Tiles = append(ts.Tiles, document.Tile{ID: document.TileAt(i, 0), Weight: 1, Fields: fields})
	}
	return ts
}
