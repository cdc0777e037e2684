package autotile_test

import (
	"fmt"
	"image"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/autotile"
)

var (
	square = document.Grid{Cell: image.Pt(16, 16)}
	grids  = []document.Grid{
		square,
		{Kind: document.Isometric, Cell: image.Pt(32, 16)},
		{Kind: document.Staggered, Cell: image.Pt(32, 16)},
		{Kind: document.Staggered, Cell: image.Pt(32, 16), StaggerX: true, StaggerEven: true},
		{Kind: document.Hexagonal, Cell: image.Pt(28, 32), HexSide: 16, StaggerEven: true},
		{Kind: document.Hexagonal, Cell: image.Pt(32, 28), HexSide: 16, StaggerX: true},
	}
	around = [8]image.Point{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}
)

const sheet = 7

// scene is a layer, and a brush for the first autotile set of a tileset.
type scene struct {
	autotile.Brush
	builder *document.Builder
	marks   map[document.TileID]document.Wang
	gaps    []autotile.Gap // of the last stroke
}

func tileset(kind document.AutotileSetKind, marks []document.AutotileMark) *document.Tileset {
	autotiles := []document.Autotile{{Weight: 1}, {Weight: 1}, {Weight: 1}, {Weight: 1}}
	return &document.Tileset{Image: "/sheet.png", Terrains: []document.AutotileSet{{Kind: kind, Terrains: autotiles, Marks: marks}}}
}

func laidOut(t testing.TB, name string, outside uint8) *document.Tileset {
	l := layout(t, name)
	return tileset(l.Kind, l.Marks(image.Point{}, 1, outside))
}

// newScene makes a layer of side by side cells, or an infinite one for side 0.
func newScene(t testing.TB, ts *document.Tileset, g document.Grid, side int) *scene {
	t.Helper()
	settings := document.NewSettings(document.NewID())
	settings.Grid, settings.Bounds = g, image.Rect(0, 0, side, side)
	b, err := document.NewBuilder(settings)
	layer := document.NewLayer(document.NewID(), document.TileLayer, "ground", settings)
	for _, o := range []document.Object{layer, &document.Sheet{Node: document.Node{ID: document.NewID()}, Key: sheet, Tileset: ts}} {
		if err == nil {
			err = b.Add(o)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	s := &scene{autotile.Brush{Level: b.Level(), Layer: layer, Sheet: sheet, Autotile: 1}, b, map[document.TileID]document.Wang{}, nil}
	for _, m := range ts.Terrains[0].Marks {
		s.marks[m.Tile] = m.Wang
	}
	return s
}

func (s *scene) set(at image.Point, c document.Cell) {
	s.builder.SetCell(s.Layer.ID, at, 1) // makes the chunk; the builder ignores empty cells
	chunk, i := document.Locate(at)
	s.Level.Chunk(s.Layer.ID, chunk).Cells[i] = c
}

func (s *scene) paint(which uint8, spots ...autotile.Spot) []document.PlacedCell {
	s.Autotile = which
	result := s.Paint(spots)
	for _, c := range result.Cells {
		s.set(c.At, c.Cell)
	}
	s.gaps = result.Gaps
	return result.Cells
}

func (s *scene) cell(at image.Point) document.Cell { return s.Level.Cell(s.Layer.ID, at) }

func (s *scene) wang(at image.Point) document.Wang {
	if s.cell(at).Empty() {
		return document.Wang{}
	}
	return s.marks[s.cell(at).Tile()]
}

// tile returns the first tile that has a mark.
func (s *scene) tile(w document.Wang) document.Cell {
	for _, m := range s.Level.Tileset(sheet).Terrains[0].Marks {
		if m.Wang == w {
			return document.TileCell(sheet, m.Tile)
		}
	}
	return 0
}

// seam describes a place where two cells in bounds disagree, or returns "".
func (s *scene) seam() string {
	for at := range s.Level.Cells(s.Layer.ID) {
		for _, step := range around {
			other := s.Layer.Grid.Step(at, step)
			for i := range around {
				for j := range around {
					if s.Layer.Holds(other) && around[i] == step.Mul(2).Add(around[j]) && s.wang(at)[i] != s.wang(other)[j] {
						return fmt.Sprintf("%v is %v and %v is %v", at, s.wang(at), other, s.wang(other))
					}
				}
			}
		}
	}
	return ""
}

func whole(x, y int) autotile.Spot {
	return autotile.Spot{Cell: image.Pt(x, y), Index: autotile.WholeCell}
}

func block(side int) []autotile.Spot {
	var spots []autotile.Spot
	for i := range side * side {
		spots = append(spots, whole(i%side, i/side))
	}
	return spots
}

func corners(topRight, bottomRight, bottomLeft, topLeft uint8) document.Wang {
	return document.Wang{1: topRight, 3: bottomRight, 5: bottomLeft, 7: topLeft}
}
