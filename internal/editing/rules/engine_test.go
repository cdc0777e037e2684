package rules_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/edit"
	"fio-editor/internal/editing/rules"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/undo"
)

type list = []document.Rule

func goesOn(r *document.Rule)  { r.Stop = false }
func flipsX(r *document.Rule)  { r.FlipX = true }
func turns(r *document.Rule)   { r.Turn = true }
func stamps(r *document.Rule)  { r.Stamp = true }
func isOff(r *document.Rule)   { r.Disabled = true }
func bounded(r *document.Rule) { r.Outside = document.OutsideFails }
func walled(r *document.Rule)  { r.Outside, r.OutsideValue = document.OutsideFilled, 1 }

func every(columns, rows int, checker document.Checker) func(*document.Rule) {
	return func(r *document.Rule) { r.Modulo, r.Checker = image.Pt(columns, rows), checker }
}

func TestWhatRulesDraw(t *testing.T) {
	const leftEnd = ".../_1./..."
	for name, c := range map[string]struct {
		values string
		rules  list
		want   string
	}{
		"a value, of which 0 is one": {"10.2", list{rule("1", "a"), rule("0", "b")}, "ab.."},
		"any and none":               {"10.2", list{rule("#", "a"), rule("_", "b")}, "aaba"},
		"not":                        {"10.2", list{rule("!", "a")}, ".aaa"},
		"a group":                    {"1234", list{rule("g", "a")}, ".aa."},
		"a rule that is off":         {"1", list{rule("1", "a", isOff), rule("1", "b")}, "b"},
		"a rule without tiles":       {"1", list{rule("1", ""), rule("1", "b")}, "b"},
		"earlier rules on top":       {"11", list{rule(leftEnd, "a", goesOn), rule("1", "b")}, "[ba]b"},
		"a far cell":                 {"1..2", list{rule("......./......./......./...1..2/......./......./.......", "a")}, "a..."},
		"outside is empty":           {"11.1", list{rule(leftEnd, "a")}, "a..a"},
		"outside is a value":         {"11.1", list{rule(leftEnd, "a", walled)}, "...a"},
		"outside fails":              {"11.1", list{rule(leftEnd, "a", bounded)}, "...a"},
		"mirrors":                    {"111.1", list{rule(leftEnd, "a", flipsX)}, "a.A.a"},
		"each mirror that fits":      {"11.1", list{rule(leftEnd, "a", flipsX, goesOn)}, "aA.[aA]"},
		"turns":                      {".2./212/.2.", list{rule(".../.21/...", "a", turns)}, ".A./a.A/.A."},
		"modulo":                     {"1111/1111", list{rule("1", "a", every(3, 2, 0))}, "a..a/...."},
		"checker":                    {"1111/1111", list{rule("1", "a", every(2, 1, document.CheckerRows))}, "a.a./.a.a"},
		"tiles on top of each other": {"1", list{rule("1", "ac")}, "[ac]"},
		"a stamp over a later rule":  {"122", list{rule("1", "ab", stamps), rule("2", "c")}, "a[cb]c"},
		"a stamp under an earlier":   {"122", list{rule("2", "c"), rule("1", "ab", stamps)}, "a[bc]c"},
		"a mirrored stamp":           {"..1", list{rule(".../.1./...", "ab", stamps, flipsX, goesOn)}, ".B[abA]"},
	} {
		t.Run(name, func(t *testing.T) { painted(t, c.values, c.rules...).expect(c.want) })
	}
}

func TestChanceNoiseAndWeightsGiveTheirShares(t *testing.T) {
	share := func(r document.Rule) float64 {
		c := newCave(t, square, image.Rect(0, 0, 100, 100), oneGroup(r))
		n := 0.0
		for _, cell := range c.Level().Cells(tiles) {
			if cell == tile('a') {
				n++
			}
		}
		return n / 10000
	}
	for name, c := range map[string]struct {
		rule document.Rule
		want float64
	}{
		"chance": {rule("_", "a", func(r *document.Rule) { r.Chance = 0.3 }), 0.3},
		"noise":  {rule("_", "a", func(r *document.Rule) { r.Noise.On = true }), 0.5},
		"weight": {rule("_", "b a c", func(r *document.Rule) { r.Variants[1].Weight = 8 }), 0.8},
	} {
		if got := share(c.rule); math.Abs(got-c.want) > 0.05 {
			t.Errorf("%s gives a share of %v, and should give about %v", name, got, c.want)
		}
	}
}

