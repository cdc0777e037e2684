package outline

import (
	"fmt"
	"image"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/game/play/collide"
	"fio-editor/internal/geom"
	"fio-editor/internal/testkit/leveltest"
)

// The tiles of a test's level.
const (
	block document.TileID = iota
	slope
	platform
	spikes
	ball
	rail
)

func shaped(id document.TileID, s document.Shape) document.Tile {
	return document.Tile{ID: id, Weight: 1, Collision: document.ShapedSolid, Shapes: []document.TileShape{{Shape: s}}}
}

// build returns a level with a layer for each function, which gives the cells of a square.
func build(g document.Grid, side int, layers ...func(image.Point) document.Cell) *document.Level {
	s := document.NewSettings(document.ID{}.Derive("level"))
	s.Grid = g
	b, _ := document.NewBuilder(s)
	_ = b.Add(&document.Sheet{Node: document.Node{ID: s.ID.Derive("sheet")}, Key: 1, Tileset: &document.Tileset{
		Image: "sheet", TileSize: image.Pt(16, 16), Tiles: []document.Tile{
			{ID: block, Weight: 1, Collision: document.SolidTile},
			shaped(slope, document.Shape{Kind: document.PolygonShape, Points: []document.Vec2{{0, 16}, {16, 0}, {16, 16}}}),
			{ID: platform, Weight: 1, Collision: document.OneWay},
			{ID: spikes, Weight: 1, Class: "hazard"},
			shaped(ball, document.Shape{Kind: document.EllipseShape, Size: document.Vec2{20, 12}}),
			shaped(rail, document.Shape{Kind: document.PathShape, Points: []document.Vec2{{0, 8}, {16, 8}}}),
		},
	}})
	for i, cellAt := range layers {
		l := document.NewLayer(s.ID.Derive(fmt.Sprint(i)), document.TileLayer, "", s)
		l.Origin[0] = 5 * float64(i)
		_ = b.Add(l)
		for k := range side * side {
			b.SetCell(l.ID, image.Pt(k%side, k/side), cellAt(image.Pt(k%side, k/side)))
		}
	}
	return b.Level()
}

func merged(t rapid.TB, level *document.Level, filled bool) []Outline {
	outlines, _, err := Of(level, Options{Filled: filled, Progress: func() error { return nil }})
	if err != nil {
		t.Fatal(err)
	}
	return outlines
}

var square = document.Grid{Cell: image.Pt(16, 16)}

func TestSlopesJoinTheGroundAndPlatformsAndHazardsStayApart(t *testing.T) {
	rows := []string{
		"==/#",
		"=/##",
		"####",
		"^^ -",
	}
	tiles := map[byte]document.TileID{'#': block, '/': slope, '=': platform, '^': spikes, '-': rail}
	level := build(square, 4, func(p image.Point) document.Cell {
		if id, ok := tiles[rows[p.Y][p.X]]; ok {
			return document.TileCell(1, id)
		}
		return 0
	})
	leveltest.Same(t, "the outlines", merged(t, level, false), []Outline{
		{Kind: Solid, Points: []document.Vec2{{48, 0}, {64, 0}, {64, 48}, {0, 48}, {0, 32}, {16, 32}}},
		{Kind: Solid, Points: []document.Vec2{{48, 56}, {64, 56}}, Open: true},
		{Kind: OneWay, Points: []document.Vec2{{0, 0}, {32, 0}, {32, 16}, {0, 16}}},
		{Kind: OneWay, Points: []document.Vec2{{0, 16}, {16, 16}, {16, 32}, {0, 32}}},
		{Kind: Hazard, Points: []document.Vec2{{0, 48}, {32, 48}, {32, 64}, {0, 64}}},
	})
}

// winding is 1 inside a clockwise ring, and -1 inside one that runs the other way.
func winding(ring []document.Vec2, p document.Vec2) (turns int) {
	for i, a := range ring {
		b := ring[(i+1)%len(ring)]
		if a[1] <= p[1] && p[1] < b[1] && geom.Turn(a, b, p) > 0 {
			turns++
		} else if b[1] <= p[1] && p[1] < a[1] && geom.Turn(a, b, p) < 0 {
			turns--
		}
	}
	return turns
}

