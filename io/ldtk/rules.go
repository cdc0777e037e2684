package ldtk

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"fio-editor/document"
	"fio-editor/io/ldtk/internal/schema"
)

// maxOpaque is the most tiles of a tileset that are looked at for being opaque.
const maxOpaque = 1 << 16

// convertRules returns the rules of an auto-layer, which reads the IntGrid source and draws from a tileset of so many columns.
func convertRules(def, source schema.LayerDef, columns int) document.Rules {
	out := document.Rules{StampShift: document.Vec2{clamp(def.TilePivotX, 0, 1), clamp(def.TilePivotY, 0, 1)}}
	for _, g := range source.IntGridValuesGroups {
		out.ValueGroups = append(out.ValueGroups, valueGroup(source, g.UID, string(g.Identifier)))
	}
	for _, from := range def.AutoRuleGroups {
		g := document.RuleGroup{
			ID: int(from.UID), Name: string(from.Name), Disabled: isFalse(from.Active), Optional: from.IsOptional,
			Biomes: slices.Concat(from.RequiredBiomeValues), AllBiomes: from.BiomeRequirementMode == 1,
		}
		for _, rule := range from.Rules {
			g.Rules = append(g.Rules, convertRule(rule, columns))
		}
		out.Groups = append(out.Groups, g)
	}
	// The values that are in no group count as the group 0.
	ungrouped := func(c document.Condition) bool { return c.Kind == document.InGroup && c.Value == 0 }
	for _, rule := range out.All() {
		if slices.ContainsFunc(rule.Pattern, ungrouped) {
			out.ValueGroups = append(out.ValueGroups, valueGroup(source, 0, "Ungrouped"))
			break
		}
	}
	return out
}

func isFalse(b *bool) bool { return b != nil && !*b }

// valueNumber holds a number from the file within what a cell can hold.
func valueNumber(n int) uint32 { return uint32(min(max(n, 0), document.MaxTileID)) }

func valueGroup(source schema.LayerDef, uid int, name string) document.ValueGroup {
	g := document.ValueGroup{ID: valueNumber(uid), Name: name}
	for _, v := range source.IntGridValues {
		if v.GroupUID == uid {
			g.Values = append(g.Values, valueNumber(v.Value))
		}
	}
	return g
}

func convertRule(from schema.Rule, columns int) document.Rule {
	point := func(x, y int32) image.Point { return image.Pt(int(x), int(y)) }
	cells := func(n, least int32) int32 { return min(max(n, least), document.MaxCoordinate) }
	r := document.Rule{
		ID: int(from.UID), Disabled: isFalse(from.Active), Size: from.Size, Outside: document.OutsideFails,
		FlipX: from.FlipX, FlipY: from.FlipY, Stop: from.BreakOnMatch, Chance: opacity(from.Chance), Opacity: opacity(from.Alpha),
		Modulo:       point(cells(from.XModulo, 1), cells(from.YModulo, 1)),
		ModuloOffset: point(cells(from.XOffset, -document.MaxCoordinate), cells(from.YOffset, -document.MaxCoordinate)),
		Noise: document.Noise{
			On: from.PerlinActive, Seed: int(clamp(from.PerlinSeed, math.MinInt32, math.MaxInt32)), Scale: from.PerlinScale,
			Octaves: int(clamp(from.PerlinOctaves, 0, document.MaxOctaves)),
		},
		Stamp: strings.EqualFold(from.TileMode, "Stamp"), Pivot: document.Vec2{clamp(from.PivotX, 0, 1), clamp(from.PivotY, 0, 1)},
		Offset:    point(from.TileXOffset, from.TileYOffset),
		JitterMin: point(from.TileRandomXMin, from.TileRandomYMin), JitterMax: point(from.TileRandomXMax, from.TileRandomYMax),
	}
	for _, entry := range from.Pattern {
		r.Pattern = append(r.Pattern, condition(int(entry)))
	}
	if v := from.OutOfBoundsValue; v != nil && *v > 0 {
		r.Outside, r.OutsideValue = document.OutsideFilled, valueNumber(int(*v))
	} else if v != nil {
		r.Outside = document.OutsideEmpty
	}
	switch strings.ToLower(from.Checker) {
	case "horizontal":
		r.Checker = document.CheckerRows
	case "vertical":
		r.Checker = document.CheckerColumns
	}
	for _, ids := range tileLists(from, r.Stamp) {
		v := document.RuleVariant{Weight: 1}
		for _, id := range ids {
			v.Tiles = append(v.Tiles, document.RuleTile{Tile: numberedTile(int(id), columns)})
		}
		r.Variants = append(r.Variants, v)
	}
	return r
}

