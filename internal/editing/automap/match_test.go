package automap_test

import (
	"image"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/automap"
)

// layers makes tile layers from names and pictures in turn.
func layers(pairs ...string) (list []layer) {
	for i := 0; i < len(pairs); i += 2 {
		list = append(list, layer{name: pairs[i], picture: pairs[i+1]})
	}
	return list
}

func TestRulesRewriteALayer(t *testing.T) {
	for _, c := range []struct {
		name          string
		options       document.Fields
		rules         []layer
		before, after string
	}{
		{"a tile", nil, layers("input_g", "a", "output_g", "b"), "ac.a", "bc.b"},
		{"prefixes in any case", nil, layers("INPUT_g", "a", "Output_g", "b", "//note", "c"), "a", "b"},
		{"a blank writes nothing", nil, layers("input_g", "aa", "output_g", ".b"), "aac", "abc"},
		{"cells touch by corners", nil, layers("input_g", "a. ..", "output_g", ".. .b"), "a. ..", "a. .b"},
		{"several layers allow several tiles", nil, layers("input_g", "a", "input_g", "b", "output_g", "z"), "abc", "zzc"},
		{"inputnot", nil, layers("inputnot_g", "a", "output_g", "z"), "ab.", "azz"},
		{"forbidden beats allowed", nil, layers("input_g", "a", "input_g", "b", "inputnot_g", "a", "output_g", "z"), "ab", "az"},
		{"either index", nil, layers("input1_g", "ab", "input2_g", "ba", "output_g", "z."), "ab.ba.aa", "zb.za.aa"},
		{"an index without content", nil, layers("input1_g", "a", "input2_g", ".", "output_g", "z"), "ab", "zb"},
		{"a missing layer is empty", nil, layers("input_g", "a", "input_none", "_", "output_g", "z"), "ab", "zb"},
		{"Empty", nil, layers("input_g", "a_", "output_g", "_z"), "a.ab", ".zab"},
		{"NonEmpty", nil, layers("input_g", "a#", "output_g", "z."), "a.ab", "a.zb"},
		{"NonEmpty on inputnot", nil, layers("inputnot_g", "#", "output_g", "z"), "a.", "az"},
		{"Ignore", nil, layers("input_g", "a?b", "output_g", ".?z"), "a.bacb", "a.zacz"},
		{"Ignore alone", nil, layers("input_g", "?", "output_g", "z"), "a.", "zz"},
		{"Other", nil, layers("input_g", "a*", "output_g", "z."), "aa.ab", "az.zb"},
		{"Other with Empty", nil, layers("input_g", "_a*", "output_g", ".z."), ".a..ab", ".a..zb"},
		{"Negate", nil, layers("input_g", "ab", "input_g", ".!", "output_g", "z."), "abac", "abzc"},
		{"flips count", nil, layers("input_g", "a", "output_g", "Z"), "aA", "ZA"},
		{"flips ignored", nil, []layer{
			{name: "input_g", picture: "a", fields: with("IgnoreHorizontalFlip", "true")}, {name: "output_g", picture: "z"},
		}, "aAb", "zzb"},
		{"other flips ignored", nil, []layer{
			{name: "input_g", picture: "a", fields: with("IgnoreVerticalFlip", "1", "IgnoreDiagonalFlip", "1", "IgnoreHexRotate120", "1")},
			{name: "output_g", picture: "z"},
		}, "aA", "zA"},
		{"AutoEmpty", nil, []layer{
			{name: "input_g", picture: "a.", fields: with("AutoEmpty", "true")}, {name: "input_h", picture: ".?"},
			{name: "output_g", picture: "z."},
		}, "a.ab", "z.ab"},
		{"all match before any write", nil, layers("input_g", "a.b", "output_g", "b.c"), "ab", "bc"},
		{"later rules write last", nil, layers("input_g", "..a ... a..", "output_g", "..b ... c.."), "a", "c"},
		{"MatchInOrder", with("matchinorder", "true"), layers("input_g", "a.b", "output_g", "b.c"), "ab", "cc"},
		{"inputs stay inside", nil, layers("input_g", "_a", "output_g", ".z"), "a.a", "a.z"},
		{"MatchOutsideMap", with("MatchOutsideMap", "true"), layers("input_g", "_a", "output_g", ".z"), "a.a", "z.z"},
		{"OverflowBorder", with("OverflowBorder", "true"), layers("input_g", "aa", "output_g", ".z"), "ab.a", "zb.a"},
		{"WrapBorder", with("WrapBorder", "1", "OverflowBorder", "1"), layers("input_g", "ab", "output_g", "yz"), "b.a", "z.y"},
		{"overlapping outputs", nil, layers("input_g", "aa", "output_g", "xy"), "aaaaa", "xxxxy"},
		{"NoOverlappingOutput", with("NoOverlappingOutput", "yes"), layers("input_g", "aa", "output_g", "xy"), "aaaaa", "xyxya"},
		{"NoOverlappingRules", with("NoOverlappingRules", "1"), layers("input_g", "aa", "output_g", "xy"), "aaa", "xya"},
		{"ModX and OffsetX", with("ModX", "3", "OffsetX", "1"), layers("input_g", "a", "output_g", "z"), "aaaaaa", "azaaza"},
		{"ModY and OffsetY", with("ModY", "2", "OffsetY", "1"), layers("input_g", "a", "output_g", "z"), "a a a a", "a z a z"},
		{"Disabled", with("Disabled", "true"), layers("input_g", "a", "output_g", "z"), "a", "a"},
		{"false as text", with("Disabled", "False"), layers("input_g", "a", "output_g", "z"), "a", "z"},
		{"rule_options", with("Disabled", "true"), append(layers("input_g", "a.b.cc", "output_g", "x.y.z."), layer{
			name: "rule_options", objects: []*document.Entity{box("", image.Rect(2, 0, 5, 1), with("Disabled", "false"))},
		}), "abcc", "aycc"},
		{"legacy blanks", nil, layers("regions", "aa", "input_g", "a.", "output_g", "z."), "aa.ab", "aa.zb"},
		{"legacy with inputnot", nil, layers("regions", "aa", "input_g", "a.", "inputnot_g", "..", "output_g", "z."), "aa.", "zz."},
		{"legacy is in order", nil, layers("Regions", "a.a", "input_g", "a.b", "output_g", "b.c"), "ab", "cc"},
		{"legacy areas", nil, layers("regions_input", "a..", "regions_output", ".a.", "input_g", "ab.", "output_g", "xyz"), "a..", "ay."},
	} {
		t.Run(c.name, func(t *testing.T) {
			level := newLevel(t, layer{name: "g", picture: c.before})
			apply(t, level, automap.Options{}, compile(t, c.options, c.rules...))
			expect(t, level, "g", c.after)
		})
	}
}

