package autotile_test

import (
	"cmp"
	"image"
	"slices"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/autotile"
)

func layout(t testing.TB, name string) autotile.Layout {
	t.Helper()
	all := autotile.Layouts()
	i := slices.IndexFunc(all, func(l autotile.Layout) bool { return strings.HasPrefix(l.Name, name) })
	if i < 0 {
		t.Fatalf("no layout %q", name)
	}
	return all[i]
}

func TestLayoutsAreCompleteAndDistinct(t *testing.T) {
	var seen [][]document.AutotileMark
	for _, l := range autotile.Layouts() {
		corner := image.Pt(3, 2)
		marks, wangs := l.Marks(corner, 1, 0), map[document.Wang]bool{}
		for _, m := range marks {
			wangs[m.Wang] = true
			if !m.Tile.Place().Sub(corner).In(image.Rectangle{Max: l.Size}) {
				t.Errorf("%s: tile %v is outside the layout", l.Name, m.Tile.Place())
			}
			for i, which := range m.Wang {
				loneCorner := l.Kind == document.MixedAutotile && i%2 == 1 && m.Wang[i-1]&m.Wang[(i+1)%8] == 0
				if which != 0 && (!l.Kind.Uses(i) || loneCorner) {
					t.Errorf("%s: %v is no mark of its kind", l.Name, m.Wang)
				}
			}
		}
		if want := map[string]int{"3×3": 13, "16": 16, "47": 47}[strings.Fields(l.Name)[0]]; len(wangs) != want {
			t.Errorf("%s has %d distinct marks, want %d", l.Name, len(wangs), want)
		}
		if !slices.IsSortedFunc(marks, func(a, b document.AutotileMark) int { return cmp.Compare(a.Tile, b.Tile) }) {
			t.Errorf("%s: the marks are not sorted", l.Name)
		}
		if slices.ContainsFunc(seen, func(other []document.AutotileMark) bool { return slices.Equal(other, marks) }) {
			t.Errorf("%s repeats another layout", l.Name)
		}
		seen = append(seen, marks)
	}
}

// These sheets are drawn as one picture, so a slip in a table shows as a seam.
func TestPackedLayoutsJoinOnTheSheet(t *testing.T) {
	for _, name := range []string{"16 corners", "16 edges, 4×4", "47 blob, 7×7", "47 blob, 8×6 packed"} {
		at := map[image.Point]document.Wang{}
		for _, m := range layout(t, name).Marks(image.Point{}, 1, 0) {
			at[m.Tile.Place()] = m.Wang
		}
		for p, w := range at {
			if r, ok := at[p.Add(image.Pt(1, 0))]; ok && [3]uint8{w[1], w[2], w[3]} != [3]uint8{r[7], r[6], r[5]} {
				t.Errorf("%s: a seam to the right of %v", name, p)
			}
			if b, ok := at[p.Add(image.Pt(0, 1))]; ok && [3]uint8{w[5], w[4], w[3]} != [3]uint8{b[7], b[0], b[1]} {
				t.Errorf("%s: a seam below %v", name, p)
			}
		}
	}
}
