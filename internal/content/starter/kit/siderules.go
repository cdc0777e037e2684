package kit

import (
	"strings"

	"fio-editor/document"
)

// The values of a side-scroller's shape, which [GroundRules] and [ForegroundRules] follow.
const (
	EarthValue uint32 = iota + 1
	SlopeValue
	PlatformValue
	LadderValue
	WaterValue
	SpikesValue
	CrateValue
)

// The groups of values.
const (
	landGroup = iota + 1
	walkwayGroup
)

// ShapeValues names the values.
func ShapeValues() []document.NamedValue {
	return []document.NamedValue{
		{Value: EarthValue, Name: "Earth", Color: RGB(0x8a5a3c)},
		{Value: SlopeValue, Name: "Slope", Color: RGB(0x70b552)},
		{Value: PlatformValue, Name: "Platform", Color: RGB(0xd6a868)},
		{Value: LadderValue, Name: "Ladder", Color: RGB(0xffd95e)},
		{Value: WaterValue, Name: "Water", Color: RGB(0x3f8ed0)},
		{Value: SpikesValue, Name: "Spikes", Color: RGB(0xd0583f)},
		{Value: CrateValue, Name: "Crate", Color: RGB(0xb5804e)},
	}
}

// conditions gives the letters of a pattern. A dot fits anything.
var conditions = map[rune]document.Condition{
	'#': {Kind: document.IsValue, Value: EarthValue},
	'/': {Kind: document.IsValue, Value: SlopeValue},
	'=': {Kind: document.IsValue, Value: PlatformValue},
	'H': {Kind: document.IsValue, Value: LadderValue},
	'~': {Kind: document.IsValue, Value: WaterValue},
	'^': {Kind: document.IsValue, Value: SpikesValue},
	'x': {Kind: document.IsValue, Value: CrateValue},
	'_': {Kind: document.IsFilled, Not: true},
	'l': {Kind: document.InGroup, Value: landGroup, Not: true},
	'w': {Kind: document.InGroup, Value: walkwayGroup, Not: true},
}

// rule draws one of some tiles, all equally likely, where a pattern fits. Its rows are apart by spaces.
func rule(name, pattern string, tiles ...document.TileID) document.Rule {
	r := document.NewRule(0)
	r.Name = name
	r.Size = len(strings.Fields(pattern))
	r.Pattern = nil
	for _, letter := range strings.ReplaceAll(pattern, " ", "") {
		r.Pattern = append(r.Pattern, conditions[letter])
	}
	for _, tile := range tiles {
		r.Variants = append(r.Variants, document.RuleVariant{Tiles: []document.RuleTile{{Tile: tile}}, Weight: 1})
	}
	return r
}

// mostly makes the first variant of a rule so many times as likely as each other one.
func mostly(weight int, r document.Rule) document.Rule {
	r.Variants[0].Weight = weight
	return r
}

func turned(r document.Rule) document.Rule {
	r.Turn = true
	return r
}

func sometimes(chance float64, r document.Rule) document.Rule {
	r.Chance = chance
	return r
}

func group(name string, rules ...document.Rule) document.RuleGroup {
	return document.RuleGroup{Name: name, Rules: rules}
}

// earthGroup is a group whose rules find more earth beyond the level's edge, so that the ground has no rim there.
func earthGroup(name string, rules ...document.Rule) document.RuleGroup {
	for i := range rules {
		rules[i].Outside = document.OutsideFilled
		rules[i].OutsideValue = EarthValue
	}
	return group(name, rules...)
}

// numbered gives the groups and their rules their IDs.
func numbered(groups ...document.RuleGroup) []document.RuleGroup {
	for i := range groups {
		groups[i].ID = 100 * (i + 1)
		for j := range groups[i].Rules {
			groups[i].Rules[j].ID = groups[i].ID + j + 1
		}
	}
	return groups
}

