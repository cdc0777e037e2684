package generate

import (
	"encoding/json"
	"slices"

	"fio-editor/document"
	"fio-editor/io/ldtk/internal/schema"
)

// maxRepeats is the most times that a variant is listed to give it its weight.
const maxRepeats = 64

var checkers = []string{"None", "Horizontal", "Vertical"}

type valueGroupJSON struct {
	UID        uint32          `json:"uid"`
	Identifier *string         `json:"identifier"`
	Color      json.RawMessage `json:"color"`
}

type ruleGroupJSON struct {
	UID                  int            `json:"uid"`
	Name                 string         `json:"name"`
	Color                *string        `json:"color"`
	Icon                 *rectJSON      `json:"icon"`
	Active               bool           `json:"active"`
	IsOptional           bool           `json:"isOptional"`
	Rules                list[ruleJSON] `json:"rules"`
	UsesWizard           bool           `json:"usesWizard"`
	RequiredBiomeValues  list[string]   `json:"requiredBiomeValues"`
	BiomeRequirementMode int            `json:"biomeRequirementMode"`
}

type ruleJSON struct {
	UID              int             `json:"uid"`
	Active           bool            `json:"active"`
	Size             int             `json:"size"`
	TileRectsIDs     list[list[int]] `json:"tileRectsIds"`
	TileIDs          *list[int]      `json:"tileIds,omitempty"`
	Alpha            float64         `json:"alpha"`
	Chance           float64         `json:"chance"`
	BreakOnMatch     bool            `json:"breakOnMatch"`
	Pattern          list[int]       `json:"pattern"`
	FlipX            bool            `json:"flipX"`
	FlipY            bool            `json:"flipY"`
	XModulo          int             `json:"xModulo"`
	YModulo          int             `json:"yModulo"`
	XOffset          int             `json:"xOffset"`
	YOffset          int             `json:"yOffset"`
	TileXOffset      int             `json:"tileXOffset"`
	TileYOffset      int             `json:"tileYOffset"`
	TileRandomXMin   int             `json:"tileRandomXMin"`
	TileRandomXMax   int             `json:"tileRandomXMax"`
	TileRandomYMin   int             `json:"tileRandomYMin"`
	TileRandomYMax   int             `json:"tileRandomYMax"`
	Checker          string          `json:"checker"`
	TileMode         string          `json:"tileMode"`
	PivotX           float64         `json:"pivotX"`
	PivotY           float64         `json:"pivotY"`
	OutOfBoundsValue *uint32         `json:"outOfBoundsValue"`
	Invalidated      bool            `json:"invalidated"`
	PerlinActive     bool            `json:"perlinActive"`
	PerlinSeed       int             `json:"perlinSeed"`
	PerlinScale      float64         `json:"perlinScale"`
	PerlinOctaves    int             `json:"perlinOctaves"`
}

// ruleTileset returns the tileset that a rule layer draws from, or nil.
func (g *generator) ruleTileset(level *document.Level, l *document.Layer) *tileset {
	set := document.Find[*document.RuleSet](level, l.Rules.Set)
	if set == nil {
		return nil
	}
	if sheet := document.Find[*document.Sheet](level, set.Sheet); sheet != nil {
		return g.tilesetOf(level, sheet.Key)
	}
	return nil
}

// uidOf returns the uid of the definition that a layer of a level fills, or nil.
func (g *generator) uidOf(level *document.Level, id document.ID) *int {
	l := level.Layer(id)
	if l == nil {
		return nil
	}
	for _, def := range g.layers {
		if def.main.ID == id || level.Layer(def.main.ID) == nil && def.main.Name == l.Name && def.main.Kind == l.Kind {
			return &def.uid
		}
	}
	return nil
}

func (g *generator) addRules(out *layerDefJSON, def *layerDef) {
	link := def.tiles.Rules
	set := document.Find[*document.RuleSet](def.level, link.Set)
	if def.kind == autoType {
		out.AutoSourceLayerDefUID = g.uidOf(def.level, link.Source)
	}
	out.MaskUID = g.uidOf(def.level, link.Mask)
	if f := g.levelType.field(link.BiomeField); f != nil && f.enum != nil {
		out.BiomeFieldUID = &f.uid
	} else if link.BiomeField != "" {
		g.losses.Add("biomes count only if they are in an enum field of the level", def.tiles)
	}
	g.losses.AddIf(set.File != "", "rules are copied in, without their link to a rule file", set)
	for _, group := range set.Rules.Groups {
		converted := ruleGroupJSON{
			UID: group.ID, Name: group.Name, Active: !group.Disabled, IsOptional: group.Optional, RequiredBiomeValues: group.Biomes,
		}
		if group.AllBiomes {
			converted.BiomeRequirementMode = 1
		}
		for _, rule := range group.Rules {
			converted.Rules = append(converted.Rules, g.rule(def, set, rule))
		}
		out.AutoRuleGroups = append(out.AutoRuleGroups, converted)
	}
}

