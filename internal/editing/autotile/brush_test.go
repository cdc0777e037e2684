package autotile_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/editing/autotile"
	"fio-editor/internal/testkit/corpus"
	"fio-editor/io/tiled"
)

// everyMark is a set with a tile for each way to mark it with autotiles 0 to last.
func everyMark(kind document.AutotileSetKind, last uint8) *document.Tileset {
	wangs := []document.Wang{{}}
	for i := range 8 {
		for _, w := range slices.Clone(wangs) {
			for w[i] = 1; kind.Uses(i) && w[i] <= last; w[i]++ {
				wangs = append(wangs, w)
			}
		}
	}
	var marks []document.AutotileMark
	for id, w := range wangs[1:] {
		marks = append(marks, document.AutotileMark{Tile: document.TileID(id), Wang: w})
	}
	return tileset(kind, marks)
}

// chain is a corner set in which each autotile meets only the next.
func chain(t testing.TB, autotiles ...uint8) *document.Tileset {
	var marks []document.AutotileMark
	for i := range len(autotiles) - 1 {
		marks = append(marks, layout(t, "16 corners").Marks(image.Pt(0, 4*i), autotiles[i], autotiles[i+1])...)
	}
	return tileset(document.CornerAutotile, marks)
}

// strokes paints random spots and checks that each takes and that no seam is left.
func strokes(t *rapid.T, s *scene, lowest, highest uint8) {
	kind := s.Level.Tileset(sheet).Terrains[0].Kind
	spot := rapid.Custom(func(t *rapid.T) autotile.Spot {
		cell := image.Pt(rapid.IntRange(0, 7).Draw(t, "x"), rapid.IntRange(0, 7).Draw(t, "y"))
		return autotile.Spot{
			Cell: cell, Index: rapid.IntRange(-1, 7).Filter(func(i int) bool { return i < 0 || kind.Uses(i) }).Draw(t, "index"),
		}
	})
	for range rapid.IntRange(1, 8).Draw(t, "strokes") {
		which, spots := rapid.Uint8Range(lowest, highest).Draw(t, "autotile"), rapid.SliceOfN(spot, 1, 4).Draw(t, "spots")
		s.paint(which, spots...)
		if len(s.gaps) > 0 {
			t.Fatalf("painting %d at %v left the gaps %v", which, spots, s.gaps)
		}
		for _, spot := range spots {
			for i, got := range s.wang(spot.Cell) {
				if kind.Uses(i) && (spot.Index == i || spot.Index == autotile.WholeCell) && got != which {
					t.Fatalf("%v shows %v after painting %d", spot, s.wang(spot.Cell), which)
				}
			}
		}
		if seam := s.seam(); seam != "" {
			t.Fatal(seam)
		}
		if again := s.Paint(spots).Cells; len(again) > 0 {
			t.Fatalf("painting the same again changed %v", again)
		}
	}
}

func TestNeighboursAgreeAfterAnyStrokes(t *testing.T) {
	for name, c := range map[string]struct {
		set             *document.Tileset
		lowest, highest uint8
	}{
		"16 corners on nothing":     {laidOut(t, "16 corners", 0), 0, 1},
		"16 corners on an autotile": {laidOut(t, "16 corners", 2), 1, 2},
		"16 edges on nothing":       {laidOut(t, "16 edges", 0), 0, 1},
		"16 edges on an autotile":   {laidOut(t, "16 edges", 2), 1, 2},
		"81 corners":                {everyMark(document.CornerAutotile, 2), 0, 2},
		"81 edges":                  {everyMark(document.EdgeAutotile, 2), 0, 2},
		"256 mixed":                 {everyMark(document.MixedAutotile, 1), 0, 1},
		"a chain to nothing":        {chain(t, 3, 2, 1, 0), 0, 3},
		"a chain of autotiles":      {chain(t, 4, 3, 2, 1), 1, 4},
		"13 corners":                {laidOut(t, "3×3", 0), 0, 1},
	} {
		t.Run(name, func(t *testing.T) {
			rapid.Check(t, func(r *rapid.T) {
				side := 8
				if c.lowest == 0 {
					side = rapid.SampledFrom([]int{0, 8}).Draw(r, "side")
				}
				s := newScene(t, c.set, rapid.SampledFrom(grids).Draw(r, "grid"), side)
				s.Seed = rapid.Uint64().Draw(r, "seed")
				s.paint(c.lowest, block(side)...)
				strokes(r, s, c.lowest, c.highest)
			})
		})
	}
}

