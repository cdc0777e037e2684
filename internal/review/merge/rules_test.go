package merge_test

import (
	"image"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/review/merge"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

// ruled makes edits with the rules running.
func ruled(t rapid.TB, level *document.Level, changes ...change) *document.Level {
	h := undo.New(level.Snapshot())
	h.Derive(new(rules.Deriver).Derive)
	for _, c := range changes {
		if err := h.Absorb(c); err != nil {
			t.Fatalf("%v", err)
		}
	}
	return saved(t, h.Level())
}

func cavern(t rapid.TB, content document.Rules) *document.Level {
	s := document.NewSettings(id("level"))
	s.Bounds = image.Rect(0, 0, 8, 4)
	follower := func(name string, kind document.LayerKind) change {
		l := document.NewLayer(id(name), kind, name, s)
		l.Rules = &document.LayerRules{Source: id("rock"), Set: id("rules")}
		return add(l)
	}
	return ruled(t, document.NewLevel(s), all(
		sheet("beach", 1), add(&document.RuleSet{Node: node("rules", ""), Sheet: id("beach"), Rules: content}),
		add(document.NewLayer(id("rock"), document.ValueLayer, "rock", s)),
		follower("ground", document.TileLayer), follower("things", document.ObjectLayer)))
}

func dig(x, y int, value uint32) change {
	return func(tx *undo.Tx) { tx.SetCell(id("rock"), image.Pt(x, y), document.ValueCell(value)) }
}

func TestTwoPeoplesStrokesMergeAsIfOneHadMadeBoth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		old := cavern(t, leveltest.Rules(t))
		var strokes [2][]change
		for side := range strokes { // each has its own columns, which lie between the other's
			for range rapid.IntRange(1, 5).Draw(t, "cells") {
				x := 2*rapid.IntRange(0, 3).Draw(t, "x") + side
				strokes[side] = append(strokes[side], dig(x, rapid.IntRange(0, 3).Draw(t, "y"), rapid.Uint32Range(0, 2).Draw(t, "value")))
			}
		}
		strokes[1] = append(strokes[1], paint(3, 1, 99))
		merged, conflicts, err := merge.Levels(old, ruled(t, old, strokes[0]...), ruled(t, old, strokes[1]...))
		if err != nil || len(conflicts) > 0 {
			t.Fatal(err, conflicts)
		}
		if diff := leveltest.Diff(ruled(t, old, append(strokes[0], strokes[1]...)...), saved(t, merged)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func plainRules() document.Rules {
	r := document.NewRule(2)
	r.Pattern[4] = document.Condition{Kind: document.IsValue, Value: 1}
	r.Variants = []document.RuleVariant{{Tiles: []document.RuleTile{{Tile: 1}}, Weight: 1}}
	return document.Rules{Groups: []document.RuleGroup{{ID: 1, Rules: []document.Rule{r}}}}
}

func TestChangedRulesMergeByRuleAndReachTheOthersStrokes(t *testing.T) {
	edit := func(f func(*document.RuleGroup)) change {
		return func(tx *undo.Tx) { rules.ChangeSet(tx, id("rules"), func(r *document.Rules) { f(&r.Groups[0]) }) }
	}
	addRule := edit(func(g *document.RuleGroup) { g.Rules = append(g.Rules, document.NewRule(3)) })
	otherTile := edit(func(g *document.RuleGroup) { g.Rules[0].Variants[0].Tiles[0].Tile = 5 })
	old := ruled(t, cavern(t, plainRules()), dig(0, 0, 1))
	merged, conflicts, err := merge.Levels(old, ruled(t, old, addRule, dig(5, 2, 1)), ruled(t, old, otherTile))
	if err != nil || len(conflicts) > 0 {
		t.Fatal(err, conflicts)
	}
	leveltest.Same(t, "difference", leveltest.Diff(ruled(t, old, addRule, dig(5, 2, 1), otherTile), saved(t, merged)), "")
}

func TestACellThatBothPinnedDifferentlyConflicts(t *testing.T) {
	old := cavern(t, plainRules())
	_, conflicts, err := merge.Levels(old, ruled(t, old, paint(1, 1, 7)), ruled(t, old, paint(1, 1, 8)))
	if err != nil || len(conflicts) != 1 || !strings.Contains(conflicts[0].What, "the cell (1, 0)") {
		t.Error(err, conflicts)
	}
}

func TestRuleFilesMergeByRule(t *testing.T) {
	dir := t.TempDir()
	file := func(name, first, second string) string {
		return leveltest.WriteFile(t, dir, name, `{"format": "fio-rules", "version": 1, "groups": [{"id": 1, "rules": [
			{"id": 2, "pattern": ["1"]`+first+`}, {"id": 3, "pattern": ["2"]`+second+`}]}]}`)
	}
	ours := file("ours", `, "chance": 0.5`, `, "height": 1`)
	report, err := merge.Files(file("base", "", ""), ours, file("theirs", `, "turn": true`, `, "height": 2`))
	const want = "group 1 rule 3 height is 1 in ours and 2 in theirs"
	if err != nil || len(report.Conflicts) != 1 || !strings.Contains(report.Conflicts[0], want) {
		t.Error(err, report.Conflicts)
	}
	if text := leveltest.ReadFile(t, ours); !strings.Contains(text, `"turn": true, "chance": 0.5`) {
		t.Error(text)
	}
}
