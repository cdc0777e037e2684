package bundle

// TerrainMaterial is a picture that repeats over a [Terrain], where it is painted and where its rule holds.
type TerrainMaterial struct {
	// Slot is that of its [TerrainPaint].
	Slot int    `json:"slot"`
	Name string `json:"name"`
	// Image is a file of the bundle, or empty. It repeats after Size units.
	Image string  `json:"image,omitempty"`
	Size  float64 `json:"size"`
	// Tint multiplies the image, unless its alpha is 0.
	Tint Color `json:"tint,omitzero"`
	// Rule is nil if the material shows only where it is painted.
	Rule *TerrainRule `json:"rule,omitempty"`
}

// TerrainRule covers the ground whose Z and slope are both within a range. It lies under what is painted.
type TerrainRule struct {
	// Heights has the least and the greatest Z, and Slopes the least and the greatest slope in degrees.
	Heights Vec2 `json:"heights"`
	Slopes  Vec2 `json:"slopes"`
	// HeightBlend and SlopeBlend are the widths over which the material fades, centred on each end of a range.
	HeightBlend float64 `json:"heightBlend"`
	SlopeBlend  float64 `json:"slopeBlend"`
}

// RampStop is the colours of level and of steep ground at one Z. Those between two stops are blended.
type RampStop struct {
	Z     float64 `json:"z"`
	Level Color   `json:"level"`
	Steep Color   `json:"steep"`
}

func (c *checker) terrainMaterials(materials []TerrainMaterial) {
	for _, m := range materials {
		c.need(m.Size > 0, "a material of its terrain has no size")
		c.file(m.Image)
	}
}
