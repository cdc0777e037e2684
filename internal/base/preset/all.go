package preset

// All lists every option. A format names those that it takes.
func All() []*Option {
	return []*Option{
		Scale, Up, SplitBy, CellSize, Smooth, Collision, LightmapUVs, Occluders, GodotScript,
		EmbedTilesets, CopyArt, Repack, Extrude,
	}
}

// The options of meshes.
var (
	Scale = &Option{
		Flag: "scale", Title: "Scale", Help: "multiply the size by `N`; at 1, 32 units are a metre",
		Number: &Number{Field: func(o *Options) *float64 { return &o.Scale }, Usual: 1, Min: 0.0001, Max: 10000},
	}
	Up = &Option{
		Flag: "up", Title: "Up axis", Help: "the `axis` that points up: y or z",
		Choice: &Choice{Field: func(o *Options) *uint8 { return (*uint8)(&o.Up) }, Words: []string{"y", "z"}, Titles: []string{"Y", "Z"}},
	}
	SplitBy = &Option{
		Flag: "split", Title: "Split meshes by", Help: "make a mesh of each `part`: layer, group, or cell of space",
		Choice: &Choice{
			Field: func(o *Options) *uint8 { return (*uint8)(&o.Split) },
			Words: []string{"layer", "group", "cell"}, Titles: []string{"Layer", "Group", "Cell of space"},
		},
	}
	CellSize = &Option{
		Flag: "cell-size", Title: "Cell size", Help: "the side of a cell of space, in the level's `units`",
		Number: &Number{Field: func(o *Options) *float64 { return &o.CellSize }, Usual: usualCellSize, Min: 16, Max: 1 << 20},
	}
	Smooth = &Option{
		Flag: "smooth", Title: "Smooth angle", Help: "shade brush faces smoothly where they meet at up to so many `degrees`",
		Number: &Number{Field: func(o *Options) *float64 { return &o.SmoothAngle }, Max: 180},
	}
	LightmapUVs = &Option{
		Flag: "lightmap-uvs", Title: "Lightmap UVs", Help: "add a second set of texture coordinates, for baking light",
		Switch: func(o *Options) *bool { return &o.LightmapUVs },
	}
	Occluders = &Option{
		Flag: "occluders", Title: "Occluders", Help: "add occluders made of the large opaque brushes",
		Switch: func(o *Options) *bool { return &o.Occluders },
	}
	GodotScript = &Option{
		Flag: "godot-script", Title: "Godot 4 import script", Help: "write the import script for Godot 4 beside the file",
		Switch: func(o *Options) *bool { return &o.GodotScript },
	}
)

// Collision serves meshes and maps alike.
var Collision = &Option{
	Flag: "collision", Title: "Collision", Help: "add collision: bodies and triggers to a mesh, merged outlines to a 2D map",
	Switch: func(o *Options) *bool { return &o.Collision },
}

// The options of 2D maps.
var (
	EmbedTilesets = &Option{
		Flag: "embed-tilesets", Title: "Embed tilesets", Help: "put tilesets and templates into the map's own file",
		Switch: func(o *Options) *bool { return &o.EmbedTilesets },
	}
	CopyArt = &Option{
		Flag: "copy-art", Title: "Copy the art", Help: "copy the pictures that the map uses beside it",
		Switch: func(o *Options) *bool { return &o.CopyArt },
	}
	Repack = &Option{
		Flag: "repack", Title: "Repack sheets", Help: "write new sheets that hold only the tiles in use",
		Switch: func(o *Options) *bool { return &o.Repack },
	}
	Extrude = &Option{
		Flag: "extrude", Title: "Extrude edges", Help: "repack, and repeat so many `pixels` of each tile's edge around it",
		Number: &Number{Field: func(o *Options) *float64 { return &o.Extrude }, Max: 16, Whole: true},
	}
)