func (g *generator) rule(def *layerDef, set *document.RuleSet, r document.Rule) ruleJSON {
	out := ruleJSON{
		UID: r.ID, Active: !r.Disabled, Size: r.Size, Alpha: r.Opacity, Chance: r.Chance, BreakOnMatch: r.Stop, FlipX: r.FlipX, FlipY: r.FlipY,
		XModulo: max(r.Modulo.X, 1), YModulo: max(r.Modulo.Y, 1), XOffset: r.ModuloOffset.X, YOffset: r.ModuloOffset.Y,
		TileXOffset: r.Offset.X, TileYOffset: r.Offset.Y,
		TileRandomXMin: r.JitterMin.X, TileRandomXMax: r.JitterMax.X, TileRandomYMin: r.JitterMin.Y, TileRandomYMax: r.JitterMax.Y,
		Checker: checkers[r.Checker], TileMode: "Single", PivotX: r.Pivot[0], PivotY: r.Pivot[1],
		PerlinActive: r.Noise.On, PerlinSeed: r.Noise.Seed, PerlinScale: r.Noise.Scale, PerlinOctaves: r.Noise.Octaves,
	}
	if r.Stamp {
		out.TileMode = "Stamp"
	}
	switch r.Outside {
	case document.OutsideEmpty:
		out.OutOfBoundsValue = new(uint32(0))
	case document.OutsideFilled:
		out.OutOfBoundsValue = &r.OutsideValue
	case document.OutsideFails:
	}
	for _, c := range r.Pattern {
		out.Pattern = append(out.Pattern, patternEntry(c))
		g.losses.AddIf(c.Kind == document.IsValue && c.Value >= schema.GroupStep, "LDtk's rules can ask only for values below 1000", set)
	}
	turned := r.Turn
	for _, v := range r.Variants {
		var ids list[int]
		for _, t := range v.Tiles {
			turned = turned || t.Orient != 0
			if def.tileset != nil {
				ids = append(ids, def.tileset.number(t.Tile))
			}
		}
		g.losses.AddIf(v.Weight > maxRepeats, "the weight of a rule's tiles is at most 64", set)
		out.TileRectsIDs = append(out.TileRectsIDs, slices.Repeat([]list[int]{ids}, min(max(v.Weight, 1), maxRepeats))...)
	}
	if def.hasOldTileIDs(r.ID) {
		out.TileIDs = new(slices.Concat(out.TileRectsIDs...))
	}
	g.losses.AddIf(turned, "rules do not turn their patterns, and neither turn nor mirror single tiles", set)
	g.losses.AddIf(r.Height != 0 || r.Palette != "" || !r.Object.IsZero(), "rules give no heights, palettes or objects", set)
	g.losses.AddIf(r.Name != "", "the names of single rules are left out", set)
	return out
}

// hasOldTileIDs reports whether a rule lists its tiles as LDtk did before version 1.5.
func (def *layerDef) hasOldTileIDs(uid int) bool {
	for _, group := range def.source.AutoRuleGroups {
		for _, rule := range group.Rules {
			if int(rule.UID) == uid {
				return rule.TileIDs != nil
			}
		}
	}
	return false
}

func patternEntry(c document.Condition) (entry int) {
	switch c.Kind {
	case document.IsValue:
		entry = int(c.Value)
	case document.IsFilled:
		entry = schema.AnyValue
	case document.InGroup:
		entry = schema.GroupStep * (int(c.Value) + 1)
	case document.Ignored:
	}
	if c.Not {
		return -entry
	}
	return entry
}

// valueGroups is the groups of an IntGrid, and the group of each value.
type valueGroups struct {
	list list[valueGroupJSON]
	of   map[uint32]uint32
}

// valueGroups gathers the groups of all rules that follow a layer. A value can be in only one.
func (g *generator) valueGroups(source *layerDef) valueGroups {
	groups := valueGroups{of: map[uint32]uint32{}}
	for _, def := range g.layers {
		if def.tiles == nil || def.kind == tilesType || g.uidOf(def.level, def.tiles.Rules.Source) != &source.uid {
			continue
		}
		set := document.Find[*document.RuleSet](def.level, def.tiles.Rules.Set)
		for _, group := range set.Rules.ValueGroups {
			if group.ID != 0 && !slices.ContainsFunc(groups.list, func(v valueGroupJSON) bool { return v.UID == group.ID }) {
				groups.list = append(groups.list, valueGroupJSON{UID: group.ID, Identifier: orNull(clean(group.Name))})
			}
			for _, v := range group.Values {
				g.losses.AddIf(groups.of[v] != 0 && groups.of[v] != group.ID && group.ID != 0, "a value stays only in the first of its groups", set)
				if groups.of[v] == 0 {
					groups.of[v] = group.ID
				}
			}
		}
	}
	return groups
}