// nearEdge reports whether rounding could decide which side of a ring p is on.
func nearEdge(ring []document.Vec2, p document.Vec2) bool {
	for i, a := range ring {
		d := ring[(i+1)%len(ring)].Sub(a)
		if along := min(max(p.Sub(a).Dot(d)/max(d.Dot(d), 1e-9), 0), 1); a.Add(d.Mul(along)).Sub(p).Len() < 0.02 {
			return true
		}
	}
	return false
}

// contentsAt asks the cells around a point what is there.
func contentsAt(level *document.Level, p document.Vec2) (contents collide.Contents, certain bool) {
	for _, l := range level.Layers() {
		local := p.Sub(l.Plane.ToPicture(l.Origin))
		for at, c := range level.Cells(l.ID) {
			within := local.Sub(l.Grid.Corner(at))
			if within.Len() > 48 {
				continue
			}
			for _, a := range collide.AreasOf(level, l, c, document.Platformer) {
				if nearEdge(a.Outline, within) {
					return 0, false
				}
				if a.Closed && winding(a.Outline, within) != 0 {
					contents |= a.Contents
				}
			}
		}
	}
	return contents, true
}

func TestAPointIsInOneOutlineExactlyIfItIsInACellOfThatKind(t *testing.T) {
	grids := []document.Grid{
		square, square, {Cell: image.Pt(16, 16), Skew: image.Pt(5, 0)}, {Kind: document.Isometric, Cell: image.Pt(30, 15)},
		{Kind: document.Staggered, Cell: image.Pt(16, 8)}, {Kind: document.Hexagonal, Cell: image.Pt(16, 16), HexSide: 7, StaggerX: true},
	}
	rapid.Check(t, func(t *rapid.T) {
		const side = 5
		g, random := rapid.SampledFrom(grids).Draw(t, "grid"), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		layer := func(tiles ...document.TileID) func(image.Point) document.Cell {
			return func(image.Point) document.Cell {
				if i := random.IntN(len(tiles) + 4); i < len(tiles) {
					return document.TileCell(1, tiles[i]).WithOrient(document.Orient(random.IntN(8)))
				}
				return 0
			}
		}
		level := build(g, side, layer(append(make([]document.TileID, 12), slope, slope, platform, spikes, ball, rail)...), layer(slope))
		filled := rapid.Bool().Draw(t, "filled")
		outlines := merged(t, level, filled)
		for _, o := range outlines {
			distinct := slices.Compact(slices.SortedFunc(slices.Values(o.Points), fromTop))
			if filled && len(o.Holes) > 0 || len(distinct) < len(o.Points) {
				t.Fatalf("%v touches itself, or has holes though it is filled", o)
			}
		}
		if !reflect.DeepEqual(outlines, merged(t, level, filled)) {
			t.Fatal("a second run gives other outlines")
		}
		lo, hi := g.Extent(image.Rect(0, 0, side, side))
		for range 40 {
			p := document.Vec2{lo[0] + random.Float64()*(hi[0]-lo[0]), lo[1] + random.Float64()*(hi[1]-lo[1])}
			if contents, certain := contentsAt(level, p); certain {
				checkPoint(t, outlines, p, contents)
			}
		}
	})
}

func checkPoint(t *rapid.T, outlines []Outline, p document.Vec2, contents collide.Contents) {
	counts := map[Kind]int{}
	for _, o := range outlines {
		for _, ring := range append([][]document.Vec2{o.Points}, o.Holes...) {
			if !o.Open {
				counts[o.Kind] += winding(ring, p)
			}
		}
	}
	counts[OneWay] = min(counts[OneWay], 1) // those of different rows may overlap
	for _, k := range kinds {
		if want := min(int(contents&k.contents), 1); counts[k.Kind] != want {
			t.Fatalf("%v is in %d outlines that are %s, and should be in %d", p, counts[k.Kind], k.Kind, want)
		}
	}
}

// BenchmarkCaves merges a map that is solid but for blobs, of which most are holes.
func BenchmarkCaves(b *testing.B) {
	for _, side := range []int{256, 1024} {
		random := rand.New(rand.NewPCG(1, 2))
		open := map[image.Point]bool{}
		for i := range side * side / 16 {
			open[image.Pt(i%(side/4), i/(side/4))] = random.IntN(3) == 0
		}
		level := build(square, side, func(p image.Point) document.Cell {
			if open[p.Div(4)] || open[p.Add(image.Pt(1, 1)).Div(4)] {
				return 0
			}
			return document.TileCell(1, block)
		})
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			for b.Loop() {
				merged(b, level, true)
			}
		})
	}
}