func TestBlobPiecesFollowTheirNeighbours(t *testing.T) {
	for _, outside := range []uint8{0, 2} {
		ts := laidOut(t, "47 blob, 12×4", outside)
		plain := document.AutotileMark{Tile: document.TileAt(0, 9), Wang: document.Wang{2, 2, 2, 2, 2, 2, 2, 2}}
		ts.Terrains[0].Marks = append(ts.Terrains[0].Marks, plain)
		rapid.Check(t, func(r *rapid.T) {
			s := newScene(t, ts, rapid.SampledFrom(grids).Draw(r, "grid"), 5)
			owner := map[image.Point]uint8{}
			for range rapid.IntRange(1, 60).Draw(r, "strokes") {
				spot := whole(rapid.IntRange(0, 4).Draw(r, "x"), rapid.IntRange(0, 4).Draw(r, "y"))
				owner[spot.Cell] = rapid.SampledFrom([]uint8{1, 1, 1, 0, 2}).Draw(r, "autotile")
				s.paint(owner[spot.Cell], spot)
			}
			for at, which := range owner {
				want := map[uint8]document.Cell{2: s.tile(plain.Wang)}[which]
				if which == 1 {
					want = s.tile(blobMark(outside, func(i int) bool { return owner[s.Layer.Grid.Step(at, around[i%8])] == 1 }))
				}
				if s.cell(at) != want {
					r.Fatalf("%v of autotile %d shows %v, want %v", at, which, s.wang(at), s.marks[want.Tile()])
				}
			}
		})
	}
}

func blobMark(outside uint8, joins func(int) bool) (w document.Wang) {
	for i := range w {
		w[i] = outside
		if joins(i) && (i%2 == 0 || joins(i-1) && joins(i+1)) {
			w[i] = 1
		}
	}
	if !slices.Contains(w[:], 1) {
		return document.Wang{}
	}
	return w
}

func TestEachBlobOfASetHasItsOwnSingleTile(t *testing.T) {
	l := layout(t, "47 blob, 7×7")
	s := newScene(t, tileset(l.Kind, slices.Concat(l.Marks(image.Pt(0, 0), 1, 0), l.Marks(image.Pt(0, 7), 2, 0))), square, 0)
	s.paint(1, whole(0, 0))
	s.paint(2, whole(1, 0))
	if a, b := s.cell(image.Pt(0, 0)).Tile(), s.cell(image.Pt(1, 0)).Tile(); a != document.TileAt(0, 0) || b != document.TileAt(0, 7) {
		t.Errorf("got tiles %v and %v", a.Place(), b.Place())
	}
}

// Tiled saves no all-zero mark, so its blob sets come without the single tile.
func TestBlobWithNoSingleTileStillStartsAStroke(t *testing.T) {
	ts := laidOut(t, "47 blob, 7×7", 0)
	ts.Terrains[0].Marks = ts.Terrains[0].Marks[1:]
	s := newScene(t, ts, square, 0)
	s.paint(1, whole(0, 0))
	s.paint(1, whole(1, 0))
	if a, b := s.wang(image.Pt(0, 0)), s.wang(image.Pt(1, 0)); a != (document.Wang{2: 1}) || b != (document.Wang{6: 1}) {
		t.Errorf("got %v and %v, want two ends that join", a, b)
	}
}

func TestOnlyTheCellsAtASpotChange(t *testing.T) {
	for name, c := range map[string]struct {
		layout string
		spot   autotile.Spot
		want   int
	}{
		"a corner":              {"16 corners", autotile.Spot{Cell: image.Pt(3, 3), Index: 1}, 4},
		"a corner of the layer": {"16 corners", autotile.Spot{Index: 7}, 1},
		"a cell of corners":     {"16 corners", whole(3, 3), 9},
		"a cell out of bounds":  {"16 corners", whole(8, 3), 0},
		"an edge":               {"16 edges", autotile.Spot{Cell: image.Pt(3, 3), Index: 2}, 2},
		"a cell of edges":       {"16 edges", whole(3, 3), 5},
	} {
		s := newScene(t, laidOut(t, c.layout, 2), square, 8)
		s.paint(2, block(8)...)
		if got := s.paint(1, c.spot); len(got) != c.want {
			t.Errorf("%s changed %d cells, want %d", name, len(got), c.want)
		}
	}
}

func TestMendedCellsKeepHeightAndPalette(t *testing.T) {
	s := newScene(t, laidOut(t, "16 corners", 2), square, 1)
	s.set(image.Point{}, s.tile(corners(2, 2, 2, 2)).WithHeight(-3).WithPalette(9).WithOrient(document.FlipX))
	s.paint(1, autotile.Spot{Index: 1})
	if got, want := s.cell(image.Point{}), s.tile(corners(1, 2, 2, 2)).WithHeight(-3).WithPalette(9); got != want {
		t.Errorf("got cell %x, want %x", got, want)
	}
}