func TestAnOpaqueTileKeepsLaterRulesFromItsCell(t *testing.T) {
	c := painted(t, "12", rule("1", "a", goesOn), rule("2", "b", goesOn), rule("#", "c"))
	c.expect("[ca][cb]")
	c.do(func(tx *undo.Tx) { edit.Change(tx, set, func(s *document.RuleSet) { s.Opaque = []document.TileID{0} }) })
	c.expect("a[cb]")
}

func TestRulesSetHeightPaletteOpacityAndOffset(t *testing.T) {
	c := painted(t, "12",
		rule("2", "", func(r *document.Rule) { r.Height, r.Palette = 3, "night" }),
		rule("#", "a", func(r *document.Rule) { r.Opacity, r.Offset = 0.25, image.Pt(0, -3) }))
	leveltest.Same(t, "tiles", c.Level().Chunk(tiles, document.ChunkPos{}).Loose, []document.LooseTile{
		{Index: 0, Offset: document.Vec2{0, -3}, Cell: tile('a'), Fade: 191},
		{Index: 1, Offset: document.Vec2{0, -3}, Cell: tile('a').WithHeight(3).WithPalette(7), Fade: 191},
	})
}

func TestATileThatLiesAcrossCellsCoversWhatLaterRulesDraw(t *testing.T) {
	c := painted(t, "12", rule("1", "a", func(r *document.Rule) { r.Offset.X = 4 }), rule("2", "b"))
	c.expect(".[ba]")
	leveltest.Same(t, "offset", c.stack(image.Pt(1, 0))[1].Offset, document.Vec2{-12, 0})
}

var grids = []document.Grid{
	square, {Kind: document.Isometric, Cell: image.Pt(32, 32)}, {Kind: document.Staggered, Cell: image.Pt(32, 32), StaggerEven: true},
	{Kind: document.Hexagonal, Cell: image.Pt(56, 64), HexSide: 32},
	{Kind: document.Hexagonal, Cell: image.Pt(64, 56), HexSide: 32, StaggerX: true},
}

func TestTurnedTilesPointAtTheNeighbourThatMatchedOnEveryGrid(t *testing.T) {
	for _, grid := range grids {
		for _, middle := range []image.Point{{4, 4}, {5, 5}} {
			mirroredArt := func(r *document.Rule) { r.Variants[0].Tiles[0].Orient = document.FlipY }
			c := newCave(t, grid, image.Rectangle{}, oneGroup(rule(".../._1/...", "a", turns, mirroredArt)))
			c.set(values, middle.X, middle.Y, document.ValueCell(1))
			hex := grid.Kind == document.Hexagonal
			arrow := document.FlipY.Matrix(hex).Mul2x1(grid.Center(grid.Step(middle, image.Pt(1, 0))).Sub(grid.Center(middle)))
			var tiled []image.Point
			for p, cell := range c.Level().Cells(tiles) {
				tiled = append(tiled, p)
				if tip := grid.Center(p).Add(cell.Orient().Matrix(hex).Mul2x1(arrow)); grid.CellAt(tip) != middle {
					t.Errorf("%+v: the tile at %v points at %v, and not at %v", grid, p, grid.CellAt(tip), middle)
				}
			}
			leveltest.Same(t, "tiles", len(tiled), len(grid.AppendNeighbors(nil, middle)))
		}
	}
}