func numberedTile(id, columns int) document.TileID { return document.TileAt(id%columns, id/columns) }

func tileLists(from schema.Rule, stamp bool) [][]int32 {
	switch {
	case len(from.TileRectsIDs) > 0 || len(from.TileIDs) == 0:
		return from.TileRectsIDs
	case stamp:
		return [][]int32{from.TileIDs}
	}
	return slices.Collect(slices.Chunk(from.TileIDs, 1))
}

func condition(entry int) document.Condition {
	c, n := document.Condition{Not: entry < 0}, max(entry, -entry)
	switch {
	case n == 0:
	case n == schema.AnyValue:
		c.Kind = document.IsFilled
	case n >= schema.GroupStep:
		c.Kind, c.Value = document.InGroup, valueNumber(n/schema.GroupStep-1)
	default:
		c.Kind, c.Value = document.IsValue, uint32(n)
	}
	return c
}

func opaqueTiles(def schema.TilesetDef) (tiles []document.TileID) {
	flags := def.CachedPixelData.OpaqueTiles
	for id := range min(len(flags), maxOpaque) {
		if flags[id] == '1' {
			tiles = append(tiles, numberedTile(id, columnsOf(def)))
		}
	}
	slices.Sort(tiles)
	return slices.Compact(tiles)
}

// columnsOf counts a column that the image cuts short, as LDtk does.
func columnsOf(def schema.TilesetDef) int {
	step := int(def.TileGridSize + def.Spacing)
	return max((int(def.PxWid-2*def.Padding)+step-1)/step, 1)
}

// ruleSet returns the rule set of an auto-layer's definition on the tileset that a layer has, adding it if
// need be. It is nil if the layer has no rules that can run.
func (r *reader) ruleSet(from schema.Layer, def schema.LayerDef) *document.RuleSet {
	source, found := def, strings.EqualFold(from.Type, "IntGrid")
	if strings.EqualFold(from.Type, "AutoLayer") && def.AutoSourceLayerDefUID != nil {
		source, found = r.layerDefs[*def.AutoSourceLayerDefUID]
	}
	if !found || len(def.AutoRuleGroups) == 0 || from.Tileset == nil || from.GridSize < 1 || from.GridSize > document.MaxCellSize {
		return nil
	}
	tiles := r.tilesets[*from.Tileset]
	if tiles == nil || tiles.path == "" {
		return nil
	}
	id := r.settings.ID.Derive(fmt.Sprint("rules ", def.UID, " ", *from.Tileset))
	if set := document.Find[*document.RuleSet](r.builder.Level(), id); set != nil || r.taken[id] {
		return set
	}
	r.taken[id] = true
	set := &document.RuleSet{
		Node:   document.Node{ID: id, Name: from.Identifier, Extra: document.Extras{extra("uid", fmt.Sprint(def.UID))}},
		Opaque: opaqueTiles(tiles.def), Rules: convertRules(def, source, columnsOf(tiles.def)),
	}
	if err := set.Rules.Check(); err != nil {
		r.warn("the rules of layer %q are left out, and it keeps the tiles that LDtk last drew: %v", from.Identifier, err)
		return nil
	}
	_, lean := tileShift(def, from.GridSize, tiles.side)
	set.Sheet = r.gridSheet(tiles, lean).ID
	r.add(set)
	return set
}

// madeLayer is what one of a level's layers has become.
type madeLayer struct {
	from          schema.Layer
	values, tiles *document.Layer
	rules         *document.RuleSet
}

// linkRules makes a level's auto-layers follow their IntGrids, which may lie above or below them.
func (r *reader) linkRules(made []madeLayer) {
	byDef := map[int]madeLayer{}
	for _, m := range made {
		byDef[m.from.LayerDefUID] = m
	}
	for _, m := range made {
		if m.rules == nil || m.tiles == nil {
			continue
		}
		def, source := r.layerDefs[m.from.LayerDefUID], m.values
		link := &document.LayerRules{Set: m.rules.ID, Seed: int(int32(m.from.Seed))}
		for _, uid := range m.from.OptionalRules {
			link.Optional = append(link.Optional, int(int32(uid)))
		}
		if source == nil && def.AutoSourceLayerDefUID != nil {
			source = byDef[*def.AutoSourceLayerDefUID].values
		}
		if source != nil {
			link.Source = source.ID
		}
		if uid := def.AutoTilesKilledByOtherLayerUID; uid != nil && byDef[*uid].tiles != nil && byDef[*uid].rules == nil {
			link.Mask = byDef[*uid].tiles.ID
		}
		if uid := def.BiomeFieldUID; uid != nil {
			link.BiomeField = r.fieldDefs[*uid].Identifier
		}
		m.tiles.Rules = link
	}
}