func TestFlippedTilesCountAsTheyShow(t *testing.T) {
	for name, c := range map[string]struct {
		grid   document.Grid
		orient document.Orient
		shows  int // where position 1 of the art ends up
	}{
		"mirrored":                {square, document.FlipX, 7},
		"upside down":             {square, document.FlipY, 3},
		"diagonal":                {square, document.FlipDiagonal, 5},
		"turned":                  {square, document.Orient(0).Turned(1, false), 3},
		"mirrored diamond":        {grids[1], document.FlipX, 5},
		"upside down diamond":     {grids[1], document.FlipY, 1},
		"hexagon turned half way": {grids[4], document.Orient(0).Turned(3, true), 5},
	} {
		s := newScene(t, laidOut(t, "16 corners", 2), c.grid, 1)
		s.set(image.Point{}, s.tile(corners(1, 2, 2, 2)).WithOrient(c.orient))
		if got := s.paint(1, autotile.Spot{Index: c.shows}); len(got) > 0 {
			t.Errorf("%s: painting what already shows changed it to %v", name, s.wang(image.Point{}))
		}
		s.paint(2, autotile.Spot{Index: c.shows})
		if s.wang(image.Point{}) != corners(2, 2, 2, 2) {
			t.Errorf("%s: painting over the corner left %v", name, s.wang(image.Point{}))
		}
	}
}

func TestErasingLeavesEmptyCellsAndOtherTiles(t *testing.T) {
	for _, name := range []string{"3×3", "47 blob, 7×7", "16 edges"} {
		s := newScene(t, laidOut(t, name, 0), square, 0)
		rock := document.TileCell(sheet, document.TileAt(40, 40))
		s.set(image.Pt(5, 5), rock)
		s.paint(1, block(2)...)
		for _, spot := range block(8) {
			s.paint(0, whole(spot.Cell.X-1, spot.Cell.Y-1))
		}
		if used := s.Level.UsedBounds(s.Layer.ID); used != document.CellRect(image.Pt(5, 5)) || s.cell(used.Min) != rock {
			t.Errorf("%s: cells are left in %v", name, used)
		}
	}
}

func TestASetWithNoEndPiecesDoesNotRunOn(t *testing.T) {
	straight := tileset(document.EdgeAutotile, []document.AutotileMark{{Wang: document.Wang{2: 1, 6: 1}}})
	if got := newScene(t, straight, square, 0).paint(1, autotile.Spot{Index: 2}); len(got) < 2 || len(got) > 4 {
		t.Errorf("one edge set %d cells", len(got))
	}
}

func TestChoiceFollowsWeightsSeedAndPlace(t *testing.T) {
	full := corners(1, 1, 1, 1)
	ts := tileset(document.CornerAutotile, []document.AutotileMark{{Tile: 0, Wang: full}, {Tile: 1, Wang: full}, {Tile: 2, Wang: full}})
	s := newScene(t, ts.WithTile(document.Tile{ID: 1, Weight: 3}).WithTile(document.Tile{ID: 2}), square, 64)
	cells := s.Paint(block(64)).Cells
	var counts [3]float64
	repeats := 0.0
	for i, c := range cells {
		counts[c.Cell.Tile()]++
		if c.Cell == cells[(i+1)%len(cells)].Cell {
			repeats++
		}
	}
	if math.Abs(counts[1]/4096-0.75) > 0.03 || counts[2] != 0 || math.Abs(repeats/4096-0.625) > 0.03 {
		t.Errorf("weights 1, 3 and 0 gave %v, with %v cells like the next", counts, repeats)
	}
	for _, c := range s.Paint([]autotile.Spot{whole(20, 20), whole(40, 9)}).Cells {
		if c != cells[c.At.Y*64+c.At.X] {
			t.Errorf("%v got another tile from another stroke", c.At)
		}
	}
	s.Seed++
	if slices.Equal(cells, s.Paint(block(64)).Cells) {
		t.Error("another seed gave the same tiles")
	}
}

func TestAutotileWeightDecidesBetweenTwoWaysRound(t *testing.T) {
	l := layout(t, "16 corners")
	var marks []document.AutotileMark
	for i, pair := range [][2]uint8{{1, 2}, {1, 3}, {2, 4}, {3, 4}} {
		marks = append(marks, l.Marks(image.Pt(0, 4*i), pair[0], pair[1])...)
	}
	for _, never := range []uint8{2, 3} {
		ts := tileset(l.Kind, marks)
		ts.Terrains[0].Terrains[never-1].Weight = 0
		s := newScene(t, ts, square, 9)
		s.paint(4, block(9)...)
		for _, c := range s.paint(1, whole(4, 4)) {
			if w := s.wang(c.At); slices.Contains(w[:], never) {
				t.Errorf("%v shows autotile %d, which has no weight", c.At, never)
			}
		}
	}
}

