package fio_test

import (
	"bytes"
	"image"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/fio"
)

func rulesFixture(t testing.TB, name string) string {
	t.Helper()
	return strings.ReplaceAll(leveltest.ReadFile(t, filepath.Join("..", "..", "testdata", "v2", name)), "\r\n", "\n")
}

func encodeRules(t rapid.TB, rules document.Rules) string {
	t.Helper()
	var b strings.Builder
	if err := fio.EncodeRules(&b, rules, home); err != nil {
		t.Fatalf("%v", err)
	}
	return b.String()
}

func decodeRules(text string) (document.Rules, []string, error) {
	return fio.DecodeRules([]byte(text), home.Resolve("a.fiorules"))
}

func rulesWith(rules string) string {
	return "{\"format\": \"fio-rules\", \"version\": 1, \"groups\": [{\"id\": 9, \"rules\": [\n" + rules + "]}]}"
}

func TestARuleFileMeansWhatItDidAndIsWrittenBackByteForByte(t *testing.T) {
	text := rulesFixture(t, "grotto.fiorules")
	rules, warnings, err := decodeRules(text)
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	leveltest.Same(t, "text", encodeRules(t, rules), text)
	want := document.NewRule(11)
	want.Name, want.FlipX = "Edge", true
	want.Outside, want.OutsideValue = document.OutsideFilled, 1
	want.Pattern[3] = document.Condition{Kind: document.IsFilled, Not: true}
	want.Pattern[4] = document.Condition{Kind: document.InGroup, Value: 1}
	want.Variants = []document.RuleVariant{
		{Tiles: []document.RuleTile{{Tile: document.TileAt(1, 0)}}, Weight: 3},
		{Tiles: []document.RuleTile{{Tile: document.TileAt(2, 1), Orient: document.FlipY}}, Weight: 1},
	}
	leveltest.Same(t, "rule", rules.Groups[1].Rules[0], want)

	rules.Groups[1].Rules[0].Chance = 0.5
	removed, added := changedLines(text, encodeRules(t, rules))
	leveltest.Same(t, "lines that an edit changes", [2]int{len(removed), len(added)}, [2]int{1, 1})
}

func TestALevelWithRulesMeansWhatItDidAndIsWrittenBackByteForByte(t *testing.T) {
	text := rulesFixture(t, "grotto.fio")
	level, warnings := decode(t, text)
	leveltest.Same(t, "warnings", warnings, nil)
	leveltest.Same(t, "text", encode(t, level), text)
	layers, set := level.Layers(), level.RuleSets()[0]
	leveltest.Same(t, "link", layers[1].Rules, &document.LayerRules{Source: layers[0].ID, Set: set.ID, Seed: 7, Optional: []int{20}})
	leveltest.Same(t, "file", set.File, home.Resolve("grotto.fiorules"))
	chunk := level.Chunk(layers[1].ID, document.ChunkPos{})
	_, pinned := document.Locate(image.Pt(3, 2))
	leveltest.Same(t, "pin, fade", [2]bool{chunk.Pinned.Has(pinned), chunk.Loose[0].Fade == 64}, [2]bool{true, true})
}

func TestAnyRulesSurviveTheirFile(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := encodeRules(t, leveltest.Rules(t))
		rules, _, err := decodeRules("\ufeff" + strings.ReplaceAll(text, "\n", " \r\n"))
		if err != nil || encodeRules(t, rules) != text {
			t.Fatalf("%v\n%s", err, text)
		}
	})
}

func TestBadRulesAreRefusedWithTheLineAndTheCause(t *testing.T) {
	for rule, want := range map[string]string{
		`{"pattern": ["1 1", "1 1"]}`:                 "needs an odd number up to 9",
		`{"pattern": ["1 1 1", "1 1", "1 1 1 1"]}`:    "is not square",
		`{"pattern": ["dirt"]}`:                       `"dirt" is not a condition`,
		`{"pattern": ["1"], "tiles": ["3,2"]}`:        `"3,2" is not tiles`,
		`{"pattern": ["1"], "chance": 30}`:            "must be from 0 to 1, and one is 30",
		`{"pattern": ["1"], "offset": [99999, 0]}`:    "by more than 16384 units",
		`{"pattern": ["1"], "noise": {"octaves": 9}}`: "8 is the most",
		`{"tiles": ["1"]}`:                            `"pattern"`,
	} {
		_, _, err := decodeRules(rulesWith(rule))
		leveltest.WantError(t, err, "a.fiorules:2:")
		leveltest.WantError(t, err, want)
	}
}

func TestRulesWrittenByHandGetIDsOfTheirOwn(t *testing.T) {
	rules, warnings, err := decodeRules(rulesWith(`{"pattern": ["1"]}, {"id": 9, "pattern": ["1"]}`))
	list := rules.Groups[0].Rules
	if err != nil || len(warnings) != 1 || list[0].ID == list[1].ID || list[1].ID == 9 {
		t.Errorf("%v, %q, %d, %d", err, warnings, list[0].ID, list[1].ID)
	}
}

func FuzzRules(f *testing.F) {
	f.Add([]byte(rulesFixture(f, "grotto.fiorules")))
	f.Fuzz(func(t *testing.T, data []byte) {
		rules, _, err := decodeRules(string(data))
		if err != nil {
			leveltest.WantError(t, err, "a.fiorules:")
			return
		}
		var text bytes.Buffer
		if err := fio.EncodeRules(&text, rules, home); err != nil {
			t.Fatal(err)
		}
		if again, _, err := decodeRules(text.String()); err != nil || !fio.SameRules(rules, again) {
			t.Fatalf("%v\n%s", err, &text)
		}
	})
}
