package undercroft

import (
	"strings"

	"fio-editor/document"
	"fio-editor/internal/content/starter/kit"
)

// shapeLetters has the letters of a plan that are values of its shape, from value 1.
const shapeLetters = "#=H^~"

func valueOf(letter byte) uint32 { return uint32(strings.IndexByte(shapeLetters, letter) + 1) }

// values names them as play knows them, so the shape is what the player collides with.
func (m *mood) values() []document.NamedValue {
	liquid := "Water"
	if m.lava {
		liquid = "Lava"
	}
	return []document.NamedValue{
		{Value: valueOf('#'), Name: "Solid", Color: kit.RGB(0x7f88a0)},
		{Value: valueOf('='), Name: "One-way", Color: kit.RGB(0xd6a868)},
		{Value: valueOf('H'), Name: "Ladder", Color: kit.RGB(0xffd95e)},
		{Value: valueOf('^'), Name: "Spikes", Color: kit.RGB(0xd0583f)},
		{Value: valueOf('~'), Name: liquid, Color: kit.RGB(m.liquid[1])},
	}
}

// rule draws one of a run of tiles where a pattern fits. In a pattern a dot is anything,
// an underscore is an empty cell, and an o is anything but a wall.
func rule(name, pattern string, first document.TileID, count int) document.Rule {
	r := document.NewRule(0)
	r.Name = name
	r.Size = len(strings.Fields(pattern))
	r.Outside, r.OutsideValue = document.OutsideFilled, valueOf('#')
	r.Pattern = nil
	for _, letter := range []byte(strings.ReplaceAll(pattern, " ", "")) {
		c := document.Condition{Kind: document.IsValue, Value: valueOf(letter)}
		switch letter {
		case '.':
			c = document.Condition{}
		case '_':
			c = document.Condition{Kind: document.IsFilled, Not: true}
		case 'o':
			c.Value, c.Not = valueOf('#'), true
		}
		r.Pattern = append(r.Pattern, c)
	}
	for i := range count {
		r.Variants = append(r.Variants, document.RuleVariant{Tiles: []document.RuleTile{{Tile: kit.Beside(first, i, 0)}}, Weight: 1})
	}
	return r
}

func sometimes(chance float64, r document.Rule) document.Rule {
	r.Chance = chance
	return r
}

func numbered(groups ...document.RuleGroup) document.Rules {
	for i := range groups {
		groups[i].ID = 100 * (i + 1)
		for j := range groups[i].Rules {
			groups[i].Rules[j].ID = groups[i].ID + j + 1
		}
	}
	return document.Rules{Groups: groups}
}

// wallRules draw what lies in front of the player.
func wallRules() document.Rules {
	edges := document.RuleGroup{Name: "Edges"}
	for open := 15; open > 0; open-- { // each set of sides comes before its subsets
		pattern, sides := []byte("... .#. ..."), []string{}
		for bit, at := range [4]int{1, 6, 9, 4} {
			if open&(1<<bit) != 0 {
				pattern[at] = 'o'
				sides = append(sides, [4]string{"above", "right", "below", "left"}[bit])
			}
		}
		edges.Rules = append(edges.Rules, rule("Open "+strings.Join(sides, ", "), string(pattern), wallTile(open), 1))
	}
	inside := document.RuleGroup{Name: "Inside"}
	for i, corner := range corners {
		pattern := []byte("... .#. ...")
		pattern[4*(corner.Y+1)+corner.X+1] = 'o'
		inside.Rules = append(inside.Rules, rule("Inner corner", string(pattern), kit.Beside(innerCorner, i, 0), 1))
	}
	inside.Rules = append(inside.Rules, sometimes(0.25, rule("Buried stones", "#", buried, 4)), rule("Dark", "#", wallTile(0), 1))
	return numbered(edges, inside, document.RuleGroup{Name: "Pools", Rules: []document.Rule{
		rule("Under the surface", ".~. .~. ...", depths, 1), rule("Waves", "~", waves, 1),
	}})
}

// fittingRules draw what lies behind the player.
func fittingRules() document.Rules {
	growth := []document.Rule{
		sometimes(0.45, rule("On floors", "... ._. .#.", sprout, 4)),
		sometimes(0.4, rule("Under ceilings", ".#. ._. ...", hanger, 4)),
	}
	for i := range growth {
		growth[i].Outside, growth[i].OutsideValue = document.OutsideEmpty, 0
	}
	return numbered(document.RuleGroup{Name: "Ways and hazards", Rules: []document.Rule{
		rule("Top of a ladder", "._. .H. ...", ladderTop, 1),
		rule("Ladder", "H", ladder, 1),
		rule("Left end", "... _=. ...", platform, 1),
		rule("Right end", "... .=_ ...", kit.Beside(platform, 2, 0), 1),
		rule("Platform", "=", kit.Beside(platform, 1, 0), 1),
		rule("Spikes", "^", spikes, 1),
	}}, document.RuleGroup{Name: "Growth, by chance", Rules: growth})
}