func TestChanceFollowsTheWeightsAndTheSeed(t *testing.T) {
	field := strings.Repeat(strings.Repeat("a", 50)+" ", 20)
	run := func(seed uint64, m *automap.RuleMap) *document.Level {
		level := newLevel(t, layer{name: "g", picture: field})
		apply(t, level, automap.Options{Seed: seed}, m)
		return level
	}
	share := func(level *document.Level, name, letter string, want int) {
		t.Helper()
		if n := strings.Count(picture(level, name), letter); n < want-50 || n > want+50 {
			t.Errorf("%d of 1000 cells of %s are %s, not about %d", n, name, letter, want)
		}
	}
	sometimes := compile(t, with("Probability", "0.25"), layers("input_g", "a", "output_g", "z")...)
	share(run(1, sometimes), "g", "z", 250)
	if first := picture(run(1, sometimes), "g"); first != picture(run(1, sometimes), "g") || first == picture(run(2, sometimes), "g") {
		t.Error("the result does not go by the seed")
	}

	weighted := run(1, compile(t, nil, append(layers("input_g", "a", "output_h", "w", "output1_g", "x", "output3_g", "."),
		layer{name: "output2_g", picture: "y", fields: with("Probability", "3")})...))
	share(weighted, "h", "w", 1000)
	share(weighted, "g", "x", 250)
	share(weighted, "g", "y", 750)

	legacy := run(1, compile(t, nil, layers("regions", "a", "input_g", "a", "output_g", "x", "output1_g", ".")...))
	share(legacy, "g", "x", 500)
}

func TestBadRuleMapsAreRefusedAndOddOnesWarnedOf(t *testing.T) {
	rule := layers("input_g", "a", "output_g", "b")
	objects := func(name string, e *document.Entity) []layer {
		return append(rule[:2:2], layer{name: name, objects: []*document.Entity{e}})
	}
	for _, c := range []struct {
		options        document.Fields
		rules          []layer
		fault, warning string
	}{
		{nil, rule[1:], "no layer named input_NAME", ""},
		{nil, rule[:1], "no layer named output_NAME", ""},
		{nil, append(rule[:2:2], layer{name: "input_things"}), `layer "input_things": it must be a tile layer`, ""},
		{nil, append(rule[:2:2], layers("rule_options", "a")...), "it must be an object layer", ""},
		{with("ModX", "many"), rule, "the property ModX must be a number from 0 to", ""},
		{with("AutomappingRadius", "9999"), rule, "from 0 to 256", ""},
		{nil, objects("rule_options", box("", image.Rect(0, 0, 1, 1), with("Probability", "-1"))), "Probability must be a number", ""},
		{nil, objects("output_things", box("", image.Rect(0, 0, 1<<20, 1<<20), nil)), "too large", ""},
		{with("DeleteTile", "true"), rule, "", `"DeleteTile" is no automapping option`},
		{nil, append(rule[:2:2], layers("inptu_g", "a")...), "", `layer "inptu_g" is ignored`},
		{nil, layers("input_g", "a..", "output_g", "..b"), "", "it has no rules"},
	} {
		_, warnings, err := automap.Compile(build(t, 1, c.options, c.rules...))
		if (err == nil) != (c.fault == "") || err != nil && !strings.Contains(err.Error(), c.fault) {
			t.Errorf("the error is %v, not %q", err, c.fault)
		}
		if !strings.Contains(strings.Join(warnings, "\n"), c.warning) {
			t.Errorf("the warnings are %q, not %q", warnings, c.warning)
		}
	}
}
