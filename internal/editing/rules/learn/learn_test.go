package learn_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rules/assist"
	"fio-editor/internal/editing/rules/learn"
	"fio-editor/internal/editing/rules/rulecmd"
	"fio-editor/internal/testkit/leveltest"
)

const sheet = 1

var squares = document.Grid{Cell: image.Pt(8, 8)}

// shape reads rows in which a digit is that value, and anything else is empty.
func shape(rows ...string) rulecmd.Sample {
	s := rulecmd.Sample{Grid: squares, Bounds: image.Rect(0, 0, len(rows[0]), len(rows))}
	s.Value = func(p image.Point) document.Cell {
		if p.In(s.Bounds) && rows[p.Y][p.X] >= '1' && rows[p.Y][p.X] <= '9' {
			return document.ValueCell(uint32(rows[p.Y][p.X] - '0'))
		}
		return 0
	}
	return s
}

func exampleOf(s rulecmd.Sample, tile func(image.Point) document.Cell) learn.Example {
	e := learn.Example{Grid: s.Grid, Bounds: s.Bounds, Value: s.Value}
	for p := range edit.Rectangle(s.Bounds) {
		e.Cells = append(e.Cells, document.PlacedCell{At: p, Cell: tile(p)})
	}
	return e
}

// lettered reads rows in which a small letter is a tile, and its capital that tile mirrored.
func lettered(rows ...string) func(image.Point) document.Cell {
	return func(p image.Point) document.Cell {
		switch c := rows[p.Y][p.X]; {
		case c >= 'a':
			return document.TileCell(sheet, document.TileID(c-'a'))
		case c >= 'A':
			return document.TileCell(sheet, document.TileID(c-'A')).WithOrient(document.FlipX)
		}
		return 0
	}
}

type fataler interface{ Fatalf(string, ...any) }

// tiled returns the topmost tile that the engine draws on each cell.
func tiled(t fataler, s rulecmd.Sample, rules []document.Rule) func(image.Point) document.Cell {
	tiles, err := rulecmd.Try(s, sheet, rules)
	if err != nil {
		t.Fatalf("%v", err)
	}
	top := map[image.Point]document.Cell{}
	for _, tile := range tiles {
		top[tile.At] = tile.Cell
	}
	return func(p image.Point) document.Cell { return top[p] }
}

func learned(t fataler, e learn.Example) learn.Result {
	result, err := learn.Learn(e)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return result
}

func expectTiles(t fataler, s rulecmd.Sample, rules []document.Rule, want func(image.Point) document.Cell) {
	got := tiled(t, s, rules)
	for p := range edit.Rectangle(s.Bounds) {
		if got(p) != want(p) {
			t.Fatalf("at %v the rules draw %x, and not %x", p, got(p), want(p))
		}
	}
}

func names(rules []document.Rule) (all []string) {
	for _, r := range rules {
		all = append(all, r.Name)
	}
	return all
}

func TestAMirroredBoxTeachesSixRulesThatTileOtherBoxes(t *testing.T) {
	box := shape(".....", ".111.", ".111.", ".111.", ".....")
	result := learned(t, exampleOf(box, lettered(".....", ".abA.", ".cdC.", ".efE.", ".....")))
	leveltest.Same(t, "rules", len(result.Rules), 6)
	leveltest.Same(t, "the last", result.Rules[5].Name, "Fill")
	expectTiles(t, shape(".......", ".11111.", ".11111.", ".11111.", ".11111.", "......."), result.Rules,
		lettered(".......", ".abbbA.", ".cdddC.", ".cdddC.", ".efffE.", "......."))
	leveltest.Same(t, "gaps", len(result.Gaps), 11)
	if !slices.Contains(result.Gaps, learn.Gap{Value: 1, Part: assist.InnerTopLeft}) {
		t.Errorf("no inner corner is among %v", result.Gaps)
	}
}

func TestTilesThatShareTheirSurroundingsAreVariantsByWeight(t *testing.T) {
	ground := shape("..........", "..........", "1111111111", "1111111111")
	result := learned(t, exampleOf(ground, lettered("..........", "..g.g...g.", "aabaaaabaa", "dddddddddd")))
	leveltest.Same(t, "names", names(result.Rules), []string{"Top edge", "Empty cell", "Fill"})
	leveltest.Same(t, "chance of grass", result.Rules[1].Chance, 0.3)
	leveltest.Same(t, "variants", result.Rules[0].Variants, []document.RuleVariant{
		{Tiles: []document.RuleTile{{Tile: 0}}, Weight: 4}, {Tiles: []document.RuleTile{{Tile: 1}}, Weight: 1},
	})
	sky := tiled(t, ground, result.Rules)
	for x := range 10 {
		leveltest.Same(t, "sky", sky(image.Pt(x, 0)), 0)
	}
}

func TestAWiderPatternIsLearnedWhereItExplainsTheTiles(t *testing.T) {
	values := slices.Concat([]string{".........."}, slices.Repeat([]string{"1111111111"}, 6))
	tiles := lettered(slices.Concat([]string{"..........", "aaaaaaaaaa", "bbbbbbbbbb"}, slices.Repeat([]string{"cccccccccc"}, 4))...)
	result := learned(t, exampleOf(shape(values...), tiles))
	leveltest.Same(t, "rules", len(result.Rules), 3)
	expectTiles(t, shape(values...), result.Rules, tiles)
}

