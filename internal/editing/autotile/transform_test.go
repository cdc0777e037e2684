package autotile_test

import (
	"image"
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/autotile"
	"fio-editor/internal/editing/edit"
)

// fiveTiles is a corner set with one tile of each shape, whichever way it faces.
func fiveTiles(allowed document.Transformations) *document.Tileset {
	var marks []document.AutotileMark
	for i, w := range []document.Wang{
		corners(1, 1, 1, 1), corners(0, 1, 1, 0), corners(0, 1, 0, 0), corners(1, 1, 1, 0), corners(1, 0, 1, 0),
	} {
		marks = append(marks, document.AutotileMark{Tile: document.TileID(i), Wang: w})
	}
	ts := tileset(document.CornerAutotile, marks)
	ts.Transformations = allowed
	return ts
}

// shownCorners returns the mark of a cell on a square grid, by Tiled's order of the flips.
func (s *scene) shownCorners(at image.Point) document.Wang {
	w, o := s.wang(at), s.cell(at).Orient()
	if o&document.FlipDiagonal != 0 {
		w = corners(w[5], w[3], w[1], w[7])
	}
	if o&document.FlipX != 0 {
		w = corners(w[7], w[5], w[3], w[1])
	}
	if o&document.FlipY != 0 {
		w = corners(w[3], w[1], w[7], w[5])
	}
	return w
}

func TestTransformationsCompleteASet(t *testing.T) {
	for _, c := range []struct {
		allowed document.Transformations
		shapes  int
		orients []document.Orient
	}{
		{document.Transformations{}, 5, []document.Orient{0}},
		{document.Transformations{FlipX: true}, 8, []document.Orient{0, 1}},
		{document.Transformations{FlipY: true}, 9, []document.Orient{0, 2}},
		{document.Transformations{FlipX: true, FlipY: true}, 13, []document.Orient{0, 1, 2, 3}},
		{document.Transformations{Rotate: true}, 15, []document.Orient{0, 3, 5, 6}},
		{document.Transformations{Rotate: true, FlipX: true}, 15, []document.Orient{0, 1, 2, 3, 4, 5, 6, 7}},
	} {
		s := newScene(t, fiveTiles(c.allowed), square, 0)
		cells := s.paint(1, whole(1, 1))
		usable := autotile.WithTransformed(fiveTiles(c.allowed).Terrains[0], c.allowed)
		missing, total := edit.MissingShapes(&usable, 1)
		if total-len(missing) != c.shapes || len(missing) == 0 && len(cells) != 9 {
			t.Errorf("%+v gives %d shapes, not %d, and paints %d cells", c.allowed, total-len(missing), c.shapes, len(cells))
		}
		for _, placed := range cells {
			x, y := placed.At.X, placed.At.Y
			on := func(x, y int) uint8 { return uint8(min(x%3, y%3, 1)) }
			want := corners(on(x+1, y), on(x+1, y+1), on(x, y+1), on(x, y))
			if !slices.Contains(c.orients, placed.Cell.Orient()) || len(missing) == 0 && s.shownCorners(placed.At) != want {
				t.Errorf("%+v: %v shows %v in orientation %d", c.allowed, placed.At, s.shownCorners(placed.At), placed.Cell.Orient())
			}
		}
	}
}

func TestUntransformedTilesCanBePreferred(t *testing.T) {
	for _, prefer := range []bool{false, true} {
		s := newScene(t, fiveTiles(document.Transformations{Rotate: true, PreferUntransformed: prefer}), square, 8)
		turned := slices.ContainsFunc(s.paint(1, block(8)...), func(c document.PlacedCell) bool { return c.Cell.Orient() != 0 })
		if turned == prefer {
			t.Errorf("preferring untransformed tiles: %t, and middles are turned: %t", prefer, turned)
		}
	}
}

func TestTurnedTilesAreLeftAloneByTheNextStroke(t *testing.T) {
	for _, g := range grids {
		s := newScene(t, fiveTiles(document.Transformations{Rotate: true, FlipY: true}), g, 0)
		s.paint(1, whole(1, 1))
		if g.Kind != document.Hexagonal && len(s.gaps) > 0 {
			t.Errorf("%+v has the gaps %v", g, s.gaps)
		}
		if again := s.Continue([]autotile.Spot{whole(1, 1)}, s.gaps); len(again.Cells) > 0 || len(again.Gaps) != len(s.gaps) {
			t.Errorf("%+v: the same stroke again gives %+v", g, again)
		}
	}
}