// GroundRules returns the rules that draw what the player stands on, with the tiles of [SideScroller].
func GroundRules() document.Rules {
	slab := func(column, row int) document.TileID { return Beside(GroundBlock, column, row) }
	return document.Rules{
		ValueGroups: []document.ValueGroup{
			{ID: landGroup, Name: "Land", Values: []uint32{EarthValue, SlopeValue}},
			{ID: walkwayGroup, Name: "Walkway", Values: []uint32{PlatformValue, LadderValue}},
		},
		Groups: numbered(
			group("Spikes and crates", rule("Spikes", "^", Spikes), rule("Crate", "x", Box)),
			group("Platforms and ladders",
				rule("Ladder", ".H. .H. ...", Ladder),
				rule("Top of a ladder", "H", LadderTop),
				rule("Left end", "... w=. ...", Platform),
				rule("Right end", "... .=w ...", Beside(Platform, 2, 0)),
				rule("Platform", "=", Beside(Platform, 1, 0))),
			earthGroup("Slopes",
				rule("Slope up", "... ./# ...", SlopeUp),
				rule("Slope down", "/", SlopeDown),
				rule("Under a slope up", "./# .#. ...", UnderUp),
				rule("Under a slope down", "./. .#. ...", UnderDown)),
			earthGroup("Thin earth",
				rule("Lone block", ".l. l#l .l.", slab(3, 3)),
				rule("Ledge, left end", ".l. l#. .l.", slab(0, 3)),
				rule("Ledge, right end", ".l. .#l .l.", slab(2, 3)),
				rule("Ledge", ".l. .#. .l.", slab(1, 3)),
				rule("Pillar, top", ".l. l#l ...", slab(3, 0)),
				rule("Pillar, foot", "... l#l .l.", slab(3, 2)),
				rule("Pillar", "... l#l ...", slab(3, 1))),
			earthGroup("Corners",
				rule("Top left", ".l. l#. ...", slab(0, 0)),
				rule("Top right", ".l. .#l ...", slab(2, 0)),
				rule("Bottom left", "... l#. .l.", slab(0, 2)),
				rule("Bottom right", "... .#l .l.", slab(2, 2))),
			earthGroup("Edges",
				rule("Turf", ".l. .#. ...", slab(1, 0)),
				rule("Left wall", "... l#. ...", slab(0, 1)),
				rule("Right wall", "... .#l ...", slab(2, 1)),
				rule("Ceiling", "... .#. .l.", slab(1, 2))),
			earthGroup("Inner corners",
				rule("Open to the top left", "l.. .#. ...", innerCorner(7)),
				rule("Open to the top right", "..l .#. ...", innerCorner(1)),
				rule("Open to the bottom left", "... .#. l..", innerCorner(5)),
				rule("Open to the bottom right", "... .#. ..l", innerCorner(3))),
			earthGroup("Darker depths",
				mostly(10, rule("Deep, with a few stones", "##### ##### ##### ##### #####", run(Deep, 4)...)),
				turned(rule("Deep but for a corner", ".#### ##### ##### ##### #####", DeepNotch)),
				turned(rule("Deep along a side", "..... ##### ##### ##### #####", DeepEdge)),
				turned(rule("Deep in a corner", "..... .#### .#### .#### .####", DeepCorner))),
			group("Fill", mostly(6, rule("Earth, with a few stones", "#", append(run(slab(1, 1), 1), run(Bedrock, 3)...)...))),
		),
	}
}

// innerCorner returns the tile of the ground that is open at only one position of its mark.
func innerCorner(open int) (tile document.TileID) {
	want := document.Wang{1, 1, 1, 1, 1, 1, 1, 1}
	want[open] = 0
	for _, m := range BlobBlock(GroundBlock) {
		if m.Wang == want {
			tile = m.Tile
		}
	}
	return tile
}

// ForegroundRules returns the rules that draw what lies in front of the player.
func ForegroundRules() document.Rules {
	return document.Rules{Groups: numbered(
		group("Water", rule("Under the surface", ".~. .~. ...", Depths), rule("Waves", "~", Waves)),
		group("Plants, by chance",
			sometimes(0.5, rule("Tuft of grass", "... ._. .#.", Tuft)),
			sometimes(0.35, rule("Hanging vine", "..... ..#.. .._.. .._.. .._..", Vine))),
	)}
}