func TestAnExampleNeedsTilesOfOneSheet(t *testing.T) {
	for name, tile := range map[string]func(image.Point) document.Cell{
		"none": func(image.Point) document.Cell { return 0 },
		"two":  func(p image.Point) document.Cell { return document.TileCell(document.SheetKey(1+p.X), 0) },
	} {
		if _, err := learn.Learn(exampleOf(shape("11"), tile)); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func drawPatch(t *rapid.T) rulecmd.Sample {
	const width, height = 10, 8
	cells := rapid.SliceOfN(rapid.SampledFrom([]byte("111..2")), width*height, width*height).Draw(t, "values")
	var rows []string
	for row := range slices.Chunk(cells, width) {
		rows = append(rows, string(row))
	}
	rows[3] = "1" + rows[3][1:] // so that something is drawn
	return shape(rows...)
}

// drawRules returns rules whose last draws on every value. Only with random set do they leave anything to chance.
func drawRules(t *rapid.T, sizes []int, random bool) (rules []document.Rule) {
	conditions := []document.Condition{{Kind: document.IsFilled}, {Kind: document.IsValue, Value: 1}, {Kind: document.IsValue, Value: 2}}
	count := rapid.IntRange(0, 6).Draw(t, "rules")
	for id := range count + 1 {
		r := document.NewRule(id + 1)
		r.Variants = []document.RuleVariant{{Tiles: []document.RuleTile{{Tile: document.TileID(id)}}}}
		if random && rapid.Bool().Draw(t, "variants") {
			r.Variants = append(r.Variants, document.RuleVariant{Tiles: []document.RuleTile{{Tile: document.TileID(20 + id)}}})
		}
		r.Pattern[4] = conditions[0]
		if id < count {
			rulecmd.Resize(&r, rapid.SampledFrom(sizes).Draw(t, "size"))
			r.FlipX, r.FlipY = rapid.Bool().Draw(t, "flip x"), rapid.Bool().Draw(t, "flip y")
			r.Turn = rapid.IntRange(0, 3).Draw(t, "turn") == 3
			for range rapid.IntRange(1, 4).Draw(t, "conditions") {
				c := rapid.SampledFrom(conditions).Draw(t, "condition")
				c.Not = rapid.Bool().Draw(t, "not")
				r.Pattern[rapid.IntRange(0, len(r.Pattern)-1).Draw(t, "at")] = c
			}
		}
		rules = append(rules, r)
	}
	return rules
}

func TestRulesLearnedFromAPatchThatRulesTiledReproduceIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		patch := drawPatch(t)
		patch.Grid.Kind = rapid.SampledFrom([]document.GridKind{0, 0, 0, document.Isometric, document.Hexagonal}).Draw(t, "grid")
		want := tiled(t, patch, drawRules(t, []int{3, 3, 5}, false))
		e := exampleOf(patch, want)
		e.Exact = true
		expectTiles(t, patch, learned(t, e).Rules, want)
	})
}

func TestTheExamplesTileIsAlwaysAmongTheVariantsLearnedForItsCell(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		patch := drawPatch(t)
		want := tiled(t, patch, drawRules(t, []int{3}, true))
		rules := learned(t, exampleOf(patch, want)).Rules
		for i := range rules {
			rules[i].Chance = 1
		}
		tiles, err := rulecmd.Try(patch, sheet, rules)
		if err != nil {
			t.Fatal(err)
		}
		offered := map[document.PlacedCell]bool{}
		for _, tile := range tiles {
			for _, v := range tile.Rule.Variants {
				turned := assist.OrientTile(v.Tiles[0], tile.Orient)
				offered[document.PlacedCell{At: tile.At, Cell: document.TileCell(sheet, turned.Tile).WithOrient(turned.Orient)}] = true
			}
		}
		for p := range edit.Rectangle(patch.Bounds) {
			if !want(p).Empty() && !offered[document.PlacedCell{At: p, Cell: want(p)}] {
				t.Fatalf("no rule offers the tile at %v", p)
			}
		}
	})
}

func TestWhatTheAssistantTiledIsLearnedBackAndCarriesToAnotherShape(t *testing.T) {
	picks := assist.Picks{Value: 1, MirrorX: true}
	for _, part := range []assist.Part{
		assist.Fill, assist.Top, assist.Left, assist.Bottom, assist.Top | assist.Left, assist.Bottom | assist.Left,
		assist.InnerTopLeft, assist.InnerBottomLeft,
	} {
		picks.Tiles[part] = []document.RuleTile{{Tile: document.TileID(part)}}
	}
	ring := shape("...........", ".111111111.", ".111111111.", ".111111111.", ".111...111.", ".111...111.",
		".111111111.", ".111111111.", ".111111111.", "...........")
	result := learned(t, exampleOf(ring, tiled(t, ring, picks.Rules())))
	leveltest.Same(t, "rules", len(result.Rules), len(picks.Rules()))
	stairs := shape("............", "....1111....", "....1111....", "..11111111..", "..11111111..", ".1111111111.",
		".1111111111.", "...111111...", "...111111...", "............")
	expectTiles(t, stairs, result.Rules, tiled(t, stairs, picks.Rules()))
}

// BenchmarkLargestExample learns from a ragged shape of the most cells allowed, each part of which has two variants.
func BenchmarkLargestExample(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	rows := make([]string, 64)
	for y := range rows {
		for range 64 {
			rows[y] += string("111."[random.IntN(4)])
		}
	}
	picks := assist.Picks{Value: 1}
	for part := range assist.Above {
		picks.Tiles[part] = []document.RuleTile{{Tile: document.TileID(part)}, {Tile: document.TileID(part + 100)}}
	}
	e := exampleOf(shape(rows...), tiled(b, shape(rows...), picks.Rules()))
	for b.Loop() {
		b.ReportMetric(float64(len(learned(b, e).Rules)), "rules")
	}
}
