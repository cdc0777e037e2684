package autotile_test

import (
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"fio-editor/document"
	"fio-editor/internal/editing/autotile"
)

// patch is a corner set of only some columns and rows of the 3×3 patch.
func patch(t testing.TB, columns, rows []int) *document.Tileset {
	ts := laidOut(t, "3×3", 0)
	ts.Terrains[0].Marks = slices.DeleteFunc(ts.Terrains[0].Marks, func(m document.AutotileMark) bool {
		return !slices.Contains(columns, m.Tile.Place().X) || !slices.Contains(rows, m.Tile.Place().Y)
	})
	return ts
}

func rectangle(r image.Rectangle) []autotile.Spot {
	var spots []autotile.Spot
	for i := range r.Dx() * r.Dy() {
		spots = append(spots, whole(r.Min.X+i%r.Dx(), r.Min.Y+i/r.Dx()))
	}
	return spots
}

func TestARoomOfAnIncompleteSetChangesOnlyBesideEachStroke(t *testing.T) {
	all, ends := []int{0, 1, 2}, []int{0, 2}
	for name, set := range map[string]*document.Tileset{"2×3": patch(t, ends, all), "3×2": patch(t, all, ends), "3×3": patch(t, all, all)} {
		s := newScene(t, set, square, 30)
		floor, ceiling := image.Rect(2, 14, 26, 16), image.Rect(2, 2, 26, 4)
		for _, stroke := range []image.Rectangle{floor, ceiling, image.Rect(2, 2, 4, 16), image.Rect(24, 2, 26, 16)} {
			for _, c := range s.paint(1, rectangle(stroke)...) {
				if c.Cell.Empty() || !c.At.In(stroke.Inset(-1)) {
					t.Errorf("%s: the stroke %v set %v to %x", name, stroke, c.At, c.Cell)
				}
			}
		}
		if len(s.gaps) == 0 {
			t.Errorf("%s: the last wall lacks no shape", name)
		}
	}
}

func TestAnyIncompleteSetKeepsNearTheStrokeAndErasesNothing(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		set := everyMark(rapid.SampledFrom([]document.AutotileSetKind{document.CornerAutotile, document.EdgeAutotile}).Draw(r, "kind"), 1)
		set.Terrains[0].Marks = slices.DeleteFunc(set.Terrains[0].Marks, func(document.AutotileMark) bool {
			return rapid.Bool().Draw(r, "lacks")
		})
		s := newScene(t, set, square, 0)
		for range 6 {
			corner := image.Pt(rapid.IntRange(0, 12).Draw(r, "x"), rapid.IntRange(0, 12).Draw(r, "y"))
			size := image.Pt(rapid.IntRange(1, 9).Draw(r, "width"), rapid.IntRange(1, 3).Draw(r, "height"))
			stroke := image.Rectangle{Min: corner, Max: corner.Add(size)}
			for _, c := range s.paint(1, rectangle(stroke)...) {
				if c.Cell.Empty() || !c.At.In(stroke.Inset(-2)) {
					r.Fatalf("the stroke %v set %v to %x", stroke, c.At, c.Cell)
				}
			}
			for _, gap := range s.gaps {
				if !s.tile(gap.Wang).Empty() {
					r.Fatalf("%v is said to be missing", gap.Wang)
				}
			}
		}
	})
}

func TestGapsNameTheMissingShapes(t *testing.T) {
	s := newScene(t, patch(t, []int{0, 2}, []int{0, 1, 2}), square, 0)
	s.paint(1, whole(0, 0))
	var names []string
	for _, gap := range s.gaps {
		names = append(names, autotile.ShapeName(document.CornerAutotile, gap.Wang, 1))
	}
	slices.Sort(names)
	if want := []string{"bottom edge", "middle", "top edge"}; !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
}

func TestAnAutotileWithNoTilesChangesNothing(t *testing.T) {
	for _, name := range []string{"16 corners", "47 blob, 7×7"} {
		s := newScene(t, laidOut(t, name, 0), square, 0)
		s.paint(1, block(3)...)
		if changed := s.paint(3, whole(1, 1)); len(changed) > 0 || len(s.gaps) != 1 {
			t.Errorf("%s: changed %v, with the gaps %v", name, changed, s.gaps)
		}
	}
}

func TestABlobSetReportsThePieceThatItLacks(t *testing.T) {
	ts := laidOut(t, "47 blob, 7×7", 0)
	bar := document.Wang{2: 1, 6: 1}
	ts.Terrains[0].Marks = slices.DeleteFunc(ts.Terrains[0].Marks, func(m document.AutotileMark) bool { return m.Wang == bar })
	s := newScene(t, ts, square, 0)
	s.paint(1, rectangle(image.Rect(0, 0, 3, 1))...)
	if want := []autotile.Gap{{At: image.Pt(1, 0), Wang: bar}}; !slices.Equal(s.gaps, want) || s.cell(want[0].At).Empty() {
		t.Errorf("the gaps are %v", s.gaps)
	}
}