func TestOptionalGroupsAndBiomesDecideWhichRulesApply(t *testing.T) {
	group := func(n int, letter string, change func(*document.RuleGroup)) document.RuleGroup {
		g := document.RuleGroup{ID: n, Rules: list{rule("_", letter, goesOn)}}
		change(&g)
		return g
	}
	c := newCave(t, square, image.Rect(0, 0, 1, 1), document.Rules{Groups: []document.RuleGroup{
		group(1, "c", func(g *document.RuleGroup) { g.Biomes, g.AllBiomes = []string{"ice", "cave"}, true }),
		group(2, "b", func(g *document.RuleGroup) { g.Biomes = []string{"ice", "cave"} }),
		group(3, "a", func(g *document.RuleGroup) { g.Optional = true }),
	}})
	c.expect("[bc]")
	c.do(func(tx *undo.Tx) {
		rules.ChangeLink(tx, tiles, func(l *document.LayerRules) { l.BiomeField, l.Optional = "biome", []int{3} })
	})
	c.expect("a")
	for want, v := range map[string]document.Value{
		"[ab]": {Text: "ice"}, "[abc]": {Kind: document.ListValue, List: []document.Value{{Text: "cave"}, {Text: "ice"}}},
	} {
		c.do(func(tx *undo.Tx) {
			edit.Change(tx, id("level"), func(s *document.Settings) { s.Fields = s.Fields.With("biome", v) })
		})
		c.expect(want)
	}
}

func TestACellIsExplainedAndARuleShowsWhereItFits(t *testing.T) {
	c := painted(t, ".22.1", rule(".../.1_/...", "ab", stamps, flipsX), rule(".../_#./...", "c", flipsX), rule("#", ""))
	c.set(values, 0, 0, document.ValueCell(1))
	e := c.engine()
	var why []string
	for _, t := range e.Explain(image.Pt(0, 0)) {
		why = append(why, fmt.Sprint(t.Rule.ID, t.At, t.Orient))
	}
	leveltest.Same(t, "why", why, []string{"1 (0,0) 1", "1 (0,0) 1"})
	leveltest.Same(t, "the mirrored end", e.Explain(image.Pt(2, 0))[0].Orient, document.FlipX)
	leveltest.Same(t, "nothing", len(e.Explain(image.Pt(3, 0))), 0)
	columns := func(matches []rules.Match) (list []int) {
		for _, m := range matches {
			list = append(list, m.At.X)
		}
		return list
	}
	leveltest.Same(t, "where the second fits", columns(e.Fits(2, e.Area())), []int{0, 2, 4})
	leveltest.Same(t, "where the one without tiles fits", columns(e.Fits(3, e.Area())), []int{0, 1, 2, 4})
	taken := slices.DeleteFunc(e.Matches(e.Area()), func(m rules.Match) bool { return m.Rule.ID != 2 })
	leveltest.Same(t, "where the second takes effect", columns(taken), []int{2})
}

func TestOnAnInfiniteLayerRulesMatchOnlyNearPaint(t *testing.T) {
	c := newCave(t, square, image.Rectangle{}, oneGroup(rule(".../._./...", "a")))
	c.set(values, -32, 1000, document.ValueCell(1))
	leveltest.Same(t, "tiled", c.Level().UsedBounds(tiles), image.Rect(-33, 999, -30, 1002))
}

// beyondIsWall fills what lies outside a source.
type beyondIsWall struct{ rules.Source }

func (s beyondIsWall) Row(p image.Point, cells []document.Cell) {
	s.Source.Row(p, cells)
	for i, c := range cells {
		if c == rules.Beyond {
			cells[i] = document.ValueCell(1)
		}
	}
}

func TestASourceCanGoOnAcrossTheBorder(t *testing.T) {
	c := painted(t, "1.1", rule(".../_1./...", "a"))
	c.deriver.Extend = func(_ *document.Layer, own rules.Source) rules.Source { return beyondIsWall{own} }
	c.do(func(tx *undo.Tx) { tx.Fail(c.deriver.RefreshAround(tx, tiles, image.Rect(-1, 0, 0, 1))) })
	c.expect("..a")
	leveltest.Same(t, "pins", rules.Pins(c.Level(), c.Level().Layer(tiles)), nil)
}