func TestSpotAtFindsTheNearestOfTheSetsKind(t *testing.T) {
	for _, g := range grids {
		for _, ts := range []*document.Tileset{
			laidOut(t, "16 corners", 0), laidOut(t, "16 edges", 0), everyMark(document.MixedAutotile, 1),
		} {
			s := newScene(t, ts, g, 0)
			for i := range around {
				want := autotile.Spot{Cell: image.Pt(-2, 3), Index: i}
				near := s.Position(want).Mul(0.8).Add(g.Center(want.Cell).Mul(0.2))
				if got := s.SpotAt(near, false); ts.Terrains[0].Kind.Uses(i) && s.Position(got) != s.Position(want) {
					t.Errorf("grid %v: got %v, want %v", g, got, want)
				}
			}
		}
	}
	diamond := newScene(t, laidOut(t, "16 edges", 0), grids[1], 0)
	if got := diamond.SpotAt(document.Vec2{6, 5}, false); got != (autotile.Spot{}) {
		t.Errorf("the top right of a diamond is %v, want its top edge", got)
	}
	blob := newScene(t, laidOut(t, "47 blob, 7×7", 0), square, 0)
	if a, b := diamond.SpotAt(document.Vec2{6, 5}, true), blob.SpotAt(document.Vec2{1, 1}, false); a != whole(0, 0) || b != a {
		t.Errorf("got %v and %v, want whole cells", a, b)
	}
}

func TestIconIsTheFullTile(t *testing.T) {
	s := newScene(t, laidOut(t, "16 corners", 2), square, 0)
	for which, want := range []document.Cell{0, s.tile(corners(1, 1, 1, 1)), s.tile(corners(2, 2, 2, 2)), 0} {
		s.Autotile = uint8(which)
		if s.Icon() != want {
			t.Errorf("autotile %d: got %x, want %x", which, s.Icon(), want)
		}
	}
}

func TestABrushThatNamesNoAutotilePaintsNothing(t *testing.T) {
	s := newScene(t, laidOut(t, "16 corners", 0), square, 0)
	noSheet := s.Brush
	noSet := s.Brush
	noAutotile := s.Brush
	noSheet.Sheet = 1
	noSet.Set = 1
	noAutotile.Autotile = 9
	for _, b := range []autotile.Brush{noSheet, noSet, noAutotile} {
		if cells := b.Paint([]autotile.Spot{b.SpotAt(document.Vec2{}, false)}).Cells; cells != nil || b.Icon() != 0 {
			t.Errorf("got %v and icon %x", cells, b.Icon())
		}
	}
}

func TestDesertPaintsWithItsTransitions(t *testing.T) {
	_, ts, _, err := tiled.ReadTileset(corpus.Path(t, "tiled/examples/desert.tsx"))
	if err != nil {
		t.Fatal(err)
	}
	const sand, brick, cobblestone = 1, 2, 3
	s := newScene(t, ts, square, 9)
	s.paint(cobblestone, block(9)...)
	if changed := s.paint(brick, whole(4, 4)); len(changed) != 25 || s.seam() != "" ||
		s.wang(image.Pt(5, 4)) != corners(sand, sand, brick, brick) ||
		s.wang(image.Pt(6, 4)) != corners(cobblestone, cobblestone, sand, sand) {
		t.Errorf("brick on cobblestone changed %d cells, with no ring of sand between. %s", len(changed), s.seam())
	}
	if changed := s.paint(0, whole(1, 1)); len(changed) != 1 || !changed[0].Cell.Empty() {
		t.Errorf("erasing a cell gave %v", changed)
	}
	if changed := newScene(t, ts, square, 0).paint(brick, whole(0, 0)); len(changed) != 9 {
		t.Errorf("a cell on an empty layer set %d", len(changed))
	}
	rapid.Check(t, func(r *rapid.T) {
		s := newScene(t, ts, square, 8)
		s.paint(sand, block(8)...)
		strokes(r, s, 1, 4)
	})
}

func BenchmarkPaint(b *testing.B) {
	for _, name := range []string{"16 corners", "16 edges", "47 blob, 7×7"} {
		s := newScene(b, laidOut(b, name, 0), square, 0)
		for size, spots := range map[string][]autotile.Spot{"1 cell": block(1), "100489 cells": block(317)} {
			b.Run(name+"/"+size, func(b *testing.B) {
				for b.Loop() {
					s.Paint(spots)
				}
			})
		}
	}
}
