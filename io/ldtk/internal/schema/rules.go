package schema

// In a pattern, AnyValue stands for every value, and GroupStep × (n + 1) for the group of values n.
const (
	AnyValue  = 1000001
	GroupStep = 1000
)

// LayerRules is the part of a [LayerDef] that makes an auto-layer.
type LayerRules struct {
	AutoRuleGroups                 []RuleGroup
	AutoSourceLayerDefUID          *int
	AutoTilesKilledByOtherLayerUID *int
	BiomeFieldUID                  *int
	IntGridValuesGroups            []struct {
		UID        int
		Identifier Text
	}
}

// RuleGroup is rules that are switched on and off together.
type RuleGroup struct {
	UID                  int32
	Name                 Text
	Active               *bool
	IsOptional           bool
	RequiredBiomeValues  []string
	BiomeRequirementMode int // 0 for any of them, and 1 for all
	Rules                []Rule
}

// Rule is one rule of an auto-layer.
type Rule struct {
	UID              int32
	Active           *bool
	Size             int
	Pattern          []int32
	OutOfBoundsValue *int32
	FlipX, FlipY     bool
	BreakOnMatch     bool

	Chance                             *float64
	XModulo, YModulo, XOffset, YOffset int32
	Checker                            string
	PerlinActive                       bool
	PerlinSeed, PerlinScale            float64
	PerlinOctaves                      float64

	TileRectsIDs                   [][]int32
	TileIDs                        []int32 // before version 1.5
	TileMode                       string
	PivotX, PivotY                 float64
	TileXOffset, TileYOffset       int32
	TileRandomXMin, TileRandomXMax int32
	TileRandomYMin, TileRandomYMax int32
	Alpha                          *float64
}

// PixelData is what LDtk has noted of a tileset's image.
type PixelData struct {
	// OpaqueTiles has a character for each tile, which is 1 if no pixel of it is see-through.
	OpaqueTiles string
}

// RuleState is the part of a [Layer] that its rules read.
type RuleState struct {
	Seed          int
	OptionalRules []int
}
