package document

import (
	"errors"
	"fmt"
	"math"
	"strings"
)

// The limits of [TerrainSettings].
const (
	MaxTerrainZoom = 22
	// MaxGeneratedSide is the most pixels that a generated heightmap has each way.
	MaxGeneratedSide = 4096
	// MaxLatitude is where the square of Web Mercator ends.
	MaxLatitude = 85.0511287798
)

// TileSource says where a terrain's pictures come from: an http(s) URL or a
// [Path] with {z}, {x} and {y} in it, or the Path of a single picture.
type TileSource string

// IsURL reports whether s is on a server.
func (s TileSource) IsURL() bool {
	scheme, _, ok := strings.Cut(string(s), "://")
	return ok && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}

// IsPicture reports whether s is one file, and not a template.
func (s TileSource) IsPicture() bool {
	return s != "" && !s.IsURL() && !strings.Contains(string(s), "{z}")
}

// TerrainDataset is the part of [TerrainSettings] that decides which heights and pictures there are.
type TerrainDataset struct {
	// Heights are Terrarium tiles or one grey heightmap. Imagery and Normals may be
	// empty, and are single pictures exactly when the heights are.
	Heights, Imagery, Normals TileSource
	// Latitude and Longitude, in degrees, lie at the layer's origin. They and the
	// zooms count for tiles only.
	Latitude, Longitude float64
	MinZoom, MaxZoom    int
	// A heightmap is centred on the origin. Spacing is the metres from one of its
	// pixels to the next, and Black and White the heights that those stand for.
	Spacing, Black, White float64
	// Generated, if it has a side, makes the heightmap. Heights is then empty.
	Generated GeneratedHeights
}

// GeneratedHeights describes a square heightmap that is computed instead of read.
type GeneratedHeights struct {
	// Side is in pixels.
	Side int
	// HillWidth is about how many metres its largest hills are across. They reach from black to white.
	// Without any, the ground is flat, a fifth of the way up from black.
	HillWidth float64
	Seed      int
}

// Single reports whether the heights are one heightmap, from a picture or generated.
func (d TerrainDataset) Single() bool { return d.Heights.IsPicture() || d.IsGenerated() }

// IsGenerated reports whether the heights have no source.
func (d TerrainDataset) IsGenerated() bool { return d.Heights == "" && d.Generated.Side > 0 }

// TerrainSettings describes the terrain of a [TerrainLayer]. A height of h metres lies
// (h - Datum) × HeightScale × UnitsPerMeter above the layer's origin.
type TerrainSettings struct {
	// Site is the [TerrainDataset]. Recovery journals store it under this name.
	Site
	UnitsPerMeter, Datum float64
	// NormalScale steepens the slopes that light sees.
	HeightScale, NormalScale float64
	Attribution              string
	// An export bakes the area of BakeSize around BakeCenter. Both are metres east
	// and north, from the layer's origin.
	BakeCenter, BakeSize Vec2
	// EditGrid places the layer's chunks: see [Level.Ground].
	EditGrid GroundGrid
}

// NewTerrainSettings returns the defaults, with no source.
func NewTerrainSettings() TerrainSettings {
	return TerrainSettings{
		Site:          TerrainDataset{MinZoom: 9, MaxZoom: 15, Spacing: 2, White: 256},
		UnitsPerMeter: 32, HeightScale: 1, NormalScale: 1, BakeSize: Vec2{2000, 2000},
	}
}

// Check says which number of s is out of range, or returns nil.
func (s TerrainSettings) Check() error {
	within := func(name string, v, lo, hi float64) error {
		if v >= lo && v <= hi {
			return nil
		}
		return fmt.Errorf("its %s, %g, is not between %g and %g", name, v, lo, hi)
	}
	const far = 1e7 // metres
	for _, err := range []error{
		within("latitude", s.Latitude, -MaxLatitude, MaxLatitude), within("longitude", s.Longitude, -180, 180),
		within("least zoom", float64(s.MinZoom), 0, MaxTerrainZoom), within("greatest zoom", float64(s.MaxZoom), 0, MaxTerrainZoom),
		within("number of units a metre", s.UnitsPerMeter, 0.001, 1024), within("pixel spacing", s.Spacing, 0.01, 1e4),
		within("height scale", s.HeightScale, 0.001, 100), within("normal scale", s.NormalScale, 0, 100),
		within("datum", s.Datum, -1e5, 1e5), within("height of black", s.Black, -1e5, 1e5), within("height of white", s.White, -1e5, 1e5),
		within("baked width", s.BakeSize[0], 0, far), within("baked length", s.BakeSize[1], 0, far),
		within("distance to the baked area", math.Hypot(s.BakeCenter.Elem()), 0, 4*far),
		within("generated side", float64(s.Generated.Side), 0, MaxGeneratedSide), within("width of hills", s.Generated.HillWidth, 0, far),
		s.EditGrid.check(),
	} {
		if err != nil {
			return err
		}
	}
	if s.Generated.Side == 1 {
		return errors.New("a generated heightmap needs at least 2 pixels a side")
	}
	if s.MinZoom > s.MaxZoom {
		return errors.New("its least zoom is above its greatest")
	}
	return nil
}
